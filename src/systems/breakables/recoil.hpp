// The momentum that a blow passed through bonds before they failed, as impulses for the bodies that it leaves.
//
// The step is solved again from its start, where a striker has yet to arrive. A struck part that was handed the pull of
// its bonds there would fly back at it. So the striker gives at once as much as cancels that pull, and the solver finds
// the rest of their collision. The whole exchange keeps momentum, and is scaled down if it would add energy.
#pragma once

#include "systems/breakables/impacts.hpp"

namespace cairn {

/// An impulse for whichever body comes to have the collider. It is in the world's frame.
template <class Space>
struct Kick {
  Index collider;
  typename Space::Position point;
  Wrench<Space> impulse;
};

/// A part that a blow has loosened, by one of its colliders.
template <class Space>
struct Thrown {
  Index collider;
  Index parent;
  typename Space::Vector direction;  ///< In world axes.
};

template <class Space>
class Recoil {
 public:
  explicit Recoil(const Allocator& allocator)
      : thrown(allocator), kicks_(allocator), parts_(allocator), ways_(allocator) {}

  /// `lattice` is `whole` without the bonds that failed. Impulses that no striker gave are passed on in full.
  [[nodiscard]] bool add(Index body, const Lattice<Space>& whole, const Lattice<Space>& lattice,
                         const BasicPose<Space>& pose, std::span<const Screw<Space>> momenta,
                         std::span<const Striker<Space>> strikers, std::span<const StrikerSource<Space>> sources) {
    if (!parts_.assign(lattice.parts, {}) || !kicks_.reserve_more(lattice.parts + strikers.size()) ||
        !thrown.reserve_more(lattice.parts))
      return false;
    const std::span<const LatticePiece<Space>> pieces = lattice.pieces.items();
    sum_parts(pieces, momenta);
    for (const Striker<Space>& striker : strikers) {
      const LatticePiece<Space>& piece = pieces[striker.piece];
      Part& part = parts_[piece.part];
      part.struck.add(striker.impulse, Screw<Space>{striker.force()}.from(piece.center + striker.arm - part.center));
    }
    if (lattice.is_anchored) parts_[0] = {};
    for (Part& part : parts_) {
      const double cancelling = -dot(part.momentum.linear, part.struck.linear);
      part.share = clamp(cancelling * reciprocal_or_zero(length_squared(part.struck.linear)), 0.0, 1.0);
      part.momentum.add(part.share, part.struck);
    }

    const double scale = strikers.empty() ? 1 : safe_scale(pieces, strikers, sources);
    const auto kick = [&](Index collider, const Vector& point, double amount, const Screw<Space>& impulse) {
      kicks_.push({collider,
                   to_world(pose, to_float(point)),
                   {rotate(pose.rotation, to_float(amount * impulse.linear)),
                    unrotate_spin(inverse(pose.rotation), narrowed(amount * impulse.angular))}});
    };
    Vector travel{};
    for (Index i = 0; i < strikers.size(); ++i)
      travel += (strikers[i].impulse * strikers[i].energy) * to_double(sources[i].travel);
    if (!ways_.assign(strikers.empty() ? lattice.parts : 1, {unit_or_zero(travel)})) return false;
    for (Index i = 0; strikers.empty() && i < lattice.parts; ++i)
      ways_[i].direction = unit_or_zero(parts_[i].momentum.linear);
    follow_cracks(whole, lattice);
    for (Index i = 0; i < lattice.parts; ++i) {
      const Part& part = parts_[i];
      if (!(part.mass > 0)) continue;
      kick(part.collider, part.center, scale, part.momentum);
      if (part.is_new) thrown.push({part.collider, body, rotate(pose.rotation, to_float(way_of(i).direction))});
    }
    for (Index i = 0; i < strikers.size(); ++i) {
      const LatticePiece<Space>& piece = pieces[strikers[i].piece];
      const double given = scale * parts_[piece.part].share * strikers[i].impulse;
      if (sources[i].response > 0 && given > 0)
        kick(sources[i].other, piece.center + strikers[i].arm, -given, {strikers[i].force()});
    }
    return true;
  }

  /// After the split.
  void give(Bodies<Space>& bodies) {
    for (const auto& [collider, point, impulse] : kicks_) {
      const Index body = bodies.body_of(collider);
      if (!bodies.node(body).is_dynamic() || !bodies.node(body).is_awake()) continue;
      Wrench<Space> whole = wrench_at(bodies, body, impulse.linear, point);
      whole.angular += impulse.angular;
      if (check(velocity_after(bodies, body, whole)).ok()) give_impulse(bodies, body, whole);
    }
  }

  void clear() {
    kicks_.clear();
    thrown.clear();
  }

  Array<Thrown<Space>> thrown;

 private:
  using Vector = typename Space::Position;

  struct Part {
    Index collider = none;  ///< One of its pieces.
    double mass = 0;
    double inertia = 0;  ///< The mean over its axes.
    Vector center{};
    Screw<Space> momentum{};
    Screw<Space> struck{};
    double share = 0;  ///< Of that, which it is given at once.
    bool is_new = false;
  };

  /// Out of a hole.
  struct Way {
    Vector direction{};
    double area = 0;  ///< Of its flanks.
    Vector lean{};    ///< The sum of their normals, times their areas and their parts along it.
  };

  /// What strikers knock out leaves as one plug.
  [[nodiscard]] Way& way_of(Index part) { return ways_[min(part, ways_.size() - 1)]; }

  static Vector unit_or_zero(const Vector& v) { return reciprocal_or_zero(length(v)) * v; }

  /// Turns each way until it runs along its flanks, as well as they allow.
  void follow_cracks(const Lattice<Space>& whole, const Lattice<Space>& lattice) {
    constexpr int rounds = 8;
    const auto part_at = [&](Index piece) {
      return piece == lattice.ground() ? 0 : lattice.pieces.items()[piece].part;
    };
    for (int round = 0; round < rounds; ++round) {
      for (const BondSpring<Space>& crack : whole.springs.items()) {
        if (part_at(crack.pieces[0]) == part_at(crack.pieces[1])) continue;
        for (const Index piece : crack.pieces) {
          parts_[part_at(piece)].is_new = true;
          Way& way = way_of(part_at(piece));
          const double along = dot(crack.normal(), way.direction);
          if (abs(along) >= flank_cosine) continue;
          way.area += crack.area();
          way.lean += (crack.area() * along) * crack.normal();
        }
      }
      for (Way& way : ways_) way = {unit_or_zero(way.direction - reciprocal_or_zero(way.area) * way.lean)};
    }
  }

  void sum_parts(std::span<const LatticePiece<Space>> pieces, std::span<const Screw<Space>> momenta) {
    for (const LatticePiece<Space>& piece : pieces) {
      Part& part = parts_[piece.part];
      part.collider = piece.collider;
      part.mass += piece.mass;
      part.center += (piece.mass / part.mass) * (piece.center - part.center);
    }
    for (Index i = 0; i < pieces.size(); ++i) {
      Part& part = parts_[pieces[i].part];
      const Vector arm = pieces[i].center - part.center;
      part.inertia += pieces[i].inertia + (Space::dimensions == 3 ? 2.0 / 3 : 1) * pieces[i].mass * length_squared(arm);
      part.momentum.add(1, momenta[i].from(arm));
    }
  }

  /// At the scale s, the exchange adds the energy s² `cost` - s `work`.
  [[nodiscard]] double safe_scale(std::span<const LatticePiece<Space>> pieces, std::span<const Striker<Space>> strikers,
                                  std::span<const StrikerSource<Space>> sources) const {
    double cost = 0;
    double work = 0;
    for (const Part& part : parts_) {
      if (part.mass > 0)
        cost += 0.5 * (length_squared(part.momentum.linear) / part.mass +
                       length_squared(part.momentum.angular) / part.inertia);
    }
    for (Index i = 0; i < strikers.size(); ++i) {
      const double given = parts_[pieces[strikers[i].piece].part].share * strikers[i].impulse;
      cost += 0.5 * square(given) * max(sources[i].response, strikers[i].inverse_mass);
      work += given * sources[i].closing;
    }
    return cost > work ? work / cost : 1;
  }

  Array<Kick<Space>> kicks_;
  Array<Part> parts_;
  Array<Way> ways_;
};

}  // namespace cairn
