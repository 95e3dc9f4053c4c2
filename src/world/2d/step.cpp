#include "world/step.hpp"

template cairn::Status cairn::advance(WorldState<Space2>&, float);
