// A small world that uses everything that a file can hold, with hardly a default value. The fixtures were written from
// it, so what it holds may not change: a later format gets a museum of its own.
#pragma once

#include "cairn/prefab.hpp"
#include "worlds.hpp"

namespace cairn::test {

/// Its last step is this long.
inline constexpr float museum_step = 1.0F / 1024;

struct MuseumFiles {
  File save;  ///< From before the last step.
  File prefab;
  File recording;  ///< Of every kind of call.
};

MuseumFiles write_museum();

/// These hold whichever release simulates.
void expect_museum_as_saved(const World& world);
void expect_museum_after_last_step(const World& world);
void expect_museum_prefab(const Prefab& prefab);

}  // namespace cairn::test
