// Finds the assemblies that iterations would not hold. An assembly is solved directly as a whole, or not at all.
#pragma once

#include "solver/data/stiffness.hpp"
#include "systems/loads/contact_loads.hpp"

namespace cairn {

template <class Space>
class JointLoads {
 public:
  JointLoads(Loads<Space>& loads, float seconds)
      : loads_(loads),
        scratch_(loads.scratch),
        graph_(loads.pipeline.graph),
        plan_(graph_.joints()),
        roots_(plan_.roots()),
        substep_(seconds / static_cast<float>(loads.core.globals.settings.substeps)),
        compliance_(1 / square(4 * pi * max(contact_hertz(loads.core.globals.settings.substeps, seconds), 30.0F))) {}

  /// Before the contacts are weighed.
  [[nodiscard]] bool measure() {
    if (!scratch_.assemblies.assign(plan_.assemblies.all.size(), {}) ||
        !scratch_.assembly_of_slot.assign(plan_.links.empty() ? 0 : graph_.node_count(), none))
      return false;
    scratch_.has_assemblies = std::ranges::any_of(plan_.assemblies.all, is_eligible);
    if (!scratch_.has_assemblies) return true;
    for (const JointLink& link : plan_.links) {
      if (link.assembly == none || !is_eligible(plan_.assemblies.all[link.assembly])) continue;
      for_each_body(link, [&](Index slot) { scratch_.assembly_of_slot[slot] = link.assembly; });
      scratch_.assemblies[link.assembly].body = member_of(link);
    }
    if (!find_speeds() || !scratch_.strains.resize(plan_.links.size())) return false;
    const bool is_due = is_due_for_loads(loads_.core);
    const auto is_looked_at = [&](const AssemblyLoad& load) { return load.spins || (is_due && load.body != none); };
    loads_.core.workers.for_each(plan_.links.size(), 128, [&](Index begin, Index end, Index /*worker*/) {
      for (Index place = begin; place < end; ++place) {
        const JointLink& link = plan_.links[place];
        if (link.assembly != none && is_looked_at(scratch_.assemblies[link.assembly]))
          scratch_.strains[place] = strain_of(link);
      }
    });
    for (Index place = 0; place < plan_.links.size(); ++place) {
      const JointLink& link = plan_.links[place];
      if (link.assembly == none) continue;
      AssemblyLoad& load = scratch_.assemblies[link.assembly];
      load.has_path = load.has_path || link.layout.coupling == CouplingKind::path;
      if (is_looked_at(load)) load.add(scratch_.strains[place]);
    }
    note_open_welds();
    return true;
  }

  /// After they have marked their bodies.
  [[nodiscard]] bool choose() {
    const Islands& islands = graph_.islands();
    if (!scratch_.substeps.assign(islands.all().size(), 0)) return false;
    for (Index i = 0; i < scratch_.assemblies.size(); ++i) {
      if (scratch_.assemblies[i].body == none) continue;
      std::uint8_t& substeps = scratch_.substeps[islands.of_body(scratch_.assemblies[i].body)];
      substeps =
          max(substeps, static_cast<std::uint8_t>(substeps_for(plan_.assemblies.all[i], scratch_.assemblies[i])));
    }
    for (const auto& [slot, substeps] : scratch_.torn) scratch_.substeps[islands.of_body(slot)] = substeps;
    scratch_.may_tear =
        scratch_.torn.empty() && std::ranges::any_of(scratch_.assemblies, [&](const AssemblyLoad& load) {
          return load.has_contacts && load.speed * substep_ > longest_travel;
        });
    for (Index i = 0; i < scratch_.substeps.size(); ++i) graph_.ask_for_substeps(i, scratch_.substeps[i]);

    for (Index slot = 0; slot < scratch_.assembly_of_slot.size(); ++slot) {
      if (scratch_.assembly_of_slot[slot] == none) continue;
      AssemblyLoad& load = scratch_.assemblies[scratch_.assembly_of_slot[slot]];
      load.fewest_steps = min(load.fewest_steps, graph_.direct_steps(slot));
      load.most_steps = max(load.most_steps, graph_.direct_steps(slot));
    }
    for (Index i = 0; i < scratch_.assemblies.size(); ++i)
      scratch_.assemblies[i].fewest_steps = steps_for(plan_.assemblies.all[i], scratch_.assemblies[i]);
    for (Index place = 0; place < plan_.links.size(); ++place) {
      const JointLink& link = plan_.links[place];
      const std::uint8_t steps = link.assembly == none ? 0 : scratch_.assemblies[link.assembly].fewest_steps;
      graph_.set_direct(place, steps > 1);
      if (link.assembly != none &&
          is_thrashing(plan_.assemblies.all[link.assembly], scratch_.assemblies[link.assembly])) {
        for_each_body(link,
                      [&](Index slot) { graph_.direct_steps(slot) = min<std::uint8_t>(graph_.direct_steps(slot), 1); });
      }
      if (steps > 1)
        for_each_body(link, [&](Index slot) { graph_.direct_steps(slot) = max(graph_.direct_steps(slot), steps); });
    }
    return true;
  }

 private:
  void note_open_welds() {
    for (const Index slot : loads_.welds.scratch.composites.open_welds()) {
      const Index assembly = plan_.links[plan_.place_of_slot[slot]].assembly;
      if (assembly == none) continue;
      scratch_.assemblies[assembly].has_open_weld = true;
      if (std::ranges::binary_search(loads_.welds.scratch.released, loads_.joints.awake[slot].id))
        scratch_.assemblies[assembly].is_breaking = true;
    }
  }

  /// The mean strain of its joints, and the ratio of masses, that an assembly with few loops is left to bear.
  static constexpr float bearable_strain = 0.003F;
  static constexpr float bearable_ratio = 8;
  /// m. The second is for what touches nothing, and so is cheap to follow closely.
  static constexpr float widest_arc = 0.012F;
  static constexpr float widest_free_arc = 0.005F;
  /// rad, and m/s. A limb is not left to sleep wrenched further than this, unless it is sprung and so looks soft
  /// anyway.
  static constexpr float bearable_wrench = 0.03F;
  static constexpr float still_speed = 0.1F;
  static constexpr float hysteresis = 0.4F;

  /// By how much the thresholds grow with the cost of a direct solve.
  static float tolerance_of(const Assembly& assembly) { return 1 + square(square(assembly.width / 4)); }
  /// Beyond this, its joints would have to open by more than their own length.
  static bool is_eligible(const Assembly& assembly) { return bearable_strain * tolerance_of(assembly) < 1; }

  template <class Visit>
  void for_each_body(const JointLink& link, Visit visit) const {
    for (const Index end : link.end) {
      if (!ContactLink::is_non_dynamic(end)) visit(roots_.of(end));
    }
  }

  [[nodiscard]] bool find_speeds() {
    if (!scratch_.speeds.resize(graph_.node_count())) return false;
    scratch_.kinematic_speed = 0;
    for (Index slot = 0; slot < graph_.node_count(); ++slot) {
      const AwakeBody<Space>& body = loads_.bodies.awake[slot];
      const float spin = length(body.motion.angular);
      scratch_.speeds[slot] = (length(body.motion.linear) + spin * body.limits.radius) / loads_.core.tolerances.meter;
      if (!graph_.node(slot).dynamic) scratch_.kinematic_speed = max(scratch_.kinematic_speed, scratch_.speeds[slot]);
      const Index assembly = scratch_.assembly_of_slot[roots_.of(slot)];
      if (assembly == none) continue;
      AssemblyLoad& load = scratch_.assemblies[assembly];
      load.spins = load.spins || 2 * square(substep_ * spin) > 4 * bearable_strain;
      load.speed = max(load.speed, scratch_.speeds[slot]);
    }
    return true;
  }

  /// How far iterations would let it open, over its size: by its load as a spring, and by the arcs of its arms. A joint
  /// that is alone bears only its own two bodies, and is solved as a block.
  [[nodiscard]] Strain strain_of(const JointLink& link) const {
    const Assembly& assembly = plan_.assemblies.all[link.assembly];
    const AwakeJoint<Space>& joint = loads_.joints.awake[link.slot];
    float inverse_mass = 0;
    float inverse_inertia = 0;
    float size = 0;
    float swing = 0;
    float wrench = 0;
    const auto spin_of = [&](int side) {
      return loads_.bodies.awake[link.end[ContactLink::is_non_dynamic(link.end[side]) ? 1 - side : side]]
          .motion.angular;
    };
    for (const int side : {0, 1}) {
      if (ContactLink::is_non_dynamic(link.end[side])) continue;
      const AwakeBody<Space>& own = loads_.bodies.awake[link.end[side]];
      const AwakeBody<Space>& body = loads_.welds.solved_body(link.end[side]);
      auto arm = rotate(own.frame.rotation, joint.attachment.frames[side].position - own.frame.center);
      if (&body != &own) arm += loads_.welds.scratch.placed[loads_.welds.member_at(link.end[side])].arm;
      inverse_mass += body.mass.inverse_mass;
      inverse_inertia += least_inverse_moment(body.mass);
      if (is_about_to_sleep(own, scratch_.assemblies[link.assembly]))
        wrench += turn_by_torque(body, joint.state.torque);
      size += max(length(arm), 0.5F * own.limits.radius);
      swing += length(cross(own.motion.angular, cross(own.motion.angular, arm)));
    }
    const float arc = (link.layout.locked & Coordinates<Space>::linear_bits) != 0 ? 2 * square(substep_) * swing : 0;
    const float apart = min(2 * length_squared(spin_of(1) - spin_of(0)) *
                                reciprocal_or_zero(length_squared(spin_of(0)) + length_squared(spin_of(1))),
                            1.0F);
    Strain strain{.spinning = (1 - apart) * arc / size,
                  .flailing = apart * arc / size,
                  .widest_arc = apart * arc / loads_.core.tolerances.meter};
    if (assembly.joints == 1) return strain;
    // A load that lasts is the same in the last substep as over the whole step.
    using C = Coordinates<Space>;
    std::array<float, 2> last{};
    for (int i = 0; i < C::coupling; ++i)
      last[(C::angular_bits | 1U << C::cone) >> i & 1] += square(joint.state.forces[i]);
    const float force = sqrt(min(last[0], length_squared(joint.state.force)));
    const float stretch = compliance_ * inverse_mass * force / size;
    const float bend = compliance_ * inverse_inertia * sqrt(min(last[1], length_squared(joint.state.torque)));
    const auto has_spring = [](const AxisRow<float>& axis) { return axis.stiffness > 0; };
    if (wrench > 0 && std::ranges::none_of(loads_.joints.records[joint.id].spec.axes, has_spring))
      strain.wrench = compliance_ * wrench;
    // Each angle moves all that lies beyond it. What is limp and loose is no worse for giving a little.
    const auto& motors = joint.state.motor_forces;
    const bool is_limp = (~link.layout.locked & C::angular_bits) != 0 &&
                         std::ranges::all_of(motors, [](float motor) { return motor == 0; });
    strain.stretch = is_limp && assembly.mass < largest_float ? (stretch + bend) / 64 : stretch + 8 * bend;
    return strain;
  }

  /// Within a step the arms of contacts stand still, and a direct solve would take them too much at their word. So what
  /// is struck hard or flails gets shorter substeps instead.
  [[nodiscard]] Index substeps_for(const Assembly& assembly, const AssemblyLoad& load) const {
    constexpr float most = 48;
    if (assembly.joints < 2) return 0;
    const float factor = max(load.blow * substep_ / longest_travel,
                             sqrt(load.widest_arc / (load.has_contacts ? widest_arc : widest_free_arc)));
    const auto usual = static_cast<float>(loads_.core.globals.settings.substeps);
    return factor > 1 ? static_cast<Index>(min(usual * (2 * factor - 1) + 0.5F, most)) : 0;
  }

  static float least_inverse_moment(const MassRow<Space, float>& mass) {
    if constexpr (Space::dimensions == 3) {
      return min_component(mass.inverse_moments);
    } else {
      return mass.inverse_moment;
    }
  }

  [[nodiscard]] bool is_about_to_sleep(const AwakeBody<Space>& body, const AssemblyLoad& load) const {
    const float sleep_time = loads_.core.globals.settings.sleep_time;
    return load.speed < still_speed && body.motion.rest_time > 0.5F * sleep_time &&
           body.motion.rest_time < 2 * sleep_time;
  }

  /// The angular acceleration along the torque that it would give the body alone.
  static float turn_by_torque(const AwakeBody<Space>& body, const typename Space::Angular& torque) {
    if constexpr (Space::dimensions == 3) {
      const Vec3 own = unrotate(body.frame.rotation * body.mass.axes, torque);
      return dot(own, scale(body.mass.inverse_moments, own)) * reciprocal_or_zero(length(own));
    } else {
      return body.mass.inverse_moment * abs(torque);
    }
  }

  /// Whether it is left to the iterations, whatever its contacts ask for.
  static bool is_thrashing(const Assembly& assembly, const AssemblyLoad& load) {
    constexpr Index few_loops = 4;
    if (load.is_breaking && assembly.loops > few_loops) return true;
    return load.has_contacts && !load.has_path && load.widest_arc > widest_free_arc &&
           assembly.mass_ratio < bearable_ratio;
  }

  /// For how many steps it is to be direct.
  static std::uint8_t steps_for(const Assembly& assembly, const AssemblyLoad& load) {
    if (!is_eligible(assembly)) return 0;
    const float tolerance = tolerance_of(assembly);
    if (is_thrashing(assembly, load)) return 0;
    if (load.has_path) return lasting_steps;
    // The forces of flailing are no load.
    const float stretch = load.stretch / (1 + (assembly.mass == largest_float ? 0 : 10) * load.flailing /
                                                  (bearable_strain * static_cast<float>(assembly.joints)));
    const float mean_strain = (load.has_contacts ? max(stretch, load.spinning / 4) - 2 * load.flailing
                                                 : max(stretch, load.spinning + load.flailing)) /
                              static_cast<float>(assembly.joints) / bearable_strain;
    const float strain = max(mean_strain, load.wrench / bearable_wrench);
    // Its masses never change, so hysteresis in them would keep it direct for ever.
    if (strain / tolerance > (load.fewest_steps > blow_steps ? hysteresis : 1) ||
        assembly.mass_ratio / bearable_ratio > tolerance)
      return lasting_steps;
    // Whatever happens to one of its bodies is worth the cost only of an assembly with few loops.
    if (tolerance > 4) return load.fewest_steps;
    return max<std::uint8_t>(load.most_steps, load.has_open_weld ? blow_steps : 0);
  }

  Loads<Space>& loads_;
  LoadScratch& scratch_;
  ConstraintGraph& graph_;
  const JointPlan& plan_;
  Roots roots_;
  float substep_;
  float compliance_;  ///< 1 / ω² of a joint's soft constraint.
};

}  // namespace cairn
