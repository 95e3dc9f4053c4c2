// What a character or a wheel stands on.
#pragma once

#include "cairn/events.hpp"
#include "cairn/space.hpp"

namespace cairn {

/// The material is the triangle's, if that has its own.
template <class Space>
struct BasicGround : ContactSide {
  typename Space::Position point{};   ///< m
  typename Space::Vector normal{};    ///< Unit, out of the ground.
  typename Space::Vector velocity{};  ///< m/s, of its surface at the point.

  friend bool operator==(const BasicGround&, const BasicGround&) = default;
};

using Ground = BasicGround<Space3>;
using Ground2D = BasicGround<Space2>;

}  // namespace cairn
