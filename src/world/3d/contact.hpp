// From a 3D manifold to the solver's contact, and back to what a game can read.
#pragma once

#include "collision/3d/manifold.hpp"
#include "math/transform.hpp"
#include "solver/3d/records.hpp"
#include "world/records.hpp"

namespace cairn {

/// `b_in_a` is between the bodies, and the manifold is in the first one's frame.
Contact<Space3> make_contact(const Manifold& manifold, const Transform& b_in_a, const Surface& surface, int flags,
                             const Tolerances& tolerances);

ContactMemory<Space3> remember(const Contact<Space3>& contact);

/// Warm-starts a new contact with the forces of the one that it follows.
void inherit(Contact<Space3>& contact, const ContactMemory<Space3>& memory, const Tolerances& tolerances);

}  // namespace cairn
