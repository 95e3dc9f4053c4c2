// Packs limits and drives into as few of the engine's joints as hold them, which is nearly always one.
#pragma once

#include <vector>

#include "io/gltf/joint_terms.hpp"

namespace cairn::io {

/// At least one, to go between the same two frames. Refuses hard limits that leave a coordinate no value.
[[nodiscard]] std::vector<JointDef> pack_joint(const JointTerms& terms);

}  // namespace cairn::io
