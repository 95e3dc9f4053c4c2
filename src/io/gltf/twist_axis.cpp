#include "io/gltf/twist_axis.hpp"

#include <bit>

namespace cairn::io {
namespace {

using Axes = std::bitset<3>;

std::uint8_t first_of(Axes axes) { return static_cast<std::uint8_t>(std::countr_zero(axes.to_ulong())); }

/// Files round π, often upwards.
bool is_past_half_a_turn(float angle) { return abs(angle) > 3.15F && abs(angle) != unlimited; }

template <class Test>
Axes angles_whose_limit(const JointTerms& terms, Test test) {
  Axes axes;
  for (const LimitTerm& term : terms.limits) {
    if (term.angular && test(term)) axes |= term.axes;
  }
  return axes;
}

Axes limited_angles(const JointTerms& terms) {
  return angles_whose_limit(terms, [](const LimitTerm&) { return true; });
}

}  // namespace

std::optional<std::uint8_t> twist_for(const LimitTerm& term) {
  if (!term.angular) return {};
  if (term.axes.count() == 2) return first_of(~term.axes);
  const Limit& limit = term.limit;
  if (term.axes.count() == 1 && (is_past_half_a_turn(limit.low) || is_past_half_a_turn(limit.high))) {
    return first_of(term.axes);
  }
  return {};
}

std::optional<std::uint8_t> twist_for(const DriveTerm& term, const JointTerms& terms) {
  if (!term.angular) return {};
  const JointAxis& drive = term.drive;
  const bool goes_round =
      drive.spring.stiffness > 0 ? is_past_half_a_turn(drive.rest) : !limited_angles(terms)[term.axis];
  if (!goes_round) return {};
  return static_cast<std::uint8_t>(term.axis);
}

std::uint8_t choose_twist_axis(const JointTerms& terms) {
  const Axes held = angles_whose_limit(terms, [](const LimitTerm& term) { return term.limit == locked; });
  if (held.count() == 2) return first_of(~held);
  for (const LimitTerm& term : terms.limits) {
    if (const auto axis = twist_for(term)) return *axis;
  }
  const Axes limited = limited_angles(terms);
  Axes used = limited;
  for (const DriveTerm& term : terms.drives) {
    if (const auto axis = twist_for(term, terms)) return *axis;
    if (term.angular) used.set(term.axis);
  }
  // The odd one out: the axle of a steered wheel, which alone may spin, or else the shaft of a universal joint, which
  // alone is held.
  for (const Axes odd : {~used, ~limited, held, limited, used}) {
    if (odd.count() == 1) return first_of(odd);
  }
  return 0;
}

}  // namespace cairn::io
