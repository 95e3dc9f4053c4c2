// Eight lanes of AVX2.
#pragma once

#include <immintrin.h>

#include "math/lanes/lanes.hpp"

namespace cairn::avx2 {

struct Mask {
  __m256 native;

  friend CAIRN_INLINE Mask operator&(Mask a, Mask b) { return {_mm256_and_ps(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator|(Mask a, Mask b) { return {_mm256_or_ps(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator!(Mask a) {
    return {_mm256_xor_ps(a.native, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))};
  }
  friend CAIRN_INLINE unsigned bits(Mask a) { return static_cast<unsigned>(_mm256_movemask_ps(a.native)); }
};

struct Lanes {
  using Mask = avx2::Mask;
  using Four = std::array<Lanes, 4>;
  static constexpr int width = 8;

  __m256 native;

  Lanes() = default;
  CAIRN_INLINE Lanes(float value) : native(_mm256_set1_ps(value)) {}
  CAIRN_INLINE Lanes(__m256 value) : native(value) {}

  friend CAIRN_INLINE Lanes operator+(Lanes a, Lanes b) { return _mm256_add_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a, Lanes b) { return _mm256_sub_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator*(Lanes a, Lanes b) { return _mm256_mul_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator/(Lanes a, Lanes b) { return _mm256_div_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a) { return _mm256_xor_ps(a.native, _mm256_set1_ps(-0.0F)); }
  friend CAIRN_INLINE Lanes sqrt(Lanes a) { return _mm256_sqrt_ps(a.native); }
  friend CAIRN_INLINE Lanes abs(Lanes a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.native); }
  // These two instructions are defined as a comparison and a selection.
  friend CAIRN_INLINE Lanes min(Lanes a, Lanes b) { return _mm256_min_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes max(Lanes a, Lanes b) { return _mm256_max_ps(a.native, b.native); }
  friend CAIRN_INLINE Mask operator<(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.native, b.native, _CMP_LT_OQ)}; }
  friend CAIRN_INLINE Mask operator<=(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.native, b.native, _CMP_LE_OQ)}; }
  friend CAIRN_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }
  friend CAIRN_INLINE Lanes select(Mask m, Lanes a, Lanes b) { return _mm256_blendv_ps(b.native, a.native, m.native); }
  friend CAIRN_INLINE Mask has_flag(Lanes flags, int flag) {
    const __m256i wanted = _mm256_set1_epi32(flag);
    return {
        _mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_and_si256(_mm256_cvttps_epi32(flags.native), wanted), wanted))};
  }

  static CAIRN_INLINE Lanes load(const float* from) { return _mm256_loadu_ps(from); }
  CAIRN_INLINE void store(float* to) const { _mm256_storeu_ps(to, native); }

  template <class Address>
  static CAIRN_INLINE Four load_fours(const Address& address) {
    Four rows;
    unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA { rows[i] = _mm256_loadu2_m128(address(i + 4), address(i)); });
    transpose(rows[0], rows[1], rows[2], rows[3]);
    return rows;
  }

  template <class Address>
  static CAIRN_INLINE void store_fours(Four rows, const Address& address) {
    transpose(rows[0], rows[1], rows[2], rows[3]);
    unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA { _mm256_storeu2_m128(address(i + 4), address(i), rows[i].native); });
  }

 private:
  /// Transposes the 4×4 block in each half of four registers.
  static CAIRN_INLINE void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
    const auto ab_low = _mm256_shuffle_ps(a.native, b.native, 0x44);
    const auto ab_high = _mm256_shuffle_ps(a.native, b.native, 0xEE);
    const auto cd_low = _mm256_shuffle_ps(c.native, d.native, 0x44);
    const auto cd_high = _mm256_shuffle_ps(c.native, d.native, 0xEE);
    a = _mm256_shuffle_ps(ab_low, cd_low, 0x88);
    b = _mm256_shuffle_ps(ab_low, cd_low, 0xDD);
    c = _mm256_shuffle_ps(ab_high, cd_high, 0x88);
    d = _mm256_shuffle_ps(ab_high, cd_high, 0xDD);
  }
};

}  // namespace cairn::avx2
