// Four lanes of SSE2, which every x86-64 processor has.
#pragma once

#include <emmintrin.h>

#include "math/lanes/lanes.hpp"

namespace cairn::sse2 {

struct Mask {
  __m128 native;

  friend CAIRN_INLINE Mask operator&(Mask a, Mask b) { return {_mm_and_ps(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator|(Mask a, Mask b) { return {_mm_or_ps(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator!(Mask a) { return {_mm_xor_ps(a.native, _mm_castsi128_ps(_mm_set1_epi32(-1)))}; }
  friend CAIRN_INLINE unsigned bits(Mask a) { return static_cast<unsigned>(_mm_movemask_ps(a.native)); }
};

struct Lanes {
  using Mask = sse2::Mask;
  using Four = std::array<Lanes, 4>;
  static constexpr int width = 4;

  __m128 native;

  Lanes() = default;
  CAIRN_INLINE Lanes(float value) : native(_mm_set1_ps(value)) {}
  CAIRN_INLINE Lanes(__m128 value) : native(value) {}

  friend CAIRN_INLINE Lanes operator+(Lanes a, Lanes b) { return _mm_add_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a, Lanes b) { return _mm_sub_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator*(Lanes a, Lanes b) { return _mm_mul_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator/(Lanes a, Lanes b) { return _mm_div_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a) { return _mm_xor_ps(a.native, _mm_set1_ps(-0.0F)); }
  friend CAIRN_INLINE Lanes sqrt(Lanes a) { return _mm_sqrt_ps(a.native); }
  friend CAIRN_INLINE Lanes abs(Lanes a) { return _mm_andnot_ps(_mm_set1_ps(-0.0F), a.native); }
  // These two instructions are defined as a comparison and a selection.
  friend CAIRN_INLINE Lanes min(Lanes a, Lanes b) { return _mm_min_ps(a.native, b.native); }
  friend CAIRN_INLINE Lanes max(Lanes a, Lanes b) { return _mm_max_ps(a.native, b.native); }
  friend CAIRN_INLINE Mask operator<(Lanes a, Lanes b) { return {_mm_cmplt_ps(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator<=(Lanes a, Lanes b) { return {_mm_cmple_ps(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }
  friend CAIRN_INLINE Lanes select(Mask m, Lanes a, Lanes b) {
    return _mm_or_ps(_mm_and_ps(m.native, a.native), _mm_andnot_ps(m.native, b.native));
  }
  friend CAIRN_INLINE Mask has_flag(Lanes flags, int flag) {
    const __m128i wanted = _mm_set1_epi32(flag);
    return {_mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(_mm_cvttps_epi32(flags.native), wanted), wanted))};
  }

  static CAIRN_INLINE Lanes load(const float* from) { return _mm_loadu_ps(from); }
  CAIRN_INLINE void store(float* to) const { _mm_storeu_ps(to, native); }

  template <class Address>
  static CAIRN_INLINE Four load_fours(const Address& address) {
    return load_square<Lanes>(address);
  }
  template <class Address>
  static CAIRN_INLINE void store_fours(const Four& rows, const Address& address) {
    store_square(rows, address);
  }

  static CAIRN_INLINE void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
    const auto ab_low = _mm_shuffle_ps(a.native, b.native, 0x44);
    const auto ab_high = _mm_shuffle_ps(a.native, b.native, 0xEE);
    const auto cd_low = _mm_shuffle_ps(c.native, d.native, 0x44);
    const auto cd_high = _mm_shuffle_ps(c.native, d.native, 0xEE);
    a = _mm_shuffle_ps(ab_low, cd_low, 0x88);
    b = _mm_shuffle_ps(ab_low, cd_low, 0xDD);
    c = _mm_shuffle_ps(ab_high, cd_high, 0x88);
    d = _mm_shuffle_ps(ab_high, cd_high, 0xDD);
  }
};

}  // namespace cairn::sse2
