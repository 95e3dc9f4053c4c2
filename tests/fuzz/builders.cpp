#include <cstring>
#include <vector>

#include "exercise.hpp"
#include "targets.hpp"

namespace cairn::fuzz {
namespace {

/// The first byte chooses between raw floats and a small lattice, where points are often equal or in one plane.
std::vector<Vec3> points_in(std::string_view bytes) {
  if (bytes.empty()) return {};
  const int form = static_cast<unsigned char>(bytes[0]) % 4;
  bytes.remove_prefix(1);
  std::vector<Vec3> points(bytes.size() / (form == 0 ? sizeof(Vec3) : 3));
  const auto at = [&](std::size_t i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    const auto coarse = static_cast<float>(byte % 8);
    const auto fine = static_cast<float>(byte >> 3);
    return coarse + fine * std::array{0.0F, 0.0F, 1e-6F, 0.03F}[form];
  };
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (form == 0) std::memcpy(&points[i], bytes.data() + i * sizeof(Vec3), sizeof(Vec3));
    if (form != 0) points[i] = {at(3 * i), at(3 * i + 1), at(3 * i + 2)};
  }
  return points;
}

std::vector<Vec2> flattened(const std::vector<Vec3>& points) {
  std::vector<Vec2> flat(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) flat[i] = {points[i].x, points[i].y};
  return flat;
}

/// Beside a box and a capsule, and if it may move, a copy of itself.
template <class Space, class Made>
void try_out(const Result<Made>& made, BodyKind kind) {
  if (!made.ok()) return;
  BasicWorld<Space> world({.allocator = capped});
  if (!world.add_body({.kind = kind}, {.shape = made.value()}).ok()) return;
  if (kind == BodyKind::dynamic) world.add_body({.position = {0.5, 1}}, {.shape = made.value()});
  world.add_body({.position = {1, 1}}, {.shape = std::variant_alternative_t<1, typename Space::Shape>{}});
  world.add_body({.position = {2, 0.5}}, {.shape = std::variant_alternative_t<2, typename Space::Shape>{}});
  exercise(world);
}

}  // namespace

void build_hull(std::string_view bytes) {
  const std::vector<Vec3> points = points_in(bytes);
  const std::uint32_t most = bytes.empty() ? 4 : 4 + static_cast<unsigned char>(bytes[0]) / 5;
  try_out<Space3>(make_hull(points, {.max_vertices = most, .allocator = capped}), BodyKind::dynamic);
  try_out<Space2>(make_polygon(flattened(points), {.max_vertices = most, .allocator = capped}), BodyKind::dynamic);
  std::array<Polygon, 2> pieces;
  static_cast<void>(split_outline(flattened(points), pieces, {.allocator = capped}));
}

void build_mesh(std::string_view bytes) {
  const std::vector<Vec3> points = points_in(bytes.substr(0, bytes.size() / 2));
  std::vector<std::uint32_t> indices;
  for (const char byte : bytes.substr(bytes.size() / 2, bytes.size() / 6 * 3)) {
    indices.push_back(byte == '!' ? ~0U : static_cast<unsigned char>(byte) % std::max<std::size_t>(points.size(), 1));
  }
  const Result<Mesh> mesh = make_mesh(points, indices, {.allocator = capped});
  try_out<Space3>(mesh, BodyKind::fixed);
  try_out<Space2>(make_chain(flattened(points), {.loop = points.size() % 2 == 0, .allocator = capped}),
                  BodyKind::fixed);
  std::vector<float> heights(points.size() / 3 * 3);
  for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = points[i].y;
  try_out<Space3>(make_height_field(heights, 3, {.allocator = capped}), BodyKind::fixed);
  // It takes a hundred times as long as the rest.
  if (std::array<Hull, 3> hulls; mesh.ok() && bytes.starts_with("de")) {
    static_cast<void>(decompose(mesh.value(), hulls, {.allocator = capped}));
  }
}

}  // namespace cairn::fuzz
