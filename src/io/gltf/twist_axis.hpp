// glTF treats a joint's three angles alike. The engine has one twist, which counts whole turns, and a swing, which ends
// at half a turn. This chooses which is which.
#pragma once

#include <optional>

#include "io/gltf/joint_terms.hpp"

namespace cairn::io {

/// The twist that an angular term needs, if it cannot do with any.
[[nodiscard]] std::optional<std::uint8_t> twist_for(const LimitTerm& term);
[[nodiscard]] std::optional<std::uint8_t> twist_for(const DriveTerm& term, const JointTerms& terms);

/// For all the other terms.
[[nodiscard]] std::uint8_t choose_twist_axis(const JointTerms& terms);

}  // namespace cairn::io
