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

}  // namespace cairn
