// One impact: who takes part in it, at which points, and on what legs they leave.
//
// It takes in all that its bodies touch and that is not dynamic, and every free body on which they close. A neighbour
// that they merely touch is struck afterwards, in an impact of its own. That is how a row of balls passes a blow on.
#pragma once

#include "pipeline/pairs.hpp"
#include "systems/continuous/impact_solver.hpp"
#include "systems/continuous/legs.hpp"

namespace cairn {

template <class Space>
class ImpactGroup {
 public:
  struct Member {
    Index body;
    Leg<Space> leg;  ///< From the impact on.
    bool moves;      ///< It is dynamic.
  };

  explicit ImpactGroup(const Allocator& memory)
      : members(memory), bodies_(memory), points_(memory), meetings_(memory) {}

  /// The first body is free, the two can meet, and those that are dynamic are awake. False if memory ran out.
  [[nodiscard]] bool gather(Contacts<Space>& contacts, const std::array<Index, 2>& struck, float time, float seconds) {
    contacts_ = &contacts;
    time_ = time;
    seconds_ = seconds;
    members.clear();
    bodies_.clear();
    points_.clear();
    meetings_.clear();
    Pipeline<Space>& pipeline = contacts.pipeline;
    bool complete = join(struck[0]) && join(struck[1]);
    for (Index m = 0; complete && m < members.size(); ++m) {
      if (!members[m].moves) continue;
      pipeline.for_each_pair(members[m].body,
                             [&](Index id) { complete = complete && pipeline.scratch.pairs.try_push({id}); });
      drain_pairs(pipeline, [&](Index id) { complete = complete && look_at(m, id); });
    }
    return complete;
  }

  /// Gives the members their new legs. False if the numbers overflowed.
  [[nodiscard]] bool solve() {
    ImpactSolver<Space> solver(bodies_.span(), points_.span());
    solver.bounce();
    for (Meeting& meeting : meetings_) {
      for (Index i = meeting.points.begin; i < meeting.points.end; ++i) meeting.touch.impulse += points_[i].impulse;
    }

    // The leg is a chord, at the mean velocity of the time that is left. What a body rests on bears that up too.
    const float half = 0.5F * (1 - time_);
    for (Index m = 0; m < members.size(); ++m) {
      Leg<Space>& leg = members[m].leg;
      // What may spin no faster has to be stopped at its centre.
      if (members[m].moves) {
        const auto spin = capped(members[m].body, bodies_[m].velocity).angular;
        if (std::exchange(bodies_[m].velocity.angular, spin) != spin) bodies_[m].inverse_inertia = {};
      }
      bodies_[m].velocity.linear += half * leg.pull;
      leg.velocity = bodies_[m].velocity;
    }
    solver.compress();
    bool sound = true;
    for (Index m = 0; m < members.size(); ++m) {
      if (!members[m].moves) continue;
      Leg<Space>& leg = members[m].leg;
      const BasicVelocity<Space> mean = capped(members[m].body, bodies_[m].velocity);
      const BasicVelocity<Space> borne{mean.linear - leg.velocity.linear, mean.angular - leg.velocity.angular};
      // No more than its weight comes steadily. Any rest comes at once.
      const float rate = min(reciprocal_or_zero(half), length(leg.pull) * reciprocal_or_zero(length(borne.linear)));
      leg.gain = leg.pull + rate * borne.linear;
      leg.spin_gain = rate * borne.angular;
      leg.velocity = {mean.linear - half * leg.gain, mean.angular - half * leg.spin_gain};
      leg.path.travel = (2 * half * seconds_) * mean.linear;
      leg.path.turn = steady_turn(contacts_->bodies, members[m].body, leg.path.start.rotation,
                                  (2 * half * seconds_) * mean.angular);
      sound = sound && length_squared(leg.velocity.linear) + length_squared(mean.angular) < largest_float;
    }
    return sound;
  }

  [[nodiscard]] bool report() {
    Pipeline<Space>& pipeline = contacts_->pipeline;
    Array<BasicContactEvent<Space>>& events = pipeline.contact_events.published;
    if (!events.reserve_more(std::uint64_t{max_events_per_pair} * meetings_.size())) return false;
    for (Meeting& meeting : meetings_) {
      const bool hits = reporting_of(pipeline, pipeline.pairs[meeting.pair]).hits &&
                        meeting.touch.hit_speed > in_units(contacts_->core.globals.settings.hit_speed);
      if (!hits) meeting.touch.hit_speed = 0;
      if (meeting.touch.impulse > 0) report_touch<Space>(pipeline, meeting.pair, meeting.touch, events);
      pipeline.awake_pair(meeting.pair).slack = AwakePair<Space>::stale;
    }
    return true;
  }

  Array<Member> members;

 private:
  using Vector = typename Space::Vector;

  /// Any more are struck afterwards.
  static constexpr Index max_members = 16;

  /// One manifold.
  struct Meeting {
    Index pair;
    Range points;
    Touch<Space> touch;
  };

  [[nodiscard]] float in_units(float meters) const { return meters * contacts_->core.tolerances.meter; }

  [[nodiscard]] BasicVelocity<Space> capped(Index body, const BasicVelocity<Space>& velocity) const {
    const SpeedLimits& own = contacts_->bodies.records[body].speed_limits;
    const Settings& settings = contacts_->core.globals.settings;
    return {no_longer_than(velocity.linear, min(own.linear, in_units(settings.max_linear_speed))),
            no_longer_than(velocity.angular, min(own.angular, settings.max_angular_speed))};
  }

  [[nodiscard]] bool join(Index id) {
    const Bodies<Space>& bodies = contacts_->bodies;
    Member member{id, rest_of_leg(*contacts_, id, time_, seconds_), bodies.node(id).is_rigid()};
    Leg<Space>& leg = member.leg;
    ImpactBody<Space> body{leg.velocity};
    leg.sunk = 0;
    leg.followed = true;
    ++leg.impacts;
    if (member.moves) {
      const MassRow<Space, float>& mass = bodies.awake[bodies.slot_of(id)].mass;
      const auto& locks = bodies.records[id].locks;
      body.inverse_mass = mass.inverse_mass * free_linear(locks);
      body.inverse_inertia = InverseInertia<Space>::of(mass, leg.path.start.rotation, free_angular(locks));
    }
    return members.try_push(member) && bodies_.try_push(body);
  }

  /// Takes in the points at which member `m` touches the other side of this pair.
  [[nodiscard]] bool look_at(Index m, Index id) {
    const Bodies<Space>& bodies = contacts_->bodies;
    const PairRule action = bodies.pipeline.pairs[id].action();
    if (action != PairRule::collide) return action == PairRule::ignore || contacts_->watch(id);
    const AwakePair<Space>& pair = bodies.pipeline.awake_pair(id);
    const int side = pair.node[0] == members[m].body ? 0 : 1;
    const Index other = pair.node[1 - side];
    const auto place = static_cast<Index>(std::ranges::find(members, other, &Member::body) - members.begin());
    const bool is_new = place == members.size();
    if (is_new ? bodies.node(other).is_sleeper() : place < m && members[place].moves) return true;

    const Tolerances& tolerances = contacts_->core.tolerances;
    std::array poses{members[m].leg.path.start, is_new ? contacts_->flights.last_leg(bodies, other).pose_at(time_)
                                                       : members[place].leg.path.start};
    std::array ends{m, place};
    if (side == 1) {
      std::swap(poses[0], poses[1]);
      std::swap(ends[0], ends[1]);
    }
    CollideCache cache = 0;
    collide_in_body_frame(bodies.colliders[pair.proxy[0]], bodies.colliders[pair.proxy[1]],
                          relative(poses[0], poses[1]), {tolerances.touch_begin, tolerances.slop}, cache, found_);
    if (found_.count == 0 || (is_new && !can_meet(*contacts_, members[m].body, other))) return true;
    if (is_new && !join(other)) return false;

    const Index first_point = points_.size();
    const Index first_meeting = meetings_.size();
    float closing = 0;
    for (const BasicManifold<Space>& manifold : std::span(found_.manifolds).first(found_.count)) {
      if (!add_manifold(pair, ends, manifold, closing)) return false;
    }
    if (is_new && members[place].moves && (closing <= tolerances.slip_speed || place >= max_members)) {
      members.truncate(place);
      bodies_.truncate(place);
      points_.truncate(first_point);
      meetings_.truncate(first_meeting);
    }
    return true;
  }

  /// Its middle goes first, and so takes the whole of a blow that is centred.
  [[nodiscard]] bool add_manifold(const AwakePair<Space>& pair, const std::array<Index, 2>& ends,
                                  const BasicManifold<Space>& manifold, float& fastest) {
    const Tolerances& tolerances = contacts_->core.tolerances;
    const ColliderRecord<Space>& a = contacts_->bodies.colliders[pair.proxy[0]];
    const ColliderRecord<Space>& b = contacts_->bodies.colliders[pair.proxy[1]];
    const std::array paths{&members[ends[0]].leg.path, &members[ends[1]].leg.path};
    const BasicPose<Space>& pose = paths[0]->start;
    const auto b_in_a = relative(pose, paths[1]->start).rotation;
    const float depth = -least_separation(manifold);
    if ((a.one_way || b.one_way) &&
        (depth > tolerances.touch_end || !stop_each_other(a, b, b_in_a, manifold.normal, tolerances)))
      return true;
    if (!points_.reserve_more(manifold.point_count + 1) || !meetings_.reserve_more(1)) return false;
    for (const Index end : ends) members[end].leg.sunk = max(members[end].leg.sunk, depth);

    const Material* own_a = piece_material(a, manifold.pieces[0]);
    const Material* own_b = piece_material(b, manifold.pieces[1]);
    const float radius = rolling_radius(a.size, members[ends[0]].moves, b.size, members[ends[1]].moves);
    const Vector normal = rotate(pose.rotation, manifold.normal);
    const Vector belt = rotate(pose.rotation, surface_velocity_between(a, b, b_in_a));
    const Surface surface = overridden(
        surface_between(own_a != nullptr ? *own_a : a.material, own_b != nullptr ? *own_b : b.material, radius),
        own_surface(contacts_->pipeline, contacts_->pipeline.pairs[pair.id]));

    const Vector middle = middle_of(manifold, tolerances.slop).position;
    const Index first = points_.size();
    float closing = 0;
    for (Index i = manifold.point_count > 1 ? 0 : 1; i <= manifold.point_count; ++i) {
      const auto position = to_world(pose, i == 0 ? middle : manifold.points[i - 1].position);
      const auto arm = [&](int side) { return to_float(position - to_world(paths[side]->start, paths[side]->center)); };
      const ImpactPoint<Space>& point =
          points_.push({ends, {arm(0), arm(1)}, normal, belt - dot(belt, normal) * normal, surface});
      closing = max(closing, -dot(ImpactSolver<Space>(bodies_.span(), {}).velocity_at(point), normal));
    }
    if (closing <= in_units(contacts_->core.globals.settings.bounce_speed)) {
      for (ImpactPoint<Space>& point : points_.span().subspan(first)) point.surface.restitution = 0;
    }
    fastest = max(fastest, closing);
    meetings_.push({pair.id,
                    {first, points_.size()},
                    {to_world(pose, middle), normal, {id_of(own_a), id_of(own_b)}, closing, 0, true}});
    return true;
  }

  Contacts<Space>* contacts_ = nullptr;
  float time_ = 0;
  float seconds_ = 0;
  Array<ImpactBody<Space>> bodies_;  ///< As the members.
  Array<ImpactPoint<Space>> points_;
  Array<Meeting> meetings_;
  BasicCollision<Space> found_;
};

}  // namespace cairn
