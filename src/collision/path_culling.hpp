// Cheap proofs that a moving shape stays clear of a piece, which spare most pieces near its path a time of impact.
#pragma once

#include "collision/cast.hpp"

namespace cairn {

/// What a sweep may pass over: all that stays further than `margin` until `max_fraction`, or than `target` to the end.
struct PathLimits {
  float margin = 0;
  float target = 0;
  float max_fraction = 1;

  /// For a gap that is concave in time, but for a `stray` in the middle of the way.
  [[nodiscard]] CAIRN_INLINE bool are_cleared(float start, float end, float stray) const {
    return min(start, end) > target + stray ||
           min(start, start + max_fraction * (end - start)) > margin + min(4 * max_fraction, 1.0F) * stray;
  }
};

/// Tries the triangles of a mesh against the faces of a box or of a small hull that moves through it.
class FaceCuller {
 public:
  FaceCuller(const Sweep<Space3>& mesh, const Piece3& shape, const Sweep<Space3>& sweep)
      : frames_{to_frame(relative(sweep.start, mesh.start)), to_frame(relative(sweep.at(1), mesh.at(1)))},
        pivot_(sweep.pivot),
        angle_(length(sweep.turn)),
        distance_(length(sweep.travel - mesh.travel)) {
    if (mesh.turns()) return;
    box_ = std::get_if<Box>(&shape);
    const auto* const hull = std::get_if<HullPiece>(&shape);
    if (hull != nullptr && hull->scale == Vec3{1, 1, 1} && hull->data->planes.size() <= most_faces)
      faces_ = hull->data->planes;
  }

  [[nodiscard]] bool clears(const Piece3& triangle, const PathLimits& limits) const {
    if (box_ == nullptr && faces_.empty()) return false;
    const auto& [a, b, c] = std::get_if<TrianglePiece>(&triangle)->corners;
    const Corners start{to_outer(frames_[0], a), to_outer(frames_[0], b), to_outer(frames_[0], c)};
    const Corners end{to_outer(frames_[1], a), to_outer(frames_[1], b), to_outer(frames_[1], c)};
    // As the shape sees it, a corner strays from its chord by an eighth of its acceleration.
    const Bounds3 from = bounds_of(start);
    const float arm = length(max(abs(from.low - pivot_), abs(from.high - pivot_))) + distance_;
    const float stray = 0.125F * angle_ * (angle_ * arm + 2 * distance_) +
                        rank_rounding * (arm + max_component(abs(frames_[0].position)));
    if (box_ != nullptr) {
      const Bounds3 to = bounds_of(end);
      const Vec3& half = box_->half_extents;
      bool clear = false;
      each_axis<Vec3>([&](int i) CAIRN_INLINE_LAMBDA {
        clear = clear || limits.are_cleared(component(from.low - half, i), component(to.low - half, i), stray) ||
                limits.are_cleared(-component(from.high + half, i), -component(to.high + half, i), stray);
      });
      return clear;
    }
    return std::ranges::any_of(faces_, [&](const HullPlane& face) {
      const auto lowest = [&](const Corners& of) CAIRN_INLINE_LAMBDA {
        return min(min(dot(face.normal, of[0]), dot(face.normal, of[1])), dot(face.normal, of[2])) - face.offset;
      };
      const float height = lowest(start);
      return height > limits.target && limits.are_cleared(height, lowest(end), stray);
    });
  }

 private:
  static constexpr std::size_t most_faces = 32;

  std::array<Frame, 2> frames_;  ///< The mesh's, as the shape sees it at the start and at the end.
  Vec3 pivot_;
  float angle_;
  float distance_;
  const Box* box_ = nullptr;
  std::span<const HullPlane> faces_;
};

}  // namespace cairn
