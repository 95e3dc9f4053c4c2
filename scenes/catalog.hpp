// Every scene's definition. To add one, declare it here and list it in scenes.cpp.
#pragma once

#include "scenes/scenes.hpp"

namespace cairn::scenes {

Scene demo();
Scene mixed_pile();
Scene large_pyramid();
Scene many_pyramids();

}  // namespace cairn::scenes
