// A seeded heap that uses every shape and every kind of body, and the edits that keep it busy.
#pragma once

#include <functional>

#include "stage.hpp"

namespace cairn::test {

/// Makes a call on the world. Tests of failure put their own in, to try again.
using Caller = std::function<void(const std::function<Status()>&)>;

/// Drops `count` bodies into a mesh bowl with a turning paddle, and runs `steps` with an edit before each.
void play_lively_scene(Stage& stage, std::uint32_t count, int steps, const Caller& call);
void play_lively_scene(Stage& stage, std::uint32_t count, int steps);

}  // namespace cairn::test
