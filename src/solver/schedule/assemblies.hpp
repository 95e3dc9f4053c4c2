// Assemblies: the sets of bodies that joints connect, and what their shape and masses say of how hard each is to solve.
#pragma once

#include "base/adjacency.hpp"
#include "solver/common/joint_layout.hpp"
#include "solver/schedule/roots.hpp"

namespace cairn {

struct Assembly {
  Index joints = 0;
  Index loops = 0;  ///< Of its bodies, those that close one.
  float mass = 0;   ///< Without bound if it is anchored.
  /// The greatest ratio of the mass that hangs from a body to its own.
  float mass_ratio = 0;
  /// About how many bodies must be taken out to cut it in two, beyond what any small assembly may need. Factorising it
  /// costs the square of this for each body.
  float width = 0;
};

class Assemblies {
 public:
  explicit Assemblies(const Allocator& allocator)
      : all(allocator), graph_(allocator), visits_(allocator), bodies_(allocator) {}

  /// `links` are in the order of their ids, and each is told its assembly. Masses go by slot.
  [[nodiscard]] bool find(std::span<JointLink> links, std::span<const float> masses, Roots roots);

  Array<Assembly> all;

 private:
  struct Body {
    float mass = 0;
    float carried = 0;  ///< The mass beyond it in the spanning tree.
    Index depth = 0;
    Index assembly = none;
    bool anchored = false;
  };

  Assembly measure(Index first_visit);

  Adjacency graph_;
  Array<Adjacency::Visit> visits_;
  Array<Body> bodies_;  ///< By slot.
};

}  // namespace cairn
