// Vectors and rotations, for game code that must have the same bits on every machine. They are compiled with the
// engine, so a game's compiler flags cannot reach them.
#pragma once

#include "cairn/space.hpp"

namespace cairn::math {

/// The sum.
[[nodiscard]] Vec3 add(Vec3 a, Vec3 b);
[[nodiscard]] Vec2 add(Vec2 a, Vec2 b);
/// `a` less `b`.
[[nodiscard]] Vec3 subtract(Vec3 a, Vec3 b);
[[nodiscard]] Vec2 subtract(Vec2 a, Vec2 b);
/// The vector times the factor.
[[nodiscard]] Vec3 scale(Vec3 vector, float factor);
[[nodiscard]] Vec2 scale(Vec2 vector, float factor);
/// The dot product.
[[nodiscard]] float dot(Vec3 a, Vec3 b);
[[nodiscard]] float dot(Vec2 a, Vec2 b);
/// The cross product. In 2D it is the Z part of that.
[[nodiscard]] Vec3 cross(Vec3 a, Vec3 b);
[[nodiscard]] float cross(Vec2 a, Vec2 b);
/// Its size.
[[nodiscard]] float length(Vec3 vector);
[[nodiscard]] float length(Vec2 vector);
/// Of unit length, or zero if it has none.
[[nodiscard]] Vec3 normalize(Vec3 vector);
[[nodiscard]] Vec2 normalize(Vec2 vector);
/// `from` at a fraction of 0, and `to` at 1.
[[nodiscard]] Vec3 lerp(Vec3 from, Vec3 to, float fraction);
[[nodiscard]] Vec2 lerp(Vec2 from, Vec2 to, float fraction);
/// The vector, turned.
[[nodiscard]] Vec3 rotate(Quat rotation, Vec3 vector);
[[nodiscard]] Vec2 rotate(Rot2 rotation, Vec2 vector);
/// The opposite turn.
[[nodiscard]] Quat inverse(Quat rotation);
[[nodiscard]] Rot2 inverse(Rot2 rotation);
/// The turn by `first`, and then by `second`.
[[nodiscard]] Quat compose(Quat second, Quat first);
[[nodiscard]] Rot2 compose(Rot2 second, Rot2 first);
/// That fraction of the way from one to the other, at an even rate and by the shorter way.
[[nodiscard]] Quat slerp(Quat from, Quat to, float fraction);
[[nodiscard]] Rot2 slerp(Rot2 from, Rot2 to, float fraction);
/// The least turn that takes one direction to the other. There is none if either has no length.
[[nodiscard]] Quat rotation_between(Vec3 from, Vec3 to);
[[nodiscard]] Rot2 rotation_between(Vec2 from, Vec2 to);
/// Where a point of the pose's own frame is in the world.
[[nodiscard]] Position to_world(const Pose& pose, Vec3 point);
[[nodiscard]] Position2D to_world(const Pose2D& pose, Vec2 point);
/// Where a point of the world is in the pose's own frame.
[[nodiscard]] Vec3 to_local(const Pose& pose, Position point);
[[nodiscard]] Vec2 to_local(const Pose2D& pose, Position2D point);

}  // namespace cairn::math
