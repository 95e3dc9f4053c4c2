#include "io/gltf/joint_frames.hpp"

namespace cairn::io {
namespace {

/// Mirrors that differ on two axes differ by half a turn about the third. If they differ on one or on all, no turn
/// lines their axes up, and the rotations alone count.
Rotation turn_between(const Vector& mirror_a, const Vector& mirror_b) {
  const Vector signs = scale(mirror_a, mirror_b);
  if (signs.x + signs.y + signs.z != -1) return {};
  return {max(signs.x, 0.0), max(signs.y, 0.0), max(signs.z, 0.0), 0};
}

}  // namespace

JointEnds joint_frames(const Hierarchy& hierarchy, const std::array<Index, 2>& nodes,
                       const std::array<Index, 2>& holders) {
  const auto end = [&](Index holder, const Vector& position, const Rotation& rotation) {
    const Frame body = holder == none ? Frame{} : hierarchy.nodes[holder].world;
    return JointEnd{
        .frame = {unrotate(body.rotation, position - body.position), narrow(inverse(body.rotation) * rotation)}};
  };
  const Frame& a = hierarchy.nodes[nodes[0]].world;
  const Frame& b = hierarchy.nodes[nodes[1]].world;
  return {end(holders[0], a.position, a.rotation),
          end(holders[1], b.position, b.rotation * turn_between(a.mirror, b.mirror))};
}

}  // namespace cairn::io
