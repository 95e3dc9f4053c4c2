// The members of a world that change its bodies and colliders. Each only passes its call through the gate.
#include "pipeline/gate.hpp"
#include "systems/bodies/readings.hpp"
#include "systems/bodies/shared_calls.hpp"
#include "systems/bodies/state_calls.hpp"

namespace cairn {

template <class S>
struct CallTable<Bodies<S>>
    : CallList<
          calls::set_gravity<S>, calls::set_settings<S>, calls::add_body<S>, calls::remove_body<S>, calls::teleport<S>,
          calls::move_to<S>, calls::set_linear_velocity<S>, calls::set_angular_velocity<S>, calls::apply_force<S>,
          calls::apply_force_at<S>, calls::apply_torque<S>, calls::apply_impulse<S>, calls::apply_impulse_at<S>,
          calls::apply_angular_impulse<S>, calls::wake<S>, calls::sleep<S>, calls::set_state<S>, calls::set_kind<S>,
          calls::set_body_enabled<S>, calls::set_mass<S>, calls::set_gravity_scale<S>, calls::set_locks<S>,
          calls::set_dominance<S>, calls::set_damping<S>, calls::set_speed_limits<S>, calls::set_min_substeps<S>,
          calls::set_gyroscopic<S>, calls::set_can_sleep<S>, calls::set_body_user_data<S>, calls::add_collider<S>,
          calls::remove_collider<S>, calls::set_shape<S>, calls::set_local_pose<S>, calls::set_density<S>,
          calls::set_material<S>, calls::set_filter<S>, calls::set_collider_enabled<S>, calls::set_reporting<S>,
          calls::set_collider_user_data<S>, calls::set_body_rule<S>, calls::set_collider_rule<S>, calls::refilter<S>,
          calls::set_bullet<S>, calls::set_sensor<S>, calls::set_one_way<S>, calls::set_surface_velocity<S>,
          calls::set_sleep_speed<S>, calls::set_body_surface<S>, calls::set_collider_surface<S>> {};

template <class Space>
bool play_call(Bodies<Space>& bodies, std::uint8_t number, FileReader& file) {
  return CallTable<Bodies<Space>>::play(bodies, number, file);
}

template <class Space>
Status BasicWorld<Space>::set_gravity(Vector gravity, Wake wake) {
  return change<calls::set_gravity<Space>>(core_, status_, gravity, wake);
}

template <class Space>
Status BasicWorld<Space>::set_settings(const Settings& settings) {
  return change<calls::set_settings<Space>>(core_, status_, settings);
}

template <class Space>
Result<BodyId> BasicWorld<Space>::add_body(const BodyDef& body, std::span<const ColliderDef> colliders, Wake wake) {
  return change<calls::add_body<Space>>(core_, status_, body, colliders, wake);
}

template <class Space>
Result<BodyId> BasicWorld<Space>::add_body(const BodyDef& body, const ColliderDef& collider, Wake wake) {
  return add_body(body, std::span(&collider, 1), wake);
}

template <class Space>
Status BasicWorld<Space>::remove_body(BodyId body, Wake wake) {
  return change<calls::remove_body<Space>>(core_, status_, body, wake);
}

template <class Space>
Status BasicWorld<Space>::teleport(BodyId body, const Pose& pose, Wake wake) {
  return change<calls::teleport<Space>>(core_, status_, body, pose, wake);
}

template <class Space>
Status BasicWorld<Space>::move_to(BodyId body, const Pose& target) {
  return change<calls::move_to<Space>>(core_, status_, body, target);
}

template <class Space>
Status BasicWorld<Space>::set_linear_velocity(BodyId body, Vector velocity) {
  return change<calls::set_linear_velocity<Space>>(core_, status_, body, velocity);
}

template <class Space>
Status BasicWorld<Space>::set_angular_velocity(BodyId body, Angular velocity) {
  return change<calls::set_angular_velocity<Space>>(core_, status_, body, velocity);
}

template <class Space>
Status BasicWorld<Space>::apply_force(BodyId body, Vector force) {
  return change<calls::apply_force<Space>>(core_, status_, body, force);
}

template <class Space>
Status BasicWorld<Space>::apply_force(BodyId body, Vector force, Position point) {
  return change<calls::apply_force_at<Space>>(core_, status_, body, force, point);
}

template <class Space>
Status BasicWorld<Space>::apply_torque(BodyId body, Angular torque) {
  return change<calls::apply_torque<Space>>(core_, status_, body, torque);
}

template <class Space>
Status BasicWorld<Space>::apply_impulse(BodyId body, Vector impulse) {
  return change<calls::apply_impulse<Space>>(core_, status_, body, impulse);
}

template <class Space>
Status BasicWorld<Space>::apply_impulse(BodyId body, Vector impulse, Position point) {
  return change<calls::apply_impulse_at<Space>>(core_, status_, body, impulse, point);
}

template <class Space>
Status BasicWorld<Space>::apply_angular_impulse(BodyId body, Angular impulse) {
  return change<calls::apply_angular_impulse<Space>>(core_, status_, body, impulse);
}

template <class Space>
Status BasicWorld<Space>::wake(BodyId body) {
  return change<calls::wake<Space>>(core_, status_, body);
}

template <class Space>
Status BasicWorld<Space>::sleep(BodyId body) {
  return change<calls::sleep<Space>>(core_, status_, body);
}

template <class Space>
Status BasicWorld<Space>::set_state(BodyId body, const BodyState& state) {
  return change<calls::set_state<Space>>(core_, status_, body, state);
}

template <class Space>
Status BasicWorld<Space>::set_kind(BodyId body, BodyKind kind, Wake wake) {
  return change<calls::set_kind<Space>>(core_, status_, body, kind, wake);
}

template <class Space>
Status BasicWorld<Space>::set_enabled(BodyId body, bool enabled, Wake wake) {
  return change<calls::set_body_enabled<Space>>(core_, status_, body, enabled, wake);
}

template <class Space>
Status BasicWorld<Space>::set_mass(BodyId body, const MassDef& mass, Wake wake) {
  return change<calls::set_mass<Space>>(core_, status_, body, mass, wake);
}

template <class Space>
Status BasicWorld<Space>::set_gravity_scale(BodyId body, float scale, Wake wake) {
  return change<calls::set_gravity_scale<Space>>(core_, status_, body, scale, wake);
}

template <class Space>
Status BasicWorld<Space>::set_locks(BodyId body, AxisLocks locks, Wake wake) {
  return change<calls::set_locks<Space>>(core_, status_, body, locks, wake);
}

template <class Space>
Status BasicWorld<Space>::set_dominance(BodyId body, std::int8_t dominance, Wake wake) {
  return change<calls::set_dominance<Space>>(core_, status_, body, dominance, wake);
}

template <class Space>
Status BasicWorld<Space>::set_damping(BodyId body, Damping damping) {
  return change<calls::set_damping<Space>>(core_, status_, body, damping);
}

template <class Space>
Status BasicWorld<Space>::set_speed_limits(BodyId body, SpeedLimits limits) {
  return change<calls::set_speed_limits<Space>>(core_, status_, body, limits);
}

template <class Space>
Status BasicWorld<Space>::set_min_substeps(BodyId body, std::uint8_t substeps) {
  return change<calls::set_min_substeps<Space>>(core_, status_, body, substeps);
}

template <class Space>
Status BasicWorld<Space>::set_gyroscopic(BodyId body, bool gyroscopic) {
  return change<calls::set_gyroscopic<Space>>(core_, status_, body, gyroscopic);
}

template <class Space>
Status BasicWorld<Space>::set_bullet(BodyId body, bool bullet) {
  return change<calls::set_bullet<Space>>(core_, status_, body, bullet);
}

template <class Space>
Status BasicWorld<Space>::set_sleep_speed(BodyId body, std::optional<float> speed) {
  return change<calls::set_sleep_speed<Space>>(core_, status_, body, speed);
}

template <class Space>
Status BasicWorld<Space>::set_can_sleep(BodyId body, bool can_sleep) {
  return change<calls::set_can_sleep<Space>>(core_, status_, body, can_sleep);
}

template <class Space>
Status BasicWorld<Space>::set_user_data(BodyId body, std::uint64_t user_data) {
  return change<calls::set_body_user_data<Space>>(core_, status_, body, user_data);
}

template <class Space>
Result<ColliderId> BasicWorld<Space>::add_collider(BodyId body, const ColliderDef& collider, Wake wake) {
  return change<calls::add_collider<Space>>(core_, status_, body, collider, wake);
}

template <class Space>
Status BasicWorld<Space>::remove_collider(ColliderId collider, Wake wake) {
  return change<calls::remove_collider<Space>>(core_, status_, collider, wake);
}

template <class Space>
Status BasicWorld<Space>::set_shape(ColliderId collider, const Shape& shape, Wake wake) {
  return change<calls::set_shape<Space>>(core_, status_, collider, shape, wake);
}

template <class Space>
Status BasicWorld<Space>::set_local_pose(ColliderId collider, const Transform& pose, Wake wake) {
  return change<calls::set_local_pose<Space>>(core_, status_, collider, pose, wake);
}

template <class Space>
Status BasicWorld<Space>::set_density(ColliderId collider, float density, Wake wake) {
  return change<calls::set_density<Space>>(core_, status_, collider, density, wake);
}

template <class Space>
Status BasicWorld<Space>::set_material(ColliderId collider, const Material& material, Wake wake) {
  return change<calls::set_material<Space>>(core_, status_, collider, material, wake);
}

template <class Space>
Status BasicWorld<Space>::set_filter(ColliderId collider, const Filter& filter, Wake wake) {
  return change<calls::set_filter<Space>>(core_, status_, collider, filter, wake);
}

template <class Space>
Status BasicWorld<Space>::set_sensor(ColliderId collider, bool sensor, Wake wake) {
  return change<calls::set_sensor<Space>>(core_, status_, collider, sensor, wake);
}

template <class Space>
Status BasicWorld<Space>::set_one_way(ColliderId collider, bool one_way, Wake wake) {
  return change<calls::set_one_way<Space>>(core_, status_, collider, one_way, wake);
}

template <class Space>
Status BasicWorld<Space>::set_surface_velocity(ColliderId collider, Vector velocity, Wake wake) {
  return change<calls::set_surface_velocity<Space>>(core_, status_, collider, velocity, wake);
}

template <class Space>
Status BasicWorld<Space>::set_enabled(ColliderId collider, bool enabled, Wake wake) {
  return change<calls::set_collider_enabled<Space>>(core_, status_, collider, enabled, wake);
}

template <class Space>
Status BasicWorld<Space>::set_reporting(ColliderId collider, Reporting reporting) {
  return change<calls::set_reporting<Space>>(core_, status_, collider, reporting);
}

template <class Space>
Status BasicWorld<Space>::set_user_data(ColliderId collider, std::uint64_t user_data) {
  return change<calls::set_collider_user_data<Space>>(core_, status_, collider, user_data);
}

template <class Space>
Status BasicWorld<Space>::set_pair_rule(BodyId a, BodyId b, PairRule rule, Wake wake) {
  return change<calls::set_body_rule<Space>>(core_, status_, a, b, rule, wake);
}

template <class Space>
Status BasicWorld<Space>::set_pair_rule(ColliderId a, ColliderId b, PairRule rule, Wake wake) {
  return change<calls::set_collider_rule<Space>>(core_, status_, a, b, rule, wake);
}

template <class Space>
Status BasicWorld<Space>::refilter(ColliderId collider, Wake wake) {
  return change<calls::refilter<Space>>(core_, status_, collider, wake);
}

template <class Space>
Status BasicWorld<Space>::set_pair_surface(BodyId a, BodyId b, const PairSurface& surface, Wake wake) {
  return change<calls::set_body_surface<Space>>(core_, status_, a, b, surface, wake);
}

template <class Space>
Status BasicWorld<Space>::set_pair_surface(ColliderId a, ColliderId b, const PairSurface& surface, Wake wake) {
  return change<calls::set_collider_surface<Space>>(core_, status_, a, b, surface, wake);
}

template <class Space>
Status BasicWorld<Space>::set_contact_surface(const PairSurface& surface) {
  if (core_ == nullptr) return reported(status_);
  const Status status =
      first_failure({require(core_->locked, "only the contact filter can set a contact's surface"), check(surface)});
  if (status.ok()) core_->filtered_surface = packed(surface);
  return reported(status);
}

template bool play_call(Bodies<Space2>&, std::uint8_t, FileReader&);
template bool play_call(Bodies<Space3>&, std::uint8_t, FileReader&);
CAIRN_WORLD_MEMBERS;

}  // namespace cairn
