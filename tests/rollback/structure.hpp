// The one part of these tests that looks inside a world.
#pragma once

#include <gtest/gtest.h>

#include "cairn/world.hpp"
#include "support/random.hpp"

namespace cairn::test {

/// A forged save can hold any fat boxes. They make it simulate badly, and do no other harm.
enum class Boxes : std::uint8_t { checked, unchecked };

/// Every link between the world's records agrees with every other, and with brute force. It holds between any calls.
testing::AssertionResult is_sound(const World& world, Boxes boxes = Boxes::checked);

/// Rearranges all that is derived, which must change no result.
void scramble(World& world, Random& random);

}  // namespace cairn::test
