#include "world/step.hpp"

template cairn::Status cairn::advance(WorldState<Space3>&, float);
