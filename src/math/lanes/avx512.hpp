// Sixteen lanes of AVX-512 (F and DQ).
#pragma once

#include <immintrin.h>

#include "math/lanes/lanes.hpp"

namespace cairn::avx512 {

struct Mask {
  __mmask16 native;

  friend CAIRN_INLINE Mask operator&(Mask a, Mask b) { return {_kand_mask16(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator|(Mask a, Mask b) { return {_kor_mask16(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator!(Mask a) { return {_knot_mask16(a.native)}; }
  friend CAIRN_INLINE unsigned bits(Mask a) { return a.native; }
};

struct Lanes {
  using Mask = avx512::Mask;
  using Four = std::array<Lanes, 4>;
  static constexpr int width = 16;
  static constexpr bool has_eights = true;

  __m512 native;

  Lanes() = default;
  CAIRN_INLINE Lanes(float value) : native(_mm512_set1_ps(value)) {}
  CAIRN_INLINE Lanes(__m512 value) : native(value) {}

  friend CAIRN_INLINE Lanes operator+(Lanes a, Lanes b) { return _mm512_add_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a, Lanes b) { return _mm512_sub_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator*(Lanes a, Lanes b) { return _mm512_mul_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator/(Lanes a, Lanes b) { return _mm512_div_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a) { return _mm512_xor_ps(a.native, _mm512_set1_ps(-0.0F)); }
  friend CAIRN_INLINE Lanes sqrt(Lanes a) { return _mm512_sqrt_ps(a.native); }
  friend CAIRN_INLINE Lanes abs(Lanes a) { return _mm512_andnot_ps(_mm512_set1_ps(-0.0F), a.native); }
  // These two instructions are defined as a comparison and a selection.
  friend CAIRN_INLINE Lanes min(Lanes a, Lanes b) { return _mm512_min_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes max(Lanes a, Lanes b) { return _mm512_max_ps(a.native, b.native); }
  friend CAIRN_INLINE Mask operator<(Lanes a, Lanes b) { return {_mm512_cmp_ps_mask(a.native, b.native, _CMP_LT_OQ)}; }
  friend CAIRN_INLINE Mask operator<=(Lanes a, Lanes b) { return {_mm512_cmp_ps_mask(a.native, b.native, _CMP_LE_OQ)}; }
  friend CAIRN_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }
  friend CAIRN_INLINE Lanes select(Mask m, Lanes a, Lanes b) {
    return _mm512_mask_blend_ps(m.native, b.native, a.native);
  }
  friend CAIRN_INLINE Mask has_flag(Lanes flags, int flag) {
    return {_mm512_test_epi32_mask(_mm512_cvttps_epi32(flags.native), _mm512_set1_epi32(flag))};
  }

  static CAIRN_INLINE Lanes load(const float* from) { return _mm512_loadu_ps(from); }
  CAIRN_INLINE void store(float* to) const { _mm512_storeu_ps(to, native); }

  template <class Address>
  static CAIRN_INLINE Four load_fours(const Address& address) {
    Four rows;
    unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA {
      const __m512 first = _mm512_castps128_ps512(_mm_loadu_ps(address(i)));
      const __m512 two = _mm512_insertf32x4(first, _mm_loadu_ps(address(i + 4)), 1);
      const __m512 three = _mm512_insertf32x4(two, _mm_loadu_ps(address(i + 8)), 2);
      rows[i] = _mm512_insertf32x4(three, _mm_loadu_ps(address(i + 12)), 3);
    });
    transpose(rows[0], rows[1], rows[2], rows[3]);
    return rows;
  }

  template <class Address>
  static CAIRN_INLINE void store_fours(Four rows, const Address& address) {
    transpose(rows[0], rows[1], rows[2], rows[3]);
    unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA {
      _mm_storeu_ps(address(i), _mm512_castps512_ps128(rows[i].native));
      _mm_storeu_ps(address(i + 4), _mm512_extractf32x4_ps(rows[i].native, 1));
      _mm_storeu_ps(address(i + 8), _mm512_extractf32x4_ps(rows[i].native, 2));
      _mm_storeu_ps(address(i + 12), _mm512_extractf32x4_ps(rows[i].native, 3));
    });
  }

  template <class Address>
  static CAIRN_INLINE void load_eights(const Address& address, Lanes* rows) {
    unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA {
      const __m512 low = load_two(address(i), address(i + 4));
      const __m512 high = load_two(address(i + 8), address(i + 12));
      rows[i] = _mm512_shuffle_f32x4(low, high, 0x88);
      rows[i + 4] = _mm512_shuffle_f32x4(low, high, 0xDD);
    });
    transpose(rows[0], rows[1], rows[2], rows[3]);
    transpose(rows[4], rows[5], rows[6], rows[7]);
  }

  template <class Address>
  static CAIRN_INLINE void store_eights(const Lanes* columns, const Address& address) {
    std::array<Lanes, 8> rows;
    unrolled<8>([&](int i) CAIRN_INLINE_LAMBDA { rows[i] = columns[i]; });
    const __m512i low = _mm512_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23);
    const __m512i high = _mm512_setr_epi32(8, 9, 10, 11, 24, 25, 26, 27, 12, 13, 14, 15, 28, 29, 30, 31);
    transpose(rows[0], rows[1], rows[2], rows[3]);
    transpose(rows[4], rows[5], rows[6], rows[7]);
    unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA {
      store_two(address(i), address(i + 4), _mm512_permutex2var_ps(rows[i].native, low, rows[i + 4].native));
      store_two(address(i + 8), address(i + 12), _mm512_permutex2var_ps(rows[i].native, high, rows[i + 4].native));
    });
  }

 private:
  /// Transposes the 4×4 block in each quarter of four registers.
  static CAIRN_INLINE void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
    const auto ab_low = _mm512_shuffle_ps(a.native, b.native, 0x44);
    const auto ab_high = _mm512_shuffle_ps(a.native, b.native, 0xEE);
    const auto cd_low = _mm512_shuffle_ps(c.native, d.native, 0x44);
    const auto cd_high = _mm512_shuffle_ps(c.native, d.native, 0xEE);
    a = _mm512_shuffle_ps(ab_low, cd_low, 0x88);
    b = _mm512_shuffle_ps(ab_low, cd_low, 0xDD);
    c = _mm512_shuffle_ps(ab_high, cd_high, 0x88);
    d = _mm512_shuffle_ps(ab_high, cd_high, 0xDD);
  }

  static CAIRN_INLINE __m512 load_two(const float* low, const float* high) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(low)), _mm256_loadu_ps(high), 1);
  }

  static CAIRN_INLINE void store_two(float* low, float* high, __m512 both) {
    _mm256_storeu_ps(low, _mm512_castps512_ps256(both));
    _mm256_storeu_ps(high, _mm512_extractf32x8_ps(both, 1));
  }
};

}  // namespace cairn::avx512
