// Soft meshes.
#include <vector>

#include "draws.hpp"
#include "exercise.hpp"
#include "targets.hpp"

namespace cairn::fuzz {
namespace {

template <class Space>
Result<BasicSoftMesh<Space>> draw_soft_mesh(Draws& draws) {
  const int builder = draws.below(6);
  // The limit of 65,536 points is tested elsewhere, and would take all the time here.
  const float spacing = 0.4F + static_cast<float>(draws.below(16)) / 8;
  std::vector<typename Space::Vector> points(1 + draws.below(9));
  for (auto& point : points) point = draws.vector<Space>(-1, 1);
  // The faces of a tetrahedron come first, since a closed surface is hard to hit upon.
  std::vector<std::uint32_t> indices{0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
  indices.resize(indices.size() - 3 * static_cast<std::size_t>(draws.below(2)));
  for (int more = 3 * draws.below(8); more > 0; --more) indices.push_back(draws.byte() % (points.size() + 1));

  if (builder == 0) return make_rope(points, spacing, capped);
  if (builder == 1) return make_cloth(points, indices, capped);
  if constexpr (Space::dimensions == 3) {
    if (builder == 2) return make_shell(points, indices, capped);
    if (builder == 3) return make_solid_within(points, indices, spacing, capped);
    if (builder == 4) return make_soft_ball(points[0].x, spacing, capped);
    return make_solid(make_hull(points, {.allocator = capped}).value_or({}), spacing, capped);
  } else {
    if (builder == 2) return make_shell(points, capped);
    if (builder == 3) return make_solid_within(points, spacing, capped);
    if (builder == 4) return make_soft_ring(points[0].x, spacing, capped);
    return make_solid(make_polygon(points, {.allocator = capped}).value_or({}), spacing, capped);
  }
}

template <class Space>
void build_soft_in(Draws draws) {
  using Vector = typename Space::Vector;
  const Result<BasicSoftMesh<Space>> mesh = draw_soft_mesh<Space>(draws);
  if (!mesh.ok()) return;
  const std::size_t points = read_soft_mesh(mesh.value(), std::span<Vector>()).value();
  std::vector<std::uint32_t> faces(read_soft_faces(mesh.value(), {}).value());
  read_soft_faces(mesh.value(), faces);
  for (const std::uint32_t point : faces) insist(point < points, "faces are made of the mesh's points");
  const std::array vertices{draws.vector<Space>(-2, 2)};
  std::array<BasicEmbeddedVertex<Space>, 1> embedded;
  embed_vertices(mesh.value(), vertices, embedded);
  if (points > 200) return;

  BasicWorld<Space> world({.allocator = capped});
  world.add_body({.kind = BodyKind::fixed, .position = {0, -1}}, BasicColliderDef<Space>{});
  SoftMaterial softness{.max_substep_rate = 600};
  if (draws.below(2) == 1) softness.tear_stress = draws.between(1, 1e3F);
  if (draws.below(2) == 1) softness.yield_stress = draws.between(1, 1e3F);
  const Result<BodyId> body = world.add_soft_body({.mesh = mesh.value(), .softness = softness});
  if (!body.ok()) return;
  world.set_pins(body.value(), std::array{BasicSoftPin<Space>{static_cast<std::uint32_t>(draws.below(8))}});
  world.push_soft_point(body.value(), 1, draws.vector<Space>(-50, 50));
  world.cut(body.value(), {{}, draws.vector<Space>(-1, 1), draws.between(0, 2)});
  exercise(world);
  std::array<Vector, 1> drawn;
  world.soft_vertices(body.value(), embedded, drawn);
}

}  // namespace

void build_soft(std::string_view bytes) {
  build_soft_in<Space3>(Draws(bytes));
  build_soft_in<Space2>(Draws(bytes));
}

}  // namespace cairn::fuzz
