// What a server pays for queries of the past and for packets, among a million sleepers and a thousand bodies that
// bounce.
#include <array>
#include <deque>
#include <random>
#include <vector>

#include "bench/timing.hpp"
#include "cairn/world.hpp"

namespace {

using namespace cairn;
using bench::milliseconds_of;
using bench::require;

constexpr int side = 1000;
constexpr int movers = 1000;
constexpr std::size_t history = 12;
constexpr int frames = 200;

struct Server {
  Server() {
    require(world.add_body({.kind = BodyKind::fixed}, {.shape = Plane{}}));
    std::uint64_t name = 0;
    for (int i = 0; i < movers; ++i) {
      const int row = i / 32;
      moving.push_back(world
                           .add_body({.position = {1.5 + 3 * (i % 32), between(2, 6), 1.5 + 3 * row},
                                      .angular_velocity = {0, between(-9, 9), 0},
                                      .user_data = ++name},
                                     {.shape = Sphere{0.4F},
                                      .material = {.restitution = 1, .restitution_combine = Combine::maximum}})
                           .value());
    }
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      require(world.add_body({.position = {3.0 * (i % side), 0.5, 3.0 * row}, .asleep = true, .user_data = ++name},
                             {.shape = Box{}}));
    }
    for (std::size_t i = 0; i < 2 * history; ++i) tick();
  }

  double tick() {
    const double step = milliseconds_of([&] { require(world.step(1.0F / 60)); });
    ring.push_back(world.checkpoint().value());
    if (ring.size() > history + 1) {
      require(world.release(ring.front()));
      ring.pop_front();
    }
    return step;
  }

  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random); }

  /// Among the movers, and down to the sleepers.
  Ray shot() {
    return {{between(0, 96), between(1, 5), between(0, 96)}, {between(-50, 50), between(-5, 1), between(-50, 50)}};
  }

  std::seed_seq seed{1};
  std::minstd_rand random{seed};
  World world;
  std::vector<BodyId> moving;
  std::deque<Checkpoint> ring;
};

/// In µs, as means over the frames.
struct Costs {
  double present = 0;
  double first = 0;
  std::array<double, 2> past{};  ///< At a checkpoint, and between two.
};

template <class Ask>
void time_queries(Server& server, const char* name, Ask ask) {
  constexpr int queries = 200;
  Costs costs;
  const auto each = [&](int count, const QueryFilter& filter) {
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) ray = server.shot();
    const double all = milliseconds_of([&] {
      for (const Ray& ray : rays) require(ask(ray, filter));
    });
    return 1000 * all / count / frames;
  };
  for (int frame = 0; frame < frames; ++frame) {
    server.tick();
    each(queries, {});  // So that none of those that are timed warms the cache for the rest.
    costs.present += each(queries, {});
    for (const int between : {0, 1}) {
      const QueryFilter then{.past = Moment{server.ring[0], server.ring[1], 0.5F * static_cast<float>(between)}};
      costs.first += each(1, then) / 2;
      costs.past[between] += each(queries, then);
    }
  }
  std::printf("| %s | %.2f | %.2f (%.1f) | %.2f (%.1f) | %.0f |\n", name, costs.present, costs.past[0],
              costs.past[0] / costs.present, costs.past[1], costs.past[1] / costs.present, costs.first);
}

void time_packets(Server& server) {
  World client;
  require(client.add_bodies(server.world.save_bodies(server.moving).value()));
  double step = 0;
  double writing = 0;
  double applying = 0;
  std::size_t bytes = 0;
  for (int frame = 0; frame < frames; ++frame) {
    step += server.tick();
    Bytes packet;
    writing +=
        milliseconds_of([&] { packet = server.world.changes_in({-9, -9, -9}, {300, 9, 300}, server.ring[0]).value(); });
    applying += milliseconds_of([&] { require(client.apply_changes(packet)); });
    bytes += packet.size();
  }
  std::printf(
      "\nA packet of the %d takes %.1f bytes for each, %.2f ms to write and %.2f ms to apply. A step takes %.2f ms.\n",
      movers, static_cast<double>(bytes) / frames / movers, writing / frames, applying / frames, step / frames);
}

}  // namespace

int main() {
  Server server;
  const World& world = server.world;
  std::printf("| Query | Now, µs | At a checkpoint | Between two | The first of its moment |\n|---|---|---|---|---|\n");
  time_queries(server, "A ray of 40 m",
               [&](const Ray& ray, const QueryFilter& filter) { return world.cast_ray(ray, filter); });
  time_queries(server, "A sphere cast", [&](const Ray& ray, const QueryFilter& filter) {
    return world.cast_shape(Sphere{0.3F}, {ray.origin}, ray.travel, filter);
  });
  time_queries(server, "An overlap of 6 m", [&](const Ray& ray, const QueryFilter& filter) {
    return world.overlap_shape(Sphere{3}, {ray.origin}, {}, filter);
  });
  time_packets(server);
}
