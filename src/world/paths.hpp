// How bodies and their colliders move over a step: the centre of mass in a straight line, with a steady turn.
#pragma once

#include "collision/cast.hpp"
#include "world/state.hpp"

namespace cairn {

template <class Space>
struct Path {
  BasicPose<Space> start;
  typename Space::Vector center{};  ///< Of mass, in the body's frame.
  typename Space::Vector travel{};
  typename Space::Angular turn{};

  static Path between(const BasicPose<Space>& from, const BasicPose<Space>& to, const typename Space::Vector& center) {
    return {from, center, to_float(to_world(to, center) - to_world(from, center)), turn_to(from.rotation, to.rotation)};
  }

  /// The pose that has the centre where it is at this fraction of the way, and this rotation.
  [[nodiscard]] BasicPose<Space> at(float fraction, const typename Space::Rotation& rotation) const {
    const auto shift = fraction * travel + (rotate(start.rotation, center) - rotate(rotation, center));
    return {start.position + to_double(shift), rotation};
  }
  [[nodiscard]] BasicPose<Space> at(float fraction) const {
    return at(fraction, turned(start.rotation, fraction * turn));
  }

  /// The most that the turn moves the collider's surface outward.
  [[nodiscard]] float swing(const ColliderRecord<Space>& collider) const {
    return length(turn) * (length(collider.local.position - center) + size_of(collider.shape).core);
  }
};

/// The way that a body went in the step that has just been solved.
template <class Space>
Path<Space> path_taken(const WorldState<Space>& world, Index id) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  if (!body.is_awake()) return {body.pose};
  const BasicBodyMove<Space>& move = world.report.moves[body.slot];
  return Path<Space>::between(move.previous, move.pose, body.mass.center);
}

/// Two colliders on their bodies' paths. Sweeps are in world axes, from where the second body starts.
template <class Space>
class Encounter {
 public:
  Encounter(const ColliderRecord<Space>& a, const Path<Space>& path_a, const ColliderRecord<Space>& b,
            const Path<Space>& path_b)
      : a_(&a),
        b_(&b),
        sweep_a_(sweep_of(a, path_a, path_b.start.position)),
        sweep_b_(sweep_of(b, path_b, path_b.start.position)) {}

  /// One convex part of each collider.
  struct Parts {
    const Encounter* encounter;
    const Piece<Space>* a;
    const Piece<Space>* b;

    [[nodiscard]] BasicProximity<Space> at_start() const {
      return proximity(*a, *b, relative(encounter->sweep_a_.start, encounter->sweep_b_.start));
    }
    [[nodiscard]] std::optional<Impact<Space>> reach(const ImpactLimits& limits) const {
      return first_impact<Space>(*a, encounter->sweep_a_, *b, encounter->sweep_b_, limits);
    }
  };

  /// Calls `visit(parts)` for those that may meet by `max_fraction`, which `visit` may lower.
  template <class Visit>
  void for_each(float margin, const float& max_fraction, Visit visit) const {
    if (!can_be_dynamic(a_->shape) && !can_be_dynamic(b_->shape)) return;
    const bool swapped = is_concave(b_->shape);
    const auto& [terrain, visitor] = swapped ? std::pair(b_, a_) : std::pair(a_, b_);
    const Sweep<Space>& terrain_sweep = swapped ? sweep_b_ : sweep_a_;
    const Sweep<Space>& visitor_sweep = swapped ? sweep_a_ : sweep_b_;
    const Piece<Space> whole = piece_of(visitor->shape);
    typename Space::Vector middle{};
    if (is_concave(terrain->shape)) {
      middle = to_inner(terrain_sweep.start, to_outer(visitor_sweep.start, point_in<Space>(whole)));
    }
    for_each_piece_in_path(terrain->shape, terrain_sweep, visitor->shape, visitor_sweep, margin, max_fraction,
                           [&](const Piece<Space>& piece, Index /*index*/) {
                             if (is_behind(piece, middle)) return;
                             visit(swapped ? Parts{this, &whole, &piece} : Parts{this, &piece, &whole});
                           });
  }

  /// In world axes, from the first collider towards the second.
  [[nodiscard]] typename Space::Vector normal_of(const Impact<Space>& impact) const {
    return rotate(sweep_a_.at(impact.fraction).rotation, impact.proximity.normal);
  }

 private:
  static Sweep<Space> sweep_of(const ColliderRecord<Space>& collider, const Path<Space>& path,
                               const typename Space::Position& origin) {
    const BasicTransform<Space> body{to_float(path.start.position - origin), path.start.rotation};
    return {body * collider.local, path.travel, path.turn, to_inner(collider.local, path.center)};
  }

  const ColliderRecord<Space>* a_;
  const ColliderRecord<Space>* b_;
  Sweep<Space> sweep_a_;
  Sweep<Space> sweep_b_;
};

}  // namespace cairn
