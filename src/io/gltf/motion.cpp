#include "io/gltf/motion.hpp"

namespace cairn::io {
namespace {

MassDef read_mass(const Field& motion, const Frame& node) {
  MassDef mass;
  if (const Field given = motion["mass"]) {
    if (given.number() < 0) given.fail("must not be negative");
    mass.mass = static_cast<float>(given.number());
  }
  if (const Field center = motion["centerOfMass"]) mass.center = to_float(node.stretch * read_vector(center));
  if (const Field diagonal = motion["inertiaDiagonal"]) {
    const Vector moments = read_vector(diagonal);
    if (min_component(moments) < 0) diagonal.fail("must not be negative");
    const Rotation axes = mirror_rotation(read_rotation(motion["inertiaOrientation"]), node.mirror);
    mass.inertia = Inertia{to_float(moments), narrow(axes)};
  }
  return mass;
}

}  // namespace

BodyDef read_motion(const Field& motion, const Frame& node) {
  const Vector linear = scale(node.mirror, read_vector(motion["linearVelocity"]));
  const Vector angular = mirror_axis(read_vector(motion["angularVelocity"]), node.mirror);
  return {.kind = motion["isKinematic"].flag() ? BodyKind::kinematic : BodyKind::dynamic,
          .position = node.position,
          .rotation = narrow(node.rotation),
          .linear_velocity = to_float(rotate(node.rotation, linear)),
          .angular_velocity = to_float(rotate(node.rotation, angular)),
          .mass = read_mass(motion, node),
          .gravity_scale = static_cast<float>(motion["gravityFactor"].number_or(1))};
}

}  // namespace cairn::io
