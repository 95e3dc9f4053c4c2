// Axis-aligned boxes, in any space.
#pragma once

#include "math/vector3.hpp"

namespace cairn {

template <class Vector>
struct Bounds {
  Vector low{};
  Vector high{};

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

using Bounds3 = Bounds<Vec3>;

/// Boxes that only touch overlap.
template <class Vector>
CAIRN_INLINE bool overlaps(const Bounds<Vector>& a, const Bounds<Vector>& b) {
  return max_component(max(a.low - b.high, b.low - a.high)) <= 0;
}

template <class Vector>
CAIRN_INLINE bool contains(const Bounds<Vector>& outer, const Bounds<Vector>& inner) {
  return max_component(max(outer.low - inner.low, inner.high - outer.high)) <= 0;
}

template <class Vector>
CAIRN_INLINE Bounds<Vector> merge(const Bounds<Vector>& a, const Bounds<Vector>& b) {
  return {min(a.low, b.low), max(a.high, b.high)};
}

CAIRN_INLINE Bounds3 inflate(const Bounds3& box, float margin) {
  const Vec3 all{margin, margin, margin};
  return {box.low - all, box.high + all};
}

/// The box moved to `origin`, rounded outward.
CAIRN_INLINE Bounds3 place(const Bounds3& box, const Position& origin) {
  constexpr double rounding = 0x1p-23;
  const Position low = origin + to_double(box.low);
  const Position high = origin + to_double(box.high);
  return {to_float(low - rounding * abs(low)), to_float(high + rounding * abs(high))};
}

}  // namespace cairn
