// Soft constraints: how stiff contacts and joints are, for a number of substeps. After Erin Catto's soft step in Box2D.
//
// A row is a spring of angular frequency ω and damping ratio ζ on its own effective mass m, so its stiffness is m ω²
// and its damping 2 m ζ ω. One substep of implicit Euler gives
//
//   λ' = -h m (ω² (C + h Ċ') + 2 ζ ω Ċ'),   with Ċ' = u + λ' / m.
//
// With a = h ω (2 ζ + h ω), the solution is
//
//   λ' = s λ - m (s Ċ + β C)
//   s  = a / (1 + a)           `mass_scale`
//   β  = s ω / (2 ζ + h ω)     `bias_rate`
//
// s = 1 and β = 0 make a rigid row with no position correction, which is what the relax iterations use.
#pragma once

#include "math/scalar.hpp"
#include "solver/data/kernels.hpp"

namespace cairn {

/// Contacts are springs of 30 Hz, Box2D's default, or of 5 Hz for each substep if that is more. The step's length only
/// ever softens them: a spring above an eighth of the substep rate rings, and a stiffened one is kept to a twelfth, or
/// loads hop on it.
inline float contact_hertz(Index substeps, float seconds) {
  const float substep = seconds / static_cast<float>(substeps);
  const float stiffened = min(5 * static_cast<float>(substeps), 1 / (12 * substep));
  return max(min(30.0F, 0.125F / substep), stiffened);
}

/// Between two dynamic bodies it is 42 Hz, which halves the sag of a pile. Its stiffness at rest, (h ω)² = 1.2, is
/// still well under the 2 with which the iterations of a substep resist a sudden load, and that difference is what
/// damps a stack.
inline float stacking_hertz(Index substeps, float seconds) {
  return 1.4F * min(30.0F, 0.125F * static_cast<float>(substeps) / seconds);
}

inline Softness make_softness(float hertz, float damping_ratio, float substep) {
  const float omega = 2 * pi * hertz;
  const float damping = 2 * damping_ratio + substep * omega;
  const float stiffness = substep * omega * damping;
  const float mass_scale = stiffness / (1 + stiffness);
  return {mass_scale * omega / damping, mass_scale};
}

}  // namespace cairn
