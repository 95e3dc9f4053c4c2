#include "systems/loads/loads.hpp"

#include "base/sorting.hpp"
#include "solver/direct/direct_solver.hpp"
#include "systems/loads/joint_loads.hpp"

namespace cairn {

namespace {

/// The contacts between direct bodies, the most loaded first. A system takes only so many that close loops, which
/// bounds its factor, and the rest stay with the iterations.
template <class Space>
bool list_contacts(Loads<Space>& loads, const ContactLoads<Space>& touches, Array<DirectLink>& links) {
  constexpr Index max_loops = 96;
  LoadScratch& scratch = loads.scratch;
  const ConstraintGraph& graph = loads.pipeline.graph;
  const Roots roots = graph.joints().roots();
  const auto is_direct = [&](Index end) { return ContactLink::is_non_dynamic(end) || graph.node(end).is_direct(); };
  scratch.order.clear();
  for (Index slot = 0; slot < graph.contacts().size(); ++slot) {
    const std::array<Index, 2> ends = roots.of(graph.contact(slot).end);
    if (ends[0] == ends[1] || !is_direct(ends[0]) || !is_direct(ends[1])) continue;
    const float ratio = touches.ratio_of(slot) > 0 ? touches.ratio_of(slot) : 0;
    if (!scratch.order.try_push(std::uint64_t{~std::bit_cast<std::uint32_t>(ratio)} << 32 | slot)) return false;
  }
  sort_numbers(scratch.order);
  if (!scratch.parents.resize(graph.node_count()) || !scratch.piles.assign(graph.node_count(), {}) ||
      !links.reserve_more(scratch.order.size()))
    return false;
  std::iota(scratch.parents.begin(), scratch.parents.end(), Index{0});
  for (const DirectLink& joint : links) unite(scratch.parents, joint.end);
  for (const std::uint64_t key : scratch.order) {
    const auto slot = static_cast<Index>(key);
    const std::array<Index, 2> ends = roots.of(graph.contact(slot).end);
    if (!ContactLink::is_non_dynamic(ends[0] | ends[1])) {
      const Index a = find_root(scratch.parents, ends[0]);
      const Index b = find_root(scratch.parents, ends[1]);
      const Index loops = scratch.piles[a].links + (a == b ? 1 : scratch.piles[b].links);
      if (a == b && loops > max_loops) continue;
      unite(scratch.parents, ends);
      scratch.piles[min(a, b)].links = loops;
    }
    links.push({ends, slot, false, DirectSolver<Space>::most_rows_of_contact()});
  }
  return true;
}

/// What an exact solve found in a blow or a wedge can be far more than iterations could take back. So the bodies that
/// return to those keep only a load that they could have been left with.
template <class Space>
void ease_warm_starts(Loads<Space>& loads) {
  const ConstraintGraph& graph = loads.pipeline.graph;
  const auto returns = [&](const std::array<Index, 2>& ends) {
    return std::ranges::any_of(graph.joints().roots().of(ends), [&](Index end) {
      return !ContactLink::is_non_dynamic(end) && graph.node(end).direct_steps == 1;
    });
  };
  const auto share_of = [&](const std::array<Index, 2>& ends, float force) {
    float inverse_mass = 0;
    for (const Index end : graph.joints().roots().of(ends)) {
      if (!ContactLink::is_non_dynamic(end)) inverse_mass += loads.scratch.inverse_masses[end];
    }
    const float bearable = heavy * 9.81F * loads.core.tolerances.meter;
    return bearable / max(force * inverse_mass, bearable);
  };
  for (Index slot = 0; slot < graph.contacts().size(); ++slot) {
    if (!returns(graph.contact(slot).end)) continue;
    ContactForces<Space, float>& forces = loads.contacts.awake[slot].result.forces;
    const float share = share_of(graph.contact(slot).end, sum(forces.normal));
    auto parts = std::bit_cast<std::array<float, sizeof(forces) / sizeof(float)>>(forces);
    for (float& part : parts) part *= share;
    forces = std::bit_cast<ContactForces<Space, float>>(parts);
  }
  for (const JointLink& link : graph.joints().links) {
    if (link.assembly == none || !returns(link.end)) continue;
    auto& forces = loads.joints.awake[link.slot].state.forces;
    const float share =
        share_of(link.end, sqrt(std::inner_product(forces.begin(), forces.end(), forces.begin(), 0.0F)));
    for (float& force : forces) force *= share;
  }
}

}  // namespace

template <class Space>
bool Loads<Space>::choose_direct(SolverInput<Space>& input, float seconds) {
  const ConstraintGraph& graph = pipeline.graph;
  Array<DirectLink>& links = input.direct.links;
  links.clear();
  if (!scratch.inverse_masses.resize(graph.node_count())) return false;
  scratch.least_inverse_mass = largest_float;
  scratch.greatest_inverse_mass = 0;
  core.workers.for_each(graph.node_count(), 512, [&](Index begin, Index end, Index /*worker*/) {
    for (Index slot = begin; slot < end; ++slot)
      scratch.inverse_masses[slot] = welds.solved_body(slot).mass.inverse_mass;
  });
  for (const float inverse_mass : scratch.inverse_masses) {
    if (inverse_mass > 0) scratch.least_inverse_mass = min(scratch.least_inverse_mass, inverse_mass);
    scratch.greatest_inverse_mass = max(scratch.greatest_inverse_mass, inverse_mass);
  }
  JointLoads<Space> assemblies(*this, seconds);
  ContactLoads<Space> touches(*this, seconds);
  if (!assemblies.measure() || !touches.run() || !assemblies.choose()) return false;
  if (scratch.may_tear &&
      !(scratch.torn.reserve(scratch.assemblies.size()) && scratch.gapes.resize(graph.joints().links.size())))
    return false;
  welds.scratch.may_retry = welds.scratch.may_retry || scratch.may_tear;
  if (std::ranges::none_of(graph.nodes(), [](const BodyNode& node) { return node.direct_steps > 0; })) return true;

  if (std::ranges::find(graph.nodes(), 1, &BodyNode::direct_steps) != graph.nodes().end()) ease_warm_starts(*this);
  for (const JointLink& link : graph.joints().links) {
    if (link.direct && !links.try_push({graph.joints().roots().of(link.end), link.slot, true,
                                        DirectSolver<Space>::most_rows_of_joint(link.layout)}))
      return false;
  }
  return list_contacts(*this, touches, links);
}

template <class Space>
void Loads<Space>::flag_contacts(const DirectPlan& plan, bool direct) {
  for (const DirectLink& link : plan.links) {
    if (!link.is_joint) contacts.awake[link.slot].set(contact_flag::direct, direct);
  }
}

template <class Space>
bool Loads<Space>::takes_solution_back() {
  constexpr float widest_gap = 0.045F;  // m
  constexpr Index most_substeps = 64;
  if (!scratch.may_tear) return false;
  const Array<JointLink>& links = pipeline.graph.joints().links;
  const auto gapes = [&](const JointLink& link) {
    if (link.assembly == none || !link.layout.pinned || !scratch.assemblies[link.assembly].has_contacts) return false;
    const AwakeJoint<Space>& joint = joints.awake[link.slot];
    const auto anchor = [&](int side) {
      if (joint.body[side] == none) return joint.attachment.origins[side];
      const Index end = link.end[side];
      return to_world(ContactLink::is_non_dynamic(end) ? bodies.pose_of(joint.body[side]) : bodies.pose_at(end),
                      joint.attachment.frames[side].position);
    };
    return joints.scratch.outcomes[link.slot] != joint_outcome::broken &&
           length_squared(to_float(anchor(1) - anchor(0))) > square(widest_gap * core.tolerances.meter);
  };
  core.workers.for_each(links.size(), 256, [&](Index begin, Index end, Index /*worker*/) {
    for (Index place = begin; place < end; ++place) scratch.gapes[place] = gapes(links[place]);
  });
  const Islands& islands = pipeline.graph.islands();
  for (Index place = 0; place < links.size(); ++place) {
    const JointLink& link = links[place];
    if (!scratch.gapes[place] || !scratch.assemblies[link.assembly].has_contacts) continue;
    const Index substeps = islands.all()[islands.of_link(link)].substeps(core.globals.settings.substeps);
    scratch.torn.push({member_of(link), static_cast<std::uint8_t>(min(4 * substeps + 16, most_substeps))});
    scratch.assemblies[link.assembly].has_contacts = false;  // It is listed once.
  }
  if (!scratch.torn.empty()) welds.take_back();
  return !scratch.torn.empty();
}

template <class Space>
void Loads<Space>::after_solver() {
  for (Index slot = 0; slot < pipeline.graph.node_count(); ++slot) {
    if (pipeline.graph.node(slot).direct_steps > 0) --pipeline.graph.direct_steps(slot);
  }
}

template struct Loads<Space2>;
template struct Loads<Space3>;

}  // namespace cairn
