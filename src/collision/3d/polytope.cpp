#include "collision/3d/polytope.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace cairn {

#if defined(__SSE2__) || defined(_M_X64)

// Scanning every vertex beats climbing from one to the next, whose branches cannot be predicted.
Index support_of(const HullData& hull, const Vec3& direction) {
  constexpr std::size_t block = HullData::padding / 4;
  const std::size_t count = hull.x.size() / 4;
  const __m128 x = _mm_set1_ps(direction.x);
  const __m128 y = _mm_set1_ps(direction.y);
  const __m128 z = _mm_set1_ps(direction.z);
  __m128 heights[(HullData::max_vertices + 1) / 4];
  const auto measure = [&](std::size_t i) {
    const __m128 xy =
        _mm_add_ps(_mm_mul_ps(x, _mm_load_ps(&hull.x[4 * i])), _mm_mul_ps(y, _mm_load_ps(&hull.y[4 * i])));
    return heights[i] = _mm_add_ps(xy, _mm_mul_ps(z, _mm_load_ps(&hull.z[4 * i])));
  };
  __m128 top = _mm_set1_ps(-largest_float);
  for (std::size_t i = 0; i < count; i += block) {
    top =
        _mm_max_ps(top, _mm_max_ps(_mm_max_ps(measure(i), measure(i + 1)), _mm_max_ps(measure(i + 2), measure(i + 3))));
  }
  top = _mm_max_ps(top, _mm_shuffle_ps(top, top, _MM_SHUFFLE(2, 3, 0, 1)));
  top = _mm_max_ps(top, _mm_shuffle_ps(top, top, _MM_SHUFFLE(1, 0, 3, 2)));

  const auto is_top = [&](std::size_t i) { return _mm_castps_si128(_mm_cmpeq_ps(heights[i], top)); };
  Index best = 0;
  for (std::size_t i = count; i > 0;) {
    i -= block;
    const __m128i bytes =
        _mm_packs_epi16(_mm_packs_epi32(is_top(i), is_top(i + 1)), _mm_packs_epi32(is_top(i + 2), is_top(i + 3)));
    const auto bits = static_cast<unsigned>(_mm_movemask_epi8(bytes));
    const Index first = static_cast<Index>(4 * i) + static_cast<Index>(std::countr_zero(bits | 0x10000U));
    best += (first - best) * static_cast<Index>(bits != 0);
  }
  return best;
}

#else

Index support_of(const HullData& hull, const Vec3& direction) {
  Index best = 0;
  float top = -largest_float;
  for (Index i = 0; i < hull.vertices.size(); ++i) {
    const float height = dot(direction, hull.vertices[i]);
    best = select(height > top, i, best);
    top = max(height, top);
  }
  return best;
}

#endif

Index Polytope::face_towards(Index corner, const Vec3& direction) const {
  Index best = fan_faces_[fans_[corner].first];
  float top = -largest_float;
  for (const Index face : std::span(fan_faces_ + fans_[corner].first, fans_[corner].count)) {
    const float cosine = dot(direction, planes_[face].normal);
    best = select(cosine > top, face, best);
    top = max(cosine, top);
  }
  return best;
}

Index Polytope::edge_across(Index corner, const Vec3& direction) const {
  const HullRange fan = fans_[corner];
  Index best = fan.first;
  float least = largest_float;
  for (Index slot = fan.first; slot < fan.first + fan.count; ++slot) {
    const Vec3 span = vertex(fan_vertices_[slot]) - vertex(corner);
    const float slope = square(dot(direction, span)) / length_squared(span);
    best = select(slope < least, slot, best);
    least = min(slope, least);
  }
  const Loop left = loop(fan_faces_[best]);
  Index side = 0;
  while (left.vertices[side] != corner) ++side;
  return left.edges[side];
}

namespace {

PolytopeStore<8, 6> store_of(const Box& box) {
  const auto [x, y, z] = box.half_extents;
  return {{{{-x, -y, -z}, {x, -y, -z}, {-x, y, -z}, {x, y, -z}, {-x, -y, z}, {x, -y, z}, {-x, y, z}, {x, y, z}}},
          {{{{-1, 0, 0}, x}, {{1, 0, 0}, x}, {{0, -1, 0}, y}, {{0, 1, 0}, y}, {{0, 0, -1}, z}, {{0, 0, 1}, z}}}};
}

}  // namespace

BoxPolytope::BoxPolytope(const Box& box) : PolytopeStore(store_of(box)), Polytope(box_topology, corners, faces, {}) {}

}  // namespace cairn
