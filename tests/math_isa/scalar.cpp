#include "math/lanes/scalar.hpp"

#include "math_isa/probe.hpp"

constinit const cairn::testing::LaneProbe cairn::testing::scalar_probe = probe_of<scalar::Lanes>;
