// What a restore does to bodies, besides rewinding their tables.
#pragma once

#include "systems/bodies/bodies.hpp"

namespace cairn {

// ---- The report of what moved, came back and went

template <class Space>
[[nodiscard]] bool reserve_report(Bodies<Space>& bodies);
/// Before the tables are rewound.
template <class Space>
void begin_report(Bodies<Space>& bodies);
template <class Space>
void end_report(Bodies<Space>& bodies);

// ---- Streamed bodies, which are outside rollback

template <class Space>
[[nodiscard]] bool reserve_streamed(Bodies<Space>& bodies);

/// A restore rewinds them with everything else, which leaves a consistent past. This gives them their latest records
/// again, as an edit that wakes nothing. Their pairs and pair rules stay rolled back. Returns whether any differed.
template <class Space>
bool keep_streamed(Bodies<Space>& bodies);

/// Gives an empty world the bodies that another has outside rollback, under the same handles, and lists the active
/// colliders in order. They have yet to be put in the BVH.
template <class Space>
[[nodiscard]] bool copy_terrain(Bodies<Space>& bodies, const Bodies<Space>& from, Array<SignedProxy>& active);

}  // namespace cairn
