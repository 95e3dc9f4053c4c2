#include "io/gltf/unread.hpp"

#include <algorithm>
#include <initializer_list>

#include "io/gltf/format.hpp"

namespace cairn::io {

void warn_of_unread_properties(const Field& root, Warnings& warnings) {
  const auto expect = [&](const Field& object, std::initializer_list<std::string_view> read) {
    for (const std::string& key : object.keys()) {
      if (key == "name" || key == "extras" || key == "extensions" || std::ranges::count(read, key) != 0) continue;
      warnings.push_back(object.path() + ": the unknown property " + quote(key) + " is ignored");
    }
    for (const std::string& key : object["extensions"].keys()) {
      warnings.push_back(object.path() + ": the unknown extension " + quote(key) + " is ignored");
    }
  };

  for (const Field& node : root["nodes"].items()) {
    const Field physics = node.extension(rigid_bodies_extension);
    if (!physics) continue;
    const Field motion = physics["motion"];
    expect(physics, {"motion", "collider", "trigger", "joint"});
    expect(motion, {"isKinematic", "mass", "centerOfMass", "inertiaDiagonal", "inertiaOrientation", "linearVelocity",
                    "angularVelocity", "gravityFactor"});
    expect(physics["collider"], {"geometry", "physicsMaterial", "collisionFilter"});
    expect(physics["trigger"], {"geometry", "nodes", "collisionFilter"});
    for (const char* kind : {"collider", "trigger"})
      expect(physics[kind]["geometry"], {"shape", "node", "mesh", "convexHull"});
    if (motion["inertiaOrientation"] && !motion["inertiaDiagonal"]) {
      warnings.push_back(motion.path() + ": inertiaOrientation is ignored without inertiaDiagonal");
    }
  }

  const Field shared = root.extension(rigid_bodies_extension);
  expect(shared, {"physicsMaterials", "collisionFilters", "physicsJoints"});
  for (const Field& material : shared["physicsMaterials"].items()) {
    expect(material, {"staticFriction", "dynamicFriction", "restitution", "frictionCombine", "restitutionCombine"});
  }
  for (const Field& filter : shared["collisionFilters"].items()) {
    expect(filter, {"collisionSystems", "collideWithSystems", "notCollideWithSystems"});
  }
  for (const Field& shape : root.extension(implicit_shapes_extension)["shapes"].items()) {
    expect(shape, {"type", "sphere", "box", "capsule", "cylinder", "plane"});
    expect(shape["sphere"], {"radius"});
    expect(shape["box"], {"size"});
    expect(shape["capsule"], {"height", "radiusTop", "radiusBottom"});
    expect(shape["cylinder"], {"height", "radiusTop", "radiusBottom"});
    expect(shape["plane"], {"sizeX", "sizeZ", "doubleSided"});
  }
}

}  // namespace cairn::io
