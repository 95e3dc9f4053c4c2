// Vehicles: bodies with wheels. In each step the wheels are cast, become constraints, and take back what the solver
// made of them. A game knows a wheel by its chassis and its place there, so the ids of these records never reach a
// result.
#pragma once

#include "cairn/drivetrain.hpp"
#include "cairn/vehicles.hpp"
#include "systems/bodies/ground.hpp"

namespace cairn {

template <class Space>
struct WheelRecord {
  Index body = none;
  Index place = 0;
  Index count = 0;  ///< Of its chassis's wheels.
  Index next = none;
  Index drivetrain = none;  ///< Of its chassis, if it is the first wheel.
  BasicWheelDef<Space> def{};
  WheelState state{};
  Vec2 slip{};
  GroundPoint<Space> ground{};
};

struct DrivetrainRecord {
  Index body = none;
  VehicleDef def{};
  VehicleState state{};
};

/// What a wheel's cast found at the start of a step.
template <class Space>
struct WheelTouch {
  Index wheel = none;
  GroundPoint<Space> ground{};
  const Material* material = nullptr;
  float extension = 0;
};

template <class Space>
struct Vehicles {
  static constexpr ChunkId chunk{8, 1};

  explicit Vehicles(Core<Space>& world);
  ~Vehicles();

  Core<Space>& core;
  Pipeline<Space>& pipeline = core.template get<Pipeline<Space>>();
  Bodies<Space>& bodies = core.template get<Bodies<Space>>();

  Cold<WheelRecord<Space>> wheels{core.allocator};
  Cold<DrivetrainRecord> drivetrains{core.allocator};

  Array<WheelTouch<Space>> touches{core.allocator};  ///< Scratch: one for each wheel of each awake chassis.

  [[nodiscard]] Index first_wheel(Index body) const { return bodies.template control_of<Vehicles>(body); }
  [[nodiscard]] Index wheel_count(Index body) const {
    return first_wheel(body) == none ? 0 : wheels[first_wheel(body)].count;
  }

  [[nodiscard]] Index drivetrain_of(Index body) const {
    return lean_build || first_wheel(body) == none ? none : wheels[first_wheel(body)].drivetrain;
  }

  template <class Visit>
  void for_each_wheel(Index body, Visit visit) const {
    for (Index id = first_wheel(body); id != none; id = wheels[id].next) visit(id);
  }

  /// The pool has room, and no other system drives the body.
  void resize_wheels(Index body, Index count);
  /// Its body has wheels and no drivetrain, and the pool has room.
  void add_drivetrain(const DrivetrainRecord& record) {
    wheels.edit(first_wheel(record.body)).drivetrain = drivetrains.add(record);
  }
  void remove_drivetrain(Index body);
  [[nodiscard]] BasicWheelReading<Space> read_wheel(const WheelRecord<Space>& wheel) const;

  // ---- Hooks

  void node_stopped(Index body, Index slot);
  void extend_radius(Index body, float& radius) const;
  bool extend_aabb(Index collider, const BasicPose<Space>& pose, Aabb<Space>& aabb) const;
  [[nodiscard]] bool stands_on(Index sleeper, const PlacedCollider<Space>& ground) const;
  [[nodiscard]] bool list_ground(Index body, Array<Index>& ground) const;
  [[nodiscard]] bool has_such_sleepers() const { return wheels.size() > 0; }
  [[nodiscard]] bool is_in_the_way(Index sleeper, const PlacedCollider<Space>& mover) const {
    return stands_on(sleeper, mover);
  }
  void removing_body(Index body);

  // ---- Phases

  void trim() { touches = Array<WheelTouch<Space>>(core.allocator); }
  [[nodiscard]] bool begin_step(float seconds);
  [[nodiscard]] bool find_ground(Range slots, float seconds);
  [[nodiscard]] bool add_constraints(SolverInput<Space>& input, float seconds);
  void count_work(StepCounts& counts) const { counts.wheels = touches.size(); }
  void read_solution(const SolverInput<Space>& input);
  void find_friction();

 private:
  void follow_input(Index body, float seconds);
  [[nodiscard]] bool add_drivetrains(SolverInput<Space>& input, float seconds);
  void read_drivetrains(const SolverInput<Space>& input);
  [[nodiscard]] bool carries_wheels(Index collider) const;
  [[nodiscard]] bool may_park(const WheelRecord<Space>& wheel) const;

  template <class Visit>
  void for_each_wheel_ball(Index body, Visit visit) const;
};

template <class Space>
void list_tables(Vehicles<Space>& vehicles);
template <class Space>
bool play_call(Vehicles<Space>& vehicles, std::uint8_t number, FileReader& file);
template <class Space>
void validate(const Vehicles<Space>& vehicles, Validation& validation);

}  // namespace cairn
