// From KHR_physics_rigid_bodies and KHR_implicit_shapes to definitions of bodies, without a world.
// Whatever the file asks of the physics is either honoured, refused, or named in a warning.
#pragma once

#include <string>
#include <vector>

#include "cairn/world.hpp"
#include "io/gltf/document.hpp"

namespace cairn::io {

/// A node that has a `motion`, or a collider or trigger that belongs to none. The user data of the body and of each
/// collider is its node; for a part of a compound trigger, the compound's.
struct ImportedBody {
  Index node = none;
  std::string name;
  BodyDef body;
  std::vector<ColliderDef> colliders;
};

/// In node order.
[[nodiscard]] std::vector<ImportedBody> import_bodies(const Document& document, Warnings& warnings);

/// Names the node if the world refuses it.
BodyId add_body(World& world, const ImportedBody& imported);

}  // namespace cairn::io
