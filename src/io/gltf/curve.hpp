// One animated property of a node, at any time. Before its first key and after its last it stands still.
#pragma once

#include <vector>

#include "io/gltf/meshes.hpp"

namespace cairn::io {

class Curve {
 public:
  /// A vector leaves the last at zero.
  using Value = std::array<double, 4>;

  Curve(const Document& document, const Field& sampler, bool is_rotation, Budget& budget);

  /// A rotation may not have unit length.
  [[nodiscard]] Value at(double seconds) const;
  /// Whether it leaps from one value to another after `from`, and by `to`.
  [[nodiscard]] bool leaps(double from, double to) const { return kind_ == Kind::step && at(from) != at(to); }
  /// Whether it never leaves `value`, but for rounding.
  [[nodiscard]] bool stays_at(const Value& value) const;
  /// The times of its keys, and some between them.
  [[nodiscard]] std::vector<double> sample_times() const;

 private:
  enum class Kind : std::uint8_t { step, linear, spherical, cubic };

  [[nodiscard]] const Value& key(std::size_t i) const { return values_[kind_ == Kind::cubic ? 3 * i + 1 : i]; }

  Kind kind_ = Kind::linear;
  std::vector<float> times_;
  std::vector<Value> values_;  ///< In a cubic, each lies between its two tangents.
};

}  // namespace cairn::io
