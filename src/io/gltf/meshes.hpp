// The triangles of a glTF mesh, as a collider sees them.
#pragma once

#include <span>

#include "io/gltf/document.hpp"
#include "io/triangles.hpp"

namespace cairn::io {

/// Bounds the work that a small file can ask for, by naming one large mesh at many scales.
class Budget {
 public:
  static constexpr std::uint64_t limit = 100'000'000;

  /// Counts vertices and indices, and throws past the limit.
  void spend(std::uint64_t count);

 private:
  std::uint64_t spent_ = 0;
};

/// Every primitive, with morph targets applied by `weights`. Only vertices that a triangle uses are kept.
[[nodiscard]] Triangles read_mesh(const Document& document, const Field& mesh, std::span<const double> weights,
                                  Budget& budget);

}  // namespace cairn::io
