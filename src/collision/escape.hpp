// The shortest way for a convex shape out of a concave one, and out of all that it encloses.
//
// No single piece can tell: leaving one may lead into the next. So whole ways out are measured, along a few likely
// directions. Each is then bent towards the shortest move that clears the planes which have stopped it so far.
#pragma once

#include <algorithm>
#include <array>

#include "collision/cast.hpp"
#include "collision/separation.hpp"

namespace cairn {

template <class Space>
class Escape {
 public:
  using Vector = typename Space::Vector;
  using Shape = typename Space::Shape;

  Escape(const Shape& concave, const Shape& convex, const BasicTransform<Space>& pose)
      : concave_(&concave),
        piece_(piece_of(convex)),
        pose_(pose),
        box_(loosely_moved(bounds_of(convex, pose.rotation), pose.position)),
        tolerance_(0x1p-16F * size_of(convex).outer + 0x1p-20F * length(pose.position)),
        middle_(to_outer(pose, center_of(piece_))) {}

  /// Gives `nearest`, the nearest piece, back if the shape is already out.
  PieceProximity<Space> shortest(const PieceProximity<Space>& nearest) {
    if (nearest.proximity.separation >= -tolerance_ && !encloses(*concave_, middle_)) return nearest;
    const BasicProximity<Space> surface = solid_proximity<Space>(*concave_, middle_).proximity;
    nearest_ = nearest;
    limit_ = 2 * (size_of(*concave_).outer + length(box_.high - box_.low) + abs(surface.separation));
    descend(surface.normal);
    descend(nearest.proximity.normal);
    descend(-nearest.proximity.normal);
    for (const Lead& lead : leads(surface.separation < 0)) {
      if (lead.depth < limit_) descend(lead.direction);
    }
    // Then along each axis and each diagonal.
    constexpr std::array powers{1, 3, 9, 27};
    for (int i = 0; i < powers[Space::dimensions]; ++i) {
      const Vector direction =
          make_vector<Vector>([&](int axis) { return static_cast<float>(i / powers[axis] % 3 - 1); });
      if (direction != Vector{}) descend(normalize(direction));
    }
    if (!best_) return nearest;
    const BasicProximity<Space>& last = best_->last.proximity;
    const float depth = max(best_->depth - last.separation, 0.0F);
    return {{best_->direction, -depth, last.on_a, last.on_a - depth * best_->direction}, best_->last.piece};
  }

 private:
  static constexpr Index max_bends = 12;
  static constexpr Index max_rounds = 256;

  struct Lead {
    Vector direction;
    float depth = largest_float;
  };

  struct Way {
    Vector direction;
    float depth = 0;
    PieceProximity<Space> last{};  ///< What the shape leaves last, as it does so.
  };

  /// A move clears it if dot(normal, move) >= height.
  struct Barrier {
    Vector normal;
    float height = 0;
  };
  using Barriers = std::array<Barrier, Space::dimensions + 1>;

  [[nodiscard]] Vector furthest(const Vector& direction) const {
    return to_outer(pose_, support(piece_, unrotate(pose_.rotation, direction)));
  }

  /// The move that puts all of the shape beyond all of a piece.
  [[nodiscard]] float depth_past(const Piece<Space>& piece, const Vector& direction) const {
    return dot(direction, support(piece, direction) - furthest(-direction));
  }

  /// The distinct directions, straight through nearby pieces, that take the shortest moves to pass those.
  [[nodiscard]] std::array<Lead, 4> leads(bool enclosed) const {
    std::array<Lead, 4> found;
    const Piece<Space> point = piece_of(point_shape<Space>());
    const float reach = best_ ? best_->depth : limit_;
    search_pieces(*concave_, AabbDistance(Bounds<Vector>{middle_, middle_}), reach,
                  [&](const Piece<Space>& piece, Index /*index*/) {
                    const Vector normal = proximity(piece, point, {middle_, {}}).normal;
                    const Vector direction = enclosed ? -normal : normal;
                    const float depth = depth_past(piece, direction);
                    if (depth <= 0) return;
                    auto rival = std::ranges::find_if(
                        found, [&](const Lead& lead) { return dot(lead.direction, direction) > 0.9F; });
                    if (rival == found.end()) rival = std::ranges::max_element(found, {}, &Lead::depth);
                    if (depth < rival->depth) *rival = {direction, depth};
                  });
    return found;
  }

  void descend(Vector direction) {
    Barriers barriers;
    Index count = 0;
    std::optional<Way> shortest;
    const auto barrier_of = [](const Way& way) {
      const Vector& normal = way.last.proximity.normal;
      return Barrier{normal, way.depth * dot(normal, way.direction)};
    };
    for (Index bend = 0; bend < max_bends; ++bend) {
      const std::optional<Way> way = way_along(direction);
      if (!way) break;
      if (!shortest || way->depth < shortest->depth) {
        shortest = way;
        // Over a bulge, the newer plane replaces the older. In a hollow, both hold.
        if (count == 1) count = 0;
      }
      barriers[count++ % barriers.size()] = barrier_of(*way);
      const Vector move = shortest_move(barriers, min<Index>(count, barriers.size()));
      if (length(move) <= tolerance_ || length(move) >= shortest->depth - 0.25F * tolerance_) break;
      direction = normalize(move);
    }
    if (!shortest || (best_ && shortest->depth >= best_->depth)) return;
    best_ = shortest;
    limit_ = min(limit_, 2 * best_->depth);
  }

  /// By Gauss-Seidel on the push of each barrier.
  static Vector shortest_move(const Barriers& barriers, Index count) {
    std::array<float, std::tuple_size_v<Barriers>> pushes{};
    Vector move{};
    for (Index i = 0; i < 64 * count; ++i) {
      const Barrier& barrier = barriers[i % count];
      const float change = max(barrier.height - dot(barrier.normal, move), -pushes[i % count]);
      pushes[i % count] += change;
      move += change * barrier.normal;
    }
    return move;
  }

  /// Nothing if it is longer than the limit.
  [[nodiscard]] std::optional<Way> way_along(const Vector& direction) const {
    Way way{direction, 0, nearest_};
    for (Index round = 0; round < max_rounds && way.depth <= limit_; ++round) {
      const float before = way.depth;
      for_each_piece(*concave_, loosely_moved(box_, before * direction),
                     [&](const Piece<Space>& piece, Index index) { pass(piece, index, way); });
      if (way.depth > before) continue;
      if (!encloses(*concave_, middle_ + before * direction)) return way;
      rise_to_surface(way);
    }
    return std::nullopt;
  }

  /// If the shape is in this piece, moves it on until it has just left: to where it would meet it, coming back.
  void pass(const Piece<Space>& piece, Index index, Way& way) const {
    const auto pose_at = [&](float depth) {
      return BasicTransform<Space>{pose_.position + depth * way.direction, pose_.rotation};
    };
    const float beyond = depth_past(piece, way.direction) + 2 * tolerance_;
    if (beyond <= way.depth + 3 * tolerance_ || proximity(piece, piece_, pose_at(way.depth)).separation >= -tolerance_)
      return;
    const Sweep<Space> back{pose_at(beyond), (way.depth - beyond) * way.direction};
    if (const auto impact = find_time_of_impact<Space>(piece, {}, piece_, back, {.tolerance = tolerance_})) {
      way.depth = beyond + impact->fraction * (way.depth - beyond);
      way.last = {impact->proximity, index};
    }
  }

  /// Moves a buried shape on until its middle is just through the surface, or past the limit.
  void rise_to_surface(Way& way) const {
    const Sweep<Space> on{{middle_ + way.depth * way.direction, {}}, (limit_ - way.depth) * way.direction};
    const Shape point = point_shape<Space>();
    ImpactLimits limits{.tolerance = tolerance_};
    const auto try_piece = [&](const Piece<Space>& piece, Index index) {
      const auto impact = find_time_of_impact<Space>(piece, {}, piece_of(point), on, limits);
      if (!impact) return;
      limits.max_fraction = impact->fraction;
      way.last = {impact->proximity, index};
      way.last.proximity.normal = -impact->proximity.normal;
    };
    for_each_piece_in_path<Space>(*concave_, {}, point, on, tolerance_, limits.max_fraction, try_piece);
    way.depth += limits.max_fraction * (limit_ - way.depth) + 2 * tolerance_;
  }

  const Shape* concave_;
  Piece<Space> piece_;
  BasicTransform<Space> pose_;
  Bounds<Vector> box_;
  float tolerance_;
  Vector middle_;  ///< A point of the shape.
  PieceProximity<Space> nearest_;
  float limit_ = 0;  ///< Longer ways are given up.
  std::optional<Way> best_;
};

}  // namespace cairn
