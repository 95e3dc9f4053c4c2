// A few bytes about the bodies that moved in a step, by which a replay can name one that moved otherwise. It is an L0
// sampler: half the bodies fall in the first cell, a quarter in the second, and so on, so however many differ, some
// cell is likely to have just one of them. The ratio of that cell's two errors is the body's index.
#pragma once

#include "store/digests.hpp"
#include "systems/bodies/bodies.hpp"

namespace cairn {

/// Sums modulo `MotionSketch::prime`.
struct SketchCell {
  std::uint32_t digests = 0;
  std::uint32_t weighted = 0;  ///< Each digest times its body's index.
};

template <class V>
void parts(V& v, SketchCell& x) {
  v("", x.digests);
  v("", x.weighted);
}

class MotionSketch {
 public:
  template <class Space>
  explicit MotionSketch(const Bodies<Space>& bodies) : MotionSketch(bodies, std::bit_width(bodies.moves.size()) + 1) {}

  [[nodiscard]] std::span<const SketchCell> cells() const { return std::span(cells_).first(count_); }

  /// A body of whose last step the `recorded` cells say something else, or `none`. If only one differs, it is found.
  /// Of several, one is found in about three steps out of four.
  template <class Space>
  static Index find_stray(const Bodies<Space>& bodies, std::span<const SketchCell> recorded) {
    if (recorded.empty() || recorded.size() > most_cells) return none;
    const MotionSketch own(bodies, recorded.size());
    for (Index cell = own.count_; cell-- > 0;) {
      const std::uint64_t digests = difference(own.cells_[cell].digests, recorded[cell].digests);
      const std::uint64_t weighted = difference(own.cells_[cell].weighted, recorded[cell].weighted);
      const auto body = static_cast<Index>(weighted * inverse(digests) % prime);
      if (digests != 0 && !is_terrain(body) && bodies.pipeline.nodes.contains(body) && own.cell_of(body) == cell)
        return body;
    }
    return none;
  }

 private:
  static constexpr std::uint64_t prime = (std::uint64_t{1} << 31) - 1;
  static constexpr Index most_cells = 32;

  template <class Space>
  MotionSketch(const Bodies<Space>& bodies, std::size_t count)
      : count_(static_cast<Index>(count)), step_(bodies.core.globals.step_count) {
    for (const BasicBodyMove<Space>& move : bodies.moves) {
      const BasicVelocity<Space> velocity = bodies.velocity_of(move.body.index);
      FieldHasher hasher;
      hasher.look("", move.pose);
      hasher.look("", velocity.linear);
      hasher.look("", velocity.angular);
      const std::uint64_t digest = hasher.digest() % prime;
      SketchCell& cell = cells_[cell_of(move.body.index)];
      cell.digests = static_cast<std::uint32_t>((cell.digests + digest) % prime);
      cell.weighted = static_cast<std::uint32_t>((cell.weighted + digest * move.body.index) % prime);
    }
  }

  /// The bodies are dealt anew in each step.
  [[nodiscard]] Index cell_of(Index body) const {
    Hasher hasher;
    hasher.add(step_);
    hasher.add(body);
    return std::min(static_cast<Index>(std::countr_zero(hasher.digest())), count_ - 1);
  }

  static std::uint64_t difference(std::uint64_t a, std::uint64_t b) { return (a + prime - b % prime) % prime; }

  /// By Fermat's little theorem.
  static std::uint64_t inverse(std::uint64_t x) {
    std::uint64_t power = 1;
    for (std::uint64_t exponent = prime - 2; exponent > 0; exponent /= 2, x = x * x % prime) {
      if (exponent % 2 == 1) power = power * x % prime;
    }
    return power;
  }

  std::array<SketchCell, most_cells> cells_{};
  Index count_;
  std::uint64_t step_;
};

}  // namespace cairn
