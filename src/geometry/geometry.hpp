// The head of every hull and mesh: one immutable block of memory, freed by its last reference.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/basics.hpp"
#include "cairn/geometry.hpp"
#include "cairn/host.hpp"

namespace cairn::detail {

struct Geometry {
  mutable std::atomic<std::uint64_t> references{1};
  Allocator allocator;
  std::size_t bytes = 0;               ///< Of the whole block, which starts with this head.
  std::size_t alignment = cache_line;  ///< Of that.
  std::uint64_t content_hash = 0;      ///< Equal for equal geometry, on every platform.
  /// References, held within the block, to geometry that this shares with others. They go with it.
  std::span<const GeometryRef> parts;
};

}  // namespace cairn::detail
