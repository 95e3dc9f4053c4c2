// Where two colliders will touch in the coming step.
//
// A slow pair gets the manifolds of its present pose, whose points may close their gaps and no more. For a fast pair
// those planes would stand where the shapes do not, and deflect a near miss. It is swept instead, and gets the
// manifolds of the moment of impact. The solver meets them at that moment, so no time is lost.
#pragma once

#include "world/collider_pair.hpp"
#include "world/paths.hpp"

namespace cairn {

/// A body as a step finds it.
template <class Space>
struct MovingBody {
  BasicPose<Space> pose;
  typename Space::Vector center{};
  BasicVelocity<Space> velocity{};

  [[nodiscard]] Path<Space> path(float seconds) const {
    return {pose, center, seconds * velocity.linear, seconds * velocity.angular};
  }

  /// The speed along `direction` that its spin gives a point. Both are in its own frame.
  [[nodiscard]] float spin_speed(const typename Space::Vector& point, const typename Space::Vector& direction) const {
    return dot(cross(velocity.angular, rotate(pose.rotation, point - center)), rotate(pose.rotation, direction));
  }
};

template <class Space>
class Foresight {
 public:
  using Vector = typename Space::Vector;
  using Manifold = BasicManifold<Space>;

  /// Contacts are made this much further ahead than the present speeds ask, as those change in a step.
  static constexpr float allowance = 1.25F;

  struct Side {
    const ColliderRecord<Space>* collider;
    ShapeSize size;
    float thickness;  ///< Half of it. A floor or a wall counts by its length, since it cannot be pushed through.
    MovingBody<Space> body;
  };

  Foresight(const Tolerances& tolerances, float seconds) : tolerances_(&tolerances), seconds_(seconds) {}

  /// `reach` is the most that the two can close in the step. Returns how near what has no manifold may be.
  float look(const Side& a, const Side& b, const BasicTransform<Space>& b_in_a, float reach, CollideCache& cache) {
    a_ = &a;
    b_ = &b;
    now_ = b_in_a;
    const Tolerances& tolerances = *tolerances_;
    const float thickness = min(a.thickness, b.thickness);
    // Below this, a round shape strays by under half the slop from the plane of its contact.
    const float slow_reach = clamp(sqrt(tolerances.slop * thickness), 2 * tolerances.slop, 10 * tolerances.slop);
    const bool convex = !is_concave(a.collider->shape) && !is_concave(b.collider->shape);
    // Against many triangles it looks no further than it must to find the far end of a shape whose near end touches.
    const float sight = convex ? reach : min(reach, max(max(slow_reach, thickness), 2 * min(a.size.core, b.size.core)));
    const float margin = tolerances.contact_margin + allowance * sight;
    collide_in_body_frame(*a.collider, *b.collider, b_in_a, {margin, tolerances.slop}, cache, found);

    float clearance = found.count == 0 ? found.clearance : margin;
    const bool settled = convex && (found.count == 0 || least_separation(found.manifolds[0]) <= tolerances.touch_begin);
    fast_ = reach > slow_reach;
    if (fast_ && !settled && (reach > thickness || may_mislead())) {
      return min(clearance, look_ahead(convex, reach));
    }
    retain(
        [&](const Manifold& manifold) {
          return least_separation(manifold) <= tolerances.contact_margin || pushes(manifold, tolerances.contact_margin);
        },
        clearance);
    present_count_ = found.count;
    return clearance;
  }

  [[nodiscard]] bool is_foreseen(Index m) const { return m >= present_count_; }

  [[nodiscard]] Contact<Space> contact(Index m, const Surface& surface, int flags) const {
    const Manifold& manifold = found.manifolds[m];
    Contact<Space> made = make_contact(manifold, is_foreseen(m) ? ahead_ : now_, surface, flags, *tolerances_);
    if (is_foreseen(m)) {
      // The anchors hold the gap that travel closes by then. This adds the gap that spin closes.
      for (Index i = 0; i < manifold.point_count; ++i) {
        made.depth.offset[i] += impact_time_ * closing_by_spin(manifold.points[i].position, manifold.normal, ahead_);
      }
      made.extra.time_left = max(seconds_ - impact_time_, 0.0F);
    } else if (surface.restitution > 0 || (fast_ && least_separation(manifold) > tolerances_->touch_begin)) {
      made.extra.time_left = time_after_touch(manifold);
    }
    made.set(contact_flag::unusual, made.extra.time_left > 0);
    return made;
  }

  BasicCollision<Space> found;  ///< In the first body's frame. The foreseen manifolds come last.

 private:
  /// Normals this near each other belong to one surface.
  static constexpr float same_surface = 0.99F;

  template <class Keep>
  void retain(Keep keep, float& clearance) {
    Index kept = 0;
    for (Index m = 0; m < found.count; ++m) {
      if (!keep(found.manifolds[m])) {
        clearance = min(clearance, least_separation(found.manifolds[m]));
      } else if (kept++ != m) {
        found.manifolds[kept - 1] = found.manifolds[m];
      }
    }
    found.count = kept;
  }

  [[nodiscard]] float closing_by_spin(const Vector& point, const Vector& normal,
                                      const BasicTransform<Space>& b_in_a) const {
    return a_->body.spin_speed(point, normal) -
           b_->body.spin_speed(to_inner(b_in_a, point), unrotate(b_in_a.rotation, normal));
  }

  [[nodiscard]] float closing(const Vector& point, const Vector& normal, const BasicTransform<Space>& b_in_a) const {
    const Vector linear = a_->body.velocity.linear - b_->body.velocity.linear;
    return dot(linear, rotate(a_->body.pose.rotation, normal)) + closing_by_spin(point, normal, b_in_a);
  }

  /// Whether some point comes this near its plane in the step.
  [[nodiscard]] bool pushes(const Manifold& manifold, float gap) const {
    return std::ranges::any_of(std::span(manifold.points).first(manifold.point_count), [&](const auto& point) {
      return point.separation <= gap + allowance * seconds_ * closing(point.position, manifold.normal, now_);
    });
  }

  /// Whether a plane that is yet to be reached would push. The shapes may not be where it is.
  [[nodiscard]] bool may_mislead() const {
    return std::ranges::any_of(std::span(found.manifolds).first(found.count), [&](const Manifold& manifold) {
      return least_separation(manifold) > tolerances_->touch_begin && pushes(manifold, 0);
    });
  }

  /// How much of the step is left when the first point that is fast enough to matter arrives.
  [[nodiscard]] float time_after_touch(const Manifold& manifold) const {
    float left = 0;
    for (const auto& point : std::span(manifold.points).first(manifold.point_count)) {
      const float speed = closing(point.position, manifold.normal, now_);
      if (seconds_ * speed > tolerances_->slop) left = max(left, seconds_ - max(point.separation, 0.0F) / speed);
    }
    return left;
  }

  [[nodiscard]] bool is_present(const Vector& normal) const {
    return std::ranges::any_of(std::span(found.manifolds).first(present_count_),
                               [&](const Manifold& manifold) { return dot(manifold.normal, normal) > same_surface; });
  }

  float look_ahead(bool convex, float reach) {
    float clearance = largest_float;
    retain(
        [&](const Manifold& manifold) {
          const float separation = least_separation(manifold);
          return separation <= tolerances_->contact_margin &&
                 ((!convex && separation <= tolerances_->slop) || !pushes(manifold, 0));
        },
        clearance);
    present_count_ = convex ? 0 : found.count;

    const Path<Space> path_a = a_->body.path(allowance * seconds_);
    Path<Space> path_b = b_->body.path(allowance * seconds_);
    // What it already slides on is no impact, and will take the travel into it away.
    float depth = 0;
    for (const Manifold& manifold : std::span(found.manifolds).first(present_count_)) {
      const Vector normal = rotate(path_a.start.rotation, manifold.normal);
      path_b.travel += max(dot(path_a.travel - path_b.travel, normal), 0.0F) * normal;
      depth = max(depth, max(-least_separation(manifold), 0.0F) + graze());
    }

    const Encounter<Space> encounter(*a_->collider, path_a, *b_->collider, path_b);
    float fraction = 1;
    bool strikes = false;
    encounter.for_each(graze(), fraction, [&](const auto& parts) {
      const auto impact = parts.reach({-depth, 0.1F * graze(), fraction});
      if (!impact || is_present(unrotate(path_a.start.rotation, encounter.normal_of(*impact)))) return;
      fraction = impact->fraction;
      strikes = true;
    });
    if (strikes) {
      found.count = present_count_;
      add_impact(path_a, path_b, fraction, reach);
    } else {
      present_count_ = found.count;
    }
    return strikes ? 0 : clearance;
  }

  /// An overlap too shallow to count as a blow.
  [[nodiscard]] float graze() const {
    return clamp(0.05F * min(a_->thickness, b_->thickness), 0.02F * tolerances_->slop, 0.2F * tolerances_->slop);
  }

  /// The solver keeps its arms for the whole step. So these manifolds are given in frames that have the bodies'
  /// present rotations, where the arms are those of the impact.
  void add_impact(const Path<Space>& path_a, const Path<Space>& path_b, float fraction, float reach) {
    const BasicPose<Space> pose_a = path_a.at(fraction);
    const float span = 2 * min(a_->size.outer, b_->size.outer);
    const float margin = tolerances_->contact_margin + min((1 - fraction) * reach, span);
    CollideCache cache = 0;
    collide_in_body_frame(*a_->collider, *b_->collider, relative(pose_a, path_b.at(fraction)),
                          {margin, tolerances_->slop}, cache, at_impact_);

    const BasicPose<Space> unturned = path_a.at(fraction, path_a.start.rotation);
    ahead_ = relative(unturned, path_b.at(fraction, path_b.start.rotation));
    impact_time_ = fraction * allowance * seconds_;
    for (Manifold& manifold : std::span(at_impact_.manifolds).first(at_impact_.count)) {
      move_to_outer(relative(unturned, pose_a), manifold);
      if (least_separation(manifold) > tolerances_->contact_margin || is_present(manifold.normal)) continue;
      if (found.count < found.max_manifolds) found.manifolds[found.count++] = manifold;
    }
  }

  const Tolerances* tolerances_;
  float seconds_;
  const Side* a_ = nullptr;
  const Side* b_ = nullptr;
  BasicTransform<Space> now_;
  BasicTransform<Space> ahead_;
  bool fast_ = false;
  float impact_time_ = 0;
  Index present_count_ = 0;
  BasicCollision<Space> at_impact_;
};

}  // namespace cairn
