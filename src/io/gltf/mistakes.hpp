// What is allowed in a scene, but is seldom meant.
#pragma once

#include "io/gltf/import.hpp"

namespace cairn::io {

/// `bodies` are what `add_scene` gave for `world`, which this steps once.
void warn_of_likely_mistakes(const ImportedScene& scene, World& world, const std::map<Index, BodyId>& bodies,
                             Warnings& warnings);

}  // namespace cairn::io
