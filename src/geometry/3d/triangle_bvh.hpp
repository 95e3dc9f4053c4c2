// Searches of the four-way bounding volume hierarchy (BVH) of a mesh or of a height field.
//
// A view of either shape offers `root`, `is_leaf`, `boxes`, `child` and `for_each_in` over its own type of `Branch`.
// AABBs are in the BVH's space, which `stretch` takes to the shape's frame. Corners are in the shape's frame.
#pragma once

#include <array>
#include <bit>

#include "math/bounds.hpp"
#include "math/lanes/baseline.hpp"

namespace cairn {

using Corners = std::array<Vec3, 3>;

CAIRN_INLINE Bounds3 bounds_of(const Corners& corners) {
  return {min(min(corners[0], corners[1]), corners[2]), max(max(corners[0], corners[1]), corners[2])};
}

/// The children of a branch, side by side. An unused one has an inside-out box and is a leaf of no triangles.
struct FourBoxes {
  static constexpr Index width = 4;
  using Floats = std::array<float, width>;

  Floats low_x, low_y, low_z, high_x, high_y, high_z;

  [[nodiscard]] CAIRN_INLINE Bounds3 box(Index i) const {
    return {{low_x[i], low_y[i], low_z[i]}, {high_x[i], high_y[i], high_z[i]}};
  }

  /// A bit for each that overlaps or touches `other`.
  [[nodiscard]] CAIRN_INLINE unsigned overlapping(const Bounds3& other) const {
    using L = BaselineLanes;
    unsigned found = 0;
    for (Index i = 0; i < width; i += L::width) {
      const auto along = [i](const Floats& low, const Floats& high, L from, L to)
                             CAIRN_INLINE_LAMBDA { return (L::load(&low[i]) <= to) & (from <= L::load(&high[i])); };
      found |= bits(along(low_x, high_x, other.low.x, other.high.x) & along(low_y, high_y, other.low.y, other.high.y) &
                    along(low_z, high_z, other.low.z, other.high.z))
               << i;
    }
    return found;
  }

  /// A bit for each that has a point p with dot(normal, p) ≤ offset.
  [[nodiscard]] CAIRN_INLINE unsigned reaching_behind(const Vec3& normal, float offset) const {
    using L = BaselineLanes;
    unsigned found = 0;
    for (Index i = 0; i < width; i += L::width) {
      const auto along = [i](const Floats& low, const Floats& high, L part)
                             CAIRN_INLINE_LAMBDA { return min(part * L::load(&low[i]), part * L::load(&high[i])); };
      found |= bits(along(low_x, high_x, normal.x) + along(low_y, high_y, normal.y) + along(low_z, high_z, normal.z) <=
                    L(offset))
               << i;
    }
    return found;
  }
};

CAIRN_INLINE Vec3 unscale(const Vec3& v, const Vec3& factors) {
  return {v.x / factors.x, v.y / factors.y, v.z / factors.z};
}

/// A share of a coordinate that covers the rounding between a BVH's space and its shape's frame.
inline constexpr float bvh_rounding = 0x1p-20F;

/// A box of the shape's frame in the BVH's space, rounded outward.
CAIRN_INLINE Bounds3 to_bvh(const Bounds3& box, const Vec3& stretch) {
  const Vec3 one = unscale(box.low, stretch);
  const Vec3 other = unscale(box.high, stretch);
  const Vec3 low = min(one, other);
  const Vec3 high = max(one, other);
  return {low - bvh_rounding * abs(low), high + bvh_rounding * abs(high)};
}

template <class View>
CAIRN_INLINE Bounds3 to_shape(const View& view, const Bounds3& box) {
  const Vec3 one = view.to_shape(box.low);
  const Vec3 other = view.to_shape(box.high);
  return {min(one, other), max(one, other)};
}

/// Calls `visit(piece, corners)` for the triangles of each leaf that `wanted(boxes)` leads to, in their order. That
/// gives a bit for each child. Leaves wait in a list, so that many are fetched at once.
template <class View, class Wanted, class Visit>
void search_leaves(const View& view, Wanted wanted, Visit visit) {
  std::array<typename View::Branch, (FourBoxes::width - 1) * View::max_depth + 1> stack;
  std::array<typename View::Branch, 16> leaves;
  Index size = 0;
  stack[size++] = view.root();
  while (size > 0) {
    Index count = 0;
    while (size > 0 && count < leaves.size()) {
      const auto branch = stack[--size];
      if (View::is_leaf(branch)) {
        leaves[count++] = branch;
        continue;
      }
      for (unsigned children = wanted(view.boxes(branch)); children != 0;) {
        const Index last = static_cast<Index>(std::bit_width(children)) - 1;
        CAIRN_ASSERT(size < stack.size());
        stack[size++] = view.child(branch, last);
        if constexpr (requires { view.prefetch(branch); }) view.prefetch(stack[size - 1]);
        children ^= 1U << last;
      }
    }
    for (Index i = 0; i < count; ++i) view.for_each_in(leaves[i], visit);
  }
}

/// Calls `visit(piece, corners)` once for each triangle whose bounds overlap or touch `box`, in the order of the
/// leaves.
template <class View, class Visit>
void search_box(const View& view, const Bounds3& box, Visit visit) {
  const Bounds3 reach = to_bvh(box, view.stretch());
  search_leaves(
      view, [&](const FourBoxes& boxes) CAIRN_INLINE_LAMBDA { return boxes.overlapping(reach); },
      [&](Index piece, const Corners& corners) {
        if (overlaps(bounds_of(corners), box)) visit(piece, corners);
      });
}

/// Calls `visit(piece, corners)` for the triangles of every leaf whose key is within `limit`, which `visit` may lower.
/// `rank(boxes, keys)` sets the children's keys, and returns a bit for each that is wanted. Low keys go first.
template <class View, class Rank, class Visit>
CAIRN_INLINE void search_nearest(const View& view, const float& limit, Rank rank, Visit visit) {
  struct Entry {
    typename View::Branch branch;
    float key;
  };
  std::array<Entry, (FourBoxes::width - 1) * View::max_depth + 1> stack;
  Index size = 0;
  for (auto branch = view.root();;) {
    if (View::is_leaf(branch)) {
      view.for_each_in(branch, visit);
    } else {
      FourBoxes::Floats keys;
      const Index first = size;
      unsigned children = rank(view.boxes(branch), keys);
      if (children != 0 && (children & (children - 1)) == 0) {
        branch = view.child(branch, static_cast<Index>(std::countr_zero(children)));
        continue;
      }
      for (; children != 0; children &= children - 1) {
        const auto i = static_cast<Index>(std::countr_zero(children));
        CAIRN_ASSERT(size < stack.size());
        Index place = size++;
        for (; place > first && stack[place - 1].key < keys[i]; --place) stack[place] = stack[place - 1];
        stack[place] = {view.child(branch, i), keys[i]};
        if constexpr (requires { view.prefetch(branch); }) view.prefetch(stack[place].branch);
      }
    }
    while (size > 0 && stack[size - 1].key > limit) --size;
    if (size == 0) return;
    branch = stack[--size].branch;
  }
}

}  // namespace cairn
