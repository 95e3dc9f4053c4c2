// The 3D driver and simulation.
#include "gameplay/simulation_members.hpp"

template class cairn::BasicEventQueue<cairn::Space3>;
template class cairn::BasicDriver<cairn::Space3>;
template class cairn::BasicSimulation<cairn::Space3>;
