// Four lanes of NEON on AArch64, whose divide and square root are exact.
#pragma once

#include <arm_neon.h>

#include "math/lanes/lanes.hpp"

namespace cairn::neon {

struct Mask {
  uint32x4_t native;

  friend CAIRN_INLINE Mask operator&(Mask a, Mask b) { return {vandq_u32(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator|(Mask a, Mask b) { return {vorrq_u32(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator!(Mask a) { return {vmvnq_u32(a.native)}; }
  friend CAIRN_INLINE unsigned bits(Mask a) {
    constexpr std::array<std::uint32_t, 4> weights{1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(a.native, vld1q_u32(weights.data())));
  }
};

struct Lanes {
  using Mask = neon::Mask;
  using Four = std::array<Lanes, 4>;
  static constexpr int width = 4;

  float32x4_t native;

  Lanes() = default;
  CAIRN_INLINE Lanes(float value) : native(vdupq_n_f32(value)) {}
  CAIRN_INLINE Lanes(float32x4_t value) : native(value) {}

  friend CAIRN_INLINE Lanes operator+(Lanes a, Lanes b) { return vaddq_f32(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a, Lanes b) { return vsubq_f32(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator*(Lanes a, Lanes b) { return vmulq_f32(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator/(Lanes a, Lanes b) { return vdivq_f32(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a) { return vnegq_f32(a.native); }
  friend CAIRN_INLINE Lanes sqrt(Lanes a) { return vsqrtq_f32(a.native); }
  friend CAIRN_INLINE Lanes abs(Lanes a) { return vabsq_f32(a.native); }
  friend CAIRN_INLINE Lanes min(Lanes a, Lanes b) { return select(a < b, a, b); }
  friend CAIRN_INLINE Lanes max(Lanes a, Lanes b) { return select(b < a, a, b); }
  friend CAIRN_INLINE Mask operator<(Lanes a, Lanes b) { return {vcltq_f32(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator<=(Lanes a, Lanes b) { return {vcleq_f32(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }
  friend CAIRN_INLINE Lanes select(Mask m, Lanes a, Lanes b) { return vbslq_f32(m.native, a.native, b.native); }
  friend CAIRN_INLINE Mask has_flag(Lanes flags, int flag) {
    return {vtstq_s32(vcvtq_s32_f32(flags.native), vdupq_n_s32(flag))};
  }

  static CAIRN_INLINE Lanes load(const float* from) { return vld1q_f32(from); }
  CAIRN_INLINE void store(float* to) const { vst1q_f32(to, native); }

  template <class Address>
  static CAIRN_INLINE Four load_fours(const Address& address) {
    return load_square<Lanes>(address);
  }
  template <class Address>
  static CAIRN_INLINE void store_fours(const Four& rows, const Address& address) {
    store_square(rows, address);
  }

  static CAIRN_INLINE void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
    const float32x4_t ac_low = vzip1q_f32(a.native, c.native);
    const float32x4_t ac_high = vzip2q_f32(a.native, c.native);
    const float32x4_t bd_low = vzip1q_f32(b.native, d.native);
    const float32x4_t bd_high = vzip2q_f32(b.native, d.native);
    a = vzip1q_f32(ac_low, bd_low);
    b = vzip2q_f32(ac_low, bd_low);
    c = vzip1q_f32(ac_high, bd_high);
    d = vzip2q_f32(ac_high, bd_high);
  }
};

}  // namespace cairn::neon
