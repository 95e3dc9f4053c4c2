// The 2D driver and simulation.
#include "gameplay/simulation_members.hpp"

template class cairn::BasicEventQueue<cairn::Space2>;
template class cairn::BasicDriver<cairn::Space2>;
template class cairn::BasicSimulation<cairn::Space2>;
