// Kinematic bodies that drive into a fixed breakable body. The solver has no contact for two things that it cannot
// move, so each piece that a ram would enter in this step is struck beforehand, by an endless mass.
#pragma once

#include "systems/breakables/impacts.hpp"
#include "systems/breakables/paths.hpp"

namespace cairn {

template <class Space>
class Rams {
 public:
  explicit Rams(const Breakables<Space>& system)
      : entries(system.core.allocator),
        strikers(system.core.allocator),
        sources(system.core.allocator),
        system_(&system) {}

  [[nodiscard]] bool find(float seconds) {
    const Pipeline<Space>& pipeline = system_->pipeline;
    entries.clear();
    bool complete = true;
    for (const BodyNode& node : pipeline.graph.nodes()) {
      if (node.dynamic || pipeline.nodes[node.body].autonomous) continue;
      const BasicVelocity<Space> velocity = system_->bodies.velocity_of(node.body);
      if (is_zero(velocity)) continue;
      pipeline.for_each_proxy(node.body, [&](Index id) {
        complete =
            complete && list_entries(*system_, id, seconds * velocity.linear, seconds * velocity.angular, entries);
      });
    }
    sort_items(entries, {}, [&](const Entry<Space>& x) { return std::tuple(x.body, x.piece, x.mover); });
    return complete;
  }

  /// For the entries of the lattice's body.
  [[nodiscard]] bool gather(const Lattice<Space>& lattice, std::span<const Entry<Space>> own, float seconds) {
    // m/s. A push this slow is as good as steady, and a slower one would outlast the blow's substeps.
    const double slowest = 1.0 * system_->core.tolerances.meter;
    constexpr double endless = 1e30;
    strikers.clear();
    sources.clear();
    return std::ranges::all_of(own, [&](const Entry<Space>& entry) {
      const Index piece = lattice.find(entry.piece);
      const double closing = max(dot(entry.travel, entry.normal), 0.0F) / seconds;
      const auto arm = to_double(entry.point) - lattice.pieces.items()[piece].center;
      return strikers.try_push({piece, arm, to_double(entry.normal), max(closing, slowest), 0, endless}) &&
             sources.try_push({entry.piece, entry.mover, none, closing, 0,
                               normalize(entry.travel + 0.01F * system_->core.tolerances.slop * entry.normal)});
    });
  }

  Array<Entry<Space>> entries;  ///< By body, and then by piece.
  Array<Striker<Space>> strikers;
  Array<StrikerSource<Space>> sources;  ///< One for each.

 private:
  const Breakables<Space>* system_;
};

}  // namespace cairn
