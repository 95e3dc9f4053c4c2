// Turns contacts into batches of rows at the poses that the step starts from, finds their effective masses, and applies
// the warm start: λ is h times the force that the last step ended with.
#pragma once

#include "base/platform.hpp"
#include "solver/wide/contact_solve.hpp"

namespace cairn::wide {

/// The records of a batch of contacts. Idle lanes repeat the first, between bodies that nothing moves, and are never
/// stored.
template <class S, class L>
struct ContactSource {
  const Contact<S>* contacts[L::width];

  CAIRN_INLINE ContactSource(const GroupContext<S>& group, Index batch) {
    const Index* slots = group.contacts + batch * L::width;
    CAIRN_ASSERT(batch < group.contact_batches && slots[0] != none);
    for (int lane = 0; lane < L::width; ++lane)
      contacts[lane] = group.step->contacts + slots[slots[lane] == none ? 0 : lane];
  }

  template <class Row>
  CAIRN_INLINE Widen<Row, L> read(Row Contact<S>::* row) const {
    return gather<L>([&](int lane) { return &(contacts[lane]->*row); });
  }
};

/// A batch's contacts lie far apart in memory, where the processor would not predict them. Many prefetches at once
/// gain nothing, so each call asks for one part of the rows that are read: a third, and last of all their end.
template <int Part, class L, class S>
CAIRN_INLINE void prefetch_next(const GroupContext<S>& group, Index batch) {
  if (batch + 1 == group.contact_batches) return;
  constexpr std::size_t offset = Part * (offsetof(Contact<S>, features) - 1) / 3;
  const Index* slots = group.contacts + (batch + 1) * L::width;
  unrolled<L::width>([&](int lane) CAIRN_INLINE_LAMBDA {
    const Contact<S>* const contact = group.step->contacts + (slots[lane] == none ? 0 : slots[lane]);
    prefetch(reinterpret_cast<const std::byte*>(contact) + offset);
  });
}

/// Returns the body's inverse mass without its locks, or zero if the contact cannot push it.
template <class S, class L>
CAIRN_INLINE L load_response(ContactEnd<S, L>& end, const InertiaRow<S, L>& body, typename L::Mask moves) {
  const L share = select(moves, L(1.0F), L(0.0F));
  end.inverse_mass = (share * body.inverse_mass) * free_axes<VectorOf<S, L>>(body.flags[0], body_flag::lock_linear);
  end.inverse_inertia = share * body.inverse_inertia;
  return share * body.inverse_mass;
}

/// From the first body's origin to the second's, subtracted in double.
template <class S, class L>
CAIRN_INLINE VectorOf<S, L> origin_offset(const Workspace<S, L>& space, const Index* numbers_a,
                                          const Index* numbers_b) {
  return narrowed<S, L>([&](int lane) CAIRN_INLINE_LAMBDA {
    return space.starts[numbers_b[lane]].position - space.starts[numbers_a[lane]].position;
  });
}

/// Locks can leave a point with no more response than rounding gives it, and pushing there would fling the body along
/// its free axes. So a point whose inverse effective mass is under this does not push.
template <class L>
CAIRN_INLINE L least_response(const L& inverse_mass_a, const L& inverse_mass_b) {
  const L heavier = min(inverse_mass_a, inverse_mass_b);
  return 1e-4F * select(heavier > 0.0F, heavier, inverse_mass_a + inverse_mass_b);
}

/// Real bodies touch in a small patch, and not in a point. Without its friction, one that is wedged between two others
/// would rock for ever. This is the radius of that patch, as a share of the shorter arm.
inline constexpr float patch_share = 0.03F;

template <class S, class L>
CAIRN_INLINE void compute_masses(ContactBatch<S, L>& c, const ContactSpreadRow<S, L>& spread, const L& warm_twist,
                                 const L& least) {
  const VectorOf<S, L> linear = c.a.inverse_mass + c.b.inverse_mass;
  const InertiaOf<S, L> angular = c.a.inverse_inertia + c.b.inverse_inertia;
  // For a unit impulse along `direction`: how fast the anchors part, and how fast the bodies turn against each other.
  const auto respond = [&](const VectorOf<S, L>& direction) CAIRN_INLINE_LAMBDA {
    const AngularOf<S, L> turn_a = c.a.inverse_inertia * cross(c.a.arm, direction);
    const AngularOf<S, L> turn_b = c.b.inverse_inertia * cross(c.b.arm, direction);
    return Twist<S, L>{scale(linear, direction) + cross(turn_a, c.a.arm) + cross(turn_b, c.b.arm), turn_a + turn_b};
  };

  c.response = normal_tilt_of(c, respond(c.basis.normal));
  c.tilt_response = c.basis.tilt_response(angular);
  for (int i = 0; i < c.point_count; ++i) {
    PointRow<S, L>& point = c.points[i];
    const L response = response_at(c, point).at(point);
    point.effective_mass =
        select((response > least) & (point.separation < 0.5F * no_point), reciprocal_or_zero(response), L(0.0F));
  }
  c.friction.load(c.basis, respond, angular, spread.place, warm_twist);
  if constexpr (S::dimensions == 3) {
    if (const auto wedged = has_flag(c.flags, contact_flag::wedged); any(wedged)) {
      const auto reach = [&](const ContactEnd<S, L>& end, int moves) CAIRN_INLINE_LAMBDA {
        return select(has_flag(c.flags, moves), length_squared(end.arm), L(largest_float));
      };
      const L arm = sqrt(min(reach(c.a, contact_flag::moves_a), reach(c.b, contact_flag::moves_b)));
      for (L& radius : c.friction.radius) radius = max(radius, select(wedged, patch_share * arm, L(0.0F)));
    }
  }
  if (c.rolls) c.rolling_mass = reciprocal_or_zero(largest_eigenvalue(c.tilt_response));
}

/// Decides which lanes may bounce or hit. Those that bear a load have struck already.
template <class S, class L>
CAIRN_INLINE void begin_impact_tracking(const GroupContext<S>& group, const Workspace<S, L>& space, Index batch,
                                        const NormalTilt<S, L>& motion, const L& restitution) {
  ContactBatch<S, L>& c = space.contacts[batch];
  L fastest = 0.0F;
  for (int i = 0; i < c.point_count; ++i) {
    fastest = max(fastest, select(c.points[i].separation < 0.5F * no_point, -motion.at(c.points[i]), L(0.0F)));
  }
  c.start_closing = fastest;
  const float hit_speed = group.step->settings.hit_speed * group.step->tolerances.meter;
  const auto may_hit = (fastest > 0.5F * hit_speed) | !has_flag(c.flags, contact_flag::touching);
  const auto tracked = (restitution > 0.0F) | (may_hit & has_flag(c.flags, contact_flag::reports_hits));
  c.tracks_impacts = any(tracked);
  if (!c.tracks_impacts) return;

  ImpactBatch<S, L>& impact = space.impacts[batch];
  impact.tracked = tracked;
  impact.has_pushed = tracked & (c.start_load > 0.0F);
  impact.twice_acceleration = 0.0F;
  impact.arrival_speed_squared = impact.compression_impulse = {};
  impact.restitution = restitution;
  if (any(impact.has_pushed)) note_impacts<S, L>(group, batch, impact.has_pushed);
}

template <class S, class L>
void load_contacts(const GroupContext<S>& group, Range batches) {
  using Vector = VectorOf<S, L>;
  const Workspace<S, L> space(group);
  const L h = group.substep;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    ContactBatch<S, L>& c = space.contacts[batch];
    const ContactSource<S, L> source(group, batch);
    const Index* numbers_a = group.ends_a + batch * L::width;
    const Index* numbers_b = group.ends_b + batch * L::width;

    const auto frame = source.read(&Contact<S>::frame);
    const auto anchors = source.read(&Contact<S>::anchors);
    const auto depth = source.read(&Contact<S>::depth);
    const auto frame_a = space.read_start(numbers_a, &BodyStart<S>::frame);
    const auto frame_b = space.read_start(numbers_b, &BodyStart<S>::frame);
    prefetch_next<0, L>(group, batch);
    const auto axes_a = to_matrix(frame_a.rotation);
    const auto axes_b = to_matrix(frame_b.rotation);

    const Vector normal_a = axes_a * frame.normal;
    const Vector normal_b = axes_b * depth.normal_b;
    c.flags = depth.flags;
    c.basis = Basis<S, L>::around(select(has_flag(c.flags, contact_flag::normal_of_b), normal_b, normal_a),
                                  axes_a * frame.tangent);
    c.a.arm = axes_a * (anchors.anchor_a - frame_a.center);
    c.b.arm = axes_b * (anchors.anchor_b - frame_b.center);
    const auto moves_a = has_flag(c.flags, contact_flag::moves_a);
    const auto moves_b = has_flag(c.flags, contact_flag::moves_b);
    prefetch_next<1, L>(group, batch);
    c.immovable = !(moves_a & moves_b);
    c.is_direct = has_flag(c.flags, contact_flag::direct);
    const L inverse_mass_a = load_response(c.a, space.read_start(numbers_a, &BodyStart<S>::inertia), moves_a);
    const L inverse_mass_b = load_response(c.b, space.read_start(numbers_b, &BodyStart<S>::inertia), moves_b);

    // Since the manifold was made, the anchors have parted a little and the two copies of the normal have tilted.
    const Vector gap =
        (origin_offset(space, numbers_a, numbers_b) - axes_a * anchors.anchor_a) + axes_b * anchors.anchor_b;
    const NormalTilt<S, L> parted{dot(gap, c.basis.normal), c.basis.planar(normal_a - normal_b)};

    const auto spread = source.read(&Contact<S>::spread);
    const auto forces = source.read(&Contact<S>::result).forces;
    prefetch_next<2, L>(group, batch);
    NormalTilt<S, L> warm{};
    c.point_count = 1;
    unrolled<max_points<S>>([&](int i) CAIRN_INLINE_LAMBDA {
      if (any(depth.offset[i] < no_point)) c.point_count = i + 1;
      PointRow<S, L>& point = c.points[i];
      point.place = spread.place[i];
      point.impulse = h * forces.normal[i];
      c.start_separation[i] = point.separation = depth.offset[i] + parted.at(point);
      warm.add_at(point, point.impulse);
    });
    c.has_many_points = depth.offset[1] < no_point;
    c.start_load = warm.along;
    c.friction.impulse = h * forces.friction;
    c.step_impulse = 0.0F;
    c.rolls = any(anchors.rolling_arm > 0.0F);
    if (c.rolls) {
      c.rolling_arm = anchors.rolling_arm;
      c.rolling = select(c.rolling_arm > 0.0F, h * forces.rolling, PlanarOf<S, L>{});
      warm.tilt += c.rolling;
    }
    c.has_extras = any(has_flag(c.flags, contact_flag::has_extras));
    if (c.has_extras) c.extra = source.read(&Contact<S>::extra);
    compute_masses(c, spread, h * forces.twist, least_response(inverse_mass_a, inverse_mass_b));
    prefetch_next<3, L>(group, batch);

    const Twist<S, L> velocity_a = space.read_start(numbers_a, &BodyStart<S>::velocity);
    const Twist<S, L> velocity_b = space.read_start(numbers_b, &BodyStart<S>::velocity);
    const Twist<S, L> velocity = relative_motion(c, velocity_a, velocity_b);
    load_turning(group, c, velocity_a, velocity_b, inverse_mass_a, inverse_mass_b);
    const auto slides = length_squared(slip_of(c, velocity, 0)) > square(group.step->tolerances.slip_speed);
    c.friction_coefficient = select(slides, frame.sliding_friction, frame.static_friction);
    begin_impact_tracking(group, space, batch, normal_tilt_of(c, velocity), anchors.restitution);

    BodyPair<S, L> bodies(space, group, batch, space.velocities);
    const Twist<S, L> friction = c.friction.total(c.basis);
    bodies.apply(
        c, Twist<S, L>{warm.along * c.basis.normal + friction.linear, c.basis.turn(warm.tilt) + friction.angular});
    bodies.store();
  }
}

}  // namespace cairn::wide
