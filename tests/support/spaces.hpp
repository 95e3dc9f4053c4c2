// For tests that run in both dimensions.
#pragma once

#include <gtest/gtest.h>

#include "cairn/space.hpp"
#include "scenes/embedding.hpp"

namespace cairn::test {

using Spaces = testing::Types<Space3, Space2>;

using scenes::box;
using scenes::choose;
using scenes::lift;
using scenes::project;
using scenes::project_spin;

}  // namespace cairn::test
