// The components that the ECS bridge adds to the engine's own types.
#pragma once

#include <cstdint>
#include <entt/entity/registry.hpp>

#include "cairn/joints.hpp"
#include "cairn/result.hpp"

namespace cairn::ecs {

/// Puts an entity under another, at its `Transform` if it has one.
struct Parent {
  entt::entity entity = entt::null;
};

/// A joint between the bodies of two entities. It exists whenever both bodies do.
template <class Space>
struct BasicJoint {
  entt::entity a = entt::null;  ///< Null stands for the world.
  entt::entity b = entt::null;
  BasicJointDef<Space> def{};  ///< The bridge fills in the bodies of its ends.
};

using Joint = BasicJoint<Space3>;
using Joint2D = BasicJoint<Space2>;

/// The bridge keeps this on an entity for as long as the world refuses what its components ask.
struct Error {
  Status status{};
};

namespace detail {

static_assert(sizeof(entt::entity) <= 4, "an entity must fit in half of a user_data");

/// Tells the user data that names an entity from a game's own. It is under 2⁵³, so JavaScript reads it whole.
inline constexpr std::uint64_t entity_mark = 0x001C'A17E'0000'0000;

constexpr std::uint64_t user_data_of(entt::entity entity) { return entity_mark | entt::to_integral(entity); }

}  // namespace detail

/// The entity that made a body, a collider or a joint, from the user data in any event, move or query hit. It may have
/// been destroyed since. Null for what no bridge made.
[[nodiscard]] constexpr entt::entity entity_of(std::uint64_t user_data) {
  if (user_data >> 32 != detail::entity_mark >> 32) return entt::null;
  return static_cast<entt::entity>(static_cast<std::uint32_t>(user_data));
}

}  // namespace cairn::ecs
