// The ways of bodies that impacts deflect within a step. Each is a flight of straight legs, and any other body has the
// one leg that the solver gave it. Times are fractions of the step.
#pragma once

#include "systems/bodies/paths.hpp"

namespace cairn {

/// It lasts to the end of the step, unless a later leg takes over.
template <class Space>
struct Leg {
  using Vector = typename Space::Vector;

  Path<Space> path;
  float from = 0;
  Index previous = none;
  BasicVelocity<Space> velocity{};      ///< At its start.
  Vector gain{};                        ///< What its linear velocity gains in the time of a step.
  typename Space::Angular spin_gain{};  ///< Likewise.
  Vector pull{};                        ///< What its linear velocity would gain if nothing bore it up.
  float sunk = 0;                       ///< How deep it lies in what it touches.
  Index impacts = 0;                    ///< Before this leg.
  Index carrier = none;                 ///< The body against which it is held, if it is.
  bool followed = false;                ///< No contact has met what lies ahead, so even a touch is an impact.

  [[nodiscard]] float share_at(float time) const { return time > from ? (time - from) / (1 - from) : 0; }
  [[nodiscard]] BasicPose<Space> pose_at(float time) const { return path.at(share_at(time)); }
  [[nodiscard]] Path<Space> path_from(float time) const { return path.from(share_at(time)); }

  /// The angular velocity turns with the body, which keeps its energy.
  [[nodiscard]] BasicVelocity<Space> velocity_at(float time) const {
    const float since = max(time - from, 0.0F);
    return {velocity.linear + since * gain,
            carried_spin(path.start.rotation, pose_at(time).rotation, velocity.angular + since * spin_gain)};
  }
};

/// It holds nothing between steps.
template <class Space>
class Flights {
 public:
  explicit Flights(const Allocator& memory) : legs_(memory), last_(memory) {}

  void clear() {
    legs_.clear();
    last_.clear();
  }

  /// The number of the last leg of the body in this slot, or `none`. The slot may be `none` too.
  [[nodiscard]] Index last_of(Index slot) const { return slot < last_.size() ? last_[slot] : none; }
  [[nodiscard]] const Leg<Space>& operator[](Index number) const { return legs_[number]; }

  /// That which the solver gave it has no velocities.
  [[nodiscard]] Leg<Space> last_leg(const Bodies<Space>& bodies, Index body) const {
    const Index number = last_of(bodies.slot_of(body));
    return number != none ? legs_[number] : Leg<Space>{path_taken(bodies, body)};
  }

  [[nodiscard]] bool add(Index slot, Leg<Space> leg) {
    if (!last_.reserve_more(slot + 1 - min(last_.size(), slot + 1)) || !legs_.reserve_more(1)) return false;
    while (last_.size() <= slot) last_.push(none);
    leg.previous = std::exchange(last_[slot], legs_.size());
    legs_.push(leg);
    return true;
  }

 private:
  Array<Leg<Space>> legs_;
  Array<Index> last_;  ///< By slot.
};

}  // namespace cairn
