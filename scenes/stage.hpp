// What scenes are built with.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "scenes/embedding.hpp"
#include "scenes/models.hpp"
#include "scenes/scenes.hpp"

namespace cairn::scenes {

inline constexpr std::uint32_t ground_color = 0xD9D2C5;
inline constexpr std::uint32_t iron_color = 0x3D4451;

/// Adds to a world and remembers the first failure, so that a scene reads as a plain list of its parts.
template <class Space>
class BasicStage {
 public:
  using BodyDef = BasicBodyDef<Space>;
  using ColliderDef = BasicColliderDef<Space>;

  explicit BasicStage(BasicWorld<Space>& world) : world_(&world) {}

  BodyId add(const BodyDef& body, std::span<const ColliderDef> colliders) {
    return take(world_->add_body(body, colliders));
  }
  BodyId add(const BodyDef& body, const ColliderDef& collider) { return take(world_->add_body(body, collider)); }

  JointId join(const BasicJointDef<Space>& joint) { return take(world_->add_joint(joint)); }

  /// A fixed box whose top is at y = 0.
  void add_ground(Vec3 half_extents) {
    add({.kind = BodyKind::fixed, .position = {0, -half_extents.y}},
        {.shape = box<Space>(half_extents), .user_data = ground_color});
  }

  Hull stone(Random& random, Vec3 half_extents) { return take(make_stone(random, half_extents)); }

  void check(const Status& status) {
    if (status_.ok()) status_ = status;
  }

  template <class T>
  T take(Result<T> result) {
    check(result);
    return std::move(result).value_or({});
  }

  [[nodiscard]] Status status() const { return status_; }

  [[nodiscard]] Result<BasicScript<Space>> finish(BasicScript<Space> script) const {
    if (!status_.ok()) return status_;
    return script;
  }

 private:
  BasicWorld<Space>* world_;
  Status status_;
};

using Stage = BasicStage<Space3>;
using Stage2D = BasicStage<Space2>;

/// By its series, since the platform's sine does not give the same bits everywhere.
[[nodiscard]] double sine_of_turns(double turns);
[[nodiscard]] double sine_of_radians(double angle);
[[nodiscard]] double cosine_of_radians(double angle);
/// The point at `radius` from the origin, counter-clockwise from the X axis. A whole turn is 1.
[[nodiscard]] Vec2 on_circle(double radius, double turns);
/// The point at `radius` from the Y axis that `yaw(turns)` takes the X axis towards. A whole turn is 1.
[[nodiscard]] Position around(double radius, double turns, double y);
/// A rotation about the Y axis.
[[nodiscard]] Quat yaw(double turns);
/// A rotation about the Z axis.
[[nodiscard]] Quat roll(double turns);

/// A colour from deep blue at 0, through green and gold, to red at 1.
[[nodiscard]] std::uint32_t gradient(float place);

/// Gives each kind of body its own colour of the gradient.
template <class Collider>
void paint(std::vector<std::vector<Collider>>& kinds) {
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    for (Collider& part : kinds[kind]) part.user_data = gradient(static_cast<float>(kind) / (kinds.size() - 1));
  }
}

}  // namespace cairn::scenes
