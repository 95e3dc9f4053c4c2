// One character between the world and its mover. It writes only to its workspace.
#pragma once

#include "base/sorting.hpp"
#include "collision/character/mover.hpp"
#include "pipeline/pair_rules.hpp"
#include "systems/characters/characters.hpp"
#include "systems/contacts/contacts.hpp"

namespace cairn {

template <class Space>
class CharacterController {
 public:
  using Vector = typename Space::Vector;

  CharacterController(const Contacts<Space>& contacts, const CharacterRecord<Space>& character,
                      CharacterWorkspace<Space>& workspace)
      : contacts_(&contacts),
        bodies_(&contacts.bodies),
        pipeline_(&contacts.pipeline),
        character_(&character),
        workspace_(&workspace) {}

  [[nodiscard]] std::optional<GroundPoint<Space>> find_ground() {
    const BasicPose<Space> pose = bodies_->pose_of(character_->body);
    Mover<Space> mover = mover_at(pose, Mover<Space>::reach(character_->def, {}, 0));
    mover.stand();
    workspace_->complete &= mover.is_complete();
    return mover.ground ? std::optional(ground_point_of(pose, *mover.ground)) : std::nullopt;
  }

  [[nodiscard]] bool has_room_for(const BasicCharacterDef<Space>& def) {
    Mover<Space> mover = mover_at(bodies_->pose_of(character_->body), Mover<Space>::reach(def, {}, 0));
    const bool fits = mover.has_room_for(def);
    workspace_->complete &= mover.is_complete();
    return fits;
  }

  /// If it must be `alone`, it gives up when another awake character is near. It looks further only to recover.
  void move(CharacterMove<Space>& out, float seconds, bool alone) {
    const CharacterRecord<Space>& character = *character_;
    const BasicPose<Space> start = carried();
    MoveInput<Space> input = input_at(start, out);
    out.gain = rotate(start.rotation, out.is_solved ? follow_solver(input, out, seconds) : brake(input, seconds));
    is_solved_ = out.is_solved;
    is_struck_ = out.is_solved && out.is_acted_on && length(input.shove) > bodies_->core.tolerances.meter;
    const Bounds<Vector> reach = Mover<Space>::reach(character.def, input, seconds);
    for (const float further : {0.0F, Mover<Space>::recovery_reach(character.def)}) {
      Mover<Space> mover = mover_at(start, inflate(reach, further));
      if (alone && in_company_) return;
      mover.move(input, seconds);
      workspace_->complete &= mover.is_complete();
      if (mover.recovered && further == 0) continue;
      report(mover, input, start, out);
      return;
    }
  }

 private:
  void report(const Mover<Space>& mover, const MoveInput<Space>& input, const BasicPose<Space>& start,
              CharacterMove<Space>& out) const {
    const CharacterRecord<Space>& character = *character_;
    out.done = true;
    if (mover.shove != input.shove || mover.landing.owner != nullptr) out.gain = {};
    out.pose = mover.pose;
    out.stopped = rotate(start.rotation, mover.stopped);
    out.landing = hit_of(mover.landing, start);
    if (mover.wall.speed > bodies_->core.globals.settings.hit_speed * bodies_->core.tolerances.meter)
      out.wall = hit_of(mover.wall, start);
    // A slope may have turned some of its shove upward or downward.
    const Vector lift{0, character.def.gravity_scale > 0 ? mover.shove.y : 0};
    out.shove = capped(rotate(start.rotation, mover.shove - lift));
    if (mover.ground) {
      out.ground = ground_point_of(mover.pose, *mover.ground);
      out.touches = mover.ground->touches;
    } else if (character.def.gravity_scale > 0) {
      const Vector of_ground = out.is_solved ? out.ground_velocity_after : character.ground.velocity;
      out.flight = capped(input.level ? of_ground : rotate(start.rotation, mover.flight + lift));
    }
  }

  [[nodiscard]] static CharacterHit<Space> hit_of(const MoverHit<Space>& hit, const BasicPose<Space>& start) {
    if (hit.owner == nullptr) return {};
    return {hit.owner->collider, hit.piece, hit.point, rotate(start.rotation, hit.normal), hit.speed};
  }

  [[nodiscard]] Vector capped(const Vector& velocity) const {
    const float most = bodies_->core.globals.settings.max_linear_speed * bodies_->core.tolerances.meter;
    return length(velocity) > most ? (most / length(velocity)) * velocity : velocity;
  }

  /// Where the ground's change of pose takes it. It stays upright.
  [[nodiscard]] BasicPose<Space> carried() const {
    BasicPose<Space> pose = bodies_->moves[bodies_->slot_of(character_->body)].previous;
    const Index ground = body_under(*pipeline_, character_->ground);
    if (ground == none || !bodies_->node(ground).is_awake() || bodies_->node(ground).autonomous) return pose;
    const BasicBodyMove<Space>& move = bodies_->moves[bodies_->slot_of(ground)];
    const Vector arm = to_float(pose.position - move.previous.position);
    const auto turn = turn_to(move.previous.rotation, move.pose.rotation);
    pose.position += (move.pose.position - move.previous.position) +
                     to_double(rotate(turned(typename Space::Rotation{}, turn), arm) - arm);
    if constexpr (Space::dimensions == 3) {
      const Vector up = rotate(pose.rotation, Vector{0, 1});
      if (const float twist = dot(turn, up); twist != 0)
        pose.rotation = normalize(pose.rotation * turned(Quat{}, {0, twist, 0}));
    }
    return pose;
  }

  [[nodiscard]] MoveInput<Space> input_at(const BasicPose<Space>& pose, const CharacterMove<Space>& move) const {
    const CharacterRecord<Space>& character = *character_;
    const GroundPoint<Space>& ground = character.ground;
    const auto own = [&](const Vector& velocity) { return unrotate(pose.rotation, capped(velocity)); };
    MoveInput<Space> input{own(move.walk), own(character.flight),
                           character.def.gravity_scale * length(bodies_->core.globals.gravity)};
    input.shove = own(character.shove);
    input.last_velocity = own(move.last_velocity);
    if (character.def.gravity_scale > 0) input.walk.y = input.shove.y = 0;
    if (body_under(*pipeline_, ground) != none) {
      Vector belt = unrotate(pose.rotation, surface_velocity_of(*bodies_, ground.collider, ground.normal));
      belt.y = 0;
      input.walk += belt;
      input.level = unrotate(pose.rotation, ground.offset).y;
      input.ground_velocity = own(move.ground_velocity);
    }
    return input;
  }

  /// Its shove falls evenly, so its mean is that of its ends. This and the next return the `gain` of its move.
  [[nodiscard]] Vector brake(MoveInput<Space>& input, float seconds) const {
    const Vector before = input.shove;
    if (before == Vector{}) return {};
    const bool grips = stance_of(*character_) != Stance::falling;
    const float loss = grips ? seconds * character_->def.braking * bodies_->core.tolerances.meter : 0;
    const float share = loss > length(before) ? length(before) / loss : 1;
    input.shove = max(1 - loss * reciprocal_or_zero(length(before)), 0.0F) * before;
    const Vector mean = (0.5F * share) * (before + input.shove);
    input.walk += mean;
    return input.shove - mean;
  }

  /// It is to travel as it did in the solver, and end with the velocity that it had there.
  [[nodiscard]] Vector follow_solver(MoveInput<Space>& input, const CharacterMove<Space>& move, float seconds) const {
    const float rounding = 1e-3F * bodies_->core.tolerances.meter;
    const Stance stance = stance_of(*character_);
    Vector mean = (1 / seconds) * move.slid;
    Vector slip = move.slip;
    if (stance == Stance::standing && !move.is_lifted) mean.y = slip.y = 0;
    if (stance != Stance::falling && length(mean) < rounding) mean = {};
    if (stance != Stance::falling && length(slip) < rounding && !move.is_lifted) slip = {};
    const Vector gain = slip - mean;
    if (move.is_lifted) {
      input.level.reset();
      input.ground_velocity = {};
      input.flight = unrotate(bodies_->pose_of(character_->body).rotation, move.ground_velocity_after);
      slip += input.flight;
    }
    if (stance != Stance::hovering) input.flight.y = slip.y;
    input.shove = slip - input.flight;
    input.walk += mean - input.flight;
    input.gravity = 0;
    return gain;
  }

  [[nodiscard]] Mover<Space> mover_at(const BasicPose<Space>& pose, const Bounds<Vector>& reach) {
    const Index own = bodies_->node(character_->body).first_proxy;
    const auto aabb = place(bounds_of(box_shape<Space>(0.5F * (reach.high - reach.low)), pose.rotation),
                            to_world(pose, 0.5F * (reach.low + reach.high)));
    Array<Neighbor<Space>>& neighbors = workspace_->neighbors;
    neighbors.clear();
    const auto consider = [&](Index id) {
      if (overlaps(aabb, pipeline_->proxies[id].fat_aabb) && blocks(own, id))
        workspace_->complete &= neighbors.try_push(neighbor(id, pose));
    };
    if (pipeline_->proxies[own].enabled) {
      pipeline_->bvhs.moving.query(aabb, consider);
      pipeline_->bvhs.query_still(aabb, consider);
    }
    sort_items(neighbors, {}, [&](const Neighbor<Space>& near) { return pipeline_->order_of(near.collider); });
    return {character_->def, pose, neighbors.span(), workspace_->obstacles};
  }

  [[nodiscard]] bool blocks(Index own, Index other) const {
    if (given_rule(*pipeline_, own, other) != PairRule::collide || pipeline_->proxies[other].sensor ||
        pipeline_->node_of(other).is_soft())
      return false;
    // One that it is knocked into is left to the solver, which must not find it stopped already.
    if (is_struck_ && pipeline_->node_of(other).autonomous && other != character_->ground.collider) return false;
    const Index pair = pipeline_->pairs.find(own, other);
    if (pair == none) return true;
    // The solver has dealt with what has pushed it, and may have moved that to where the character was.
    const Index contact = is_solved_ ? pipeline_->awake_pair(pair).first_contact : none;
    return pipeline_->pairs[pair].verdict == PairRule::collide &&
           (contact == none || !(contacts_->awake[contact].result.step_impulse > 0));
  }

  [[nodiscard]] Neighbor<Space> neighbor(Index id, const BasicPose<Space>& frame) {
    const ColliderRecord<Space>& collider = bodies_->colliders[id];
    const Node& body = bodies_->node(bodies_->body_of(id));
    in_company_ = in_company_ || (body.autonomous && body.is_awake());
    const BasicPose<Space> pose = pose_of(collider, bodies_->pose_of(bodies_->body_of(id)));
    return {&collider.shape,
            pose,
            unrotate(frame.rotation, velocity_at(*bodies_, bodies_->body_of(id), frame.position)),
            unrotate(frame.rotation, rotate(pose.rotation, Vector{0, bodies_->core.tolerances.up})),
            id,
            body.is_rigid(),
            collider.one_way};
  }

  [[nodiscard]] GroundPoint<Space> ground_point_of(const BasicPose<Space>& pose,
                                                   const GroundContact<Space>& contact) const {
    return ground_point_on(*bodies_, contact.owner->collider, contact.piece, pose.position,
                           rotate(pose.rotation, contact.point), rotate(pose.rotation, contact.normal));
  }

  const Contacts<Space>* contacts_;
  const Bodies<Space>* bodies_;
  const Pipeline<Space>* pipeline_;
  const CharacterRecord<Space>* character_;
  CharacterWorkspace<Space>* workspace_;
  bool in_company_ = false;
  bool is_solved_ = false;
  bool is_struck_ = false;
};

}  // namespace cairn
