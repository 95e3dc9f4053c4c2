// A part of a shape, summed from smaller parts.
#pragma once

#include "cairn/trigonometry.hpp"
#include "math/vector2.hpp"
#include "math/vector3.hpp"

namespace cairn {

template <class Position>
struct Portion {
  double volume = 0;  ///< An area in 2D.
  Position moment{};  ///< The volume times its centroid.

  void add(double part, const Position& centroid) {
    volume += part;
    moment += part * centroid;
  }
};

/// The part of a disc that lies below `level` along some direction. Its moment is along that direction.
struct DiscPortion {
  double area = 0;
  double moment = 0;
};

inline DiscPortion disc_below(double radius, double level) {
  const double height = clamp(level, -radius, radius);
  const double half_chord = sqrt((radius - height) * (radius + height));
  const double angle = arctangent(static_cast<float>(half_chord), static_cast<float>(-height));
  return {max(radius * radius * angle + height * half_chord, 0.0), -2 * half_chord * half_chord * half_chord / 3};
}

}  // namespace cairn
