// Finds the contacts that iterations would not hold, and marks the bodies that their loads pass through.
#pragma once

#include "base/sorting.hpp"
#include "systems/loads/loads.hpp"

namespace cairn {

/// The `direct_steps` that a lasting load gives its bodies, and those that a blow does.
inline constexpr std::uint8_t lasting_steps = 13;
inline constexpr std::uint8_t blow_steps = 3;
/// A load over a weight that sinks a contact by over a centimetre.
inline constexpr float heavy = 72;
/// m. The most that anything is to close on an assembly in a substep.
inline constexpr float longest_travel = 0.05F;

/// Loads that last build up over several steps, so they are not looked at in each.
template <class Space>
bool is_due_for_loads(const Core<Space>& core) {
  return core.globals.step_count % 4 == 1;
}

template <class Space>
class ContactLoads {
 public:
  ContactLoads(Loads<Space>& loads, float seconds)
      : loads_(loads),
        scratch_(loads.scratch),
        graph_(loads.pipeline.graph),
        roots_(graph_.joints().roots()),
        meter_(loads.core.tolerances.meter),
        substep_(seconds / static_cast<float>(loads.core.globals.settings.substeps)),
        rate_(reciprocal_or_zero(loads.core.globals.last_seconds)) {}

  [[nodiscard]] bool run() {
    scratch_.overloads.clear();
    if (!scratch_.ratios.resize(graph_.contacts().size())) return false;
    if (scratch_.has_assemblies || scratch_.greatest_inverse_mass >= contrast * scratch_.least_inverse_mass) {
      for (Index slot = 0; slot < scratch_.ratios.size(); ++slot) {
        if (!weigh(slot)) return false;
      }
    }
    if (!find_flat_landings()) return false;
    // What has just woken has its whole load at once.
    const bool is_due = is_due_for_loads(loads_.core) || !loads_.pipeline.sleep_events.pending.empty();
    float greatest = 0;
    if (is_due || !scratch_.overloads.empty()) {
      loads_.core.workers.for_each(scratch_.ratios.size(), 512, [&](Index begin, Index end, Index /*worker*/) {
        for (Index slot = begin; slot < end; ++slot) scratch_.ratios[slot] = ratio_of(slot);
      });
      for (const float ratio : scratch_.ratios) greatest = max(greatest, ratio);
    }
    return (!is_due || greatest < hysteresis * tall || find_slender_piles()) &&
           (scratch_.overloads.empty() || spread());
  }

  /// The contact's load over the weight of its bodies' reduced mass. A load that lasts is the same in the last substep
  /// as over the whole step, and a contact that is new has only the first.
  [[nodiscard]] float ratio_of(Index slot) const {
    const ContactResultRow<Space, float>& result = loads_.contacts.awake[slot].result;
    const float force = result.step_impulse > 0 ? min(sum(result.forces.normal), result.step_impulse * rate_)
                                                : sum(result.forces.normal);
    const std::array<Index, 2> ends = ends_of(slot);
    return force * (inverse_mass(ends[0]) + inverse_mass(ends[1])) * (1 / (9.81F * meter_));
  }

 private:
  /// Under this ratio a load counts for nothing.
  static constexpr float light = 2;
  /// That at the foot of a column whose contacts add up to 2 cm.
  static constexpr float tall = 16;
  /// Once direct, bodies stay so down to this share of a threshold.
  static constexpr float hysteresis = 0.5F;
  /// The ratio of masses from which one body is heavy against another.
  static constexpr float contrast = 16;
  /// A pile with so many loops takes twice the load to become direct.
  static constexpr float cheap_loops = 8;
  /// Through how many bodies a blow is followed, and a load that lasts. More would cost too much in a heap.
  static constexpr Index blow_reach = 4;
  static constexpr Index load_reach = 12;
  /// The same where the load stands square and still.
  static constexpr Index stack_reach = 200;
  /// rad/s. Under this a body all but keeps its attitude.
  static constexpr float steady_spin = 0.3F;
  /// m/s
  static constexpr float steady_fall = 1;

  [[nodiscard]] std::array<Index, 2> ends_of(Index contact) const { return roots_.of(graph_.contact(contact).end); }
  [[nodiscard]] float inverse_mass(Index end) const {
    return ContactLink::is_non_dynamic(end) ? 0 : scratch_.inverse_masses[end];
  }
  [[nodiscard]] Index assembly_of(Index end) const {
    return end < scratch_.assembly_of_slot.size() ? scratch_.assembly_of_slot[end] : none;
  }

  [[nodiscard]] bool is_direct(const std::array<Index, 2>& ends) const {
    return std::ranges::all_of(
        ends, [&](Index end) { return ContactLink::is_non_dynamic(end) || graph_.node(end).is_direct(); });
  }

  /// For a link of an anchored assembly. Iterations take it to be free, and would shake whatever heavier thing it
  /// carries.
  [[nodiscard]] bool is_direct_link(Index end) const {
    return assembly_of(end) != none && graph_.node(end).is_direct() &&
           graph_.joints().assemblies.all[assembly_of(end)].mass == largest_float;
  }

  /// In m/s, along the normal at the anchors, if they can meet in this step.
  [[nodiscard]] float closing_speed(Index slot) const {
    const Contact<Space>& contact = loads_.contacts.awake[slot];
    float closing = 0;
    for (const int side : {0, 1}) {
      const Index end = graph_.contact(slot).end[side];
      const Index own = ContactLink::is_non_dynamic(end) ? loads_.bodies.slot_of(end & ~ContactLink::non_dynamic) : end;
      if (own == none) continue;
      const AwakeBody<Space>& body = loads_.bodies.awake[own];
      const auto arm = (side == 0 ? contact.anchors.anchor_a : contact.anchors.anchor_b) - body.frame.center;
      const auto velocity = unrotate(body.frame.rotation, body.motion.linear) +
                            cross(unrotate_spin(body.frame.rotation, body.motion.angular), arm);
      closing += side == 0 ? dot(velocity, contact.frame.normal) : -dot(velocity, contact.depth.normal_b);
    }
    return closing / meter_;
  }

  /// In world axes.
  [[nodiscard]] typename Space::Vector normal_of(Index slot) const {
    const Contact<Space>& contact = loads_.contacts.awake[slot];
    const auto [a, b] = graph_.contact(slot).end;
    return ContactLink::is_non_dynamic(a) ? rotate(loads_.bodies.awake[b].frame.rotation, contact.depth.normal_b)
                                          : rotate(loads_.bodies.awake[a].frame.rotation, contact.frame.normal);
  }

  /// Whether it is a face on which something could stand.
  [[nodiscard]] bool is_upright(Index slot) const {
    const auto& gravity = loads_.core.globals.gravity;
    return loads_.contacts.awake[slot].point_count > 1 &&
           square(dot(normal_of(slot), gravity)) > 0.9F * length_squared(gravity);
  }

  [[nodiscard]] typename Space::Vector downwards() const {
    const auto& gravity = loads_.core.globals.gravity;
    return reciprocal_or_zero(length(gravity)) * gravity;
  }

  /// Whether its bodies all but keep their attitudes, unlike those that are caught in a heap that churns, and are not
  /// still coming down on this one, as a ragdoll does on the foot that lands first.
  [[nodiscard]] bool is_steady(const Pile& pile, Index body) const {
    const auto count = static_cast<float>(pile.bodies);
    const float fall = pile.fall / count - dot(loads_.bodies.awake[body].motion.linear, downwards());
    return pile.spin <= square(steady_spin) * count && fall <= steady_fall * meter_;
  }

  /// No point of this end is faster, in m/s. It is known only while there are assemblies.
  [[nodiscard]] float speed_bound(Index end) const {
    return ContactLink::is_non_dynamic(end) ? scratch_.kinematic_speed : scratch_.speeds[end];
  }

  /// Notes a heavy body that bears on a light one or is about to strike it, and an assembly that is about to be struck.
  [[nodiscard]] bool weigh(Index slot) {
    const std::array<Index, 2> ends = ends_of(slot);
    const auto [of_heavier, of_lighter] = std::minmax({inverse_mass(ends[0]), inverse_mass(ends[1])});
    if (ends[0] == ends[1]) return true;
    const Index lighter = ends[inverse_mass(ends[0]) == of_lighter ? 0 : 1];
    const bool has_contrast = of_heavier > 0 && of_lighter >= (is_direct_link(lighter) ? light : contrast) * of_heavier;
    if (!has_contrast && (assembly_of(ends[0]) & assembly_of(ends[1])) == none) return true;

    const auto [a, b] = graph_.contact(slot).end;
    const float speed =
        has_contrast || (speed_bound(a) + speed_bound(b)) * substep_ > longest_travel ? closing_speed(slot) : 0;
    for (const Index end : ends) {
      if (assembly_of(end) == none) continue;
      AssemblyLoad& assembly = scratch_.assemblies[assembly_of(end)];
      assembly.has_contacts = true;
      assembly.blow = max(assembly.blow, speed);
    }
    return weigh_blow_on_link(slot) && (!has_contrast || weigh_contrast(slot, of_lighter / of_heavier, speed));
  }

  /// For a flipper, a door or a paddle that is struck by a loose body of a hundredth of its mass or more. Iterations
  /// would let the blow drive it past its stop, and take the bounce from it as though it were loose too.
  [[nodiscard]] bool weigh_blow_on_link(Index slot) {
    constexpr Index few_joints = 4;
    const std::array<Index, 2> ends = ends_of(slot);
    const int side = assembly_of(ends[0]) != none ? 0 : 1;
    if (assembly_of(ends[side]) == none || assembly_of(ends[1 - side]) == assembly_of(ends[side])) return true;
    const Assembly& assembly = graph_.joints().assemblies.all[assembly_of(ends[side])];
    const bool may_matter = assembly.mass == largest_float && assembly.joints <= few_joints &&
                            inverse_mass(ends[1 - side]) > 0 &&
                            inverse_mass(ends[1 - side]) < 8 * contrast * inverse_mass(ends[side]);
    return !may_matter || closing_speed(slot) < 0.8F * min(loads_.core.globals.settings.bounce_speed, 1.0F) + 0.05F ||
           scratch_.overloads.try_push({slot, 0, blow_steps, true});
  }

  /// What lies on a heavy body or runs into it is no harder to hold than on the ground. Nor is what touches an anchored
  /// one, until that bears on it, which makes a pile.
  [[nodiscard]] bool weigh_contrast(Index slot, float masses, float closing) {
    const std::array<Index, 2> ends = ends_of(slot);
    const int heavier = inverse_mass(ends[0]) < inverse_mass(ends[1]) ? 0 : 1;
    const Index assembly = assembly_of(ends[heavier]);
    if (assembly != none &&
        (assembly == assembly_of(ends[1 - heavier]) || graph_.joints().assemblies.all[assembly].mass == largest_float))
      return true;
    const auto onward = (heavier == 0 ? 1.0F : -1.0F) * normal_of(slot);
    const auto& gravity = loads_.core.globals.gravity;
    const bool was_direct = is_direct(ends);
    const bool is_stacked = is_upright(slot) && std::ranges::all_of(ends, [&](Index end) {
                              return length_squared(loads_.bodies.awake[end].motion.angular) <= square(steady_spin);
                            });
    const auto reach = static_cast<Index>(is_stacked ? float{stack_reach} : clamp(masses / 4, 2.0F, float{load_reach}));
    const float when_loose = is_stacked ? hysteresis * tall : heavy;
    const float threshold = is_direct_link(ends[1 - heavier]) ? light : when_loose;
    if (min(ratio_of(slot), 4 * masses) > (was_direct ? hysteresis : 1) * threshold &&
        dot(onward, gravity) >= -0.5F * length(gravity)) {
      return scratch_.overloads.try_push({slot, reach, lasting_steps, !was_direct});
    }

    // As a spring for the light body alone, the contact would let the heavy one in by v h √(M / m).
    constexpr float deepest = 0.015F;
    const AwakeBody<Space>& striker = loads_.bodies.awake[graph_.contact(slot).end[heavier]];
    const float speed =
        min(closing,
            2 * (dot(striker.motion.linear, onward) + length(striker.motion.angular) * striker.limits.radius) / meter_);
    const Index struck = ends[1 - heavier];
    const bool is_backed =
        std::popcount(graph_.node(struck).colors) > 1 || assembly_of(struck) != none || roots_.is_welded(struck);
    return !is_backed || speed <= 0 || square(speed * substep_) * masses <= square(deepest) ||
           scratch_.overloads.try_push({slot, min(reach, blow_reach), blow_steps, true});
  }

  /// A body that lands on three or more parallel contacts at once. Iterations would stop each in turn, and so throw it
  /// back with a spin. A limb is not worth the solve of all that it is joined to.
  [[nodiscard]] bool find_flat_landings() {
    WorkerLists<Index>& landings = loads_.contacts.scratch.landings;
    Array<std::uint64_t>& order = scratch_.order;
    order.clear();
    if (!landings.gather() || !order.reserve(2 * std::uint64_t{landings.gathered().size()})) return false;
    for (const Index id : landings.gathered()) {
      const Index slot = loads_.pipeline.awake_pair(id).first_contact;
      if (slot == none || loads_.contacts.awake[slot].depth.offset[0] >= no_point) continue;
      for (const Index end : ends_of(slot)) {
        if (!ContactLink::is_non_dynamic(end) && assembly_of(end) == none) order.push(std::uint64_t{end} << 32 | slot);
      }
    }
    sort_numbers(order);
    for (Index first = 0, last = 0; first < order.size(); first = last) {
      while (last < order.size() && order[last] >> 32 == order[first] >> 32) ++last;
      if (last - first >= 3 && !note_parallel(order.span().subspan(first, last - first))) return false;
    }
    return true;
  }

  /// Of one body's landings, whose keys end in their contacts.
  [[nodiscard]] bool note_parallel(std::span<const std::uint64_t> keys) {
    const auto middle = normal_of(static_cast<Index>(keys[keys.size() / 2]));
    const Index before = scratch_.overloads.size();
    for (const std::uint64_t key : keys) {
      const auto slot = static_cast<Index>(key);
      if (abs(dot(normal_of(slot), middle)) > 0.99F && !scratch_.overloads.try_push({slot, 0, blow_steps, true}))
        return false;
    }
    if (scratch_.overloads.size() < before + 3) scratch_.overloads.truncate(before);
    return true;
  }

  /// Leaves each body's pile in `parents`.
  [[nodiscard]] bool find_piles() {
    Array<Index>& parents = scratch_.parents;
    if (!parents.resize(graph_.node_count()) || !scratch_.piles.assign(graph_.node_count(), {})) return false;
    std::iota(parents.begin(), parents.end(), Index{0});
    for (Index slot = 0; slot < scratch_.ratios.size(); ++slot) {
      const std::array<Index, 2> ends = ends_of(slot);
      if (scratch_.ratios[slot] > 0) unite(parents, ends);
    }
    const auto down = downwards();
    // Going up, each parent already names its root.
    for (Index slot = 0; slot < parents.size(); ++slot) {
      Pile& pile = scratch_.piles[parents[slot] = parents[parents[slot]]];
      pile.mass += reciprocal_or_zero(scratch_.inverse_masses[slot]) +
                   length(loads_.bodies.awake[slot].load.force) / (9.81F * meter_);
      if (assembly_of(slot) != none) pile.mass = max(pile.mass, graph_.joints().assemblies.all[assembly_of(slot)].mass);
      if (assembly_of(slot) == none) pile.spin += length_squared(loads_.bodies.awake[slot].motion.angular);
      pile.fall += dot(loads_.bodies.awake[slot].motion.linear, down);
      ++pile.bodies;
    }
    for (Index slot = 0; slot < scratch_.ratios.size(); ++slot) {
      const auto [a, b] = ends_of(slot);
      if (!ContactLink::is_non_dynamic(a | b) && a != b && parents[a] == parents[b]) ++scratch_.piles[parents[a]].links;
      if (scratch_.ratios[slot] > 2 * light) ++scratch_.piles[parents[ContactLink::is_non_dynamic(a) ? b : a]].loaded;
    }
    return true;
  }

  /// Columns, and whatever else is heavily loaded and has few loops. Its own weight or a joint must explain that load,
  /// for a body that is crushed between two that cannot yield had better give way.
  [[nodiscard]] bool find_slender_piles() {
    if (!find_piles()) return false;
    for (Index slot = 0; slot < scratch_.ratios.size(); ++slot) {
      if (!(scratch_.ratios[slot] > hysteresis * tall)) continue;
      const std::array<Index, 2> ends = ends_of(slot);
      const Index body = ContactLink::is_non_dynamic(ends[0]) ? ends[1] : ends[0];
      const Pile& pile = scratch_.piles[scratch_.parents[body]];
      const auto loops = static_cast<float>(pile.links + 1 - pile.bodies);
      const float weight = pile.mass * (inverse_mass(ends[0]) + inverse_mass(ends[1]));
      const float explained = scratch_.ratios[slot] < 2 * weight ? min(scratch_.ratios[slot], weight) : 0;
      const float ratio = explained / (1 + loops / cheap_loops + square(0.5F * loops / cheap_loops));
      if (ratio <= hysteresis * tall || (pile.bodies == 1 && assembly_of(body) == none)) continue;
      // Limbs that lie on each other make no column.
      const bool may_be_column = is_upright(slot) && (assembly_of(ends[0]) & assembly_of(ends[1])) == none;
      const float threshold =
          may_be_column ? clamp(square(tall) / static_cast<float>(pile.loaded + 3), tall, heavy) : heavy;
      if (ratio <= hysteresis * threshold) continue;
      const bool was_direct = is_direct(ends);
      if ((was_direct || (ratio > threshold && is_steady(pile, body))) &&
          !scratch_.overloads.try_push({slot, pile.bodies + load_reach, lasting_steps, !was_direct}))
        return false;
    }
    return true;
  }

  /// Lasting loads go first, so that a blow never cuts their time short.
  [[nodiscard]] bool spread() {
    Adjacency& neighbors = scratch_.graph;
    scratch_.visits.clear();
    if (!neighbors.reset(graph_.node_count(), graph_.contacts().size()) ||
        !scratch_.visits.reserve(graph_.node_count()))
      return false;
    for (Index slot = 0; slot < graph_.contacts().size(); ++slot) {
      const std::array<Index, 2> ends = ends_of(slot);
      if (!ContactLink::is_non_dynamic(ends[0] | ends[1]) && ends[0] != ends[1]) neighbors.add(slot, ends);
    }
    for (const std::uint8_t steps : {lasting_steps, blow_steps}) {
      const Index first = scratch_.visits.size();
      for (const Overload& overload : scratch_.overloads) {
        if (overload.steps == steps) spread(overload);
      }
      for (const Adjacency::Visit& visit : scratch_.visits.span().subspan(first))
        graph_.direct_steps(visit.node) = max(graph_.direct_steps(visit.node), steps);
    }
    return true;
  }

  void spread(const Overload& overload) {
    const std::array<Index, 2> ends = ends_of(overload.contact);
    const int lighter = inverse_mass(ends[1]) > inverse_mass(ends[0]) ? 1 : 0;
    for (const Index start : {ends[lighter], ends[1 - lighter]}) {
      if (ContactLink::is_non_dynamic(start) || scratch_.graph.place_of(start) != none) continue;
      Index left = start == ends[lighter] ? overload.reach : 0;
      scratch_.graph.walk(start, scratch_.visits, [&](Index contact, Index /*other*/) {
        const bool carries = scratch_.ratios[contact] > light ||
                             (overload.is_new && loads_.contacts.awake[contact].has(contact_flag::touching));
        if (!carries || left == 0) return false;
        --left;
        return true;
      });
    }
  }

  Loads<Space>& loads_;
  LoadScratch& scratch_;
  ConstraintGraph& graph_;
  Roots roots_;
  float meter_;
  float substep_;
  float rate_;  ///< Of the last step.
};

}  // namespace cairn
