// Casts the same rays and boxes in Cairn and in Bullet, on one thread, and compares times and hits.
// Usage: query_bench [most colliders and triangles]
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>

#include "bench/bullet_rival.hpp"
#include "cairn/world.hpp"

namespace cairn::bench {
namespace {

constexpr Box probe{{0.25F, 0.25F, 0.25F}};
/// Bullet ends a cast within about a centimetre of the surface, which is further along a slanting path.
constexpr float same_hit = 0.1F;
constexpr double least_agreement = 0.97;

template <class T>
T must(Result<T> result) {
  if (!result.ok()) {
    std::fprintf(stderr, "%s\n", result.message());
    std::exit(EXIT_FAILURE);
  }
  return std::move(result).value();
}

World build(const QueryScene& scene) {
  World world;
  for (const auto& [shape, pose] : scene.instances) {
    must(world.add_body({.kind = BodyKind::fixed, .position = pose.position, .rotation = pose.rotation},
                        {.shape = scene.shapes[shape]}));
  }
  if (!scene.indices.empty())
    must(world.add_body({.kind = BodyKind::fixed}, {.shape = must(make_mesh(scene.vertices, scene.indices))}));
  return world;
}

/// They start in the open, since the two engines treat a start inside a shape differently.
std::vector<Ray> paths(const QueryScene& scene, const World& world, std::size_t count, float reach) {
  scenes::Random random(1);
  std::vector<Ray> rays;
  while (rays.size() < count) {
    const Ray ray = random_ray(scene, reach, random);
    if (!must(world.closest_point(ray.origin, 0.5F))) rays.push_back(ray);
  }
  return rays;
}

struct Run {
  double nanoseconds = HUGE_VAL;  ///< Of processor time for each cast, in the best pass.
  std::vector<float> fractions;

  template <class Cast>
  void pass(const std::vector<Ray>& rays, Cast cast) {
    fractions.resize(rays.size());
    const std::clock_t start = std::clock();
    std::ranges::transform(rays, fractions.begin(), cast);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    nanoseconds = std::min(nanoseconds, 1e9 * seconds / static_cast<double>(rays.size()));
  }
};

/// Prints a row. False if the engines disagree on too many hits.
template <class Ours, class Theirs>
bool race(const std::string& scene, const char* kind, float reach, const std::vector<Ray>& rays, Ours ours,
          Theirs theirs) {
  Run cairn;
  Run bullet;
  for (int i = 0; i < 3; ++i) {
    cairn.pass(rays, [&](const Ray& ray) {
      const std::optional<QueryHit> hit = must(ours(ray));
      return hit ? hit->fraction : 1;
    });
    bullet.pass(rays, theirs);
  }
  const double share = 1.0 / static_cast<double>(rays.size());
  double hits = 0;
  double agreement = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    if (cairn.fractions[i] < 1) hits += share;
    if (reach * std::abs(cairn.fractions[i] - bullet.fractions[i]) <= same_hit) agreement += share;
  }
  std::printf("%-20s %-4s %5.0f %9.0f %10.0f %7.1f %6.1f %7.2f\n", scene.c_str(), kind, reach, cairn.nanoseconds,
              bullet.nanoseconds, bullet.nanoseconds / cairn.nanoseconds, 100 * hits, 100 * agreement);
  std::fflush(stdout);
  return agreement >= least_agreement;
}

bool compare(const std::string& name, const QueryScene& scene) {
  const World world = build(scene);
  const BulletRival bullet(scene);
  bool agree = true;
  for (const float reach : {5.0F, 100.0F}) {
    agree &= race(
        name, "ray", reach, paths(scene, world, 20'000, reach), [&](const Ray& ray) { return world.cast_ray(ray); },
        [&](const Ray& ray) { return bullet.cast_ray(ray); });
  }
  constexpr float reach = 20;
  agree &= race(
      name, "box", reach, paths(scene, world, 4'000, reach),
      [&](const Ray& path) { return world.cast_shape(probe, {path.origin}, path.travel); },
      [&](const Ray& path) { return bullet.cast_box(probe, path); });
  return agree;
}

}  // namespace
}  // namespace cairn::bench

int main(int argc, char** argv) {
  using namespace cairn::bench;
  const unsigned long most = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 1'000'000;
  if (argc > 2 || most < 1'000 || most > 2'000'000) {
    std::fputs("usage: query_bench [most colliders and triangles, from 1000 to 2000000]\n", stderr);
    return EXIT_FAILURE;
  }
  std::printf("%-20s %-4s %5s %9s %10s %7s %6s %7s\n", "scene", "cast", "m", "Cairn ns", "Bullet ns", "ratio", "hit %",
              "same %");
  bool agree = true;
  for (std::uint32_t count = 1'000; count <= most; count *= 10)
    agree &= compare(std::to_string(count) + " colliders", scattered_shapes(count));
  agree &= compare(std::to_string(most) + " triangles", hills(static_cast<std::uint32_t>(most)));
  if (!agree) std::fputs("The two engines disagree on too many hits.\n", stderr);
  return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
