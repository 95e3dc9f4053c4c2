// What queries take and give, and the queries that need no world.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <type_traits>

#include "cairn/events.hpp"
#include "cairn/result.hpp"
#include "cairn/rollback.hpp"
#include "cairn/space.hpp"

namespace cairn {

/// In place of a triangle's number, for a shape that has no triangles or segments.
inline constexpr std::uint32_t no_triangle = ~std::uint32_t{0};

/// A copy of a function or a small lambda, `bool(const ContactSide&)`, that says whether a query may see a collider.
/// It is asked in no fixed order, and also about colliders that turn out to be missed, so it must not decide by what it
/// was asked before. It may read and query the world; changes are refused. It must not throw.
class QueryPredicate {
 public:
  QueryPredicate() = default;

  template <class Test>
    requires(!std::same_as<Test, QueryPredicate> && std::predicate<const Test&, const ContactSide&>)
  QueryPredicate(Test test)
      : call_([](const void* stored, const ContactSide& side) -> bool {
          return (*std::launder(static_cast<const Test*>(stored)))(side);
        }) {
    static_assert(std::is_trivially_copy_constructible_v<Test> && std::is_trivially_destructible_v<Test> &&
                      sizeof(Test) <= capacity && alignof(Test) <= alignof(double),
                  "capture by reference, or pass std::ref of the predicate");
    ::new (static_cast<void*>(storage_)) Test(test);
  }

  explicit operator bool() const { return call_ != nullptr; }
  /// An empty one accepts everything.
  bool operator()(const ContactSide& side) const { return call_ == nullptr || call_(storage_, side); }

 private:
  static constexpr std::size_t capacity = 64;

  bool (*call_)(const void* stored, const ContactSide& side) = nullptr;
  alignas(double) std::byte storage_[capacity]{};
};

/// Which enabled colliders a query sees.
struct QueryFilter {
  std::uint64_t mask = ~std::uint64_t{0};  ///< Those whose category has a bit in this.
  bool sensors = false;                    ///< Whether it sees sensors too.
  BodyId ignore{};                         ///< A body to see through, such as the one that is looking.
  QueryPredicate accept{};
  /// Has it see the world as it then was, but for bodies outside rollback. Its hits may name what has since gone.
  std::optional<Moment> past{};
  BodyId only{};  ///< The one body to see, if it names any.
};

/// A box along the axes of the world.
template <class Space>
struct BasicWorldBounds {
  typename Space::Position low{};   ///< m
  typename Space::Position high{};  ///< m
};

using WorldBounds = BasicWorldBounds<Space3>;
using WorldBounds2D = BasicWorldBounds<Space2>;

template <class Space>
struct BasicRay {
  typename Space::Position origin{};  ///< m
  typename Space::Vector travel{};    ///< m, from the origin to the ray's end.
};

/// A collider that a query found. It is a copy, and stays meaningful after the collider is removed. The material is
/// the triangle's, if that has its own.
template <class Space>
struct BasicQueryHit : ContactSide {
  typename Space::Position point{};      ///< m, on the collider.
  typename Space::Vector normal{};       ///< Unit, out of the collider.
  float fraction = 0;                    ///< Of the travel of a ray or a cast shape.
  float separation = 0;                  ///< m, from the collider to the query's shape or point. Negative in overlap.
  std::uint32_t triangle = no_triangle;  ///< Of a mesh or a height field; or a chain's segment.

  friend bool operator==(const BasicQueryHit&, const BasicQueryHit&) = default;
};

/// Where the hits of one call go, in their order: into an array of the caller's, which keeps the first that fit, or to
/// a callback `void(const QueryHit&)`. The callback runs when the search is over, so it may make any call on the world,
/// and is given every hit whatever it does. It must not throw. By default, hits are only counted. It owns neither.
template <class Space>
struct BasicHitSink {
  using Hit = BasicQueryHit<Space>;

  BasicHitSink() = default;

  template <std::convertible_to<std::span<Hit>> Buffer>
  BasicHitSink(Buffer&& hits) : buffer(hits) {}

  template <std::invocable<const Hit&> Visit>
    requires std::is_object_v<std::remove_reference_t<Visit>>
  BasicHitSink(Visit&& callback)
      : visit([](void* stored, const Hit& hit) { (*static_cast<std::remove_reference_t<Visit>*>(stored))(hit); }),
        context(const_cast<std::remove_cvref_t<Visit>*>(&callback)) {}

  std::span<Hit> buffer{};
  void (*visit)(void* context, const Hit& hit) = nullptr;
  void* context = nullptr;
};

/// One impulse for each dynamic body in reach, at its nearest point and straight away from the centre.
template <class Space>
struct BasicExplosion {
  typename Space::Position center{};       ///< m
  float impulse = 0;                       ///< N·s. A negative one pulls.
  float radius = 1;                        ///< m. The impulse has faded to nothing here.
  float inner_radius = 0;                  ///< m. It is whole up to here, and then fades linearly.
  std::uint64_t mask = ~std::uint64_t{0};  ///< It reaches colliders whose category has a bit in this.
};

/// How two things lie. Moving the second by -`distance` along `normal` brings `on_b` to `on_a`, and the two just touch.
template <class Space>
struct BasicSeparation {
  float distance = 0;                    ///< m. In overlap it is negative: the depth of the shortest way out.
  typename Space::Vector normal{};       ///< Unit, out of the first.
  typename Space::Position on_a{};       ///< m
  typename Space::Position on_b{};       ///< m
  std::uint32_t triangle = no_triangle;  ///< Of the concave one, if there is one.
};

/// A motion of a shape at constant rates, from fraction 0 to 1.
template <class Space>
struct BasicShapeMotion {
  BasicPose<Space> start{};
  typename Space::Vector travel{};  ///< m
  typename Space::Angular turn{};   ///< rad, in world axes, about the shape's origin. At most 100 about each axis.
};

template <class Space>
struct BasicTimeOfImpact {
  float fraction = 0;                   ///< Of the two motions, from 0 to 1.
  BasicSeparation<Space> separation{};  ///< At that fraction.
};

using Ray = BasicRay<Space3>;
using QueryHit = BasicQueryHit<Space3>;
using HitSink = BasicHitSink<Space3>;
using Explosion = BasicExplosion<Space3>;
using Separation = BasicSeparation<Space3>;
using ShapeMotion = BasicShapeMotion<Space3>;
using TimeOfImpact = BasicTimeOfImpact<Space3>;

using Ray2D = BasicRay<Space2>;
using QueryHit2D = BasicQueryHit<Space2>;
using HitSink2D = BasicHitSink<Space2>;
using Explosion2D = BasicExplosion<Space2>;
using Separation2D = BasicSeparation<Space2>;
using ShapeMotion2D = BasicShapeMotion<Space2>;
using TimeOfImpact2D = BasicTimeOfImpact<Space2>;

// These may run on any thread. Of two shapes, at most one may be concave and at most one a plane. A closed mesh or
// chain is solid here, and so is all that lies under a height field.

/// Whether the point is inside the shape or on it.
[[nodiscard]] Result<bool> contains(const Shape& shape, const Pose& pose, Position point);
[[nodiscard]] Result<bool> contains(const Shape2D& shape, const Pose2D& pose, Position2D point);

/// From the shape to the point.
[[nodiscard]] Result<Separation> signed_distance(const Shape& shape, const Pose& pose, Position point);
/// From the shape to the point.
[[nodiscard]] Result<Separation2D> signed_distance(const Shape2D& shape, const Pose2D& pose, Position2D point);

/// The distance between two shapes, or the depth and the direction of their overlap.
[[nodiscard]] Result<Separation> signed_distance(const Shape& a, const Pose& pose_a, const Shape& b,
                                                 const Pose& pose_b);
[[nodiscard]] Result<Separation2D> signed_distance(const Shape2D& a, const Pose2D& pose_a, const Shape2D& b,
                                                   const Pose2D& pose_b);

/// When two moving shapes first touch, if they do. Those that start in overlap do so at fraction 0.
[[nodiscard]] Result<std::optional<TimeOfImpact>> time_of_impact(const Shape& a, const ShapeMotion& motion_a,
                                                                 const Shape& b, const ShapeMotion& motion_b);
[[nodiscard]] Result<std::optional<TimeOfImpact2D>> time_of_impact(const Shape2D& a, const ShapeMotion2D& motion_a,
                                                                   const Shape2D& b, const ShapeMotion2D& motion_b);

}  // namespace cairn
