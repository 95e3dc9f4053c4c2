// The most that an island can do to a breakable body.
//
// A rigid thing that is wedged presses as hard as the solver makes it, where a real one would give a little. So its
// steady forces count for no more than a few times all that weighs on its island, and blows for no more than the energy
// that it lost. Joints may drive an island without limit, and so may a kinematic body, along its own way.
#pragma once

#include "systems/breakables/breakables.hpp"

namespace cairn {

struct IslandLoad {
  double weight = 0;   ///< With the forces that are applied to it.
  double energy = 0;   ///< Kinetic, as the step began.
  double lost = 0;     ///< Of that, and of the work of gravity.
  double fastest = 0;  ///< m/s, of any of its points as the step began.
  bool is_driven = false;

  [[nodiscard]] double greatest_force() const { return is_driven ? force_limit : 4 * weight; }

  /// A bounce gives back what it took.
  [[nodiscard]] double greatest_blow(double restitution) const {
    const double kept = 1 - square(restitution);
    return max(lost, 0.0) < kept * energy ? max(lost, 0.0) / kept : max(energy, lost);
  }
};

template <class Space>
class IslandLoads {
 public:
  explicit IslandLoads(const Breakables<Space>& system) : system_(&system), bodies_(&system.bodies) {}

  /// After the solver.
  [[nodiscard]] bool measure(float seconds) {
    const ConstraintGraph& graph = system_->pipeline.graph;
    sleepers_.clear();
    asleep_.clear();
    if (!awake_.assign(graph.islands().all().size(), {})) return false;
    for (Index slot = 0; slot < graph.node_count(); ++slot) {
      if (graph.node(slot).dynamic) add_awake(awake_[graph.islands().of_body(slot)], slot, seconds);
    }
    if (!drives_.assign(awake_.size(), {})) return false;
    for (Index slot = 0; slot < graph.contacts().size(); ++slot) note_drive(slot);
    return true;
  }

  /// That of a contact's island, as it bears on a push in this direction.
  [[nodiscard]] IslandLoad along(Index contact, const typename Space::Vector& direction) const {
    IslandLoad load = awake_[of_contact(contact)];
    const auto [low, high] = drives_[of_contact(contact)];
    const auto furthest = max(scale(low, direction), scale(high, direction));
    load.is_driven = load.is_driven || dot(furthest, plus_each(typename Space::Vector{}, 1.0F)) > 0.3F;
    return load;
  }

  [[nodiscard]] Index count() const { return awake_.size(); }
  [[nodiscard]] Index of_contact(Index slot) const {
    return system_->pipeline.graph.islands().of_link(system_->pipeline.graph.contact(slot));
  }
  const IslandLoad& operator[](Index island) const { return awake_[island]; }

  /// The greatest force of a sleeper's island, or nothing without memory.
  [[nodiscard]] std::optional<double> greatest_force_of(Index sleeper) {
    if (sleepers_.find(sleeper) != none) return asleep_[sleepers_.find(sleeper)];
    const auto for_each = [&](Index first, auto visit) {
      for_each_in_ring(system_->pipeline.nodes, &Node::island, first, visit);
    };
    // The sum starts from its first body, as it depends on the order.
    Index first = sleeper;
    IslandLoad island;
    bool complete = true;
    for_each(sleeper, [&](Index id) { first = min(first, id); });
    for_each(first, [&](Index id) { add_weight(island, id); });
    for_each(first, [&](Index id) {
      complete = complete && sleepers_.number_of(id) != none && asleep_.try_push(island.greatest_force());
    });
    return complete ? std::optional(island.greatest_force()) : std::nullopt;
  }

 private:
  static double twice_energy_of_spin(const Inertia& inertia, const Quat& rotation, const Vec3& spin) {
    const Position own = to_double(unrotate(rotation * inertia.axes, spin));
    return dot(own, scale(to_double(inertia.moments), own));
  }
  static double twice_energy_of_spin(double inertia, const Rot2& /*rotation*/, double spin) {
    return inertia * square(spin);
  }

  void note_drive(Index slot) {
    const ContactLink& link = system_->pipeline.graph.contact(slot);
    for (int side = 0; side < 2; ++side) {
      const Index body = link.end[side] & ~ContactLink::non_dynamic;
      if (!ContactLink::is_non_dynamic(link.end[side]) || !bodies_->node(body).is_awake()) continue;
      const auto& anchors = system_->contacts.awake[slot].anchors;
      const auto point = to_world(bodies_->pose_of(body), side == 0 ? anchors.anchor_a : anchors.anchor_b);
      const auto velocity = velocity_at(*bodies_, body, point);
      const auto way = reciprocal_or_zero(length(velocity)) * velocity;
      drives_[of_contact(slot)] = merge(drives_[of_contact(slot)], {way, way});
    }
  }

  void add_weight(IslandLoad& island, Index body) const {
    const BodyRecord<Space>& record = bodies_->records[body];
    const double scale = bodies_->node(body).autonomous ? 1 : abs(record.gravity_scale);
    island.weight += record.mass.mass * scale * length(system_->core.globals.gravity);
    island.is_driven = island.is_driven || bodies_->node(body).first_link != none || record.mass.mass == 0;
  }

  void add_awake(IslandLoad& island, Index slot, float seconds) const {
    const AwakeBody<Space>& before = system_->welds.scratch.earlier_bodies[slot];
    const AwakeBody<Space>& after = bodies_->awake[slot];
    const BasicMassProperties<Space>& mass = bodies_->records[before.index].mass;
    const auto energy_of = [&](const AwakeBody<Space>& body) {
      return 0.5 * (mass.mass * length_squared(to_double(body.motion.linear)) +
                    twice_energy_of_spin(mass.inertia, body.frame.rotation, body.motion.angular));
    };
    const auto force = (double{mass.mass} * before.load.gravity_scale) * to_double(system_->core.globals.gravity) +
                       to_double(before.load.force);
    const double work = 0.5 * seconds * dot(force, to_double(before.motion.linear + after.motion.linear));
    add_weight(island, before.index);
    island.weight += length(to_double(before.load.force));
    island.energy += energy_of(before);
    island.lost += energy_of(before) + work - energy_of(after);
    island.fastest = max<double>(
        island.fastest, length(before.motion.linear) + length(before.motion.angular) * before.frame.sweep_radius);
  }

  const Breakables<Space>* system_;
  const Bodies<Space>* bodies_;
  Array<IslandLoad> awake_{system_->core.allocator};
  Array<Aabb<Space>> drives_{system_->core.allocator};  ///< By island: the ways in which kinematic bodies move at it.
  Numbering sleepers_{system_->core.allocator};         ///< Those whose islands have been weighed.
  Array<double> asleep_{system_->core.allocator};       ///< The greatest force of each.
};

}  // namespace cairn
