// A character that has fallen on a breakable body, or been thrown against one. It presses on with all its mass: as one
// impulse, its momentum would give a light piece more energy than the fall had.
//
// Its mover has stopped it at the first piece. If that comes out of a fixed body, it strikes those in its way in turn,
// and takes along each part that it loosens. Once it has cleared its own width, it gets back the speed that is left.
#pragma once

#include "systems/breakables/impacts.hpp"
#include "systems/breakables/paths.hpp"

namespace cairn {

template <class Space>
class Crash {
 public:
  explicit Crash(Breakables<Space>& system) : system_(&system), bodies_(&system.bodies) {}

  /// `strike` is a character's, on `body`.
  [[nodiscard]] bool begin(Index body, const Strike<Space>& strike, float seconds) {
    mass_ = strike.mass;
    speed_ = length(strike.impulse) / strike.mass;
    way_ = normalize(strike.impulse);
    rotation_ = bodies_->pose_of(body).rotation;
    character_ = find_character(strike.lander, to_world(bodies_->pose_of(body), strike.point));
    first_carried_ = carried_.size();
    next_ = 0;
    path_.clear();
    return path_.try_push({body, strike.piece.index, none, -1, strike.point, way_, way_}) &&
           (character_ == none || list_path(body, seconds));
  }

  /// Aims `striker` at the next piece that is still in place, and says whether there is one.
  [[nodiscard]] bool aim(const Lattice<Space>& lattice) {
    for (; next_ < path_.size() && speed_ > 0; ++next_) {
      const Entry<Space>& entry = path_[next_];
      const Index piece = piece_under(*bodies_, lattice, entry.piece, entry.point);
      if (lattice.is_anchored && lattice.pieces.items()[piece].part != 0) {
        carry(lattice, piece, false);
        continue;
      }
      const auto arm = to_double(entry.point) - lattice.pieces.items()[piece].center;
      const double share = lattice.is_anchored ? 1 : lattice.mass / (lattice.mass + mass_);
      striker = {piece, arm, to_double(way_), speed_, 1 / mass_, 0.5 * share * mass_ * square(speed_)};
      source = {entry.piece, none, none, speed_, 0, way_};
      return true;
    }
    return false;
  }

  /// After the blow, with the lattice that it left. A piece that holds takes all its speed.
  void take_outcome(const Lattice<Space>& lattice) {
    if (lattice.is_anchored && lattice.pieces.items()[striker.piece].part != 0) {
      carry(lattice, striker.piece, true);
      ++next_;
      return;
    }
    if (next_ == 0) character_ = none;
    speed_ = 0;
  }

  void end() {
    if (character_ == none) return;
    Characters<Space>& characters = system_->characters;
    const Vector velocity = rotate(rotation_, static_cast<float>(speed_) * way_);
    CharacterRecord<Space>& character = characters.records.edit(character_);
    const Vector up = up_of(*bodies_, character);
    const bool has_jumped_off = dot(velocity, up) < -0.99F * length(velocity) && dot(character.flight, up) > 0;
    if (has_jumped_off) return;
    const Vector level = walkable_part(*bodies_, character, velocity);
    character.shove += level;
    if (character.grounded && length(level) > 0.5F * length(velocity)) return;
    character.ground = {};
    character.grounded = false;
    character.landing_speed = 0;
    character.flight += velocity - level;
  }

  /// After the split. What it takes along has no recoil, or would turn back into its way.
  void launch_fragments() {
    for (const Carried& carried : carried_) {
      const Index fragment = bodies_->body_of(carried.collider);
      const BasicVelocity<Space> velocity{carried.velocity, {}};
      if (bodies_->node(fragment).is_dynamic() && bodies_->node(fragment).is_awake() && check(velocity).ok())
        bodies_->store_velocity(fragment, velocity);
    }
    clear();
  }

  void clear() { carried_.clear(); }

  Striker<Space> striker{};
  StrikerSource<Space> source{};

 private:
  using Vector = typename Space::Vector;

  /// A part, by one of its colliders.
  struct Carried {
    Index collider;
    Vector velocity;
  };

  /// Unless a call has removed it, or moved it away from this point.
  [[nodiscard]] Index find_character(BodyId id, const typename Space::Position& point) const {
    if (!system_->pipeline.contains(id) || !bodies_->node(id.index).is_awake()) return none;
    const Aabb<Space> spot = place(inflate(Aabb<Space>{}, system_->core.tolerances.speculative_distance), point);
    const bool is_there = overlaps(spot, system_->pipeline.proxies[bodies_->node(id.index).first_proxy].fat_aabb);
    return is_there ? system_->characters.of_body(id.index) : none;
  }

  /// Adds the pieces that lie beyond the first.
  [[nodiscard]] bool list_path(Index body, float seconds) {
    const CharacterRecord<Space>& character = system_->characters.records[character_];
    const auto speed = static_cast<float>(speed_);
    const float lasting = max(seconds, 1.5F * character.def.radius / max(speed, 0.1F * system_->core.tolerances.meter));
    const Vector aside = no_longer_than(character.flight + character.shove, speed);
    const Vector travel = lasting * (rotate(rotation_, speed * way_) + aside);
    if (!list_entries(*system_, bodies_->node(character.body).first_proxy, travel, {}, path_)) return false;
    sort_items(path_, {}, [&](const Entry<Space>& x) { return std::tuple(x.body != body, x.fraction, x.piece); });
    path_.truncate(static_cast<Index>(std::ranges::count(path_, body, &Entry<Space>::body)));
    return carried_.reserve_more(path_.size());
  }

  /// The character and a loose part go on together, unless they have met before.
  void carry(const Lattice<Space>& lattice, Index piece, bool was_struck) {
    if (character_ == none) return;
    const std::span<const LatticePiece<Space>> pieces = lattice.pieces.items();
    const Index part = pieces[piece].part;
    const auto is_of_part = [&](const Carried& other) { return pieces[lattice.find(other.collider)].part == part; };
    if (std::ranges::any_of(carried_.span().subspan(first_carried_), is_of_part)) return;
    double mass = 0;
    for (const LatticePiece<Space>& each : pieces) mass += each.part == part ? each.mass : 0;
    const double shared = speed_ * mass_ / (mass_ + mass);
    speed_ = was_struck ? clamp(striker.speed, 0.0, shared) : shared;
    const Vector drift = bodies_->velocity_of(path_[0].body).linear;
    carried_.push({pieces[piece].collider, drift + rotate(rotation_, static_cast<float>(speed_) * way_)});
  }

  Breakables<Space>* system_;
  Bodies<Space>* bodies_;
  Index character_ = none;  ///< Unless it is to get nothing back.
  double mass_ = 0;
  double speed_ = 0;
  Vector way_{};  ///< In the body's frame.
  typename Space::Rotation rotation_{};
  Array<Entry<Space>> path_{system_->core.allocator};
  Index next_ = 0;
  Array<Carried> carried_{system_->core.allocator};  ///< By all crashes since the last split.
  Index first_carried_ = 0;
};

}  // namespace cairn
