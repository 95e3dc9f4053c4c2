// The blows of a step on one breakable body, read from the rigid solution.
//
// A contact gave an impulse J beyond its steady force, while the other body lost the speed Δv along the normal. If J is
// more than that accounts for, something drove that body on, as a ball does a loose brick. So the striker has
//
//   the speed u = closing + driven,   and the inverse mass (Δv + driven) / J,   where driven = J K - Δv,
//
// and K is the other body's own inverse effective mass. Nothing drives it faster than the fastest of its island.
#pragma once

#include "systems/breakables/blow.hpp"
#include "systems/breakables/steady_loads.hpp"

namespace cairn {

/// What a striker is in the world.
template <class Space>
struct StrikerSource {
  Index own;    ///< The collider that it struck.
  Index other;  ///< Its own.
  Index island;
  double closing;
  double response;                ///< K, or zero if the contact does not move it.
  typename Space::Vector travel;  ///< The way that it goes, in the struck body's frame.
  bool is_driven = false;         ///< Its island's energy is no limit to it.
};

template <class Space>
class Impacts {
 public:
  using Vector = typename Space::Vector;

  Impacts(const Breakables<Space>& system, const SteadyLoads<Space>& loads)
      : strikers(system.core.allocator), sources(system.core.allocator), system_(&system), loads_(&loads) {}

  void begin_step() {
    claims_.clear();
    followed_.clear();
    energies_.clear();
  }

  /// For the body whose steady loads have just been gathered. A blow that an earlier solution of this step had, and
  /// that is little harder now, has done its damage.
  [[nodiscard]] bool gather(const Lattice<Space>& lattice) {
    strikers.clear();
    sources.clear();
    if (!claims_.reserve(loads_->islands.count())) return false;
    while (claims_.size() < loads_->islands.count()) claims_.push({});
    for (const PairSide& pair : loads_->pairs) {
      if (system_->pipeline.pairs[pair.pair].slot == none) continue;
      const Hot<Contact<Space>>& contacts = system_->contacts.awake;
      for (Index c = system_->pipeline.awake_pair(pair.pair).first_contact; c != none; c = contacts[c].next) {
        if (!(contacts[c].result.step_impulse > 0)) continue;
        if (!strikers.reserve_more(1) || !sources.reserve_more(1)) return false;
        add(lattice, pair, c);
      }
    }
    temper();
    return true;
  }

  /// Those that were gathered have done their damage.
  [[nodiscard]] bool note_followed() {
    for (Index i = 0; i < strikers.size(); ++i) {
      if (!energies_.reserve_more(1)) return false;
      const Index number = followed_.number_of(key_of(sources[i]));
      if (number == none) return false;
      if (number == energies_.size()) energies_.push(0);
      energies_[number] = max(energies_[number], strikers[i].energy);
    }
    return true;
  }

  Array<Striker<Space>> strikers;
  Array<StrikerSource<Space>> sources;  ///< One for each.

 private:
  /// Of one body at a contact, along its normal.
  struct Speeds {
    float before = 0;
    float after = 0;
    Vector velocity{};  ///< Before, in world axes.
    Vector surface{};   ///< The same at the contact.
  };

  /// What the strikers of one island have between them.
  struct Claim {
    double energy = 0;
    double restitution = 0;  ///< The greatest.
  };

  static std::uint64_t key_of(const StrikerSource<Space>& source) {
    return std::uint64_t{source.own} << 32 | source.other;
  }

  [[nodiscard]] Speeds speeds_at(Index slot, const Vector& anchor, const Vector& normal) const {
    if (slot == none) return {};
    const AwakeBody<Space>& start = loads_->start_of(slot);
    const Vector arm = rotate(start.frame.rotation, anchor - start.frame.center);
    const auto along = [&](const auto& motion) { return dot(motion.linear + cross(motion.angular, arm), normal); };
    return {along(start.motion), along(system_->bodies.awake[slot].motion), start.motion.linear,
            start.motion.linear + cross(start.motion.angular, arm)};
  }

  /// A welded body answers with its whole composite.
  [[nodiscard]] float response_at(Index slot, const Vector& anchor, const Vector& normal) const {
    const AwakeBody<Space>& own = loads_->start_of(slot);
    const AwakeBody<Space>& whole = system_->welds.member_at(slot) == none ? own : system_->welds.solved_body(slot);
    const auto& locks = system_->bodies.records[own.index].locks;
    const Vector arm = to_float(own.position - whole.position) + rotate(own.frame.rotation, anchor) -
                       rotate(whole.frame.rotation, whole.frame.center);
    const auto moment = cross(arm, normal);
    return whole.mass.inverse_mass * dot(normal, scale(free_linear(locks), normal)) +
           dot(moment, inverse_inertia_of(whole.mass, whole.frame.rotation, free_angular(locks)) * moment);
  }

  void add(const Lattice<Space>& lattice, const PairSide& pair, Index slot) {
    const Contact<Space>& contact = system_->contacts.awake[slot];
    const AwakePair<Space>& awake = system_->pipeline.awake_pair(pair.pair);
    const std::array anchors{contact.anchors.anchor_a, contact.anchors.anchor_b};
    const int far = 1 - pair.side;
    const Vector direction = pair.side == 0 ? -contact.frame.normal : contact.depth.normal_b;
    const Vector normal = rotate(loads_->pose_of(awake.node[pair.side]).rotation, direction);
    const Speeds own = speeds_at(awake.slot[pair.side], anchors[pair.side], normal);
    const Speeds other = speeds_at(awake.slot[far], anchors[far], normal);
    const bool yields = contact.has(far == 0 ? contact_flag::moves_a : contact_flag::moves_b);
    const float closing = max(other.before - own.before, 0.0F);
    const Vector passing = unrotate(loads_->pose_of(awake.node[pair.side]).rotation, other.velocity - own.velocity);
    // One that was all but still has been driven along the normal.
    const Vector travel = normalize(
        passing +
        (length(passing) > system_->core.tolerances.meter ? 0 : 2 * system_->core.tolerances.meter) * direction);
    const StrikerSource<Space>& source = sources.push({pair.own, pair.other, loads_->islands.of_contact(slot), closing,
                                                       yields ? response_at(awake.slot[far], anchors[far], normal) : 0,
                                                       travel, loads_->load_at(pair, slot).is_driven});

    const Index piece = piece_under(system_->bodies, lattice, pair.own, anchors[pair.side]);
    const auto arm = to_double(anchors[pair.side]) - lattice.pieces.items()[piece].center;
    Striker<Space>& striker = strikers.push({piece, arm, to_double(direction), 0, source.response, 0});
    const double impulse = contact.result.step_impulse - loads_->steady_impulse(pair, slot);
    if (!(impulse > 0)) return;
    const double lost = yields ? max(other.before - other.after, 0.0F) : 0;
    const double most = yields ? loads_->islands[loads_->islands.of_contact(slot)].fastest : 0;
    const double driven = max(min(impulse * source.response - lost, most - source.closing), 0.0);
    const double speed = source.closing + driven;
    if (!(speed > 0)) return;
    const double change = max(lost + driven + (own.after - own.before), 0.1 * speed);
    const double energy = 0.5 * square(speed) * impulse / change;
    striker.speed = speed;
    striker.inverse_mass = (lost + driven) / impulse;
    striker.energy = energy;
    // A ball stops slipping once friction has taken 2/7 of its slip.
    const Vector slip = unrotate(loads_->pose_of(awake.node[pair.side]).rotation, other.surface - own.surface);
    const auto grip = static_cast<float>(2 / (7 * speed)) * (slip - dot(slip, direction) * direction);
    striker.drag = to_double(no_longer_than(grip, contact.frame.sliding_friction));
    Claim& claim = claims_[source.island];
    claim = {claim.energy + energy, max<double>(claim.restitution, contact.anchors.restitution)};
  }

  /// Slows strikers that claim more than their islands had to give, and stills those whose blows have been.
  void temper() {
    for (Index i = 0; i < strikers.size(); ++i) {
      Striker<Space>& striker = strikers[i];
      const Claim& claim = claims_[sources[i].island];
      const double most = loads_->islands[sources[i].island].greatest_blow(claim.restitution);
      double share = claim.energy > most && !sources[i].is_driven ? most / claim.energy : 1;
      const Index earlier = followed_.find(key_of(sources[i]));
      if (earlier != none && share * striker.energy <= 1.25 * energies_[earlier]) share = 0;
      striker.energy *= share;
      striker.speed *= sqrt(share);
    }
    for (const StrikerSource<Space>& source : sources) claims_[source.island] = {};
  }

  const Breakables<Space>* system_;
  const SteadyLoads<Space>* loads_;
  Array<Claim> claims_{system_->core.allocator};     ///< By island. They are zero between bodies.
  Numbering followed_{system_->core.allocator};      ///< The pairs whose blows have been, in this step.
  Array<double> energies_{system_->core.allocator};  ///< Of those.
};

}  // namespace cairn
