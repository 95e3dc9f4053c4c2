// Turns contacts into batches of rows at the poses that the step starts from, and warm-starts them.
#pragma once

#include "base/platform.hpp"
#include "solver/3d/contact_rows.hpp"

namespace cairn::space3 {

/// Returns the body's inverse mass without its locks, or zero if the contact cannot push it.
template <class L>
CAIRN_INLINE L load_response(ContactEnd<L>& end, const InertiaRow<L>& body, typename L::Mask moves) {
  const L share = select(moves, L(1.0F), L(0.0F));
  end.inverse_mass = (share * body.inverse_mass) * free_axes(body.flags, body_flag::lock_linear);
  end.inverse_inertia = share * body.inverse_inertia;
  return share * body.inverse_mass;
}

/// From the first body's origin to the second's, subtracted in double.
template <class L>
CAIRN_INLINE Vector3<L> origin_offset(const Workspace<L>& space, const Index* numbers_a, const Index* numbers_b) {
  Vector3<std::array<float, L::width>> columns;
  for (int lane = 0; lane < L::width; ++lane) {
    const Vec3 offset = to_float(space.starts[numbers_b[lane]].position - space.starts[numbers_a[lane]].position);
    columns.x[lane] = offset.x;
    columns.y[lane] = offset.y;
    columns.z[lane] = offset.z;
  }
  return {L::load(columns.x.data()), L::load(columns.y.data()), L::load(columns.z.data())};
}

template <class L>
CAIRN_INLINE L largest_eigenvalue(const L& uu, const L& uv, const L& vv) {
  const L mean = 0.5F * (uu + vv);
  const L unit = reciprocal_or_zero(mean);
  return mean + mean * sqrt(square(0.5F * unit * (uu - vv)) + square(unit * uv));
}

/// Locks can leave a point with no more response than rounding gives it, and pushing there would fling the body along
/// its free axes. So a point that yields less than this does not push.
template <class L>
CAIRN_INLINE L least_response(const L& inverse_mass_a, const L& inverse_mass_b) {
  const L heavier = min(inverse_mass_a, inverse_mass_b);
  return 1e-4F * select(heavier > 0.0F, heavier, inverse_mass_a + inverse_mass_b);
}

template <class L>
CAIRN_INLINE void compute_masses(ContactBatch<L>& c, const L& least) {
  const Vector3<L>& n = c.normal;
  const Vector3<L>& t = c.tangent;
  const Vector3<L> s = cross(n, t);
  const Vector3<L> linear = c.a.inverse_mass + c.b.inverse_mass;
  const Symmetric3<L> angular = c.a.inverse_inertia + c.b.inverse_inertia;

  // For a unit impulse along `direction`: how fast the anchors part, and how fast the bodies turn against each other.
  const auto respond = [&](const Vector3<L>& direction) CAIRN_INLINE_LAMBDA {
    const Vector3<L> turn_a = c.a.inverse_inertia * cross(c.a.arm, direction);
    const Vector3<L> turn_b = c.b.inverse_inertia * cross(c.b.arm, direction);
    return TwistRow<L>{scale(linear, direction) + cross(turn_a, c.a.arm) + cross(turn_b, c.b.arm), turn_a + turn_b};
  };

  const Vector3<L> to_normal = opening(c, respond(n));
  const Vector3<L> about_s = angular * s;
  c.response = {.xx = to_normal.x,
                .yy = dot(s, about_s),
                .zz = dot(t, angular * t),
                .xy = to_normal.y,
                .xz = to_normal.z,
                .yz = -dot(t, about_s)};
  for (int i = 0; i < c.point_count; ++i) {
    PointRow<L>& point = c.points[i];
    const L response = at_point(point, response_at(c, point));
    point.mass = select(response > least, reciprocal_or_zero(response), L(0.0F));
  }

  const TwistRow<L> to_u = respond(t);
  const TwistRow<L> to_v = respond(s);
  const L uu = dot(to_u.linear, t);
  const L uv = dot(to_u.linear, s);
  const L vv = dot(to_v.linear, s);
  c.sliding_mass = reciprocal_or_zero(largest_eigenvalue(uu, uv, vv));
  // Locks can leave a direction in which nothing moves. The small addition keeps the matrix invertible.
  const L unit_uu = c.sliding_mass * uu + 1e-4F;
  const L unit_uv = c.sliding_mass * uv;
  const L unit_vv = c.sliding_mass * vv + 1e-4F;
  const L factor = c.sliding_mass / (unit_uu * unit_vv - unit_uv * unit_uv);
  c.mass_uu = factor * unit_vv;
  c.mass_uv = -(factor * unit_uv);
  c.mass_vv = factor * unit_uu;
  c.twist_mass = reciprocal_or_zero(dot(n, angular * n));
  c.twist_to_u = dot(to_u.angular, n);
  c.twist_to_v = dot(to_v.angular, n);
  if (c.rolls) c.rolling_mass = reciprocal_or_zero(largest_eigenvalue(c.response.yy, c.response.yz, c.response.zz));
}

/// Decides which lanes may bounce or hit. Those that bear a load have struck already.
template <class L>
CAIRN_INLINE void begin_watch(ContactBatch<L>& c, const GroupContext<Space3>& group, const Workspace<L>& space,
                              Index batch, const Vector3<L>& motion, const L& restitution) {
  L fastest = 0.0F;
  for (int i = 0; i < c.point_count; ++i) {
    fastest = max(fastest, select(c.points[i].separation < 0.5F * no_point, -at_point(c.points[i], motion), L(0.0F)));
  }
  const float hit_speed = group.step->settings.hit_speed * group.step->tolerances.meter;
  const auto may_hit = (fastest > 0.5F * hit_speed) | !has_flag(c.flags, contact_flag::touching);
  const auto watched = (restitution > 0.0F) | (may_hit & has_flag(c.flags, contact_flag::reports_hits));
  c.watches = any(watched);
  if (!c.watches) return;

  ImpactBatch<L>& impact = space.impacts[batch];
  impact.watched = watched;
  impact.struck = watched & (c.start_load > 0.0F);
  impact.pull = 0.0F;
  impact.approach = impact.pressed = {};
  impact.restitution = restitution;
  if (any(impact.struck)) note_strikes<L>(group, batch, impact.struck);
}

/// A batch's contacts lie far apart in memory, where the processor would not foresee them. Many prefetches at once
/// gain nothing, so each call asks for one row, and with it the rest of that cache line.
template <class L, class Row>
CAIRN_INLINE void prefetch_next(const GroupContext<Space3>& group, Index batch, Row Contact<Space3>::* row) {
  if (batch + 1 == group.contact_batches) return;
  const Index* slots = group.contacts + (batch + 1) * L::width;
  for (int lane = 0; lane < L::width && slots[lane] != none; ++lane)
    prefetch(&(group.step->contacts[slots[lane]].*row));
}

template <class L>
void load_contacts(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  const L h = group.substep;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    ContactBatch<L>& c = space.contacts[batch];
    // Idle lanes repeat the first contact of their batch, between bodies that nothing moves, and are never stored.
    const Index* slots = group.contacts + batch * L::width;
    std::array<const Contact<Space3>*, L::width> source;
    for (int lane = 0; lane < L::width; ++lane)
      source[lane] = group.step->contacts + slots[slots[lane] == none ? 0 : lane];
    const Index* numbers_a = group.ends_a + batch * L::width;
    const Index* numbers_b = group.ends_b + batch * L::width;

    const auto frame = gather<ContactFrameRow, L>([&](int lane) { return &source[lane]->frame; });
    const auto anchors = gather<ContactAnchorRow, L>([&](int lane) { return &source[lane]->anchors; });
    const auto depth = gather<ContactDepthRow, L>([&](int lane) { return &source[lane]->depth; });
    const auto frame_a = gather_start(space, numbers_a, &BodyStart::frame);
    const auto frame_b = gather_start(space, numbers_b, &BodyStart::frame);
    prefetch_next<L>(group, batch, &Contact<Space3>::frame);
    const Matrix3<L> axes_a = to_matrix(frame_a.rotation);
    const Matrix3<L> axes_b = to_matrix(frame_b.rotation);

    const Vector3<L> normal_a = axes_a * frame.normal;
    const Vector3<L> normal_b = axes_b * depth.normal_b;
    const Vector3<L> tangent = axes_a * frame.tangent;
    c.flags = depth.flags;
    c.normal = select(has_flag(c.flags, contact_flag::normal_of_b), normal_b, normal_a);
    c.tangent = tangent - dot(tangent, c.normal) * c.normal;
    c.a.arm = axes_a * (anchors.anchor_a - frame_a.center);
    c.b.arm = axes_b * (anchors.anchor_b - frame_b.center);
    const auto moves_a = has_flag(c.flags, contact_flag::moves_a);
    const auto moves_b = has_flag(c.flags, contact_flag::moves_b);
    c.immovable = !(moves_a & moves_b);
    const L inverse_mass_a = load_response(c.a, gather_start(space, numbers_a, &BodyStart::inertia), moves_a);
    const L inverse_mass_b = load_response(c.b, gather_start(space, numbers_b, &BodyStart::inertia), moves_b);

    // Since the manifold was made, the anchors have parted a little and the two copies of the normal have tilted.
    const Vector3<L> gap =
        (origin_offset(space, numbers_a, numbers_b) - axes_a * anchors.anchor_a) + axes_b * anchors.anchor_b;
    const Vector3<L> tilt = normal_a - normal_b;
    const Vector3<L> bitangent = cross(c.normal, c.tangent);
    const Vector3<L> opened{dot(gap, c.normal), dot(tilt, c.tangent), dot(tilt, bitangent)};

    const auto spread = gather<ContactSpreadRow, L>([&](int lane) { return &source[lane]->spread; });
    const auto forces = gather<ContactForceRow, L>([&](int lane) { return &source[lane]->forces; });
    prefetch_next<L>(group, batch, &Contact<Space3>::depth);
    Vector3<L> warm{};
    c.point_count = 1;
    unrolled<max_points>([&](int i) CAIRN_INLINE_LAMBDA {
      if (any(depth.offset[i] < no_point)) c.point_count = i + 1;
      PointRow<L>& point = c.points[i];
      point.u = spread.u[i];
      point.v = spread.v[i];
      point.impulse = h * forces.normal[i];
      c.start_separation[i] = point.separation = depth.offset[i] + at_point(point, opened);
      c.radius[i] = sqrt(point.u * point.u + point.v * point.v);
      warm += {point.impulse, point.impulse * point.u, point.impulse * point.v};
    });
    c.spread = depth.offset[1] < no_point;
    c.start_load = warm.x;
    c.friction_u = h * forces.friction_u;
    c.friction_v = h * forces.friction_v;
    c.twist = h * forces.twist;
    c.step_impulse = 0.0F;
    c.rolls = any(anchors.rolling_arm > 0.0F);
    if (c.rolls) {
      const auto result = gather<ContactResultRow, L>([&](int lane) { return &source[lane]->result; });
      c.rolling_arm = anchors.rolling_arm;
      c.rolling_u = select(c.rolling_arm > 0.0F, h * result.rolling_u, L(0.0F));
      c.rolling_v = select(c.rolling_arm > 0.0F, h * result.rolling_v, L(0.0F));
      warm += {0.0F, c.rolling_u, c.rolling_v};
    }
    compute_masses(c, least_response(inverse_mass_a, inverse_mass_b));
    prefetch_next<L>(group, batch, &Contact<Space3>::forces);

    const TwistRow<L> velocity = relative_motion(c, gather_start(space, numbers_a, &BodyStart::velocity),
                                                 gather_start(space, numbers_b, &BodyStart::velocity));
    const L slip_squared = square(dot(velocity.linear, c.tangent)) + square(dot(velocity.linear, bitangent));
    c.friction =
        select(slip_squared > square(group.step->tolerances.slip_speed), frame.sliding_friction, frame.static_friction);
    begin_watch(c, group, space, batch, opening(c, velocity), anchors.restitution);

    BodyPair<L> bodies(space, group, batch);
    bodies.apply(c, warm.x * c.normal + c.friction_u * c.tangent + c.friction_v * bitangent,
                 c.twist * c.normal + warm.z * c.tangent - warm.y * bitangent);
    bodies.store();
  }
}

}  // namespace cairn::space3
