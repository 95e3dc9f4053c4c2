// Follows a blow through a lattice, in substeps of its own, and fails each spring as it is overloaded.
//
// A rigid body would have to stop the whole of a fast ball, and statics would spread that force to every bond. Here the
// struck pieces are torn out before their neighbours have had time to move, so the rest only ever feels what those few
// bonds could pass on. A slow and heavy blow has the time to bend the whole body, and breaks it where statics would.
//
// It is symplectic Euler in the frame that moves with the body, with the springs damped over one substep. No length of
// the world's step enters it.
#pragma once

#include "systems/breakables/lattice.hpp"

namespace cairn {

/// What presses on a piece at one contact, as a mass that moves along the normal and does not bounce.
template <class Space>
struct Striker {
  Index piece;
  typename Space::Position arm;
  typename Space::Position direction;
  double speed;  ///< Zero for what only holds the piece up.
  double inverse_mass;
  double energy;                    ///< That a rigid body would have taken from it.
  typename Space::Position drag{};  ///< Its friction, for each unit that it presses with.
  double gap = 0;
  double impulse = 0;  ///< That it has given along the normal.

  [[nodiscard]] typename Space::Position force() const { return direction + drag; }
};

template <class Space>
class Blow {
 public:
  explicit Blow(const Allocator& allocator) : memory(&allocator) {}

  /// The pieces start with `impulses`, which balance if the lattice is free. There may be none.
  [[nodiscard]] bool follow(const Lattice<Space>& lattice, std::span<Striker<Space>> strikers,
                            std::span<const Screw<Space>> impulses) {
    lattice_ = &lattice;
    strikers_ = strikers;
    failures = 0;
    double energy = 0;
    for (const Striker<Space>& striker : strikers) energy += striker.energy;
    for (Index i = 0; i < min<std::size_t>(impulses.size(), lattice.ground()); ++i)
      energy += 0.5 * impulses[i].work(velocity_from(i, impulses[i]));
    was_followed = energy > lattice.least_energy;
    if (!was_followed) return true;

    const Index count = lattice.ground() + 1;
    if (!momenta.assign(count, {}) || !motions_.assign(count, {}) || !leads_.assign(count, {}) ||
        !has_failed.assign(lattice.springs.size(), false) || !roots_.resize(count))
      return false;
    std::ranges::copy(impulses, momenta.begin());
    spare_energy_ = 0;
    for (const Striker<Space>& striker : strikers) spare_energy_ += striker.energy;
    run();
    for (const Striker<Space>& striker : strikers) push(striker, -striker.impulse);
    return true;
  }

  const Allocator* memory;
  bool was_followed = false;  ///< It had the energy to do harm.
  Index failures = 0;
  // If there are any:
  Array<bool> has_failed{*memory};       ///< By spring.
  Array<Screw<Space>> momenta{*memory};  ///< By piece: what it was given, other than by strikers.

 private:
  /// In springs times substeps.
  static constexpr Index work = 1 << 20;
  /// So many substeps are judged together.
  static constexpr Index window = 16;

  /// What a window has seen.
  struct Watch {
    double load = 0;
    double strain_energy = 0;
    bool is_pressed = false;
  };

  [[nodiscard]] Screw<Space> velocity_from(Index piece, const Screw<Space>& momentum) const {
    const LatticePiece<Space>& own = lattice_->pieces.items()[piece];
    return {(1 / own.mass) * momentum.linear, (1 / own.inertia) * momentum.angular};
  }

  void push(const Striker<Space>& striker, double impulse) {
    momenta[striker.piece].add(impulse, Screw<Space>{striker.force()}.from(striker.arm));
  }

  /// Until anything fails, it goes on while the energy that is left would be enough for that in the present shape.
  /// Afterwards it goes on while more fails, or a striker still presses on or has yet to tear its piece off.
  void run() {
    const Index most = clamp<Index>(work / static_cast<Index>(lattice_->springs.size()) / window, 16, 256);
    // A wave crosses a piece in about four substeps.
    const Index crossing = 2 + lattice_->depth / 2;
    Index quiet = 0;
    for (Index done = 1; done <= most; ++done) {
      const Index earlier = failures;
      watch_ = {};
      double energy = 0;
      for (Index i = 0; i < window; ++i) {
        for (Striker<Space>& striker : strikers_) press(striker);
        energy = move_pieces();
        energy += pull_springs(i % 4 == 3);
      }
      energy += spare_energy_;
      quiet = failures == earlier && !watch_.is_pressed ? quiet + 1 : 0;
      if (quiet == 3 && failures > 0 && is_tearing()) quiet = 0;
      const bool is_spent = done >= crossing && !(square(watch_.load) * energy > watch_.strain_energy);
      if (!(energy > lattice_->least_energy) || (failures > 0 ? quiet == 3 : is_spent)) return;
    }
    tear_out();
  }

  /// For a blow that has outlasted its substeps: a piece loses all its bonds to a striker with the energy left for
  /// that.
  void tear_out() {
    // The energy that parts a bond in pure tension, over the least that can.
    constexpr double toughness = 7;
    const std::span<const BondSpring<Space>> springs = lattice_->springs.items();
    join_pieces();
    for (const Striker<Space>& striker : strikers_) {
      if (!(striker.speed > 0) || !is_attached(striker.piece)) continue;
      const auto holds = [&](Index i) {
        return !has_failed[i] && std::ranges::count(springs[i].pieces, striker.piece) > 0;
      };
      double needed = 0;
      for (Index i = 0; i < springs.size(); ++i) needed += holds(i) ? toughness * springs[i].least_energy : 0;
      for (Index i = 0; energy_kept(striker) > needed && i < springs.size(); ++i) {
        if (!holds(i)) continue;
        has_failed[i] = true;
        ++failures;
      }
    }
  }

  /// Whether a struck piece that is still attached has the energy behind it to do harm. It may be swinging ahead of its
  /// striker on its last bond, which loads that slowly.
  [[nodiscard]] bool is_tearing() {
    if (strikers_.empty()) return false;
    join_pieces();
    return std::ranges::any_of(strikers_, [&](const Striker<Space>& striker) {
      return striker.energy > 0 && is_attached(striker.piece) && energy_behind(striker) > lattice_->least_energy;
    });
  }

  void join_pieces() {
    for (Index i = 0; i < roots_.size(); ++i) roots_[i] = i;
    const std::span<const BondSpring<Space>> springs = lattice_->springs.items();
    for (Index i = 0; i < springs.size(); ++i) {
      if (has_failed[i]) continue;
      const Index root = root_of(springs[i].pieces[0]);
      roots_[root] = root_of(springs[i].pieces[1]);
    }
  }

  [[nodiscard]] Index root_of(Index piece) {
    while (roots_[piece] != piece) piece = roots_[piece] = roots_[roots_[piece]];
    return piece;
  }

  /// To the ground, or to most of a free body.
  [[nodiscard]] bool is_attached(Index piece) {
    const Index root = root_of(piece);
    if (lattice_->is_anchored) return root == root_of(lattice_->ground());
    double mass = 0;
    for (Index i = 0; i < lattice_->ground(); ++i) mass += root_of(i) == root ? lattice_->pieces.items()[i].mass : 0;
    return mass > 0.5 * lattice_->mass;
  }

  [[nodiscard]] static double energy_kept(const Striker<Space>& striker) {
    return striker.energy - striker.impulse * (striker.speed + 0.5 * striker.impulse * striker.inverse_mass);
  }

  /// What the striker keeps, if that is much, and the motion of its piece. That of a free body's may be mere drift.
  [[nodiscard]] double energy_behind(const Striker<Space>& striker) const {
    const double kept = energy_kept(striker);
    const Screw<Space>& momentum = momenta[striker.piece];
    const double moving = lattice_->is_anchored ? 0.5 * momentum.work(velocity_from(striker.piece, momentum)) : 0;
    return moving + (striker.speed > 0 && kept > 0.25 * striker.energy ? kept : 0);
  }

  void press(Striker<Space>& striker) {
    const Screw<Space> row = Screw<Space>{striker.direction}.from(striker.arm);
    const double closing = striker.speed - row.work(velocity_from(striker.piece, momenta[striker.piece]));
    striker.gap -= lattice_->substep * closing;
    if (striker.gap >= 0) return;
    const double response = striker.inverse_mass + row.work(velocity_from(striker.piece, row));
    const double impulse = -std::exchange(striker.gap, 0) / (lattice_->substep * response);
    push(striker, impulse);
    striker.impulse += impulse;
    spare_energy_ -= impulse * (striker.speed - 0.5 * impulse * striker.inverse_mass);
    striker.speed -= impulse * striker.inverse_mass;
    watch_.is_pressed = watch_.is_pressed || striker.speed > 0;
  }

  /// Returns their kinetic energy.
  double move_pieces() {
    double energy = 0;
    for (Index i = 0; i < lattice_->ground(); ++i) {
      const Screw<Space> velocity = velocity_from(i, momenta[i]);
      motions_[i].add(lattice_->substep, velocity);
      (leads_[i] = motions_[i]).add(lattice_->substep, velocity);
      energy += velocity.work(momenta[i]);
    }
    return 0.5 * energy;
  }

  /// Returns their strain energy.
  double pull_springs(bool is_watched) {
    const std::span<const BondSpring<Space>> springs = lattice_->springs.items();
    double total = 0;
    for (Index i = 0; i < springs.size(); ++i) {
      if (has_failed[i]) continue;
      const BondSpring<Space>& spring = springs[i];
      const Screw<Space> stretch = spring.stretch(leads_.data());
      const Screw<Space> pull = spring.pull(stretch);
      const double energy = 0.5 * spring.softening * pull.work(stretch);
      const double load = is_watched || energy > spring.least_energy ? spring.softening * spring.load(pull) : 0;
      // One that fails gives what it could bear.
      spring.apply(lattice_->substep * spring.softening / max(load, 1.0), pull, momenta.data());
      if (load > 1) {
        has_failed[i] = true;
        ++failures;
      } else {
        total += energy;
        watch_.load = max(load, watch_.load);
      }
    }
    if (is_watched) watch_.strain_energy = max(total, watch_.strain_energy);
    return total;
  }

  const Lattice<Space>* lattice_ = nullptr;
  std::span<Striker<Space>> strikers_;
  Array<Screw<Space>> motions_{*memory};
  Array<Screw<Space>> leads_{*memory};  ///< Where one more substep would take them, which is the damping.
  double spare_energy_ = 0;             ///< That the strikers have yet to give.
  Array<Index> roots_{*memory};         ///< By piece: a forest of those that springs still join.
  Watch watch_;
};

}  // namespace cairn
