#include "io/gltf/plain_meshes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/gltf/choreography.hpp"
#include "io/gltf/format.hpp"
#include "io/gltf/hierarchy.hpp"
#include "io/gltf/meshes.hpp"

namespace cairn::io {
namespace {

/// For each node, what animations do to it.
struct Animation {
  std::vector<bool> is_rescaled;
  std::vector<bool> is_involved;  ///< It moves, or something below it does.
};

Animation trace_animation(const Document& document, const Hierarchy& hierarchy, const AnimatedNodes& animated) {
  Animation found{std::vector<bool>(hierarchy.nodes.size()), std::vector<bool>(hierarchy.nodes.size())};
  std::vector<bool> moves = found.is_involved;
  Budget budget;
  for (const Index i : hierarchy.parents_first) {
    const Node& node = hierarchy.nodes[i];
    const Changes own =
        animated.moved[i] ? changes_to(node.placement, animated.samplers.at(i), document, budget) : Changes{};
    found.is_rescaled[i] = own.size || (node.parent != none && found.is_rescaled[node.parent]);
    moves[i] = own.place || (node.parent != none && moves[node.parent]);
    for (Index at = i; moves[i] && at != none && !found.is_involved[at]; at = hierarchy.nodes[at].parent) {
      found.is_involved[at] = true;
    }
  }
  return found;
}

/// A node as geometry has its skin and its weights, but also its children, which are bodies of their own.
Json geometry_of(const Field& owner, Index node, const Hierarchy& hierarchy, bool may_deform, Warnings& warnings) {
  if (hierarchy.nodes[node].children.empty() && !may_deform) return {{"node", node}};
  if (may_deform || owner["skin"] || owner["weights"]) {
    warnings.push_back(hierarchy.label(node) + ": collides as its mesh is stored, without the node's skin or weights");
  }
  return {{"mesh", owner["mesh"].whole()}};
}

}  // namespace

bool has_physics(const Document& document) {
  const Hierarchy hierarchy = read_hierarchy(document.root());
  for (Index i = 0; i < hierarchy.nodes.size(); ++i) {
    if (hierarchy.nodes[i].in_scene && document.root()["nodes"].item(i).extension(rigid_bodies_extension)) return true;
  }
  return false;
}

void add_physics_to_meshes(Document& document, BodyKind kind, Warnings& warnings) {
  const Field root = document.root();
  const Hierarchy hierarchy = read_hierarchy(root);
  std::vector<bool> is_physical;
  for (const Field& node : root["nodes"].items()) {
    const Field physics = node.extension(rigid_bodies_extension);
    is_physical.push_back(physics["motion"] || physics["collider"] || physics["trigger"]);
  }
  const std::vector<Index> physics_above = hierarchy.nearest(is_physical);
  const AnimatedNodes animated = find_animated_nodes(root);
  const Animation animation = trace_animation(document, hierarchy, animated);

  Json json = *document.json;
  for (Index i = 0; i < hierarchy.nodes.size(); ++i) {
    const Node& node = hierarchy.nodes[i];
    const Field owner = root["nodes"].item(i);
    const Field mesh = owner["mesh"];
    if (!mesh || !node.in_scene || physics_above[i] != none) continue;
    if (!has_triangles(mesh.item_in(root["meshes"])) || is_flat(node.world.stretch) || animation.is_rescaled[i]) {
      warnings.push_back(hierarchy.label(i) +
                         ": is left out, as it has no triangles, or its scale is flat or animated");
      continue;
    }
    if (owner.extension("EXT_mesh_gpu_instancing")) {
      warnings.push_back(hierarchy.label(i) + ": is left out, as instanced meshes cannot be colliders");
      continue;
    }
    Json& physics = json["nodes"][i]["extensions"][std::string(rigid_bodies_extension)];
    const bool may_deform = animated.morphed[i] || (owner["skin"] && root["animations"].size() > 0);
    physics["collider"]["geometry"] = geometry_of(owner, i, hierarchy, may_deform, warnings);
    if (kind != BodyKind::dynamic) continue;
    if (animation.is_involved[i]) {
      warnings.push_back(hierarchy.label(i) + ": is not made dynamic, as it or a part of it is animated");
    } else {
      physics["motion"] = Json::object();
    }
  }
  const auto is_ours = [](const Field& used) { return used.text() == rigid_bodies_extension; };
  if (std::ranges::none_of(root["extensionsUsed"].items(), is_ours))
    json["extensionsUsed"].push_back(rigid_bodies_extension);
  document.json = std::make_shared<const Json>(std::move(json));
}

}  // namespace cairn::io
