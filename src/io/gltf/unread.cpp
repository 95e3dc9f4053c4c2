#include "io/gltf/unread.hpp"

#include <algorithm>
#include <initializer_list>

#include "io/gltf/format.hpp"

namespace cairn::io {
namespace {

void expect(Warnings& warnings, const Field& object, std::initializer_list<std::string_view> read) {
  for (const std::string& key : object.keys()) {
    if (key == "name" || key == "extras" || key == "extensions" || std::ranges::count(read, key) != 0) continue;
    warnings.push_back(object.path() + ": the unknown property " + quote(key) + " is ignored");
  }
  for (const std::string& key : object["extensions"].keys()) {
    warnings.push_back(object.path() + ": the unknown extension " + quote(key) + " is ignored");
  }
}

/// A zero passes, as exporters write zeros for what they do not use.
void expect_beside(Warnings& warnings, const Field& object, const char* key, const char* needed) {
  if (object[needed] || object[key].number_or(0) == 0) return;
  warnings.push_back(object.path() + ": " + key + " is ignored without " + needed);
}

void check_joint(const Field& joint, Warnings& warnings) {
  expect(warnings, joint, {"limits", "drives"});
  for (const Field& limit : joint["limits"].items()) {
    expect(warnings, limit, {"linearAxes", "angularAxes", "min", "max", "stiffness", "damping"});
    expect_beside(warnings, limit, "damping", "stiffness");
  }
  for (const Field& drive : joint["drives"].items()) {
    expect(warnings, drive,
           {"type", "mode", "axis", "maxForce", "positionTarget", "velocityTarget", "stiffness", "damping"});
    expect_beside(warnings, drive, "positionTarget", "stiffness");
    expect_beside(warnings, drive, "velocityTarget", "damping");
  }
}

}  // namespace

void warn_of_other_physics(const Field& root, Warnings& warnings) {
  constexpr auto prefixes =
      std::to_array<std::string_view>({"OMI_physics_", "OMI_collider", "MSFT_physics", "MSFT_rigid_bodies",
                                       "MSFT_collision_primitives", "KHR_rigid_bodies", "KHR_collision_shapes"});
  for (const Field& used : root["extensionsUsed"].items()) {
    const auto starts_it = [&](std::string_view prefix) { return used.text().starts_with(prefix); };
    if (std::ranges::none_of(prefixes, starts_it)) continue;
    warnings.push_back("the extension " + quote(used.text()) + " is ignored: physics is read only from " +
                       std::string(rigid_bodies_extension) + " and " + std::string(implicit_shapes_extension));
  }
}

void warn_of_unread_properties(const Field& root, Warnings& warnings) {
  warn_of_other_physics(root, warnings);
  for (const Field& node : root["nodes"].items()) {
    const Field physics = node.extension(rigid_bodies_extension);
    if (!physics) continue;
    const Field motion = physics["motion"];
    expect(warnings, physics, {"motion", "collider", "trigger", "joint"});
    expect(warnings, motion,
           {"isKinematic", "mass", "centerOfMass", "inertiaDiagonal", "inertiaOrientation", "linearVelocity",
            "angularVelocity", "gravityFactor"});
    expect(warnings, physics["collider"], {"geometry", "physicsMaterial", "collisionFilter"});
    expect(warnings, physics["trigger"], {"geometry", "nodes", "collisionFilter"});
    expect(warnings, physics["joint"], {"connectedNode", "joint", "enableCollision"});
    for (const char* kind : {"collider", "trigger"}) {
      expect(warnings, physics[kind]["geometry"], {"shape", "node", "mesh", "convexHull"});
    }
    if (motion["inertiaOrientation"] && !motion["inertiaDiagonal"]) {
      warnings.push_back(motion.path() + ": inertiaOrientation is ignored without inertiaDiagonal");
    }
  }

  const Field shared = root.extension(rigid_bodies_extension);
  expect(warnings, shared, {"physicsMaterials", "collisionFilters", "physicsJoints"});
  for (const Field& material : shared["physicsMaterials"].items()) {
    expect(warnings, material,
           {"staticFriction", "dynamicFriction", "restitution", "frictionCombine", "restitutionCombine"});
    if (material["restitution"].number_or(0) > 1) {
      warnings.push_back(material.path() + ": a restitution above 1 counts as 1");
    }
  }
  for (const Field& filter : shared["collisionFilters"].items()) {
    expect(warnings, filter, {"collisionSystems", "collideWithSystems", "notCollideWithSystems"});
  }
  for (const Field& joint : shared["physicsJoints"].items()) check_joint(joint, warnings);
  for (const Field& shape : root.extension(implicit_shapes_extension)["shapes"].items()) {
    expect(warnings, shape, {"type", "sphere", "box", "capsule", "cylinder", "plane"});
    expect(warnings, shape["sphere"], {"radius"});
    expect(warnings, shape["box"], {"size"});
    expect(warnings, shape["capsule"], {"height", "radiusTop", "radiusBottom"});
    expect(warnings, shape["cylinder"], {"height", "radiusTop", "radiusBottom"});
    expect(warnings, shape["plane"], {"sizeX", "sizeZ", "doubleSided"});
  }
}

}  // namespace cairn::io
