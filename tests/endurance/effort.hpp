#pragma once

#include <cstdlib>

namespace cairn::test {

/// `make soak` runs these tests at their full sizes.
inline bool is_soaking() { return std::getenv("CAIRN_SOAK") != nullptr; }

}  // namespace cairn::test
