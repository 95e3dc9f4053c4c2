// The part of the C API that both spaces share. `make bindings` writes this file from the C++ headers.
#pragma once

#include "cairn/c/basics.h"

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C
CAIRN_BEGIN

typedef int32_t CairnBodyKind;
enum {
  /// Never moves by itself.
  CAIRN_BODY_KIND_FIXED = 0,
  /// Moves as it is told, and nothing pushes it. It is awake only while it moves.
  CAIRN_BODY_KIND_KINEMATIC = 1,
  /// Moved by gravity, forces and contacts.
  CAIRN_BODY_KIND_DYNAMIC = 2,
};

/// Velocity falls as exp(-damping · time).
typedef struct CairnDamping {
  /// 1/s
  float linear;
  /// 1/s
  float angular;
} CairnDamping;
CAIRN_API void cairn_init_damping(CairnDamping* value, size_t size);
CAIRN_DEFAULT(CairnDamping, cairn_default_damping, cairn_init_damping)

/// Caps for one dynamic body. The world's caps apply as well.
typedef struct CairnSpeedLimits {
  /// m/s. Default: `CAIRN_UNLIMITED`.
  float linear;
  /// rad/s. Default: `CAIRN_UNLIMITED`.
  float angular;
} CairnSpeedLimits;
CAIRN_API void cairn_init_speed_limits(CairnSpeedLimits* value, size_t size);
CAIRN_DEFAULT(CairnSpeedLimits, cairn_default_speed_limits, cairn_init_speed_limits)

/// The stresses at which a bond fails, each from 1 to 1e12, whatever the world's unit of length. In 2D they are those
/// of a slab 1 m thick. The defaults are about those of brickwork.
typedef struct CairnStrength {
  /// Pa. Bending fails by this too. Default: 1000000.
  float tension;
  /// Pa. Default: 10000000.0.
  float compression;
  /// Pa. Default: 500000.
  float shear;
  /// The share of its length by which the material would have stretched as it fails in tension, from 0.001 to 1. More
  /// takes a harder blow to break, and bears no more weight. Nothing is seen to stretch. Default: 0.02.
  float strain;
} CairnStrength;
CAIRN_API void cairn_init_strength(CairnStrength* value, size_t size);
CAIRN_DEFAULT(CairnStrength, cairn_default_strength, cairn_init_strength)

/// A collider has passed to another body, in a split or a merge. It keeps its handle.
typedef struct CairnPieceEvent {
  /// The step that reported it.
  uint64_t step;
  CairnColliderId collider;
  /// The collider's.
  uint64_t user_data;
  CairnBodyId old_body;
  CairnBodyId new_body;
} CairnPieceEvent;
CAIRN_API void cairn_init_piece_event(CairnPieceEvent* value, size_t size);
CAIRN_DEFAULT(CairnPieceEvent, cairn_default_piece_event, cairn_init_piece_event)

typedef struct CairnBondOptions {
  uint32_t struct_size;
  CairnStrength strength;
  /// m. Pieces this near count as touching, unless one of them is thinner than twice this. Default: 0.01.
  float gap;
  CairnAllocator allocator;
} CairnBondOptions;
CAIRN_API void cairn_init_bond_options(CairnBondOptions* value, size_t size);
CAIRN_DEFAULT(CairnBondOptions, cairn_default_bond_options, cairn_init_bond_options)

/// What `save`, `save_body`, `recording` and `save_bodies` write.
typedef int32_t CairnFileKind;
enum {
  CAIRN_FILE_KIND_SAVE = 0,
  CAIRN_FILE_KIND_PREFAB = 1,
  CAIRN_FILE_KIND_RECORDING = 2,
  CAIRN_FILE_KIND_BODIES = 3,
};

typedef struct CairnFileInfo {
  uint32_t struct_size;
  CairnFileKind kind;
  /// 2 or 3. Default: 3.
  uint32_t dimensions;
  /// Of the release that wrote it.
  uint32_t format_version;
  /// Whether it was written by a release that simulates with the same bits as this one. If not, it opens whole, and
  /// then goes on slightly differently. Default: true.
  bool same_simulation;
} CairnFileInfo;
CAIRN_API void cairn_init_file_info(CairnFileInfo* value, size_t size);
CAIRN_DEFAULT(CairnFileInfo, cairn_default_file_info, cairn_init_file_info)

typedef int32_t CairnCharacterShape;
enum {
  CAIRN_CHARACTER_SHAPE_CAPSULE = 0,
  CAIRN_CHARACTER_SHAPE_BOX = 1,
};

/// Two colliders meet if each one's category has a bit in the other's mask.
typedef struct CairnFilter {
  /// A bit for each kind of thing that it is. Default: 1.
  uint64_t category;
  /// A bit for each kind that it meets. Default: `UINT64_MAX`.
  uint64_t mask;
  /// Overrides the masks: colliders of one positive group always meet, and those of one negative group never do.
  int32_t group;
} CairnFilter;
CAIRN_API void cairn_init_filter(CairnFilter* value, size_t size);
CAIRN_DEFAULT(CairnFilter, cairn_default_filter, cairn_init_filter)

/// The contact events that a collider asks for. A pair raises those that either side asks for.
typedef struct CairnReporting {
  uint32_t struct_size;
  /// Begin and end. Default: true.
  bool touches;
  /// Impacts faster than `Settings::hit_speed`. Default: true.
  bool hits;
  /// An event in each step of touching.
  bool stays;
  /// Also report pairs in which neither body is dynamic, which never push. On a sensor: also see fixed and kinematic
  /// bodies.
  bool non_dynamic;
  /// On a sensor: also see other sensors, on any kind of body.
  bool sensors;
} CairnReporting;
CAIRN_API void cairn_init_reporting(CairnReporting* value, size_t size);
CAIRN_DEFAULT(CairnReporting, cairn_default_reporting, cairn_init_reporting)

/// What two colliders do when they meet.
typedef int32_t CairnPairRule;
enum {
  CAIRN_PAIR_RULE_COLLIDE = 0,
  /// Raise begin, stay and end events, and pass through.
  CAIRN_PAIR_RULE_REPORT = 1,
  CAIRN_PAIR_RULE_IGNORE = 2,
};

/// How water slows what is in it. Each is the rate for a body of the water's own density that is wholly under.
typedef struct CairnWater {
  /// 1/s. Default: 1.5.
  float drag;
  /// 1/s. Default: 1.
  float angular_drag;
} CairnWater;
CAIRN_API void cairn_init_water(CairnWater* value, size_t size);
CAIRN_DEFAULT(CairnWater, cairn_default_water, cairn_init_water)

/// How two materials' values become one. Where they name different rules, the first of average, minimum, maximum and
/// multiply wins, as in glTF. `automatic` gives way to any rule, and averages with itself.
typedef int32_t CairnCombine;
enum {
  CAIRN_COMBINE_AUTOMATIC = 0,
  CAIRN_COMBINE_AVERAGE = 1,
  CAIRN_COMBINE_MINIMUM = 2,
  CAIRN_COMBINE_MAXIMUM = 3,
  CAIRN_COMBINE_MULTIPLY = 4,
};

typedef struct CairnMaterial {
  uint32_t struct_size;
  /// The Coulomb coefficient while sliding. Default: 0.6.
  float friction;
  bool has_static_friction;
  /// The coefficient at rest, if it differs.
  float static_friction;
  /// The share of the approach speed that comes back, from 0 to 1.
  float restitution;
  /// Resists rolling, with a torque of this times the radius times the normal force. A shape with faces has the radius
  /// of the ball within it.
  float rolling_resistance;
  /// For both frictions and for rolling resistance.
  CairnCombine friction_combine;
  CairnCombine restitution_combine;
  /// The game's own, reported in events.
  uint32_t id;
} CairnMaterial;
CAIRN_API void cairn_init_material(CairnMaterial* value, size_t size);
CAIRN_DEFAULT(CairnMaterial, cairn_default_material, cairn_init_material)

/// What is being drawn. Later releases may add more kinds.
typedef int32_t CairnDrawKind;
enum {
  CAIRN_DRAW_KIND_FIXED = 0,
  CAIRN_DRAW_KIND_KINEMATIC = 1,
  CAIRN_DRAW_KIND_AWAKE = 2,
  CAIRN_DRAW_KIND_ASLEEP = 3,
  CAIRN_DRAW_KIND_SENSOR = 4,
  CAIRN_DRAW_KIND_CHARACTER = 5,
  CAIRN_DRAW_KIND_WHEEL = 6,
  CAIRN_DRAW_KIND_BOUNDS = 7,
  CAIRN_DRAW_KIND_CONTACT = 8,
  CAIRN_DRAW_KIND_JOINT = 9,
};

/// What some lines or triangles show. A handle that does not apply is a default one.
typedef struct CairnDrawLabel {
  uint32_t struct_size;
  CairnDrawKind kind;
  /// A suggestion for the kind, as 0xRRGGBB.
  uint32_t color;
  CairnBodyId body;
  CairnColliderId collider;
  CairnJointId joint;
} CairnDrawLabel;
CAIRN_API void cairn_init_draw_label(CairnDrawLabel* value, size_t size);
CAIRN_DEFAULT(CairnDrawLabel, cairn_default_draw_label, cairn_init_draw_label)

typedef struct CairnTiming {
  uint32_t struct_size;
  /// From 1e-6 to 1. Default: 0.016666666666666666.
  double step_seconds;
  /// The most that the accumulator holds, from one step to 10,000. Past it the game slows down rather than lag.
  /// Default: 0.1.
  double max_frame_seconds;
  /// s, up to 60. How long the drawn pose of a corrected body takes to reach its true one. With zero it jumps there.
  /// Default: 0.1.
  float blend_seconds;
  /// m, whatever the world's `units_per_meter`. A body that a correction moves further jumps. Default: 4.
  float max_blend_distance;
} CairnTiming;
CAIRN_API void cairn_init_timing(CairnTiming* value, size_t size);
CAIRN_DEFAULT(CairnTiming, cairn_default_timing, cairn_init_timing)

/// It never stalls.
typedef struct CairnEngine {
  /// N·m. Default: 300.
  float max_torque;
  /// The share of that which full throttle gives, at even intervals from `idle_rpm` to `max_rpm`.
  float torque_curve[8];
  /// Turns a minute. Default: 900.
  float idle_rpm;
  /// Its throttle takes it no faster. Default: 6500.
  float max_rpm;
  /// kg·m². Default: 0.25.
  float inertia;
  /// N·m against it with the throttle shut, at `max_rpm`. It falls in proportion to its speed. Default: 60.
  float braking;
} CairnEngine;
CAIRN_API void cairn_init_engine(CairnEngine* value, size_t size);
CAIRN_DEFAULT(CairnEngine, cairn_default_engine, cairn_init_engine)

typedef struct CairnGearbox {
  /// Turns of the engine for each of the gearbox's output, from first gear on. A zero ends the list.
  float ratios[12];
  /// The ratio of reverse gear. Default: 3.2.
  float reverse;
  /// Turns of that output for each of the wheels. If it is negative, forward is along their -X. Default: 3.5.
  float final_drive;
  /// s without drive, at each change of gear. Default: 0.25.
  float shift_time;
  /// An automatic changes up when the speed over the ground would turn the engine at this share of its `max_rpm`.
  /// Default: 0.9.
  float shift_up;
  /// And down at this. Default: 0.45.
  float shift_down;
  /// The most torque that the clutch passes on, over the engine's `max_torque`. It is open at idle, and closes by
  /// itself over the next fifth of the engine's range. Default: 2.
  float clutch_strength;
} CairnGearbox;
CAIRN_API void cairn_init_gearbox(CairnGearbox* value, size_t size);
CAIRN_DEFAULT(CairnGearbox, cairn_default_gearbox, cairn_init_gearbox)

typedef int32_t CairnDifferentialKind;
enum {
  /// Its sides keep their shares of the torque, whatever their speeds.
  CAIRN_DIFFERENTIAL_KIND_OPEN = 0,
  CAIRN_DIFFERENTIAL_KIND_LIMITED_SLIP = 1,
  /// They turn together.
  CAIRN_DIFFERENTIAL_KIND_FULLY_LOCKED = 2,
};

typedef struct CairnDifferential {
  CairnDifferentialKind kind;
  /// With limited slip, the slower of two equal sides gets up to this times the other's torque. Default: 2.5.
  float bias;
  /// N·m more than that.
  float preload;
} CairnDifferential;
CAIRN_API void cairn_init_differential(CairnDifferential* value, size_t size);
CAIRN_DEFAULT(CairnDifferential, cairn_default_differential, cairn_init_differential)

typedef int32_t CairnVehicleKind;
enum {
  CAIRN_VEHICLE_KIND_CAR = 0,
  /// It keeps its balance, and leans into turns.
  CAIRN_VEHICLE_KIND_MOTORCYCLE = 1,
  /// The driven wheels of each side turn together. Steering slows the inner track, stops it at a half, and then
  /// reverses it.
  CAIRN_VEHICLE_KIND_TRACKED = 2,
};

/// Its forward and its up are those of its first wheel. Each wheel's `role` says what that takes part in.
typedef struct CairnVehicleDef {
  uint32_t struct_size;
  CairnVehicleKind kind;
  CairnEngine engine;
  CairnGearbox gearbox;
  /// Between the two wheels of each driven axle.
  CairnDifferential axle_differential;
  /// Between those axles.
  CairnDifferential center_differential;
  /// rad, up to 1.5, of a wheel in the middle of the steered axle. Default: 0.6.
  float max_steering;
  /// 1/s. The steering follows its input no faster. Default: 4.
  float steering_rate;
  /// With one, all wheels roll about one point. With zero, they steer alike. Default: 1.
  float ackermann;
  /// rad, up to 1.2. At speed, a motorcycle turns no more sharply than gives this, and nor do tracks. Default: 0.65.
  float max_lean;
  /// N at the rims, of all wheels together. Default: 16000.
  float brake_force;
  /// N. Default: 12000.
  float handbrake_force;
  /// Whether the brakes, but not the handbrake, stop short of locking a wheel. Default: true.
  bool anti_lock;
  /// Whether the throttle closes as the driven wheels begin to spin.
  bool traction_control;
  /// kg/m. The air resists with this times the square of its speed. Default: 0.4.
  float drag;
  /// kg/m. And presses it down with this times that of its forward speed.
  float downforce;
} CairnVehicleDef;
CAIRN_API void cairn_init_vehicle_def(CairnVehicleDef* value, size_t size);
CAIRN_DEFAULT(CairnVehicleDef, cairn_default_vehicle_def, cairn_init_vehicle_def)

typedef struct CairnVehicleInput {
  /// From -1 to 1. In an automatic, one against the way that it is going brakes it, and then reverses it.
  float throttle;
  /// From 0 to 1.
  float brake;
  /// From -1 to 1, which is to the left. It has no effect in 2D.
  float steering;
  /// From 0 to 1.
  float handbrake;
  /// From 0 to 1, at which the pedal is down and the engine runs free.
  float clutch;
  bool has_gear;
  /// -1 is reverse, 0 neutral and 1 first. Without it the gearbox is automatic.
  int32_t gear;
} CairnVehicleInput;
CAIRN_API void cairn_init_vehicle_input(CairnVehicleInput* value, size_t size);
CAIRN_DEFAULT(CairnVehicleInput, cairn_default_vehicle_input, cairn_init_vehicle_input)

/// The whole moving state of a vehicle, as a server sends it beside those of its chassis and its wheels.
typedef struct CairnVehicleState {
  uint32_t struct_size;
  CairnVehicleInput input;
  /// Of its engine.
  float rpm;
  /// As in the input. Default: 1.
  int32_t gear;
  /// s since it changed gear, up to 10. Default: 10.
  float since_shift;
  /// How far it has followed its input.
  float steering;
} CairnVehicleState;
CAIRN_API void cairn_init_vehicle_state(CairnVehicleState* value, size_t size);
CAIRN_DEFAULT(CairnVehicleState, cairn_default_vehicle_state, cairn_init_vehicle_state)

typedef int32_t CairnDrivenWheels;
enum {
  CAIRN_DRIVEN_WHEELS_ALL = 0,
  CAIRN_DRIVEN_WHEELS_FRONT = 1,
  CAIRN_DRIVEN_WHEELS_REAR = 2,
};

/// One of the two colliders of a pair.
typedef struct CairnContactSide {
  CairnBodyId body;
  CairnColliderId collider;
  uint64_t body_user_data;
  uint64_t collider_user_data;
  /// That of the triangle, segment or cell, if it has one and the event has a point.
  uint32_t material_id;
  /// Whether the collider is one.
  bool sensor;
} CairnContactSide;
CAIRN_API void cairn_init_contact_side(CairnContactSide* value, size_t size);
CAIRN_DEFAULT(CairnContactSide, cairn_default_contact_side, cairn_init_contact_side)

/// For each pair of colliders, begin and end alternate strictly. Falling asleep ends nothing.
typedef int32_t CairnContactEventKind;
enum {
  CAIRN_CONTACT_EVENT_KIND_BEGIN = 0,
  CAIRN_CONTACT_EVENT_KIND_END = 1,
  /// The pair closed faster than the world's `hit_speed`, and pushed. Follows any begin of the same step.
  CAIRN_CONTACT_EVENT_KIND_HIT = 2,
  /// In each step between begin and end in which either body is awake.
  CAIRN_CONTACT_EVENT_KIND_STAY = 3,
};

typedef int32_t CairnSleepEventKind;
enum {
  CAIRN_SLEEP_EVENT_KIND_SLEEP = 0,
  CAIRN_SLEEP_EVENT_KIND_WAKE = 1,
  /// A number in its island stopped being finite, so the whole island stayed where it was, at rest and awake.
  CAIRN_SLEEP_EVENT_KIND_OVERFLOW = 2,
};

/// A dynamic body fell asleep, woke or was halted. Adding a body, enabling it and changing its kind raise none.
typedef struct CairnSleepEvent {
  uint32_t struct_size;
  CairnSleepEventKind kind;
  /// The step that reported it.
  uint64_t step;
  CairnBodyId body;
  uint64_t user_data;
} CairnSleepEvent;
CAIRN_API void cairn_init_sleep_event(CairnSleepEvent* value, size_t size);
CAIRN_DEFAULT(CairnSleepEvent, cairn_default_sleep_event, cairn_init_sleep_event)

/// A joint ends when its load passes its breaking force or torque, or with one of its bodies.
typedef int32_t CairnJointEventKind;
enum {
  CAIRN_JOINT_EVENT_KIND_BROKEN = 0,
  CAIRN_JOINT_EVENT_KIND_BODY_REMOVED = 1,
};

/// A joint ended, other than by `remove_joint`.
typedef struct CairnJointEvent {
  uint32_t struct_size;
  CairnJointEventKind kind;
  /// The step that reported it.
  uint64_t step;
  CairnJointId joint;
  /// A default handle for the world.
  CairnBodyId body_a;
  CairnBodyId body_b;
  uint64_t user_data;
} CairnJointEvent;
CAIRN_API void cairn_init_joint_event(CairnJointEvent* value, size_t size);
CAIRN_DEFAULT(CairnJointEvent, cairn_default_joint_event, cairn_init_joint_event)

/// A part of a body has come off it as a new dynamic body, without user data. It starts with the same pose, but a piece
/// of a grid has its origin at its own first cell.
typedef struct CairnSplitEvent {
  /// The step that reported it.
  uint64_t step;
  CairnBodyId body;
  /// That of `body`.
  uint64_t user_data;
  CairnBodyId fragment;
} CairnSplitEvent;
CAIRN_API void cairn_init_split_event(CairnSplitEvent* value, size_t size);
CAIRN_DEFAULT(CairnSplitEvent, cairn_default_split_event, cairn_init_split_event)

/// The instruction set of the solver's kernels.
typedef int32_t CairnSimd;
enum {
  CAIRN_SIMD_AUTOMATIC = 0,
  CAIRN_SIMD_SCALAR = 1,
  CAIRN_SIMD_SSE2 = 2,
  CAIRN_SIMD_AVX2 = 3,
  CAIRN_SIMD_AVX512 = 4,
  CAIRN_SIMD_NEON = 5,
  CAIRN_SIMD_WASM = 6,
};

/// Units here are those of a linear axis. An angular one has radians for metres, and N·m for N.
typedef struct CairnSpring {
  /// N/m
  float stiffness;
  /// N·s/m
  float damping;
  /// Both are for each kg that the axis moves, so the motion is the same for any bodies.
  bool per_mass;
} CairnSpring;
CAIRN_API void cairn_init_spring(CairnSpring* value, size_t size);
CAIRN_DEFAULT(CairnSpring, cairn_default_spring, cairn_init_spring)

/// The range of an axis. Equal ends lock it.
typedef struct CairnLimit {
  /// m. Default: -`CAIRN_UNLIMITED`.
  float low;
  /// m. Default: `CAIRN_UNLIMITED`.
  float high;
  bool has_softness;
  /// What pushes back beyond the ends. Without one, they are dead stops.
  CairnSpring softness;
} CairnLimit;
CAIRN_API void cairn_init_limit(CairnLimit* value, size_t size);
CAIRN_DEFAULT(CairnLimit, cairn_default_limit, cairn_init_limit)

typedef struct CairnMotor {
  /// N. Zero turns it off.
  float max_force;
  /// m/s. With a position, its size is the fastest that it goes there, and zero sets no bound.
  float speed;
  bool has_position;
  /// m
  float position;
} CairnMotor;
CAIRN_API void cairn_init_motor(CairnMotor* value, size_t size);
CAIRN_DEFAULT(CairnMotor, cairn_default_motor, cairn_init_motor)

/// What acts on one of a joint's coordinates. By default nothing does.
typedef struct CairnJointAxis {
  CairnLimit limit;
  /// It gives stiffness · (rest - position) + damping · (rest_speed - speed).
  CairnSpring spring;
  /// m
  float rest;
  /// m/s
  float rest_speed;
  /// N. Default: `CAIRN_UNLIMITED`.
  float max_spring_force;
  CairnMotor motor;
  /// N
  float friction;
} CairnJointAxis;
CAIRN_API void cairn_init_joint_axis(CairnJointAxis* value, size_t size);
CAIRN_DEFAULT(CairnJointAxis, cairn_default_joint_axis, cairn_init_joint_axis)

/// What a coupling's coordinate is. Turns are about each frame's X axis in 3D, and count from when the joint was added.
typedef int32_t CairnCouplingKind;
enum {
  CAIRN_COUPLING_KIND_OFF = 0,
  /// b's turn + ratio · a's turn, both against the line between the frames.
  CAIRN_COUPLING_KIND_GEAR = 1,
  /// b's travel along its own X axis - ratio · a's turn, each against the other.
  CAIRN_COUPLING_KIND_RACK = 2,
  /// The distance from a to its pulley + ratio · that from b to its pulley.
  CAIRN_COUPLING_KIND_PULLEY = 3,
  /// How far b is along the path that `set_path` gives. Frame a slides along that, and stays beside b.
  CAIRN_COUPLING_KIND_PATH = 4,
};

/// Names one of a joint's axes. The one angle of 2D is `angular_x`.
typedef int32_t CairnJointCoordinate;
enum {
  CAIRN_JOINT_COORDINATE_LINEAR_X = 0,
  CAIRN_JOINT_COORDINATE_LINEAR_Y = 1,
  CAIRN_JOINT_COORDINATE_LINEAR_Z = 2,
  CAIRN_JOINT_COORDINATE_ANGULAR_X = 3,
  CAIRN_JOINT_COORDINATE_ANGULAR_Y = 4,
  CAIRN_JOINT_COORDINATE_ANGULAR_Z = 5,
  CAIRN_JOINT_COORDINATE_DISTANCE = 6,
  CAIRN_JOINT_COORDINATE_CONE = 7,
  CAIRN_JOINT_COORDINATE_COUPLING = 8,
};

/// What one pair has in place of its combined materials. What is left out stays as they make it.
typedef struct CairnPairSurface {
  uint32_t struct_size;
  bool has_friction;
  /// At rest and while sliding.
  float friction;
  bool has_restitution;
  /// From 0 to 1.
  float restitution;
} CairnPairSurface;
CAIRN_API void cairn_init_pair_surface(CairnPairSurface* value, size_t size);
CAIRN_DEFAULT(CairnPairSurface, cairn_default_pair_surface, cairn_init_pair_surface)

/// Seconds by the clock.
typedef struct CairnStepTimes {
  uint32_t struct_size;
  /// The sum of the phases that follow.
  double total;
  /// Keeping fat AABBs and BVHs up to date.
  double bounds;
  /// Finding pairs, contacts, and the ground under wheels.
  double collision;
  /// Islands, buoyancy and the order of the solver's work.
  double planning;
  /// The substeps.
  double solver;
  /// Sweeping bodies that left their predicted paths.
  double continuous;
  /// Moving them.
  double characters;
  /// With sensors and the list of moves.
  double events;
  /// With the breaking of joints.
  double sleep;
  /// The part of the total in which only the calling thread had work.
  double serial;
} CairnStepTimes;
CAIRN_API void cairn_init_step_times(CairnStepTimes* value, size_t size);
CAIRN_DEFAULT(CairnStepTimes, cairn_default_step_times, cairn_init_step_times)

/// Of what was awake in the solver.
typedef struct CairnStepCounts {
  uint32_t struct_size;
  uint32_t bodies;
  /// Groups of bodies that contacts and joints tie together.
  uint32_t islands;
  /// Of colliders that are near each other.
  uint32_t pairs;
  /// Patches, each with one normal.
  uint32_t contacts;
  uint32_t joints;
  uint32_t wheels;
  uint32_t characters;
} CairnStepCounts;
CAIRN_API void cairn_init_step_counts(CairnStepCounts* value, size_t size);
CAIRN_DEFAULT(CairnStepCounts, cairn_default_step_counts, cairn_init_step_counts)

/// What one step took, and what it worked on.
typedef struct CairnStepProfile {
  uint32_t struct_size;
  CAIRN_ALIGNED CairnStepTimes times;
  uint8_t times_room[192 - sizeof(CairnStepTimes)];
  CAIRN_ALIGNED CairnStepCounts counts;
  uint8_t counts_room[64 - sizeof(CairnStepCounts)];
} CairnStepProfile;
CAIRN_API void cairn_init_step_profile(CairnStepProfile* value, size_t size);
CAIRN_DEFAULT(CairnStepProfile, cairn_default_step_profile, cairn_init_step_profile)

/// Names a moment that one world can go back to. A default one names none, and every other world refuses it.
typedef struct CairnCheckpoint {
  uint64_t serial;
  /// Differs between any two worlds of a program, whatever their own epochs are.
  uint32_t epoch;
} CairnCheckpoint;
CAIRN_API void cairn_init_checkpoint(CairnCheckpoint* value, size_t size);
CAIRN_DEFAULT(CairnCheckpoint, cairn_default_checkpoint, cairn_init_checkpoint)

/// A time in a world's past: at a live checkpoint, or between two.
typedef struct CairnMoment {
  /// Bodies and colliders exist, and are defined, as they were here.
  CairnCheckpoint checkpoint;
  bool has_later;
  /// One towards whose poses they have moved.
  CairnCheckpoint later;
  /// Of the way to that, from 0 to 1.
  float fraction;
} CairnMoment;
CAIRN_API void cairn_init_moment(CairnMoment* value, size_t size);
CAIRN_DEFAULT(CairnMoment, cairn_default_moment, cairn_init_moment)

/// Which enabled colliders a query sees.
typedef struct CairnQueryFilter {
  uint32_t struct_size;
  /// Those whose category has a bit in this. Default: `UINT64_MAX`.
  uint64_t mask;
  /// Whether it sees sensors too.
  bool sensors;
  /// A body to see through, such as the one that is looking.
  CairnBodyId ignore;
  CairnQueryPredicate accept;
  bool has_past;
  /// Has it see the world as it then was, but for bodies outside rollback. Its hits may name what has since gone.
  CairnMoment past;
  /// The one body to see, if it names any.
  CairnBodyId only;
} CairnQueryFilter;
CAIRN_API void cairn_init_query_filter(CairnQueryFilter* value, size_t size);
CAIRN_DEFAULT(CairnQueryFilter, cairn_default_query_filter, cairn_init_query_filter)

typedef struct CairnReplayStep {
  uint32_t struct_size;
  /// The world's `step_count`. It goes back where the game restored a checkpoint.
  uint64_t step;
  /// The replay has diverged if the world's `hash` is another.
  uint64_t recorded_hash;
  /// s. Its length.
  float seconds;
} CairnReplayStep;
CAIRN_API void cairn_init_replay_step(CairnReplayStep* value, size_t size);
CAIRN_DEFAULT(CairnReplayStep, cairn_default_replay_step, cairn_init_replay_step)

/// Where a replay first had another hash than was recorded.
typedef struct CairnReplayDivergence {
  uint32_t struct_size;
  /// With that step, so `seek` goes there with this.
  uint32_t steps_played;
  /// The world's `step_count` after it.
  uint64_t step;
  /// A body that moved otherwise than was recorded. Where several did, it can take a few more steps to find one. A
  /// default handle until then, and in a recording of 0.1.0.
  CairnBodyId body;
} CairnReplayDivergence;
CAIRN_API void cairn_init_replay_divergence(CairnReplayDivergence* value, size_t size);
CAIRN_DEFAULT(CairnReplayDivergence, cairn_default_replay_divergence, cairn_init_replay_divergence)

typedef struct CairnBodyRef {
  CairnBodyId body;
  uint64_t user_data;
} CairnBodyRef;
CAIRN_API void cairn_init_body_ref(CairnBodyRef* value, size_t size);
CAIRN_DEFAULT(CairnBodyRef, cairn_default_body_ref, cairn_init_body_ref)

/// What `add_bodies` added. The lists stay valid until its next call, or a load.
typedef struct CairnAddedBodies {
  uint32_t struct_size;
  /// In the order in which they were saved.
  const CairnBodyRef* bodies;
  size_t body_count;
  /// In the order of the saved world's indices.
  const CairnJointId* joints;
  size_t joint_count;
  /// Joints and pins to other bodies that were not added, since no one body here has the user data of their far end, or
  /// that cannot take them.
  uint32_t loose_joints;
} CairnAddedBodies;
CAIRN_API void cairn_init_added_bodies(CairnAddedBodies* value, size_t size);
CAIRN_DEFAULT(CairnAddedBodies, cairn_default_added_bodies, cairn_init_added_bodies)

/// What `apply_changes` found in a packet. The lists stay valid until its next call, or a load.
typedef struct CairnAppliedChanges {
  uint32_t struct_size;
  /// Those that now agree with it, whether or not they did before.
  const CairnBodyRef* bodies;
  size_t body_count;
  /// The user data of the rest: this world lacks them, or they differ in their joints, their wheels, their soft meshes,
  /// their cells or in being characters.
  const uint64_t* missing;
  size_t missing_count;
} CairnAppliedChanges;
CAIRN_API void cairn_init_applied_changes(CairnAppliedChanges* value, size_t size);
CAIRN_DEFAULT(CairnAppliedChanges, cairn_default_applied_changes, cairn_init_applied_changes)

typedef int32_t CairnErrorCode;
enum {
  CAIRN_ERROR_CODE_NONE = 0,
  /// A value is not finite, or is outside its stated range.
  CAIRN_ERROR_CODE_INVALID_ARGUMENT = 1,
  /// The handle names nothing in this world.
  CAIRN_ERROR_CODE_STALE_HANDLE = 2,
  /// The call has no meaning for this kind of body.
  CAIRN_ERROR_CODE_WRONG_BODY_KIND = 3,
  /// The points or triangles enclose no volume or area.
  CAIRN_ERROR_CODE_DEGENERATE_GEOMETRY = 4,
  /// A count is past a documented limit.
  CAIRN_ERROR_CODE_LIMIT_EXCEEDED = 5,
  CAIRN_ERROR_CODE_OUT_OF_MEMORY = 6,
  /// The world was changed from inside its own contact filter, or a query's predicate.
  CAIRN_ERROR_CODE_WORLD_LOCKED = 7,
  /// This machine or this release lacks the feature.
  CAIRN_ERROR_CODE_UNSUPPORTED = 8,
  /// The bytes are cut short, altered, or not of the kind that the call reads.
  CAIRN_ERROR_CODE_DAMAGED_DATA = 9,
  CAIRN_ERROR_CODE_NOT_RECORDING = 10,
  /// The simulation has no world yet, or the driver's world is gone.
  CAIRN_ERROR_CODE_NOT_READY = 11,
  /// A character cannot grow where it stands.
  CAIRN_ERROR_CODE_NO_ROOM = 12,
};

/// The first thing in which two worlds differ.
typedef struct CairnDifference {
  uint32_t struct_size;
  /// Such as "linear_velocity"; null if the worlds are the same.
  const char* field;
  /// A default handle if the field is the world's own.
  CairnBodyId body;
  /// A default handle unless the field is a collider's or a pair's.
  CairnColliderId collider;
  /// A default handle unless the field is a joint's.
  CairnJointId joint;
} CairnDifference;
CAIRN_API void cairn_init_difference(CairnDifference* value, size_t size);
CAIRN_DEFAULT(CairnDifference, cairn_default_difference, cairn_init_difference)

/// Speeds here are in metres a second whatever the world's `units_per_meter`.
typedef struct CairnSettings {
  uint32_t struct_size;
  /// From 1 to 64. More make stacks stiffer, and cost in proportion. Default: 4.
  uint32_t substeps;
  /// Those in each substep that push overlaps apart, from 1 to 16. Default: 1.
  uint32_t velocity_iterations;
  /// Those in each substep that calm that push and add friction, 1 to 16. Default: 1.
  uint32_t relax_iterations;
  /// Those of the joints before each of those, from 1 to 16. Default: 1.
  uint32_t joint_iterations;
  /// Whether any body may sleep. Default: true.
  bool allow_sleep;
  /// m/s. A body is slow while no part of it is faster. Default: 0.05.
  float sleep_speed;
  /// s. An island may sleep when all its bodies have been slow this long. Default: 0.5.
  float sleep_time;
  /// m/s. Slower impacts do not bounce. Default: 1.
  float bounce_speed;
  /// m/s. Slower impacts raise no hit event. Default: 1.
  float hit_speed;
  /// m/s, of every dynamic body. Default: 10000.
  float max_linear_speed;
  /// rad/s, of every dynamic body. Default: 100000.
  float max_angular_speed;
} CairnSettings;
CAIRN_API void cairn_init_settings(CairnSettings* value, size_t size);
CAIRN_DEFAULT(CairnSettings, cairn_default_settings, cairn_init_settings)

/// What is left out takes a default for the body's kind. Amounts are for each metre of a line of segments, each square
/// metre of triangles, and each cubic metre of tetrahedra.
typedef struct CairnSoftMaterial {
  bool has_density;
  /// kg/m, kg/m² or kg/m³
  float density;
  bool has_stiffness;
  /// N, N/m or Pa: the stress that would double its length. Without it, ropes and cloth give a little, and then no
  /// more.
  float stiffness;
  bool has_bending;
  /// N·m² for segments, and N·m for triangles in 3D. Solids have none of their own.
  float bending;
  bool has_twisting;
  /// N·m², of a rope between two clamps in 3D.
  float twisting;
  /// Of a solid, from 0 to 0.49. Default: 0.42.
  float poisson_ratio;
  bool has_pressure;
  /// Pa, or N/m in 2D, in a shell that has its first volume.
  float pressure;
  bool has_thickness;
  /// m. Its surface keeps half of this from other things.
  float thickness;
  bool has_damping;
  /// 1/s, of all but its motion as a rigid body.
  float damping;
  bool has_yield_stress;
  /// As `stiffness`. Past this it is dented for good.
  float yield_stress;
  bool has_tear_stress;
  /// As `stiffness`. Past this it tears.
  float tear_stress;
  /// Default: true.
  bool self_collision;
  bool has_max_substep_rate;
  /// 1/s: the most substeps that its stiffness may call for. Past that it is softer than it is said to be.
  float max_substep_rate;
} CairnSoftMaterial;
CAIRN_API void cairn_init_soft_material(CairnSoftMaterial* value, size_t size);
CAIRN_DEFAULT(CairnSoftMaterial, cairn_default_soft_material, cairn_init_soft_material)

/// Keeps a point near the place that a skeleton gives it.
typedef struct CairnSkinnedPoint {
  uint32_t struct_size;
  uint32_t point;
  uint32_t bones[4];
  /// They are scaled to add up to one.
  float weights[4];
  /// m. How far the point may stray.
  float slack;
} CairnSkinnedPoint;
CAIRN_API void cairn_init_skinned_point(CairnSkinnedPoint* value, size_t size);
CAIRN_DEFAULT(CairnSkinnedPoint, cairn_default_skinned_point, cairn_init_skinned_point)

typedef int32_t CairnSoftKind;
enum {
  /// Segments. It is straight when nothing bends it.
  CAIRN_SOFT_KIND_ROPE = 0,
  /// Triangles.
  CAIRN_SOFT_KIND_CLOTH = 1,
  /// A closed skin of triangles around a gas, or of segments in 2D.
  CAIRN_SOFT_KIND_SHELL = 2,
  /// Tetrahedra, or triangles in 2D.
  CAIRN_SOFT_KIND_SOLID = 3,
};

typedef int32_t CairnWheelCast;
enum {
  CAIRN_WHEEL_CAST_RAY = 0,
  /// A cylinder, or a disc in 2D. It rolls over kerbs and gaps, and costs more.
  CAIRN_WHEEL_CAST_SHAPE = 1,
};

/// Resists a difference in compression between two wheels, and acts on both.
typedef struct CairnAntiRollBar {
  /// The other wheel's place in the list.
  uint32_t other;
  /// N/m
  float stiffness;
} CairnAntiRollBar;
CAIRN_API void cairn_init_anti_roll_bar(CairnAntiRollBar* value, size_t size);
CAIRN_DEFAULT(CairnAntiRollBar, cairn_default_anti_roll_bar, cairn_init_anti_roll_bar)

/// How a tyre's grip falls once it slips by more than it takes to reach its friction.
typedef struct CairnGrip {
  /// Where it begins to fall: the speed of the slip, over that of the wheel. Default: 0.15.
  float peak_slip;
  /// The share of it that is left in a full slide. It has lost half the rest at three times that. Default: 1.
  float sliding;
} CairnGrip;
CAIRN_API void cairn_init_grip(CairnGrip* value, size_t size);
CAIRN_DEFAULT(CairnGrip, cairn_default_grip, cairn_init_grip)

/// What a wheel does in a chassis that has a `VehicleDef`. Each share counts against those of the other wheels.
typedef struct CairnWheelRole {
  /// Its share of the engine's torque. Default: 1.
  float drive;
  /// Whether it turns with the steering.
  bool steers;
  /// Its share of the brakes. Default: 1.
  float brake;
  /// And of the handbrake. Default: 1.
  float handbrake;
} CairnWheelRole;
CAIRN_API void cairn_init_wheel_role(CairnWheelRole* value, size_t size);
CAIRN_DEFAULT(CairnWheelRole, cairn_default_wheel_role, cairn_init_wheel_role)

typedef struct CairnWheelInput {
  /// N at the rim, forward.
  float drive;
  /// N at the rim, against its spin.
  float brake;
  /// rad, counter-clockwise seen from above. It has no effect in 2D.
  float steering;
} CairnWheelInput;
CAIRN_API void cairn_init_wheel_input(CairnWheelInput* value, size_t size);
CAIRN_DEFAULT(CairnWheelInput, cairn_default_wheel_input, cairn_init_wheel_input)

/// The whole moving state of a wheel, as a server sends it.
typedef struct CairnWheelState {
  uint32_t struct_size;
  CairnWheelInput input;
  /// rad/s, forward.
  float spin;
  /// rad that it has rolled, from -π to π.
  float angle;
  /// m. Zero in the air, and `travel` at the stop.
  float compression;
  /// N from the ground, along its normal.
  float load;
  /// N from the ground, forward.
  float traction;
  /// N from the ground, along the axle.
  float side_force;
} CairnWheelState;
CAIRN_API void cairn_init_wheel_state(CairnWheelState* value, size_t size);
CAIRN_DEFAULT(CairnWheelState, cairn_default_wheel_state, cairn_init_wheel_state)

/// Says what the bytes hold, after checking that they are complete and undamaged.
CAIRN_API CairnStatus cairn_inspect(const uint8_t* bytes, size_t size, CairnFileInfo* result);
/// Whether this build, on this processor, can run `simd`.
CAIRN_API CairnStatus cairn_is_supported(CairnSimd simd, bool* result);
/// A spring that swings at `hertz` whatever it carries. A `damping_ratio` of 1 just stops it from overshooting.
CAIRN_API CairnStatus cairn_spring_of_frequency(float hertz, float damping_ratio, CairnSpring* result);
/// Of an angle in radians. NaN unless that is within 1e9.
CAIRN_API CairnStatus cairn_sine(float angle, float* result);
/// Of an angle in radians. NaN unless that is within 1e9.
CAIRN_API CairnStatus cairn_cosine(float angle, float* result);
/// The angle of (x, y) from the x axis, from -π to π, as `atan2`. Zero at the origin, and NaN unless both are finite.
CAIRN_API CairnStatus cairn_arctangent(float y, float x, float* result);
/// Releases that have the same one simulate with the same bits, so peers compare it when they connect.
CAIRN_API CairnStatus cairn_simulation_version(uint32_t* result);

CAIRN_END
// NOLINTEND(modernize-*,readability-identifier-naming)
