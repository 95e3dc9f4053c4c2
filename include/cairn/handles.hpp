// Names for the things in a world.
#pragma once

#include <compare>
#include <cstdint>

namespace cairn {

/// A handle to something removed is refused, even after its slot is used again. So is a default one.
template <class Tag>
struct Handle {
  std::uint32_t index = 0;       ///< Small and dense, so it can index a game's arrays; from 2³⁰ up outside rollback.
  std::uint32_t generation = 0;  ///< Tells apart the successive owners of one index.
  std::uint32_t epoch = 0;       ///< The world's `epoch`.

  friend auto operator<=>(const Handle&, const Handle&) = default;
};

using BodyId = Handle<struct BodyTag>;
using ColliderId = Handle<struct ColliderTag>;
using JointId = Handle<struct JointTag>;

}  // namespace cairn
