#include "solver/schedule/assemblies.hpp"

#include "math/scalar.hpp"
#include "solver/schedule/islands.hpp"

namespace cairn {

bool Assemblies::find(std::span<JointLink> links, std::span<const float> masses, Roots roots) {
  all.clear();
  visits_.clear();
  const auto count = static_cast<Index>(masses.size());
  if (!graph_.reset(count, links.size()) || !visits_.reserve(count) || !bodies_.assign(count, {}) ||
      !all.reserve(links.size()))
    return false;
  for (const JointLink& link : links) {
    if (roots.is_inner(link.end)) continue;
    if (ContactLink::is_non_dynamic(link.end[0] | link.end[1])) {
      bodies_[roots.of(member_of(link))].anchored = true;
    } else {
      graph_.add(link.id, roots.of(link.end));
    }
  }
  for (Index slot = 0; slot < count; ++slot) bodies_[roots.of(slot)].mass += masses[slot];

  for (JointLink& link : links) {
    link.assembly = none;
    if (roots.is_inner(link.end)) continue;
    const Index body = roots.of(member_of(link));
    if (graph_.place_of(body) == none) {
      const Index first = visits_.size();
      graph_.walk_from_best(body, visits_,
                            [&](Index slot) { return bodies_[slot].anchored ? largest_float : bodies_[slot].mass; });
      all.push(measure(first));
    }
    link.assembly = bodies_[body].assembly;
    ++all[link.assembly].joints;
  }
  return true;
}

/// The spanning tree starts at an anchor, or else at the heaviest body. A level of it cuts the assembly, and only the
/// bodies that close loops make that cut costly.
Assembly Assemblies::measure(Index first_visit) {
  constexpr Index cheap_loops = 32;
  const std::span<const Adjacency::Visit> tree = visits_.span().subspan(first_visit);
  float total = 0;
  Index loops = 0;
  for (const Adjacency::Visit& visit : tree) {
    Body& body = bodies_[visit.node];
    body.assembly = all.size();
    total += body.mass;
    if (visit.parent == none) continue;
    const Index parent = visits_[visit.parent].node;
    body.depth = bodies_[parent].depth + 1;
    bool closes_loop = false;
    graph_.for_each_at(visit.node, [&](Index /*edge*/, Index other) {
      closes_loop = closes_loop || (other != parent && graph_.place_of(other) < graph_.place_of(visit.node));
    });
    loops += closes_loop ? 1 : 0;
  }

  Assembly assembly{.loops = loops,
                    .width = static_cast<float>(loops - min(loops, cheap_loops)) /
                             static_cast<float>(bodies_[tree.back().node].depth + 1)};
  const bool anchored = bodies_[tree.front().node].anchored;
  assembly.mass = anchored ? largest_float : total;
  for (std::size_t i = tree.size(); i-- > 0;) {
    const auto& visit = tree[i];
    const Body& body = bodies_[visit.node];
    const float through = anchored ? body.carried : min(body.carried, total - body.carried - body.mass);
    assembly.mass_ratio = max(assembly.mass_ratio, through / body.mass);
    if (visit.parent != none) bodies_[visits_[visit.parent].node].carried += body.carried + body.mass;
  }
  return assembly;
}

}  // namespace cairn
