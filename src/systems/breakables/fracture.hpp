// What a step does to breakable bodies: it fails their overloaded bonds, and splits those that are left in parts.
//
// Under steady forces this is sequentially linear analysis, after Rots: the most loaded bonds fail, and the rest are
// loaded anew, until the body stands or parts.
#pragma once

#include "systems/breakables/crash.hpp"
#include "systems/breakables/crumbling.hpp"
#include "systems/breakables/foundations.hpp"
#include "systems/breakables/rams.hpp"
#include "systems/breakables/recoil.hpp"
#include "systems/breakables/splitting.hpp"
#include "systems/breakables/statics.hpp"

namespace cairn {

template <class Space>
class Fracture {
 public:
  explicit Fracture(Breakables<Space>& system) : crumbling(system), system_(&system), bodies_(&system.bodies) {}

  /// Before collision: what edits have cut loose comes off, then what was struck between steps, and then what is
  /// rammed.
  [[nodiscard]] bool begin_step(float seconds) {
    rounds_ = 0;
    impacts_.begin_step();
    recoil_.clear();
    crash_.clear();
    listed_.clear();
    return list_due() && split_listed() && follow_strikes(seconds) && follow_rams(seconds);
  }

  /// Before the solver: lists the bodies whose loads may have changed, and says whether there are any.
  [[nodiscard]] bool list_loaded(bool& has_any) {
    listed_.clear();
    if (rounds_ == max_rounds) return true;
    const Pipeline<Space>& pipeline = system_->pipeline;
    bool complete = list_due() && loads_.list_treads();
    const auto list = [&](Index body) {
      if (body != none && system_->can_break(body)) complete = complete && listed_.try_push(body);
    };
    for (const BodyNode& node : pipeline.graph.nodes()) list(node.body);
    for (const ContactLink& link : pipeline.graph.contacts()) {
      for (const Index end : link.end) {
        if (ContactLink::is_non_dynamic(end)) list(end & ~ContactLink::non_dynamic);
      }
    }
    for (const AwakeJoint<Space>& joint : system_->joints.awake) std::ranges::for_each(joint.body, list);
    for (const Tread<Space>& tread : loads_.treads) {
      if (bodies_->node(tread.stander).is_awake()) list(tread.ground);
    }
    sort_unique(listed_);
    has_any = !listed_.empty();
    return complete;
  }

  /// After the solver. The solution is taken back if a body is split, or memory runs out.
  [[nodiscard]] bool judge_listed(float seconds, bool& has_split) {
    if (listed_.empty()) return true;
    if (!loads_.islands.measure(seconds)) {
      system_->welds.take_back();
      return false;
    }
    Index parted = 0;
    bool complete = true;
    for (const Index body : listed_) {
      complete = complete && judge(body, seconds);
      if (complete && is_parted(body)) listed_[parted++] = body;
    }
    listed_.truncate(parted);
    if (complete && parted == 0) return true;
    system_->welds.take_back();
    crumbling.restore_flanks();
    has_split = true;
    ++rounds_;
    return complete && split_listed();
  }

  Crumbling<Space> crumbling;

 private:
  /// Solutions of one step in which bodies are split. The one after those stands.
  static constexpr Index max_rounds = 16;
  /// Of one body in one solution, after which it stays due.
  static constexpr Index max_analyses = 16;
  /// Bonds with this share of the greatest load fail together.
  static constexpr double near_greatest = 0.9;

  [[nodiscard]] const Lattice<Space>& lattice_of(Index body) const { return system_->records[body].lattice; }
  [[nodiscard]] bool is_parted(Index body) const { return system_->can_break(body) && lattice_of(body).parts > 1; }

  [[nodiscard]] bool list_due() {
    const Index first = listed_.size();
    bool complete = true;
    for (Index body = system_->due.lowest(); complete && body != none; body = system_->due.lowest()) {
      complete = listed_.try_push(body);
      if (complete) system_->due.erase(body);
    }
    for (const Index body : listed_.span().subspan(first)) system_->due.insert(body);
    return complete;
  }

  /// Gives a body a lattice of the bonds that still hold, less those for which `has_failed(place)`.
  template <class HasFailed>
  [[nodiscard]] bool rebuild(Index body, HasFailed has_failed) {
    BreakableRecord<Space> next = system_->records[body];
    const Bonds<Space> earlier = next.bonds;
    kept_.clear();
    if (!kept_.reserve(earlier.size())) return false;
    for (Index i = 0; i < earlier.size(); ++i) {
      if (!has_failed(i) && still_holds(*bodies_, body, earlier.items()[i])) kept_.push(earlier.items()[i]);
    }
    const std::size_t lost = earlier.size() - kept_.size();
    if (!system_->bond_events.pending.reserve_more(lost) || !system_->bond_events.reserve(lost) ||
        (lost > 0 && !next.bonds.make(system_->core.allocator, kept_.span())) ||
        !build_lattice<Space>(*bodies_, body, next.bonds.items(), next.is_anchored, next.lattice))
      return false;
    for (Index i = 0; i < earlier.size(); ++i) {
      if (has_failed(i)) report(body, earlier.items()[i].def);
    }
    next.is_due = next.is_due || lost > 0;
    system_->put(body, next);
    return true;
  }

  /// Ends the anchors whose ground has gone.
  [[nodiscard]] bool survey_ground(Index body) {
    const Bonds<Space> earlier = system_->records[body].bonds;
    kept_.clear();
    if (!kept_.reserve(earlier.size())) return false;
    for (const StoredBond<Space>& bond : earlier.items()) {
      if (bond.def.b || (still_holds(*bodies_, body, bond) && has_ground(*bodies_, bond.def))) kept_.push(bond);
    }
    if (kept_.size() < earlier.size()) {
      Bonds<Space> bonds;
      if (!bonds.make(system_->core.allocator, kept_.span())) return false;
      system_->put(body, {bonds, system_->records[body].is_anchored, true, system_->foundation_of(body)});
    }
    system_->records.edit(body).foundation.is_undermined = false;
    return true;
  }

  [[nodiscard]] bool build(Index body) {
    if (system_->foundation_of(body).is_undermined && !survey_ground(body)) return false;
    return lattice_of(body).is_built() || rebuild(body, [](Index /*bond*/) { return false; });
  }

  void report(Index body, const BasicBond<Space>& bond) {
    const Pipeline<Space>& pipeline = system_->pipeline;
    system_->bond_events.pending.push({system_->core.globals.step_count + 1, pipeline.node_id(body),
                                       pipeline.proxy_id(bond.a), bond.b ? pipeline.proxy_id(*bond.b) : ColliderId{},
                                       to_world(pose_, bond.center), bond.area});
  }

  /// Splits those of the list that are in parts, and gives the fragments their recoil.
  [[nodiscard]] bool split_listed() {
    for (const Index body : listed_) {
      if (!system_->can_break(body)) continue;
      if (!build(body) || (is_parted(body) && !split(body))) return false;
    }
    recoil_.give(*bodies_);
    crash_.launch_fragments();
    for (const auto& [collider, parent, direction] : recoil_.thrown) {
      if (bodies_->body_of(collider) != parent && !crumbling.add(bodies_->body_of(collider), parent, direction))
        return false;
    }
    recoil_.clear();
    for (Index slot = 0; bodies_->flags.needs_refit && slot < bodies_->awake.size(); ++slot) {
      if (bodies_->traits[slot].lacks_extent) bodies_->load_extent(slot);
    }
    return true;
  }

  /// A dynamic body keeps its heaviest part.
  [[nodiscard]] bool split(Index body) {
    const Lattice<Space> lattice = lattice_of(body);
    const std::span<const LatticePiece<Space>> pieces = lattice.pieces.items();
    if (!masses_.assign(lattice.parts, 0)) return false;
    for (const LatticePiece<Space>& piece : pieces) masses_[piece.part] += piece.mass;
    const auto kept = static_cast<Index>(lattice.is_anchored ? 0 : std::ranges::max_element(masses_) - masses_.begin());
    const auto part_of = [&](Index collider) {
      const Index piece = lattice.find(collider);
      if (piece == none) return none;
      const Index part = pieces[piece].part;
      if (part == kept) return Index{0};
      return part < kept ? part + 1 : part;
    };
    return Split<Space>(*system_, body).run(lattice.parts, part_of).ok();
  }

  [[nodiscard]] bool follow_strikes(float seconds) {
    Hot<Strike<Space>>& strikes = system_->strikes;
    order_.clear();
    listed_.clear();
    if (!order_.reserve(strikes.size()) || !listed_.reserve(strikes.size())) return false;
    for (Index i = 0; i < strikes.size(); ++i) {
      if (!system_->pipeline.contains(strikes[i].piece)) continue;
      const Index body = bodies_->body_of(strikes[i].piece.index);
      if (system_->can_break(body)) order_.push(std::uint64_t{body} << 32 | i);
    }
    sort_numbers(order_);
    for (std::span<const std::uint64_t> rest = order_.span(); !rest.empty();) {
      const auto body = static_cast<Index>(rest[0] >> 32);
      const std::span<const std::uint64_t> own =
          std::ranges::equal_range(rest, body, {}, [](std::uint64_t key) { return key >> 32; });
      if (!follow_strikes(body, own) || !follow_crashes(body, own, seconds)) return false;
      listed_.push(body);
      rest = rest.subspan(own.size());
    }
    strikes.clear();
    return split_listed();
  }

  [[nodiscard]] bool follow_strikes(Index body, std::span<const std::uint64_t> keys) {
    if (!build(body)) return false;
    const Lattice<Space> lattice = lattice_of(body);
    if (lattice.springs.empty()) return true;
    if (!impulses_.assign(lattice.ground() + 1, {})) return false;
    for (const std::uint64_t key : keys) {
      const Strike<Space>& strike = system_->strikes[static_cast<Index>(key)];
      if (strike.mass > 0) continue;
      const Index piece = piece_under(*bodies_, lattice, strike.piece.index, strike.point);
      const auto arm = to_double(strike.point) - lattice.pieces.items()[piece].center;
      impulses_[piece].add(1, Screw<Space>{to_double(strike.impulse)}.from(arm));
    }
    lattice.relieve(impulses_.span());
    pose_ = bodies_->pose_of(body);
    return blow_.follow(lattice, {}, impulses_.span()) && take_blow(body, {}, {});
  }

  [[nodiscard]] bool follow_crashes(Index body, std::span<const std::uint64_t> keys, float seconds) {
    return std::ranges::all_of(keys, [&](std::uint64_t key) {
      const Strike<Space>& strike = system_->strikes[static_cast<Index>(key)];
      if (!(strike.mass > 0 && length(strike.impulse) > 0) || lattice_of(body).springs.empty()) return true;
      if (!crash_.begin(body, strike, seconds)) return false;
      while (crash_.aim(lattice_of(body))) {
        if (!follow_blow(body, {&crash_.striker, 1}, {&crash_.source, 1})) return false;
        crash_.take_outcome(lattice_of(body));
      }
      crash_.end();
      return true;
    });
  }

  [[nodiscard]] bool follow_rams(float seconds) {
    listed_.clear();
    if (!rams_.find(seconds)) return false;
    for (std::span<const Entry<Space>> rest = rams_.entries.span(); !rest.empty();) {
      const Index body = rest[0].body;
      const std::span<const Entry<Space>> own = std::ranges::equal_range(rest, body, {}, &Entry<Space>::body);
      rest = rest.subspan(own.size());
      pose_ = bodies_->pose_of(body);
      if (!listed_.try_push(body) || !build(body) || !rams_.gather(lattice_of(body), own, seconds) ||
          !follow_blow(body, rams_.strikers.span(), rams_.sources.span()))
        return false;
    }
    return split_listed();
  }

  [[nodiscard]] bool follow_blow(Index body, std::span<Striker<Space>> strikers,
                                 std::span<const StrikerSource<Space>> sources) {
    const Lattice<Space> lattice = lattice_of(body);
    return lattice.springs.empty() || (blow_.follow(lattice, strikers, {}) && take_blow(body, strikers, sources));
  }

  [[nodiscard]] bool take_blow(Index body, std::span<const Striker<Space>> strikers,
                               std::span<const StrikerSource<Space>> sources) {
    if (blow_.failures == 0) return true;
    const Lattice<Space> whole = lattice_of(body);
    return rebuild(body, [&](Index bond) { return blow_.has_failed[bond]; }) &&
           (!is_parted(body) ||
            recoil_.add(body, whole, lattice_of(body), pose_, blow_.momenta.span(), strikers, sources));
  }

  [[nodiscard]] bool judge(Index body, float seconds) {
    if (!system_->can_break(body)) {
      system_->set_due(body, false);
      return true;
    }
    if (!build(body)) return false;
    const Lattice<Space> lattice = lattice_of(body);
    if (is_parted(body)) return true;
    if (lattice.springs.empty()) {
      system_->forget(body);
      return true;
    }
    if (bodies_->node(body).is_sleeper()) {
      system_->set_due(body, false);
      return true;
    }
    if (!loads_.gather(body, lattice, seconds) || !impacts_.gather(lattice)) return false;
    pose_ = loads_.pose_of(body);
    return blow_.follow(lattice, impacts_.strikers.span(), {}) && (!blow_.was_followed || impacts_.note_followed()) &&
           take_blow(body, impacts_.strikers.span(), impacts_.sources.span()) && bear_loads(body);
  }

  [[nodiscard]] bool bear_loads(Index body) {
    for (Index i = 0; i < max_analyses && !is_parted(body); ++i) {
      if (!statics_.solve(lattice_of(body), loads_.forces.span(), 1)) return false;
      if (!(statics_.greatest_load > 1)) {
        system_->set_due(body, false);
        return true;
      }
      const double least = max(near_greatest * statics_.greatest_load, 1.0);
      if (!rebuild(body, [&](Index bond) { return statics_.loads[bond] >= least; })) return false;
    }
    // It is judged again in the next step only while it is awake.
    if (bodies_->node(body).is_awake()) system_->pipeline.keep_awake(bodies_->slot_of(body));
    return true;
  }

  Breakables<Space>* system_;
  Bodies<Space>* bodies_;
  const Allocator* memory_ = &system_->core.allocator;
  Index rounds_ = 0;
  BasicPose<Space> pose_;  ///< Of the body in hand, as the step began.
  Array<Index> listed_{*memory_};
  SteadyLoads<Space> loads_{*system_};
  Impacts<Space> impacts_{*system_, loads_};
  Crash<Space> crash_{*system_};
  Rams<Space> rams_{*system_};
  Blow<Space> blow_{*memory_};
  LatticeStatics<Space> statics_{*memory_};
  Recoil<Space> recoil_{*memory_};
  Array<StoredBond<Space>> kept_{*memory_};
  Array<double> masses_{*memory_};          ///< By part.
  Array<std::uint64_t> order_{*memory_};    ///< Each strike's body, over its place.
  Array<Screw<Space>> impulses_{*memory_};  ///< By piece.
};

}  // namespace cairn
