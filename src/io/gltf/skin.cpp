#include "io/gltf/skin.hpp"

#include "io/error.hpp"
#include "io/gltf/accessor.hpp"

namespace cairn::io {
namespace {

/// A direction of the world in a node's space, by Cramer's rule.
Vector to_node(const Frame& node, const Vector& direction) {
  const auto& [x, y, z] = node.stretch;
  const Vector v = unrotate(node.rotation, direction);
  return (1 / determinant(node.stretch)) * Vector{dot(v, cross(y, z)), dot(v, cross(z, x)), dot(v, cross(x, y))};
}

}  // namespace

std::vector<JointPose> read_skin(const Document& document, const Field& skin, const Hierarchy& hierarchy,
                                 const Frame& holder, Budget& budget) {
  if (is_flat(holder.stretch)) throw Error("its scale flattens its skinned mesh");
  const Field joints = skin["joints"];
  if (joints.size() == 0) joints.fail("must name a node");
  std::vector<std::array<float, 16>> binds(joints.size(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  budget.spend(std::uint64_t{16} * joints.size());
  if (const Field given = skin["inverseBindMatrices"]) {
    budget.spend(16 * given.item_in(document.root()["accessors"])["count"].whole());
    binds = read_matrices(document, given);
    if (binds.size() < joints.size()) given.fail("must have a matrix for each joint");
  }

  std::vector<JointPose> poses;
  for (Index i = 0; i < joints.size(); ++i) {
    const Frame& joint = hierarchy.nodes[joints.item(i).index_in(document.root()["nodes"])].world;
    const auto column = [&](std::size_t first) {
      const Vector bound{binds[i][first], binds[i][first + 1], binds[i][first + 2]};
      return to_node(holder, rotate(joint.rotation, joint.stretch * bound));
    };
    poses.push_back(
        {to_node(holder, joint.position - holder.position) + column(12), {column(0), column(4), column(8)}});
  }
  return poses;
}

}  // namespace cairn::io
