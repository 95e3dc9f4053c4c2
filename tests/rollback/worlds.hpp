// Ways to copy, compare and follow worlds.
#pragma once

#include <map>
#include <vector>

#include "cairn/world.hpp"
#include "support/checks.hpp"

namespace cairn::test {

using File = std::vector<std::byte>;

File file_of(const Result<Bytes>& bytes);

/// A new world, loaded from a save of `world`.
World copy_of(const World& world, const WorldDef& def = {});

/// By both `hash` and `first_difference`.
testing::AssertionResult are_same(const World& a, const World& b);

/// Restores, and checks the report against the bodies before and after.
void restore_and_check_report(World& world, Checkpoint checkpoint);

/// The world's step count and hash after a step.
using StepMark = std::pair<std::uint64_t, std::uint64_t>;

/// The recording plays to its end, and both it and the replayed world show these steps.
void expect_replays(std::span<const std::byte> recording, const std::vector<StepMark>& steps,
                    const WorldDef& host = {});

}  // namespace cairn::test
