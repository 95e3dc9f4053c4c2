// One lane of plain C++: the reference for the others, and the fallback on any processor.
#pragma once

#include <cmath>

#include "math/lanes/lanes.hpp"

namespace cairn::scalar {

struct Mask {
  bool native;

  friend CAIRN_INLINE Mask operator&(Mask a, Mask b) { return {a.native && b.native}; }
  friend CAIRN_INLINE Mask operator|(Mask a, Mask b) { return {a.native || b.native}; }
  friend CAIRN_INLINE Mask operator!(Mask a) { return {!a.native}; }
  friend CAIRN_INLINE unsigned bits(Mask a) { return a.native ? 1U : 0U; }
};

struct Lanes {
  using Mask = scalar::Mask;
  using Four = std::array<Lanes, 4>;
  static constexpr int width = 1;

  float native;

  Lanes() = default;
  CAIRN_INLINE Lanes(float value) : native(value) {}

  friend CAIRN_INLINE Lanes operator+(Lanes a, Lanes b) { return a.native + b.native; }
  friend CAIRN_INLINE Lanes operator-(Lanes a, Lanes b) { return a.native - b.native; }
  friend CAIRN_INLINE Lanes operator*(Lanes a, Lanes b) { return a.native * b.native; }
  friend CAIRN_INLINE Lanes operator/(Lanes a, Lanes b) { return a.native / b.native; }
  friend CAIRN_INLINE Lanes operator-(Lanes a) { return -a.native; }
  friend CAIRN_INLINE Lanes sqrt(Lanes a) { return std::sqrt(a.native); }
  friend CAIRN_INLINE Lanes abs(Lanes a) { return std::fabs(a.native); }
  friend CAIRN_INLINE Lanes min(Lanes a, Lanes b) { return select(a < b, a, b); }
  friend CAIRN_INLINE Lanes max(Lanes a, Lanes b) { return select(b < a, a, b); }
  friend CAIRN_INLINE Mask operator<(Lanes a, Lanes b) { return {a.native < b.native}; }
  friend CAIRN_INLINE Mask operator<=(Lanes a, Lanes b) { return {a.native <= b.native}; }
  friend CAIRN_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }
  friend CAIRN_INLINE Lanes select(Mask m, Lanes a, Lanes b) { return m.native ? a : b; }
  friend CAIRN_INLINE Mask has_flag(Lanes flags, int flag) { return {(static_cast<int>(flags.native) & flag) != 0}; }

  static CAIRN_INLINE Lanes load(const float* from) { return *from; }
  CAIRN_INLINE void store(float* to) const { *to = native; }

  template <class Address>
  static CAIRN_INLINE Four load_fours(const Address& address) {
    Four rows;
    unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA { rows[i] = address(0)[i]; });
    return rows;
  }

  template <class Address>
  static CAIRN_INLINE void store_fours(Four rows, const Address& address) {
    float* to = address(0);
    unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA { to[i] = rows[i].native; });
  }
};

}  // namespace cairn::scalar
