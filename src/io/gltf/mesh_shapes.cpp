#include "io/gltf/mesh_shapes.hpp"

#include <bit>

#include "io/error.hpp"
#include "io/gltf/format.hpp"

namespace cairn::io {
namespace {

/// Looking at a node takes about as long as this many vertices.
constexpr std::uint64_t node_cost = 16;

/// As floats, so that instances which differ only by rounding still match.
void add_to_key(std::vector<std::uint32_t>& key, double value) {
  key.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(value) + 0.0F));
}

void add_to_key(std::vector<std::uint32_t>& key, const Frame& frame) {
  const Matrix axes = to_matrix(frame.rotation);
  for (const Vector& v : {frame.position, axes * frame.stretch.x, axes * frame.stretch.y, axes * frame.stretch.z}) {
    for (const double value : {v.x, v.y, v.z}) add_to_key(key, value);
  }
}

void append(Triangles& all, const Triangles& part, const Frame& frame) {
  const auto first = static_cast<Index>(all.vertices.size());
  for (const Vec3& vertex : part.vertices) {
    all.vertices.push_back(to_float(frame.position + rotate(frame.rotation, frame.stretch * to_double(vertex))));
  }
  const bool inside_out = determinant(frame.stretch) < 0;
  for (std::size_t i = 0; i < part.indices.size(); ++i) {
    all.indices.push_back(first + part.indices[inside_out ? part.indices.size() - 1 - i : i]);
  }
}

}  // namespace

Shape MeshShapes::shape_of(const Field& geometry, const Frame& collider, bool moves) {
  const Frame frame{.stretch = collider.stretch, .mirror = collider.mirror};
  std::vector<Part> parts;
  if (geometry["mesh"]) {
    add_part(parts, geometry, frame);
  } else {
    add_subtree(parts, geometry["node"].index_in(document_->root()["nodes"]), frame);
    if (parts.empty()) geometry["node"].fail("names a node that has no mesh");
  }

  Kind kind = moves ? Kind::convex_mesh : Kind::mesh;
  if (geometry["convexHull"].flag()) kind = Kind::hull;
  std::vector<std::uint32_t> key{static_cast<std::uint32_t>(kind)};
  for (const Part& part : parts) {
    key.insert(key.end(), {part.mesh, static_cast<Index>(part.weights.size())});
    for (const double weight : part.weights) add_to_key(key, weight);
    add_to_key(key, part.frame);
  }
  if (!built_.contains(key)) built_.emplace(key, build(parts, kind));
  return built_.at(key);
}

void MeshShapes::add_part(std::vector<Part>& parts, const Field& owner, const Frame& frame) {
  if (owner["skin"]) throw Error("skinned meshes are not supported as colliders yet");
  if (owner.extension("EXT_mesh_gpu_instancing")) throw Error("instanced meshes are not supported as colliders yet");
  const Field meshes = document_->root()["meshes"];
  Part part{owner["mesh"].index_in(meshes), frame, {}};
  const Field weights = owner["weights"] ? owner["weights"] : meshes.item(part.mesh)["weights"];
  budget_.spend(weights.size());
  for (const Field& weight : weights.items()) part.weights.push_back(weight.number());
  parts.push_back(std::move(part));
}

void MeshShapes::add_subtree(std::vector<Part>& parts, Index node, const Frame& frame) {
  const Field nodes = document_->root()["nodes"];
  const auto refuse_if = [&](bool animated, Index culprit) {
    if (!animated) return;
    throw Error("its geometry, " + hierarchy_->label(culprit) + ", is animated, which is not supported yet");
  };
  refuse_if(animated_->morphed[node], node);
  if (nodes.item(node)["mesh"]) add_part(parts, nodes.item(node), frame);
  for (const Index child : hierarchy_->nodes[node].children) {
    budget_.spend(node_cost);
    const bool is_another_body = static_cast<bool>(nodes.item(child).extension(rigid_bodies_extension)["motion"]);
    if (is_another_body) continue;
    const std::size_t before = parts.size();
    add_subtree(parts, child, frame * hierarchy_->nodes[child].placement);
    refuse_if(animated_->moved[child] && parts.size() > before, child);
  }
}

Shape MeshShapes::build(const std::vector<Part>& parts, Kind kind) {
  Triangles all;
  for (const Part& part : parts) {
    append(all, read_mesh(*document_, document_->root()["meshes"].item(part.mesh), part.weights, budget_), part.frame);
  }
  if (kind == Kind::mesh) return value_of(make_mesh(all.vertices, all.indices));
  Hull hull = value_of(make_hull(all.vertices));
  if (kind == Kind::convex_mesh && !is_convex(all, hull)) {
    throw Error("concave or open meshes on moving bodies are not supported yet; set convexHull to use the mesh's hull");
  }
  return hull;
}

}  // namespace cairn::io
