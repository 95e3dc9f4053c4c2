#include "vetting.hpp"

#include <cstring>

#include "bindings/c/objects.hpp"
#include "pipeline/gate.hpp"
#include "systems/bodies/motion_calls.hpp"
#include "systems/joints/checks.hpp"

namespace cairn::python {
namespace {

/// A call that is yet to be made, on a world that may be changed.
template <class Space>
struct Proposal {
  using Vector = Space::Vector;
  using Angular = Space::Angular;

  const BasicWorld<Space>& world;
  const Core<Space>& core;
  void* const* arguments;
  Pushed& pushed;

  /// For the types that C and C++ lay out alike.
  template <class T>
  [[nodiscard]] T argument(int place) const {
    T value{};
    std::memcpy(static_cast<void*>(&value), arguments[place], sizeof value);
    return value;
  }

  [[nodiscard]] const Bodies<Space>& bodies() const { return core.template get<Bodies<Space>>(); }
  [[nodiscard]] Index body() const { return argument<BodyId>(1).index; }

  [[nodiscard]] Status velocity(const BasicVelocity<Space>& given) const {
    const Node& node = bodies().node(body());
    const bool may_move = node.kind != BodyKind::fixed && node.enabled;
    return first_failure({check(given), calls::check_control(bodies(), body(), Controlled::motion),
                          may_move || is_zero(given) ? Status{} : fixed_cannot_move});
  }

  [[nodiscard]] Status linear_velocity() const { return velocity({.linear = argument<Vector>(2)}); }
  [[nodiscard]] Status angular_velocity() const { return velocity({.angular = argument<Angular>(2)}); }
  [[nodiscard]] Status teleport() const { return check(argument<BasicPose<Space>>(2)); }
  [[nodiscard]] Status force() const {
    return Wrench<Space>{.linear = argument<Vector>(2)}.check(bodies().node(body()));
  }
  [[nodiscard]] Status torque() const {
    return Wrench<Space>{.angular = argument<Angular>(2)}.check(bodies().node(body()));
  }

  [[nodiscard]] Status impulse() const {
    const Wrench<Space> given{.linear = argument<Vector>(2)};
    const Node& node = bodies().node(body());
    if (const Status status = given.check(node); !status.ok() || !given.moves(node)) return status;
    BasicVelocity<Space> now = bodies().velocity_of(body());
    const auto [entry, is_first] = pushed.try_emplace(body());
    if (!is_first) std::memcpy(static_cast<void*>(&now.linear), entry->second.data(), sizeof(Vector));
    const Vector kept = now.linear + response_of(bodies(), body(), given).linear;
    std::memcpy(entry->second.data(), &kept, sizeof kept);
    now.linear += reciprocal_or_zero(bodies().records[body()].mass.mass) * given.linear;
    return check(now).ok() ? Status{} : too_fast;
  }

  [[nodiscard]] Status motor() const {
    const auto joint = argument<JointId>(1);
    const auto coordinate = static_cast<JointCoordinate>(argument<std::int32_t>(2));
    const auto given = argument<CairnMotor>(3);
    const Result<JointAxis> before = world.joint_axis(joint, coordinate);
    if (!before.ok()) return before;
    JointAxis axis = before.value();
    axis.motor = {given.max_force, given.speed, given.has_position ? std::optional(given.position) : std::nullopt};
    if (!is_free(before.value()) || is_free(axis)) return check(axis);

    // An axis that comes into use must suit the rest of its joint.
    BasicJointDef<Space> def = world.joint_def(joint).value();
    constexpr std::array in_2d{0, 1, -1, 2, -1, -1, 3, 4, 5};
    const auto number = static_cast<int>(coordinate);
    axis_of(def, Space::dimensions == 3 ? number : in_2d[number]) = axis;
    return check_action(def);
  }

  [[nodiscard]] Status any() const { return {}; }
};

/// `Id` is the type of the call's first argument, if that is a handle.
template <class Space, Status (Proposal<Space>::*Check)() const, class Id = void>
Status vet(void* const* arguments, Pushed& pushed) {
  const BasicWorld<Space>& world = *static_cast<const c::WorldObject<Space>*>(arguments[0])->target;
  const Core<Space>* const core = Core<Space>::of(world);
  if (const Status status = check_changeable(core, world.status()); !status.ok()) return status;
  const Proposal<Space> proposal{world, *core, arguments, pushed};
  if constexpr (!std::is_void_v<Id>) {
    if (const Status status = check_handle(*core, proposal.template argument<Id>(1)); !status.ok()) return status;
  }
  const StandardFloats floats;
  return (proposal.*Check)();
}

template <class Space>
Vet vet_in(std::string_view call) {
  using Of = Proposal<Space>;
  if (call == "teleport") return vet<Space, &Of::teleport, BodyId>;
  if (call == "set_linear_velocity") return vet<Space, &Of::linear_velocity, BodyId>;
  if (call == "set_angular_velocity") return vet<Space, &Of::angular_velocity, BodyId>;
  if (call == "apply_force") return vet<Space, &Of::force, BodyId>;
  if (call == "apply_torque") return vet<Space, &Of::torque, BodyId>;
  if (call == "apply_impulse") return vet<Space, &Of::impulse, BodyId>;
  if (call == "set_motor") return vet<Space, &Of::motor, JointId>;
  return vet<Space, &Of::any>;
}

}  // namespace

Vet vet_for(std::string_view call, bool is_2d) { return is_2d ? vet_in<Space2>(call) : vet_in<Space3>(call); }

}  // namespace cairn::python
