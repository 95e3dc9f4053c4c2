// How bodies and their colliders move over a step: the centre of mass in a straight line, with a steady turn.
#pragma once

#include "collision/path_culling.hpp"
#include "systems/bodies/bodies.hpp"
#include "systems/bodies/displacement.hpp"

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

  /// What is left of it after this fraction.
  [[nodiscard]] Path from(float fraction) const {
    return fraction == 0 ? *this : Path{at(fraction), center, (1 - fraction) * travel, (1 - fraction) * turn};
  }

  [[nodiscard]] CAIRN_INLINE Displacement<Space> displacement(const ColliderRecord<Space>& collider) const {
    const auto [middle, radius] = collider.ball;
    return displacement_of<Space>(rotate(start.rotation, middle - center), radius, turn);
  }

  /// Of a frame that the body carries, as seen from `origin`.
  [[nodiscard]] Sweep<Space> sweep_of(const BasicTransform<Space>& local,
                                      const typename Space::Position& origin) const {
    const BasicTransform<Space> body{to_float(start.position - origin), start.rotation};
    return {body * local, travel, turn, to_inner(local, center)};
  }

  /// The most that the turn moves the collider's surface outward.
  [[nodiscard]] float swing(const ColliderRecord<Space>& collider) const {
    const Displacement<Space> own = displacement(collider);
    return max(length(own.travel) + own.swing, length(turn) > 2 ? length(turn) * own.swing / 2 : 0);
  }
};

/// The way that a body went in the step that has just been solved.
template <class Space>
Path<Space> path_taken(const Bodies<Space>& bodies, Index id) {
  const Index slot = bodies.slot_of(id);
  if (slot == none) return {bodies.rest_pose(id)};
  return Path<Space>::between(bodies.moves[slot].previous, bodies.moves[slot].pose, bodies.awake[slot].frame.center);
}

/// Has the body in this slot end the step at another pose than the solver gave it.
template <class Space>
void end_step_at(Bodies<Space>& bodies, Index slot, const BasicPose<Space>& pose) {
  bodies.moves[slot].pose = pose;
  bodies.awake[slot].position = pose.position;
  bodies.awake[slot].frame.rotation = pose.rotation;
  bodies.pipeline.scratch.outcomes[slot] |= outcome::moved | outcome::near_bounds;
}

/// Two colliders on their bodies' paths. Sweeps are in world axes, from where the second body starts.
template <class Space>
class SweptPair {
 public:
  SweptPair(const ColliderRecord<Space>& a, const Path<Space>& path_a, const ColliderRecord<Space>& b,
            const Path<Space>& path_b)
      : a_(&a),
        b_(&b),
        sweep_a_(path_a.sweep_of(a.local, path_b.start.position)),
        sweep_b_(path_b.sweep_of(b.local, path_b.start.position)),
        ends_{sweep_a_.at(1), sweep_b_.at(1)},
        bulge_(bulge_of(a, path_a) + bulge_of(b, path_b)) {}

  /// One convex part of each collider.
  struct Parts {
    const SweptPair* swept;
    const Piece<Space>* a;
    const Piece<Space>* b;

    [[nodiscard]] BasicProximity<Space> at_start() const {
      return proximity(*a, *b, relative(swept->sweep_a_.start, swept->sweep_b_.start));
    }
    [[nodiscard]] std::optional<Impact<Space>> reach(const ImpactLimits& limits) const {
      return find_time_of_impact<Space>(*a, swept->sweep_a_, *b, swept->sweep_b_, limits);
    }
    /// `axis` is a unit vector from `a` towards `b`.
    [[nodiscard]] bool stay_apart_along(const typename Space::Vector& axis, const PathLimits& limits) const {
      const auto gap = [&](const BasicTransform<Space>& frame_a, const BasicTransform<Space>& frame_b) {
        const auto along_a = unrotate(frame_a.rotation, axis);
        const auto along_b = unrotate(frame_b.rotation, axis);
        return dot(frame_b.position - frame_a.position, axis) + dot(support(*b, -along_b), along_b) -
               dot(support(*a, along_a), along_a);
      };
      const float at_start = gap(swept->sweep_a_.start, swept->sweep_b_.start);
      return at_start > limits.target &&
             limits.are_cleared(at_start, gap(swept->ends_[0], swept->ends_[1]), swept->bulge_);
    }
  };

  /// Calls `visit(parts)` for those that may come within `margin` by `max_fraction`, which `visit` may lower. It may
  /// pass over those whose separation stays above `target`.
  template <class Visit>
  void for_each(float margin, float target, const float& max_fraction, Visit visit) const {
    if (!can_be_dynamic(a_->shape) && !can_be_dynamic(b_->shape)) return;
    const bool swapped = is_concave(b_->shape);
    const auto& [terrain, visitor] = swapped ? std::pair(b_, a_) : std::pair(a_, b_);
    const Sweep<Space>& terrain_sweep = swapped ? sweep_b_ : sweep_a_;
    const Sweep<Space>& visitor_sweep = swapped ? sweep_a_ : sweep_b_;
    const Piece<Space> whole = piece_of(visitor->shape);
    const auto parts_with = [&](const Piece<Space>& piece) {
      return swapped ? Parts{this, &whole, &piece} : Parts{this, &piece, &whole};
    };
    if (!is_concave(terrain->shape)) {
      const Piece<Space> other = piece_of(terrain->shape);
      const Parts parts = parts_with(other);
      if (!pass_by(parts, {margin, target, max_fraction})) visit(parts);
      return;
    }
    const auto middle = to_inner(terrain_sweep.start, to_outer(visitor_sweep.start, center_of(whole)));
    // NOLINTNEXTLINE(misc-const-correctness): only 2D leaves it as it is.
    std::optional<FaceCuller> faces;
    const auto try_piece = [&](const Piece<Space>& piece, Index /*index*/) {
      if (is_behind(piece, middle)) return;
      const PathLimits limits{margin, target, max_fraction};
      auto face = face_of(piece);
      if ((dot(face, middle - support(piece, face)) < 0) != swapped) face = -face;
      const float size = length(face);
      if (size > 1e-18F &&
          parts_with(piece).stay_apart_along(rotate(terrain_sweep.start.rotation, (1 / size) * face), limits))
        return;
      if constexpr (Space::dimensions == 3) {
        if (!faces) faces.emplace(terrain_sweep, whole, visitor_sweep);
        if (faces->clears(piece, limits)) return;
      }
      visit(parts_with(piece));
    };
    search_pieces(terrain->shape, path_of(terrain_sweep, visitor->shape, visitor_sweep, margin), max_fraction,
                  try_piece);
  }

  /// In world axes, from the first collider towards the second.
  [[nodiscard]] typename Space::Vector normal_of(const Impact<Space>& impact) const {
    return rotate(sweep_a_.at(impact.fraction).rotation, impact.proximity.normal);
  }

 private:
  /// Whether the line between their centres, where those pass closest, keeps them apart.
  [[nodiscard]] bool pass_by(const Parts& parts, const PathLimits& limits) const {
    const auto offset = [&](const BasicTransform<Space>& frame_a, const BasicTransform<Space>& frame_b) {
      return to_outer(frame_b, center_of(*parts.b)) - to_outer(frame_a, center_of(*parts.a));
    };
    const auto start = offset(sweep_a_.start, sweep_b_.start);
    const auto way = offset(ends_[0], ends_[1]) - start;
    const auto nearest = start + clamp(-dot(start, way) * reciprocal_or_zero(length_squared(way)), 0.0F, 1.0F) * way;
    const float distance = length(nearest);
    return distance > 1e-18F && parts.stay_apart_along((1 / distance) * nearest, limits);
  }

  /// How far any of its points strays from the chord of its arc.
  static float bulge_of(const ColliderRecord<Space>& collider, const Path<Space>& path) {
    if (path.turn == typename Space::Angular{}) return 0;
    const auto [middle, radius] = collider.ball;
    const float angle = length(path.turn);
    return 0.125F * angle *
           (length(cross(path.turn, rotate(path.start.rotation, middle - path.center))) + angle * radius);
  }

  const ColliderRecord<Space>* a_;
  const ColliderRecord<Space>* b_;
  Sweep<Space> sweep_a_;
  Sweep<Space> sweep_b_;
  std::array<BasicTransform<Space>, 2> ends_;
  float bulge_;
};

}  // namespace cairn
