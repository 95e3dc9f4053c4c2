// A whole vehicle from its kind, mass and size. It only makes calls on its world, so rollback and recordings cover it.
#include "base/platform.hpp"
#include "collision/pieces.hpp"
#include "pipeline/gate.hpp"
#include "systems/vehicles/definition.hpp"
#include "systems/vehicles/drivetrain_definition.hpp"

namespace cairn {
namespace {

/// The proportions of a kind, from typical road vehicles. Lengths are shares of its own length.
struct VehicleBuild {
  float mass;
  Vec3 size;  ///< m
  float watts_per_kilogram;
  float top_speed;  ///< m/s, that its gears allow at most.
  float pull;       ///< In first gear, over its weight.
  float wheelbase;
  float radius;
  float travel;
  float center_height;  ///< At most.
  Index axles;
};

constexpr std::array<VehicleBuild, 3> vehicle_builds{{
    {1300, {4.4F, 1.4F, 1.8F}, 90, 70, 0.75F, 0.6F, 0.075F, 0.07F, 0.115F, 2},
    {250, {2.1F, 1.1F, 0.5F}, 160, 60, 0.75F, 0.7F, 0.145F, 0.11F, 0.26F, 2},
    {30000, {6.5F, 2.4F, 3.3F}, 25, 18, 2.0F, 0.58F, 0.07F, 0.06F, 0.14F, 5},
}};

/// By bisection, which has the same bits everywhere.
float root_of(float value, int degree) {
  float low = 0;
  float high = max(value, 1.0F);
  for (int i = 0; i < 64; ++i) {
    const float middle = 0.5F * (low + high);
    float power = 1;
    for (int k = 0; k < degree; ++k) power *= middle;
    (power < value ? low : high) = middle;
  }
  return high;
}

template <class Space>
class VehicleBuilder {
 public:
  using Vector = typename Space::Vector;

  VehicleBuilder(const BasicVehiclePlan<Space>& plan, const Core<Space>& core)
      : plan_(&plan),
        build_(vehicle_builds[static_cast<std::size_t>(plan.kind)]),
        meter_(core.tolerances.meter),
        up_(core.tolerances.up),
        mass_(plan.mass.value_or(build_.mass)),
        size_(plan.size ? widened(*plan.size) : meter_ * build_.size),
        gravity_(max(length(core.globals.gravity), 0.1F * meter_)),
        radius_(min(build_.radius * size_.x, 0.3F * size_.y)),
        travel_(radius_ * build_.travel / build_.radius) {}

  [[nodiscard]] BasicBodyDef<Space> body() const {
    const float low = min(build_.center_height * size_.x, 0.5F * size_.y);
    const float height = is(VehicleKind::motorcycle) ? low : min(low, 0.23F * size_.z);
    return {.position = plan_->position,
            .rotation = plan_->rotation,
            .mass = {.mass = mass_, .center = place({0, height, 0})},
            .user_data = plan_->user_data};
  }

  /// It clears the ground at full compression. A car has a low body and a smaller cabin, so that what it runs into
  /// meets it level with its centre of mass, and slides off.
  [[nodiscard]] std::array<BasicColliderDef<Space>, 2> colliders() const {
    const auto block = [&](float bottom, float top, float length, float width) -> BasicColliderDef<Space> {
      const Vec3 half{0.5F * length * size_.x, 0.5F * (top - bottom), 0.5F * width * size_.z};
      return {.shape = box_shape<Space>(abs(place(half))),
              .position = place({0, bottom + half.y, 0}),
              .material = {.friction = 0.2F},
              .filter = plan_->filter};
    };
    const float bottom = travel_ - sag() + (is(VehicleKind::motorcycle) ? 0.7F : 0.2F) * radius_;
    const float waist = is(VehicleKind::car) ? bottom + 0.3F * (size_.y - bottom) : size_.y;
    return {block(bottom, waist, 1, 1), block(waist, size_.y, 0.55F, 0.8F)};
  }
  [[nodiscard]] std::size_t collider_count() const { return is(VehicleKind::car) ? 2 : 1; }

  [[nodiscard]] Index wheel_count() const { return build_.axles * sides(); }

  /// Front to back, and left before right.
  [[nodiscard]] BasicWheelDef<Space> wheel(Index number) const {
    const Index axle = number / sides();
    const float along = 0.5F - static_cast<float>(axle) / static_cast<float>(build_.axles - 1);
    const float across = sides() == 1 ? 0 : 0.88F * (static_cast<float>(number % 2) - 0.5F);
    const float stiffness = gravity_ / sag();
    BasicWheelDef<Space> def{
        .position = place({along * build_.wheelbase * size_.x, radius_ + travel_ - sag(), across * size_.z}),
        .rotation = up_ > 0 ? typename Space::Rotation{} : upside_down(),
        .radius = radius_,
        .width = 0.6F * radius_,
        .travel = travel_,
        .spring = {stiffness, sqrt(stiffness), true},
        .max_speed = 100 * meter_,
        .filter = plan_->filter,
        .role = role(axle == 0)};
    def.material.rolling_resistance = is(VehicleKind::tracked) ? 0.04F : 0.015F;
    if (is(VehicleKind::tracked)) {
      def.cornering_stiffness = 200;
      return def;
    }
    def.forward_grip.sliding = def.side_grip.sliding = 0.8F;
    // The stiffer bar is in front and the better tyres behind, so that it runs wide at the limit and does not spin.
    if (sides() == 2 && number % 2 == 0) def.anti_roll = {number + 1, (axle == 0 ? 0.2F : 0.08F) * mass_ * stiffness};
    if (axle != 0) {
      def.material.friction *= is(VehicleKind::car) ? 1.2F : 1.3F;
      def.side_grip.sliding = 0.9F;
      if (is(VehicleKind::motorcycle)) def.cornering_stiffness *= 5;
    }
    return def;
  }

  /// Its top gear reaches the speed at which the air takes all its power.
  [[nodiscard]] VehicleDef drivetrain() const {
    constexpr int gears = 6;
    VehicleDef def{.kind = plan_->kind};
    const float weight = mass_ * gravity_;
    const float power = plan_->power.value_or(build_.watts_per_kilogram * mass_) * square(meter_);
    const float revs = def.engine.max_rpm * radians_of_rpm;
    // Half the density of air, times a drag coefficient of 0.35, times most of its front.
    def.drag = 0.18F * size_.y * size_.z / (meter_ * square(meter_));
    def.engine.max_torque = power / (def.engine.torque_curve.back() * revs);
    def.engine.braking = 0.2F * def.engine.max_torque;
    const float top_speed =
        min(meter_ * root_of(power / (def.drag * meter_ * square(meter_)), 3), build_.top_speed * meter_);
    const float grip = is(VehicleKind::car) && plan_->driven != DrivenWheels::all ? 0.7F : 1;
    const float top = revs * radius_ / top_speed;
    const float spread = clamp(grip * build_.pull * weight * radius_ / (def.engine.max_torque * top), 2.0F, 12.0F);
    def.gearbox.final_drive = Space::dimensions == 2 ? up_ * top : top;
    def.gearbox.ratios = {spread};
    for (std::size_t i = 1; i < gears; ++i)
      def.gearbox.ratios[i] = def.gearbox.ratios[i - 1] / root_of(spread, gears - 1);
    def.gearbox.reverse = spread;
    def.gearbox.shift_down = 0.55F;
    // In first gear it adds a fifth to the mass that has to be sped up.
    def.engine.inertia = 0.2F * mass_ * square(radius_ / (spread * top));
    def.axle_differential.kind = def.center_differential.kind = DifferentialKind::limited_slip;
    def.center_differential.bias = def.axle_differential.bias = 2;
    def.traction_control = is(VehicleKind::motorcycle) || (is(VehicleKind::car) && plan_->driven == DrivenWheels::rear);
    def.brake_force = (is(VehicleKind::motorcycle) ? 0.7F : 1.3F) * weight;
    def.handbrake_force = weight;
    if (!is(VehicleKind::car)) def.steering_rate = 2;
    return def;
  }

 private:
  [[nodiscard]] bool is(VehicleKind kind) const { return plan_->kind == kind; }
  [[nodiscard]] Index sides() const { return Space::dimensions == 2 || is(VehicleKind::motorcycle) ? 1 : 2; }
  [[nodiscard]] float sag() const { return 0.37F * travel_; }

  [[nodiscard]] WheelRole role(bool is_front) const {
    if (is(VehicleKind::tracked)) return {1, false, 1, 1};
    const DrivenWheels driven = is(VehicleKind::car) ? plan_->driven : DrivenWheels::rear;
    if (is_front) return {driven == DrivenWheels::rear ? 0.0F : 1.0F, true, is(VehicleKind::car) ? 2.3F : 9, 0};
    return {driven == DrivenWheels::front ? 0.0F : 1.0F, false, 1, 1};
  }

  [[nodiscard]] Vec3 widened(const Vec3& size) const { return size; }
  [[nodiscard]] Vec3 widened(const Vec2& size) const {
    return {size.x, size.y, size.x * build_.size.z / build_.size.x};
  }

  [[nodiscard]] Vector place(const Vec3& upright) const {
    if constexpr (Space::dimensions == 3) {
      return {upright.x, up_ * upright.y, up_ * upright.z};
    } else {
      return {upright.x, up_ * upright.y};
    }
  }

  static typename Space::Rotation upside_down() {
    if constexpr (Space::dimensions == 3) {
      return {1, 0, 0, 0};
    } else {
      return {-1, 0};
    }
  }

  const BasicVehiclePlan<Space>* plan_;
  VehicleBuild build_;
  float meter_;
  float up_;
  float mass_;
  Vec3 size_;
  float gravity_;
  float radius_;
  float travel_;
};

template <class Space>
Status check_plan(const BasicVehiclePlan<Space>& plan, float meter) {
  const auto size = plan.size.value_or(plus_each(typename Space::Vector{}, meter));
  return first_failure({
      require(plan.kind <= VehicleKind::tracked && plan.driven <= DrivenWheels::rear,
              "unknown kind of vehicle or of drive"),
      require(in_range(plan.mass.value_or(1), 1e-2F, 1e9F), "a vehicle's mass must be from 0.01 to 1e9"),
      require(is_within(size, 1e3F * meter) && min_component(size) >= 0.01F * meter,
              "a vehicle's size must be from 0.01 to 1,000 metres each way"),
      require(in_range(plan.power.value_or(1), 1e-3F, 1e12F), "a vehicle's power must be from 0.001 to 1e12"),
  });
}

}  // namespace

template <class Space>
Result<BodyId> BasicWorld<Space>::add_vehicle(const VehiclePlan& plan) {
  if (core_ == nullptr) return reported(status_);
  const StandardFloats floats;
  if (const Status status = check_plan(plan, core_->tolerances.meter); !status.ok()) return reported(status);
  const VehicleBuilder<Space> builder(plan, *core_);
  std::array<WheelDef, 10> all;
  const std::span<WheelDef> wheels = std::span(all).first(builder.wheel_count());
  for (Index i = 0; i < wheels.size(); ++i) wheels[i] = builder.wheel(i);
  const VehicleDef drivetrain = builder.drivetrain();
  Status validity = check(drivetrain);
  for (Index i = 0; i < wheels.size(); ++i) validity = first_failure({validity, check(wheels[i], i, wheels.size())});
  if (!validity.ok()) return reported(validity);

  const std::array colliders = builder.colliders();
  const Result<BodyId> body = add_body(builder.body(), std::span(colliders).first(builder.collider_count()));
  if (!body.ok()) return body;
  Status status = set_wheels(body.value(), wheels);
  if (status.ok()) status = set_vehicle(body.value(), drivetrain);
  if (status.ok()) return body;
  remove_body(body.value());
  return status;
}

CAIRN_WORLD_MEMBERS;

}  // namespace cairn
