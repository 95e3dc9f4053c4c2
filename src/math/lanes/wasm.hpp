// Four lanes of WebAssembly's 128-bit SIMD, without the relaxed instructions, whose results depend on the host.
#pragma once

#include <wasm_simd128.h>

#include "math/lanes/lanes.hpp"

namespace cairn::wasm {

struct Mask {
  v128_t native;

  friend CAIRN_INLINE Mask operator&(Mask a, Mask b) { return {wasm_v128_and(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator|(Mask a, Mask b) { return {wasm_v128_or(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator!(Mask a) { return {wasm_v128_not(a.native)}; }
  friend CAIRN_INLINE unsigned bits(Mask a) { return wasm_i32x4_bitmask(a.native); }
};

struct Lanes {
  using Mask = wasm::Mask;
  using Four = std::array<Lanes, 4>;
  static constexpr int width = 4;

  v128_t native;

  Lanes() = default;
  CAIRN_INLINE Lanes(float value) : native(wasm_f32x4_splat(value)) {}
  CAIRN_INLINE Lanes(v128_t value) : native(value) {}

  friend CAIRN_INLINE Lanes operator+(Lanes a, Lanes b) { return wasm_f32x4_add(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a, Lanes b) { return wasm_f32x4_sub(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator*(Lanes a, Lanes b) { return wasm_f32x4_mul(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator/(Lanes a, Lanes b) { return wasm_f32x4_div(a.native, b.native); }
  friend CAIRN_INLINE Lanes operator-(Lanes a) { return wasm_f32x4_neg(a.native); }
  friend CAIRN_INLINE Lanes sqrt(Lanes a) { return wasm_f32x4_sqrt(a.native); }
  friend CAIRN_INLINE Lanes abs(Lanes a) { return wasm_f32x4_abs(a.native); }
  // These two instructions are a comparison and a selection that keep their first operand in a tie.
  friend CAIRN_INLINE Lanes min(Lanes a, Lanes b) { return wasm_f32x4_pmin(b.native, a.native); }
  friend CAIRN_INLINE Lanes max(Lanes a, Lanes b) { return wasm_f32x4_pmax(b.native, a.native); }
  friend CAIRN_INLINE Mask operator<(Lanes a, Lanes b) { return {wasm_f32x4_lt(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator<=(Lanes a, Lanes b) { return {wasm_f32x4_le(a.native, b.native)}; }
  friend CAIRN_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }
  friend CAIRN_INLINE Lanes select(Mask m, Lanes a, Lanes b) {
    return wasm_v128_bitselect(a.native, b.native, m.native);
  }
  friend CAIRN_INLINE Mask has_flag(Lanes flags, int flag) {
    const v128_t wanted = wasm_i32x4_splat(flag);
    return {wasm_i32x4_eq(wasm_v128_and(wasm_i32x4_trunc_sat_f32x4(flags.native), wanted), wanted)};
  }

  static CAIRN_INLINE Lanes load(const float* from) { return wasm_v128_load(from); }
  CAIRN_INLINE void store(float* to) const { wasm_v128_store(to, native); }

  template <class Address>
  static CAIRN_INLINE Four load_fours(const Address& address) {
    return load_square<Lanes>(address);
  }
  template <class Address>
  static CAIRN_INLINE void store_fours(const Four& rows, const Address& address) {
    store_square(rows, address);
  }

  static CAIRN_INLINE void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
    const v128_t ac_low = wasm_i32x4_shuffle(a.native, c.native, 0, 4, 1, 5);
    const v128_t ac_high = wasm_i32x4_shuffle(a.native, c.native, 2, 6, 3, 7);
    const v128_t bd_low = wasm_i32x4_shuffle(b.native, d.native, 0, 4, 1, 5);
    const v128_t bd_high = wasm_i32x4_shuffle(b.native, d.native, 2, 6, 3, 7);
    a = wasm_i32x4_shuffle(ac_low, bd_low, 0, 4, 1, 5);
    b = wasm_i32x4_shuffle(ac_low, bd_low, 2, 6, 3, 7);
    c = wasm_i32x4_shuffle(ac_high, bd_high, 0, 4, 1, 5);
    d = wasm_i32x4_shuffle(ac_high, bd_high, 2, 6, 3, 7);
  }
};

}  // namespace cairn::wasm
