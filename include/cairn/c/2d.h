// The part of the C API that 2D has. `make bindings` writes this file from the C++ headers.
#pragma once

#include "cairn/c/shared.h"

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C
CAIRN_BEGIN

typedef struct CairnVec2 {
  float x;
  float y;
} CairnVec2;

typedef struct CairnMassProperties2D {
  /// kg. Zero stands for infinite: no force moves the centre. Default: 1.
  float mass;
  /// m, in the body's frame.
  CairnVec2 center;
  /// kg·m², about the centre.
  float inertia;
} CairnMassProperties2D;
CAIRN_API void cairn2d_init_mass_properties(CairnMassProperties2D* value, size_t size);
CAIRN_DEFAULT(CairnMassProperties2D, cairn2d_default_mass_properties, cairn2d_init_mass_properties)

/// Each part that is given replaces the one computed from the colliders. A mass without an inertia scales the computed
/// inertia. A body whose colliders weigh nothing counts as a solid ball of 1 kg, 1 m across.
typedef struct CairnMassDef2D {
  bool has_mass;
  /// kg. Zero stands for infinite.
  float mass;
  bool has_center;
  /// m, in the body's frame.
  CairnVec2 center;
  bool has_inertia;
  /// kg·m², about the centre.
  float inertia;
} CairnMassDef2D;
CAIRN_API void cairn2d_init_mass_def(CairnMassDef2D* value, size_t size);
CAIRN_DEFAULT(CairnMassDef2D, cairn2d_default_mass_def, cairn2d_init_mass_def)

typedef struct CairnVelocity2D {
  /// m/s, of the centre of mass, in world axes.
  CairnVec2 linear;
  /// rad/s, in world axes.
  float angular;
} CairnVelocity2D;
CAIRN_API void cairn2d_init_velocity(CairnVelocity2D* value, size_t size);
CAIRN_DEFAULT(CairnVelocity2D, cairn2d_default_velocity, cairn2d_init_velocity)

typedef struct CairnPosition2D {
  double x;
  double y;
} CairnPosition2D;

/// A counter-clockwise rotation in the plane, from `rotation_by`. Calls accept any length from 0.5 to 2.
typedef struct CairnRot2 {
  /// Default: 1.
  float cosine;
  float sine;
} CairnRot2;

typedef struct CairnAxisLocks2D {
  bool linear_x;
  bool linear_y;
  bool angular;
} CairnAxisLocks2D;
CAIRN_API void cairn2d_init_axis_locks(CairnAxisLocks2D* value, size_t size);
CAIRN_DEFAULT(CairnAxisLocks2D, cairn2d_default_axis_locks, cairn2d_init_axis_locks)

typedef struct CairnBodyDef2D {
  uint32_t struct_size;
  CairnBodyKind kind;
  /// m, of the body's origin.
  CairnPosition2D position;
  CairnRot2 rotation;
  /// m/s, of the centre of mass.
  CairnVec2 linear_velocity;
  /// rad/s
  float angular_velocity;
  CairnMassDef2D mass;
  /// Its share of the world's gravity. Default: 1.
  float gravity_scale;
  CairnDamping damping;
  CairnSpeedLimits speed_limits;
  CairnAxisLocks2D locks;
  /// A dynamic body is not pushed by dynamic bodies of a lower dominance.
  int8_t dominance;
  /// The body's island runs at least this many substeps, up to 64.
  uint8_t min_substeps;
  /// Whether an uneven body precesses and tumbles as it spins. Default: true.
  bool gyroscopic;
  /// A bullet is swept against dynamic bodies in every step, even if it has joints or lies in a pile.
  bool bullet;
  /// A body that cannot sleep keeps its whole island awake. Default: true.
  bool can_sleep;
  /// A dynamic body created asleep costs a step nothing until it is touched. It must be at rest and able to sleep.
  bool asleep;
  /// A disabled body keeps its pose and its handles, and takes no part in the simulation. Default: true.
  bool enabled;
  /// For streamed terrain: a restore neither removes this body, brings it back, nor undoes edits to it or its
  /// colliders. It must be fixed, and stay so. It is no part of the hash, and neither its handles nor the moment at
  /// which it came reach a result. It never meets another such body. A restore does undo the waking that such an edit
  /// caused: wake those bodies again if they must notice it.
  bool outside_rollback;
  /// The game's own, given back in events and queries.
  uint64_t user_data;
  bool has_sleep_speed;
  /// m/s. It takes the place of the world's `sleep_speed` for this body.
  float sleep_speed;
} CairnBodyDef2D;
CAIRN_API void cairn2d_init_body_def(CairnBodyDef2D* value, size_t size);
CAIRN_DEFAULT(CairnBodyDef2D, cairn2d_default_body_def, cairn2d_init_body_def)

/// A flat patch over which two colliders of one body are stuck together.
typedef struct CairnBond2D {
  uint32_t struct_size;
  /// A place among the body's colliders, oldest first.
  uint32_t a;
  bool has_b;
  /// Without one, the bond is an anchor: it holds `a` in its place on a fixed or kinematic body.
  uint32_t b;
  /// m, in the body's frame.
  CairnVec2 center;
  /// Out of `a`.
  CairnVec2 normal;
  /// m², or a length in 2D. Default: 1.
  float area;
  /// m. The patch counts as a rectangle with this for one side, or as a square if it is zero. 2D has no use for it.
  CairnVec2 side;
  CairnStrength strength;
} CairnBond2D;
CAIRN_API void cairn2d_init_bond(CairnBond2D* value, size_t size);
CAIRN_DEFAULT(CairnBond2D, cairn2d_default_bond, cairn2d_init_bond)

/// A bond has failed under its load.
typedef struct CairnBondEvent2D {
  /// The step that reported it.
  uint64_t step;
  /// The one that had the bond.
  CairnBodyId body;
  CairnColliderId a;
  /// A default handle for an anchor.
  CairnColliderId b;
  /// m
  CairnPosition2D point;
  /// m², or a length in 2D.
  float area;
} CairnBondEvent2D;
CAIRN_API void cairn2d_init_bond_event(CairnBondEvent2D* value, size_t size);
CAIRN_DEFAULT(CairnBondEvent2D, cairn2d_default_bond_event, cairn2d_init_bond_event)

typedef struct CairnShatterOptions2D {
  uint32_t struct_size;
  /// From 1 to 4,096. Default: 16.
  uint32_t pieces;
  uint32_t seed;
  bool has_focus;
  /// m, in the body's frame. The pieces are smaller near it.
  CairnVec2 focus;
  CairnAllocator allocator;
} CairnShatterOptions2D;
CAIRN_API void cairn2d_init_shatter_options(CairnShatterOptions2D* value, size_t size);
CAIRN_DEFAULT(CairnShatterOptions2D, cairn2d_default_shatter_options, cairn2d_init_shatter_options)

typedef struct CairnCharacterDef2D {
  uint32_t struct_size;
  CairnCharacterShape shape;
  /// m, from feet to crown. A capsule's is at least twice its radius. Default: 1.8.
  float height;
  /// m. Half the width of a box. Default: 0.3.
  float radius;
  /// The body's own Y axis. The character falls the other way, whichever way the world's gravity points. Zero stands
  /// for the world's +Y, or for its -Y if that world is `y_down` or its gravity points along +Y.
  CairnVec2 up;
  /// rad, up to 1.5. It slides down steeper ground, and cannot climb it. Default: 0.7853982.
  float max_slope;
  /// m. Default: 0.3.
  float step_height;
  /// m. It keeps to ground that drops by this much. With zero it flies off crests. Default: 0.3.
  float snap_distance;
  /// kg. Default: 70.
  float mass;
  /// N. Default: 500.
  float max_push_force;
  /// With zero, it can also walk up and down, as on a ladder or in water. Default: 1.
  float gravity_scale;
  /// Its collider's.
  CairnFilter filter;
  /// Its body's.
  uint64_t user_data;
  /// m/s², in metres whatever the world's unit. Its feet stop a shove at this rate, and hold its mass times this.
  /// Default: 8.
  float braking;
} CairnCharacterDef2D;
CAIRN_API void cairn2d_init_character_def(CairnCharacterDef2D* value, size_t size);
CAIRN_DEFAULT(CairnCharacterDef2D, cairn2d_default_character_def, cairn2d_init_character_def)

/// Where a character stands, without the handles that differ from world to world.
typedef struct CairnFooting2D {
  /// m, from its feet to the ground, in world axes.
  CairnVec2 offset;
  /// Unit, out of the ground.
  CairnVec2 normal;
  /// m/s, of the ground's surface.
  CairnVec2 velocity;
  /// m/s, which dynamic ground has yet to feel.
  float landing_speed;
} CairnFooting2D;
CAIRN_API void cairn2d_init_footing(CairnFooting2D* value, size_t size);
CAIRN_DEFAULT(CairnFooting2D, cairn2d_default_footing, cairn2d_init_footing)

/// Where a body's origin is in the world.
typedef struct CairnPose2D {
  /// m
  CairnPosition2D position;
  CairnRot2 rotation;
} CairnPose2D;
CAIRN_API void cairn2d_init_pose(CairnPose2D* value, size_t size);
CAIRN_DEFAULT(CairnPose2D, cairn2d_default_pose, cairn2d_init_pose)

/// The whole moving state of a character, as a server sends it.
typedef struct CairnCharacterState2D {
  uint32_t struct_size;
  /// Of its feet.
  CairnPose2D pose;
  /// m/s, as last given to `walk`.
  CairnVec2 walk;
  /// m/s that it has besides, from falls and jumps. Zero on the ground.
  CairnVec2 flight;
  /// Whether it stands on something.
  bool grounded;
  bool has_footing;
  /// It counts only if it is grounded. Without it, a correction looks for the ground.
  CairnFooting2D footing;
  bool has_velocity;
  /// Of its body over the last step, if that is enabled. Without it, a correction leaves that as it is.
  CairnVelocity2D velocity;
  /// m/s that it has from impulses, hits and joints, until its feet brake it. What lifts it goes to its flight.
  CairnVec2 shove;
  bool has_seated;
  /// While a joint seats it: the `up` with which it will stand again.
  CairnVec2 seated;
} CairnCharacterState2D;
#define cairn2d_init_character_state cairn2d_init_character_state_v2
CAIRN_API void cairn2d_init_character_state(CairnCharacterState2D* value, size_t size);
CAIRN_DEFAULT(CairnCharacterState2D, cairn2d_default_character_state, cairn2d_init_character_state)

typedef struct CairnCircle2D {
  /// m. Default: 0.5.
  float radius;
} CairnCircle2D;
CAIRN_API void cairn2d_init_circle(CairnCircle2D* value, size_t size);
CAIRN_DEFAULT(CairnCircle2D, cairn2d_default_circle, cairn2d_init_circle)

typedef struct CairnBox2D {
  /// m
  CairnVec2 half_extents;
} CairnBox2D;
CAIRN_API void cairn2d_init_box(CairnBox2D* value, size_t size);
CAIRN_DEFAULT(CairnBox2D, cairn2d_default_box, cairn2d_init_box)

/// All points within `radius` of the segment from -`half_height` to +`half_height` on the Y axis.
typedef struct CairnCapsule2D {
  /// m. Default: 0.5.
  float half_height;
  /// m. Default: 0.5.
  float radius;
} CairnCapsule2D;
CAIRN_API void cairn2d_init_capsule(CairnCapsule2D* value, size_t size);
CAIRN_DEFAULT(CairnCapsule2D, cairn2d_default_capsule, cairn2d_init_capsule)

/// All points within `radius` of a convex polygon from `make_polygon`. Copies share one geometry.
typedef struct CairnPolygon2D {
  const CairnGeometry* geometry;
  /// m
  float radius;
} CairnPolygon2D;
CAIRN_API void cairn2d_init_polygon(CairnPolygon2D* value, size_t size);
CAIRN_DEFAULT(CairnPolygon2D, cairn2d_default_polygon, cairn2d_init_polygon)

/// A line that blocks from both sides. It has no area, and so weighs nothing.
typedef struct CairnSegment2D {
  /// m
  CairnVec2 start;
  /// m
  CairnVec2 end;
} CairnSegment2D;
CAIRN_API void cairn2d_init_segment(CairnSegment2D* value, size_t size);
CAIRN_DEFAULT(CairnSegment2D, cairn2d_default_segment, cairn2d_init_segment)

/// Joined segments from `make_chain`, over which shapes slide without catching. It is for bodies that are not dynamic.
/// The solid side is on the right: with Y up, points from left to right make ground, and a clockwise loop is an island.
/// A shape whose centre is on the solid side passes through. Copies share one geometry.
typedef struct CairnChain2D {
  const CairnGeometry* geometry;
} CairnChain2D;
CAIRN_API void cairn2d_init_chain(CairnChain2D* value, size_t size);
CAIRN_DEFAULT(CairnChain2D, cairn2d_default_chain, cairn2d_init_chain)

/// From `make_tiles`. Each cell has a value: zero is empty, and the rest are solid. The lowest corner of cell (0, 0) is
/// at the shape's origin. Copies share one geometry, and edited copies share what is unchanged.
typedef struct CairnTiles2D {
  const CairnGeometry* geometry;
  /// m
  CairnVec2 cell_size;
} CairnTiles2D;
CAIRN_API void cairn2d_init_tiles(CairnTiles2D* value, size_t size);
CAIRN_DEFAULT(CairnTiles2D, cairn2d_default_tiles, cairn2d_init_tiles)

typedef struct CairnShape2D {
  int32_t type;
  union {
    CairnCircle2D circle;
    CairnBox2D box;
    CairnCapsule2D capsule;
    CairnPolygon2D polygon;
    CairnSegment2D segment;
    CairnChain2D chain;
    CairnTiles2D tiles;
    CAIRN_ALIGNED uint8_t room[32];
  };
} CairnShape2D;
enum {
  CAIRN2D_SHAPE_CIRCLE = 0,
  CAIRN2D_SHAPE_BOX = 1,
  CAIRN2D_SHAPE_CAPSULE = 2,
  CAIRN2D_SHAPE_POLYGON = 3,
  CAIRN2D_SHAPE_SEGMENT = 4,
  CAIRN2D_SHAPE_CHAIN = 5,
  CAIRN2D_SHAPE_TILES = 6,
};

typedef struct CairnColliderDef2D {
  uint32_t struct_size;
  CairnShape2D shape;
  /// m, in the body's frame.
  CairnVec2 position;
  CairnRot2 rotation;
  /// kg/m³, or kg/m² in 2D. A concave shape weighs nothing. Default: 1000.
  float density;
  CAIRN_ALIGNED CairnMaterial material;
  uint8_t material_room[64 - sizeof(CairnMaterial)];
  CairnFilter filter;
  CAIRN_ALIGNED CairnReporting reporting;
  uint8_t reporting_room[32 - sizeof(CairnReporting)];
  /// A sensor weighs nothing and pushes nothing. It raises begin and end events for what overlaps it.
  bool sensor;
  /// Stops only what lands on the side that the collider's own +Y axis points to. The rest passes through unreported.
  bool one_way;
  /// m/s, in the collider's own axes. Friction acts as if the surface slid at this speed, as a conveyor's does.
  CairnVec2 surface_velocity;
  bool has_water;
  /// Fills a convex sensor with water, up to its highest point along its own +Y axis. The water has the collider's
  /// `density`, and flows at its `surface_velocity`.
  CairnWater water;
  /// A disabled collider meets nothing and weighs nothing. Default: true.
  bool enabled;
  /// The game's own, given back in events and queries.
  uint64_t user_data;
} CairnColliderDef2D;
CAIRN_API void cairn2d_init_collider_def(CairnColliderDef2D* value, size_t size);
CAIRN_DEFAULT(CairnColliderDef2D, cairn2d_default_collider_def, cairn2d_init_collider_def)

typedef struct CairnDrawOptions2D {
  uint32_t struct_size;
  /// m. The region is the box between these two corners: by default, the whole world.
  CairnPosition2D low;
  CairnPosition2D high;
  /// Colliders and wheels, as lines. Default: true.
  bool outlines;
  /// The same, as triangles. Default: true.
  bool surfaces;
  /// Each collider's box.
  bool bounds;
  /// Points and normals. Default: true.
  bool contacts;
  /// Frames, and lines to their bodies. Also the pins of soft bodies. Default: true.
  bool joints;
  /// The length of normals and of joints' axes, in metres whatever the world's unit. Default: 0.2.
  float marker_size;
} CairnDrawOptions2D;
CAIRN_API void cairn2d_init_draw_options(CairnDrawOptions2D* value, size_t size);
CAIRN_DEFAULT(CairnDrawOptions2D, cairn2d_default_draw_options, cairn2d_init_draw_options)

/// A world has one driver at most. The driver follows it if it is moved, and refuses every call once it is gone. A
/// force or torque given between frames lasts for the time that the next frame adds, however that falls across steps.
/// One given in the hook lasts for one step.
typedef struct CairnDriver2D CairnDriver2D;

/// All that `add_vehicle` needs to know. It faces along its own X.
typedef struct CairnVehiclePlan2D {
  uint32_t struct_size;
  /// m, of the ground under its middle. That is its origin.
  CairnPosition2D position;
  CairnRot2 rotation;
  CairnVehicleKind kind;
  bool has_mass;
  /// kg. By default, and likewise its size, one that suits its kind.
  float mass;
  bool has_size;
  /// m: its length, its height and its width.
  CairnVec2 size;
  bool has_power;
  /// W, whatever the world's unit. By default it follows the mass.
  float power;
  /// Of a car.
  CairnDrivenWheels driven;
  /// That of its collider and its wheels.
  CairnFilter filter;
  /// Its body's.
  uint64_t user_data;
} CairnVehiclePlan2D;
CAIRN_API void cairn2d_init_vehicle_plan(CairnVehiclePlan2D* value, size_t size);
CAIRN_DEFAULT(CairnVehiclePlan2D, cairn2d_default_vehicle_plan, cairn2d_init_vehicle_plan)

/// An end event has no point, normal, speed or impulse.
typedef struct CairnContactEvent2D {
  uint32_t struct_size;
  CairnContactEventKind kind;
  /// The step that reported it; the first is 1.
  uint64_t step;
  CairnContactSide a;
  CairnContactSide b;
  /// m, the middle of the contact.
  CairnPosition2D point;
  /// From `a` towards `b`.
  CairnVec2 normal;
  /// m/s, of a hit.
  float approach_speed;
  /// N·s along the normal, over the whole step.
  float impulse;
} CairnContactEvent2D;
CAIRN_API void cairn2d_init_contact_event(CairnContactEvent2D* value, size_t size);
CAIRN_DEFAULT(CairnContactEvent2D, cairn2d_default_contact_event, cairn2d_init_contact_event)

typedef struct CairnBodyMove2D {
  CairnBodyId body;
  uint64_t user_data;
  /// At the start of the step.
  CairnPose2D previous;
  CairnPose2D pose;
} CairnBodyMove2D;
CAIRN_API void cairn2d_init_body_move(CairnBodyMove2D* value, size_t size);
CAIRN_DEFAULT(CairnBodyMove2D, cairn2d_default_body_move, cairn2d_init_body_move)

/// A point at which a body touches another.
typedef struct CairnContactPoint2D {
  uint32_t struct_size;
  CairnContactSide self;
  CairnContactSide other;
  /// m
  CairnPosition2D point;
  /// From `other` towards `self`: the way in which `self` is pushed.
  CairnVec2 normal;
  /// m, negative in overlap.
  float separation;
  /// N along the normal, when the pair was last solved.
  float force;
} CairnContactPoint2D;
CAIRN_API void cairn2d_init_contact_point(CairnContactPoint2D* value, size_t size);
CAIRN_DEFAULT(CairnContactPoint2D, cairn2d_default_contact_point, cairn2d_init_contact_point)

/// The material is the triangle's, if that has its own.
typedef struct CairnGround2D {
  uint32_t struct_size;
  CairnBodyId body;
  CairnColliderId collider;
  uint64_t body_user_data;
  uint64_t collider_user_data;
  /// That of the triangle, segment or cell, if it has one and the event has a point.
  uint32_t material_id;
  /// Whether the collider is one.
  bool sensor;
  /// m
  CairnPosition2D point;
  /// Unit, out of the ground.
  CairnVec2 normal;
  /// m/s, of its surface at the point.
  CairnVec2 velocity;
} CairnGround2D;
CAIRN_API void cairn2d_init_ground(CairnGround2D* value, size_t size);
CAIRN_DEFAULT(CairnGround2D, cairn2d_default_ground, cairn2d_init_ground)

typedef struct CairnJointEnd2D {
  bool has_body;
  /// Without one, the end is fixed in the world.
  CairnBodyId body;
  /// In the body's frame, or the world's.
  CairnPose2D frame;
} CairnJointEnd2D;
CAIRN_API void cairn2d_init_joint_end(CairnJointEnd2D* value, size_t size);
CAIRN_DEFAULT(CairnJointEnd2D, cairn2d_default_joint_end, cairn2d_init_joint_end)

typedef struct CairnJointEnds2D {
  CairnJointEnd2D a;
  CairnJointEnd2D b;
} CairnJointEnds2D;
CAIRN_API void cairn2d_init_joint_ends(CairnJointEnds2D* value, size_t size);
CAIRN_DEFAULT(CairnJointEnds2D, cairn2d_default_joint_ends, cairn2d_init_joint_ends)

typedef struct CairnCoupling2D {
  CairnCouplingKind kind;
  /// As its kind says. Default: 1.
  float ratio;
  /// m, in the world.
  CairnPosition2D pulley_a;
  /// m, in the world.
  CairnPosition2D pulley_b;
  CairnJointAxis axis;
} CairnCoupling2D;
CAIRN_API void cairn2d_init_coupling(CairnCoupling2D* value, size_t size);
CAIRN_DEFAULT(CairnCoupling2D, cairn2d_default_coupling, cairn2d_init_coupling)

/// A point that a path passes through.
typedef struct CairnPathPoint2D {
  uint32_t struct_size;
  /// m, in frame a.
  CairnVec2 position;
  /// rad. In 3D, a turn about the way ahead, from the attitude that has Y up and Z level.
  float bank;
} CairnPathPoint2D;
CAIRN_API void cairn2d_init_path_point(CairnPathPoint2D* value, size_t size);
CAIRN_DEFAULT(CairnPathPoint2D, cairn2d_default_path_point, cairn2d_init_path_point)

/// The coordinates give frame b as frame a sees it.
typedef struct CairnJointDef2D {
  uint32_t struct_size;
  CairnJointEnds2D ends;
  CairnJointAxis linear[2];
  /// In 3D, b first twists about `twist_axis`, by any number of turns. It then swings by under half a turn, and the
  /// other two angles are the parts of that swing. If two angles are locked at zero, the third is the twist.
  CairnJointAxis angular[1];
  /// 0, 1 or 2, for X, Y or Z.
  uint8_t twist_axis;
  /// The length of the linear coordinates, each times its weight. A weight of zero leaves one out.
  CairnJointAxis distance;
  float distance_weights[2];
  /// The same for the angles. With no weight on the twist, its limit is a cone, and unequal weights make that
  /// elliptical.
  CairnJointAxis cone;
  float cone_weights[1];
  /// rad for a gear, and otherwise m.
  CairnCoupling2D coupling;
  /// Its mean force and torque over a step are never greater. If they would be, it gives way, and is removed with an
  /// event. N. Default: `CAIRN_UNLIMITED`.
  float break_force;
  /// N·m. Default: `CAIRN_UNLIMITED`.
  float break_torque;
  /// Whether its two bodies still collide with each other.
  bool collide;
  /// The game's own, given back in events and queries.
  uint64_t user_data;
} CairnJointDef2D;
CAIRN_API void cairn2d_init_joint_def(CairnJointDef2D* value, size_t size);
CAIRN_DEFAULT(CairnJointDef2D, cairn2d_default_joint_def, cairn2d_init_joint_def)

/// What each of a joint's motors gave as its last step ended, towards greater coordinates.
typedef struct CairnMotorForces2D {
  /// N
  float linear[2];
  /// N·m
  float angular[1];
  /// N
  float distance;
  /// N·m
  float cone;
  /// N·m for a gear, and otherwise N.
  float coupling;
} CairnMotorForces2D;
CAIRN_API void cairn2d_init_motor_forces(CairnMotorForces2D* value, size_t size);
CAIRN_DEFAULT(CairnMotorForces2D, cairn2d_default_motor_forces, cairn2d_init_motor_forces)

/// Where a joint now is, and what it last carried.
typedef struct CairnJointReading2D {
  uint32_t struct_size;
  /// m
  float linear[2];
  /// rad. The twist counts whole turns, unless in 3D every angle is free.
  float angular[1];
  /// m
  float distance;
  /// rad
  float cone;
  /// rad for a gear, and otherwise m.
  float coupling;
  /// N. What it gave b, as a mean over the last step that it was awake for. In world axes, about the origin of frame b.
  CairnVec2 force;
  /// N·m
  float torque;
  CairnMotorForces2D motors;
} CairnJointReading2D;
CAIRN_API void cairn2d_init_joint_reading(CairnJointReading2D* value, size_t size);
CAIRN_DEFAULT(CairnJointReading2D, cairn2d_default_joint_reading, cairn2d_init_joint_reading)

/// The whole moving state of a joint, as a server sends it: what the poses of its bodies do not tell.
typedef struct CairnJointState2D {
  uint32_t struct_size;
  /// rad, with its whole turns.
  float twist;
  /// The coordinate of a gear, a rack or a path.
  float coupling;
  /// What the solver starts from. They have a meaning only for a joint of the same definition.
  float warm_start[6];
} CairnJointState2D;
CAIRN_API void cairn2d_init_joint_state(CairnJointState2D* value, size_t size);
CAIRN_DEFAULT(CairnJointState2D, cairn2d_default_joint_state, cairn2d_init_joint_state)

/// What `save_body` wrote, as definitions to change at will and to give to `add_body` any number of times. The copies
/// share their hulls and meshes. Needs no world, and may be loaded on any thread.
typedef struct CairnPrefab2D CairnPrefab2D;

/// A box along the axes of the world.
typedef struct CairnWorldBounds2D {
  uint32_t struct_size;
  /// m
  CairnPosition2D low;
  /// m
  CairnPosition2D high;
} CairnWorldBounds2D;
CAIRN_API void cairn2d_init_world_bounds(CairnWorldBounds2D* value, size_t size);
CAIRN_DEFAULT(CairnWorldBounds2D, cairn2d_default_world_bounds, cairn2d_init_world_bounds)

typedef struct CairnRay2D {
  /// m
  CairnPosition2D origin;
  /// m, from the origin to the ray's end.
  CairnVec2 travel;
} CairnRay2D;
CAIRN_API void cairn2d_init_ray(CairnRay2D* value, size_t size);
CAIRN_DEFAULT(CairnRay2D, cairn2d_default_ray, cairn2d_init_ray)

/// A collider that a query found. It is a copy, and stays meaningful after the collider is removed. The material is the
/// triangle's, if that has its own.
typedef struct CairnQueryHit2D {
  uint32_t struct_size;
  CairnBodyId body;
  CairnColliderId collider;
  uint64_t body_user_data;
  uint64_t collider_user_data;
  /// That of the triangle, segment or cell, if it has one and the event has a point.
  uint32_t material_id;
  /// Whether the collider is one.
  bool sensor;
  /// m, on the collider.
  CairnPosition2D point;
  /// Unit, out of the collider.
  CairnVec2 normal;
  /// Of the travel of a ray or a cast shape.
  float fraction;
  /// m, from the collider to the query's shape or point. Negative in overlap.
  float separation;
  /// Of a mesh or a height field; or a chain's segment. Default: `UINT32_MAX`.
  uint32_t triangle;
} CairnQueryHit2D;
CAIRN_API void cairn2d_init_query_hit(CairnQueryHit2D* value, size_t size);
CAIRN_DEFAULT(CairnQueryHit2D, cairn2d_default_query_hit, cairn2d_init_query_hit)

/// One impulse for each dynamic body in reach, at its nearest point and straight away from the centre.
typedef struct CairnExplosion2D {
  uint32_t struct_size;
  /// m
  CairnPosition2D center;
  /// N·s. A negative one pulls.
  float impulse;
  /// m. The impulse has faded to nothing here. Default: 1.
  float radius;
  /// m. It is whole up to here, and then fades linearly.
  float inner_radius;
  /// It reaches colliders whose category has a bit in this. Default: `UINT64_MAX`.
  uint64_t mask;
} CairnExplosion2D;
CAIRN_API void cairn2d_init_explosion(CairnExplosion2D* value, size_t size);
CAIRN_DEFAULT(CairnExplosion2D, cairn2d_default_explosion, cairn2d_init_explosion)

/// How two things lie. Moving the second by -`distance` along `normal` brings `on_b` to `on_a`, and the two just touch.
typedef struct CairnSeparation2D {
  /// m. In overlap it is negative: the depth of the shortest way out.
  float distance;
  /// Unit, out of the first.
  CairnVec2 normal;
  /// m
  CairnPosition2D on_a;
  /// m
  CairnPosition2D on_b;
  /// Of the concave one, if there is one. Default: `UINT32_MAX`.
  uint32_t triangle;
} CairnSeparation2D;
CAIRN_API void cairn2d_init_separation(CairnSeparation2D* value, size_t size);
CAIRN_DEFAULT(CairnSeparation2D, cairn2d_default_separation, cairn2d_init_separation)

/// A motion of a shape at constant rates, from fraction 0 to 1.
typedef struct CairnShapeMotion2D {
  CairnPose2D start;
  /// m
  CairnVec2 travel;
  /// rad, in world axes, about the shape's origin. At most 100 about each axis.
  float turn;
} CairnShapeMotion2D;
CAIRN_API void cairn2d_init_shape_motion(CairnShapeMotion2D* value, size_t size);
CAIRN_DEFAULT(CairnShapeMotion2D, cairn2d_default_shape_motion, cairn2d_init_shape_motion)

typedef struct CairnTimeOfImpact2D {
  /// Of the two motions, from 0 to 1.
  float fraction;
  /// At that fraction.
  CairnSeparation2D separation;
} CairnTimeOfImpact2D;
CAIRN_API void cairn2d_init_time_of_impact(CairnTimeOfImpact2D* value, size_t size);
CAIRN_DEFAULT(CairnTimeOfImpact2D, cairn2d_default_time_of_impact, cairn2d_init_time_of_impact)

/// Where one frame is within another, such as a collider within its body.
typedef struct CairnTransform2D {
  /// m
  CairnVec2 position;
  CairnRot2 rotation;
} CairnTransform2D;
CAIRN_API void cairn2d_init_transform(CairnTransform2D* value, size_t size);
CAIRN_DEFAULT(CairnTransform2D, cairn2d_default_transform, cairn2d_init_transform)

typedef struct CairnBone2D {
  uint32_t struct_size;
  bool has_parent;
  /// An earlier bone. A root has none.
  uint32_t parent;
  /// In the skeleton's frame. Its body's origin is the bone's.
  CairnTransform2D rest_pose;
  CAIRN_ALIGNED CairnColliderDef2D collider;
  uint8_t collider_room[384 - sizeof(CairnColliderDef2D)];
  CairnMassDef2D mass;
  /// To its parent. Both of its frames are given in this bone's own, as they lie at rest, and its bodies are filled in.
  CAIRN_ALIGNED CairnJointDef2D joint;
  uint8_t joint_room[1280 - sizeof(CairnJointDef2D)];
} CairnBone2D;
CAIRN_API void cairn2d_init_bone(CairnBone2D* value, size_t size);
CAIRN_DEFAULT(CairnBone2D, cairn2d_default_bone, cairn2d_init_bone)

typedef struct CairnRagdollDef2D {
  uint32_t struct_size;
  /// Where the skeleton's frame is. Every bone's body takes the rest of this too, but for its mass.
  CairnBodyDef2D body;
  /// Even so, bones that a joint joins or that overlap at rest pass through each other. A 2D figure is seen from the
  /// side, where its limbs must cross.
  bool self_collision;
} CairnRagdollDef2D;
#define cairn2d_init_ragdoll_def cairn2d_init_ragdoll_def_v2
CAIRN_API void cairn2d_init_ragdoll_def(CairnRagdollDef2D* value, size_t size);
CAIRN_DEFAULT(CairnRagdollDef2D, cairn2d_default_ragdoll_def, cairn2d_init_ragdoll_def)

/// Plays a recording in a world of its own, a step at a time.
typedef struct CairnReplay2D CairnReplay2D;

/// Makes a copy of saved bodies differ from the first, as a prefab's copies do.
typedef struct CairnPlacement2D {
  uint32_t struct_size;
  bool has_pose;
  /// Where the first body goes. The rest, their motion their bones, and the joints and pins that hold them to the world
  /// follow it. Sleepers then wake, unless waking is declined, and joints to other bodies are kept only if there is an
  /// offset.
  CairnPose2D pose;
  uint64_t user_data_offset;
} CairnPlacement2D;
CAIRN_API void cairn2d_init_placement(CairnPlacement2D* value, size_t size);
CAIRN_DEFAULT(CairnPlacement2D, cairn2d_default_placement, cairn2d_init_placement)

/// What a restore did to the bodies. The lists stay valid until the next restore or load.
typedef struct CairnRestoreReport2D {
  uint32_t struct_size;
  /// `previous` is the pose before the restore.
  const CairnBodyMove2D* moved;
  size_t moved_count;
  /// Removed since the checkpoint, and now back.
  const CairnBodyRef* returned;
  size_t returned_count;
  /// Added since the checkpoint, and now gone. Drop these handles: the same ones will be issued again.
  const CairnBodyRef* removed;
  size_t removed_count;
} CairnRestoreReport2D;
CAIRN_API void cairn2d_init_restore_report(CairnRestoreReport2D* value, size_t size);
CAIRN_DEFAULT(CairnRestoreReport2D, cairn2d_default_restore_report, cairn2d_init_restore_report)

/// The whole moving state of a body, as a server sends it.
typedef struct CairnBodyState2D {
  uint32_t struct_size;
  CairnPose2D pose;
  CairnVelocity2D velocity;
  /// s. How long an awake dynamic body has been slow enough to sleep.
  float rest_time;
  /// Only a dynamic body is ever asleep here, and it is then at rest.
  bool asleep;
  bool has_target;
  /// Where `move_to` is to take a kinematic body in the next step.
  CairnPose2D target;
  /// The last step took it to its target, so the next one stops it.
  bool arrived;
  bool has_character;
  /// The rest of a character's state. The pose and the velocity above count in place of those in here.
  CairnCharacterState2D character;
} CairnBodyState2D;
#define cairn2d_init_body_state cairn2d_init_body_state_v3
CAIRN_API void cairn2d_init_body_state(CairnBodyState2D* value, size_t size);
CAIRN_DEFAULT(CairnBodyState2D, cairn2d_default_body_state, cairn2d_init_body_state)

typedef struct CairnWorldDef2D {
  uint32_t struct_size;
  /// In the world's units of length, per s².
  CairnVec2 gravity;
  CAIRN_ALIGNED CairnSettings settings;
  uint8_t settings_room[128 - sizeof(CairnSettings)];
  /// 100 for a game in centimetres. Every length that a call takes or gives is then in that unit; only densities and
  /// `Settings` stay in metres. Default: 1.
  float units_per_meter;
  /// From 1 to 64, counting the thread that calls `step`. Default: 1.
  uint32_t threads;
  CairnSimd simd;
  CairnJobSystem jobs;
  CairnAllocator allocator;
  /// Worlds of different epochs refuse each other's handles. It has no effect on the simulation or its hash.
  uint32_t epoch;
  /// For a game whose Y points down. One-way colliders and water then have their tops at their own -Y, and characters
  /// and default vehicles stand that way up. It leaves gravity as it is given.
  bool y_down;
} CairnWorldDef2D;
#define cairn2d_init_world_def cairn2d_init_world_def_v2
CAIRN_API void cairn2d_init_world_def(CairnWorldDef2D* value, size_t size);
CAIRN_DEFAULT(CairnWorldDef2D, cairn2d_default_world_def, cairn2d_init_world_def)

typedef struct CairnPolygonOptions2D {
  uint32_t struct_size;
  /// m. Rounds the polygon, which grows by this much all round.
  float radius;
  /// From 3 to 64. A polygon that needs more keeps those that matter most, and so lies just inside the true one.
  /// Default: 64.
  uint32_t max_vertices;
  CairnAllocator allocator;
} CairnPolygonOptions2D;
CAIRN_API void cairn2d_init_polygon_options(CairnPolygonOptions2D* value, size_t size);
CAIRN_DEFAULT(CairnPolygonOptions2D, cairn2d_default_polygon_options, cairn2d_init_polygon_options)

typedef struct CairnChainOptions2D {
  uint32_t struct_size;
  /// A last segment joins the last point to the first.
  bool loop;
  /// Up to 255, which take the place of the collider's own.
  const CairnMaterial* materials;
  size_t material_count;
  /// For each segment, its place in `materials`. If this is empty, all have the first.
  const uint8_t* segment_materials;
  size_t segment_material_count;
  CairnAllocator allocator;
} CairnChainOptions2D;
CAIRN_API void cairn2d_init_chain_options(CairnChainOptions2D* value, size_t size);
CAIRN_DEFAULT(CairnChainOptions2D, cairn2d_default_chain_options, cairn2d_init_chain_options)

/// Each of its worlds has the epoch after that of the one before, and so refuses all older handles and checkpoints.
/// `cleanup` and `rebuild` drop the queued events and the accumulator. They are safe while draining events, and from
/// the hook, where they end the frame. Like any change, they are refused inside the contact filter.
typedef struct CairnSimulation2D CairnSimulation2D;

/// One of the game's bones, of which there may be 4,096.
typedef struct CairnSkeletonBone2D {
  uint32_t struct_size;
  bool has_parent;
  /// An earlier bone. A root has none.
  uint32_t parent;
  bool has_body;
  /// The bone of the ragdoll that it moves with. Each of those needs exactly one. Without it, it follows its parent.
  uint32_t body;
  /// Of that bone of the ragdoll, in its own frame.
  CairnTransform2D offset;
} CairnSkeletonBone2D;
CAIRN_API void cairn2d_init_skeleton_bone(CairnSkeletonBone2D* value, size_t size);
CAIRN_DEFAULT(CairnSkeletonBone2D, cairn2d_default_skeleton_bone, cairn2d_init_skeleton_bone)

/// Up to 65,536 points, and 262,144 cells that join them, of which at most 256 meet at one point. Coordinates are
/// within ±1e4. Copies share one geometry, across bodies and worlds.
typedef struct CairnSoftMesh2D {
  const CairnGeometry* geometry;
} CairnSoftMesh2D;
CAIRN_API void cairn2d_init_soft_mesh(CairnSoftMesh2D* value, size_t size);
CAIRN_DEFAULT(CairnSoftMesh2D, cairn2d_default_soft_mesh, cairn2d_init_soft_mesh)

typedef struct CairnSoftBodyDef2D {
  uint32_t struct_size;
  CairnSoftMesh2D mesh;
  /// m, of the mesh's origin. The body's own is its centre of mass.
  CairnPosition2D position;
  CairnRot2 rotation;
  /// m/s
  CairnVec2 linear_velocity;
  /// rad/s
  float angular_velocity;
  CairnSoftMaterial softness;
  /// For its friction. How it bounces follows from its softness.
  CAIRN_ALIGNED CairnMaterial material;
  uint8_t material_room[64 - sizeof(CairnMaterial)];
  CairnFilter filter;
  CAIRN_ALIGNED CairnReporting reporting;
  uint8_t reporting_room[32 - sizeof(CairnReporting)];
  bool has_wind;
  /// m/s, of the air around it. Without this there is no air.
  CairnVec2 wind;
  /// Of its body and of its collider.
  uint64_t user_data;
} CairnSoftBodyDef2D;
CAIRN_API void cairn2d_init_soft_body_def(CairnSoftBodyDef2D* value, size_t size);
CAIRN_DEFAULT(CairnSoftBodyDef2D, cairn2d_default_soft_body_def, cairn2d_init_soft_body_def)

/// Holds a point to the world, or to a body, which feels the pull.
typedef struct CairnSoftPin2D {
  uint32_t struct_size;
  uint32_t point;
  bool has_body;
  CairnBodyId body;
  bool has_anchor;
  /// m, in that body's frame or in the world. Without it, it is where the point is.
  CairnPosition2D anchor;
  /// m. How far the point may stray.
  float slack;
  bool has_clamp;
  /// For the end of a rope: the direction in which the rope leaves, in the same frame. It then resists bending and
  /// twist.
  CairnVec2 clamp;
} CairnSoftPin2D;
CAIRN_API void cairn2d_init_soft_pin(CairnSoftPin2D* value, size_t size);
CAIRN_DEFAULT(CairnSoftPin2D, cairn2d_default_soft_pin, cairn2d_init_soft_pin)

typedef struct CairnSoftPoint2D {
  uint32_t struct_size;
  /// m
  CairnPosition2D position;
  /// m/s
  CairnVec2 velocity;
} CairnSoftPoint2D;
CAIRN_API void cairn2d_init_soft_point(CairnSoftPoint2D* value, size_t size);
CAIRN_DEFAULT(CairnSoftPoint2D, cairn2d_default_soft_point, cairn2d_init_soft_point)

/// A disc that cuts, or in 2D a segment.
typedef struct CairnBlade2D {
  uint32_t struct_size;
  /// m
  CairnPosition2D center;
  /// Across it.
  CairnVec2 normal;
  /// m. Default: 1.
  float radius;
} CairnBlade2D;
CAIRN_API void cairn2d_init_blade(CairnBlade2D* value, size_t size);
CAIRN_DEFAULT(CairnBlade2D, cairn2d_default_blade, cairn2d_init_blade)

/// How to read a soft body for drawing.
typedef struct CairnSoftView2D {
  uint32_t struct_size;
  /// Of the last step: 0 is its start and 1 its end. A driver's `alpha` gives that of the frame. Default: 1.
  float fraction;
  /// m. Positions are given from here, in the world's axes.
  CairnPosition2D origin;
} CairnSoftView2D;
CAIRN_API void cairn2d_init_soft_view(CairnSoftView2D* value, size_t size);
CAIRN_DEFAULT(CairnSoftView2D, cairn2d_default_soft_view, cairn2d_init_soft_view)

/// A tear or a cut has made two points of one. The body has a new mesh.
typedef struct CairnTearEvent2D {
  /// The step that reported it.
  uint64_t step;
  CairnBodyId body;
  uint64_t user_data;
  uint32_t point;
  /// It comes after those that there were.
  uint32_t new_point;
  /// m
  CairnPosition2D position;
} CairnTearEvent2D;
CAIRN_API void cairn2d_init_tear_event(CairnTearEvent2D* value, size_t size);
CAIRN_DEFAULT(CairnTearEvent2D, cairn2d_default_tear_event, cairn2d_init_tear_event)

/// Where a vertex of the game's own mesh lies in one cell of a soft mesh. It outlasts tears.
typedef struct CairnEmbeddedVertex2D {
  uint32_t struct_size;
  uint32_t cell;
  /// Along the cell's edges from its first corner, and then across the cell.
  CairnVec2 place;
} CairnEmbeddedVertex2D;
CAIRN_API void cairn2d_init_embedded_vertex(CairnEmbeddedVertex2D* value, size_t size);
CAIRN_DEFAULT(CairnEmbeddedVertex2D, cairn2d_default_embedded_vertex, cairn2d_init_embedded_vertex)

/// A tile's place in its grid, or a number of tiles along each axis.
typedef struct CairnCell2D {
  int32_t x;
  int32_t y;
} CairnCell2D;

/// Values for it go along X first, then Y.
typedef struct CairnCellBox2D {
  CairnCell2D first;
  CairnCell2D size;
} CairnCellBox2D;
CAIRN_API void cairn2d_init_cell_box(CairnCellBox2D* value, size_t size);
CAIRN_DEFAULT(CairnCellBox2D, cairn2d_default_cell_box, cairn2d_init_cell_box)

typedef struct CairnTileOptions2D {
  uint32_t struct_size;
  /// m
  CairnVec2 cell_size;
  /// Those of the values from 1 on, in place of the collider's own. Up to 255.
  const CairnMaterial* materials;
  size_t material_count;
  /// Likewise, as multiples of the collider's density.
  const float* densities;
  size_t density_count;
  bool has_anchor;
  /// The cells that a fixed or kinematic body holds in place. What an edit parts from them comes loose. By default they
  /// are the grid's lowest row, as gravity has it.
  CairnCellBox2D anchor;
  CairnAllocator allocator;
} CairnTileOptions2D;
CAIRN_API void cairn2d_init_tile_options(CairnTileOptions2D* value, size_t size);
CAIRN_DEFAULT(CairnTileOptions2D, cairn2d_default_tile_options, cairn2d_init_tile_options)

typedef struct CairnTileSummary2D {
  uint32_t struct_size;
  CairnCell2D size;
  /// For a piece that came loose: where its first cell was in the grid that the game made.
  CairnCell2D origin;
  /// The least box that holds every solid cell.
  CairnCellBox2D solid;
  /// Of solid cells.
  uint64_t count;
} CairnTileSummary2D;
CAIRN_API void cairn2d_init_tile_summary(CairnTileSummary2D* value, size_t size);
CAIRN_DEFAULT(CairnTileSummary2D, cairn2d_default_tile_summary, cairn2d_init_tile_summary)

/// In a wheel's own frame, X is forward, Y is up its suspension and Z is its axle.
typedef struct CairnWheelDef2D {
  uint32_t struct_size;
  /// m, in the chassis's frame: its centre at full compression.
  CairnVec2 position;
  CairnRot2 rotation;
  /// m. Default: 0.35.
  float radius;
  /// m. Default: 0.2.
  float width;
  /// m, from a dead stop down to where the spring is slack. Default: 0.3.
  float travel;
  /// By default 1.5 Hz with a damping ratio of 0.5. `per_mass` counts an equal share of the chassis for each wheel.
  CairnSpring spring;
  bool has_anti_roll;
  CairnAntiRollBar anti_roll;
  bool has_inertia;
  /// kg·m², about the axle. By default, that of a hundredth of the chassis's mass at the rim.
  float inertia;
  /// Combined with the ground's. Its friction is by default 1.5 times the ground's. Its rolling resistance is never
  /// less than its own. Restitution does not apply.
  CAIRN_ALIGNED CairnMaterial material;
  uint8_t material_room[64 - sizeof(CairnMaterial)];
  /// A rolling tyre's side force, over its load, for each radian between its heading and its travel. Default: 20.
  float cornering_stiffness;
  /// m/s. The drive takes the rim no faster. Default: 100.
  float max_speed;
  CairnWheelCast cast;
  CairnFilter filter;
  /// In wheelspin and under braking.
  CairnGrip forward_grip;
  CairnGrip side_grip;
  CairnWheelRole role;
} CairnWheelDef2D;
CAIRN_API void cairn2d_init_wheel_def(CairnWheelDef2D* value, size_t size);
CAIRN_DEFAULT(CairnWheelDef2D, cairn2d_default_wheel_def, cairn2d_init_wheel_def)

typedef struct CairnWheelReading2D {
  uint32_t struct_size;
  /// As `set_wheel_states` takes it.
  CAIRN_ALIGNED CairnWheelState state;
  uint8_t state_room[96 - sizeof(CairnWheelState)];
  bool has_ground;
  CAIRN_ALIGNED CairnGround2D ground;
  uint8_t ground_room[192 - sizeof(CairnGround2D)];
  /// m/s of the tread over the ground, forward: positive in a skid, negative in wheelspin.
  float slip;
  /// m/s, along the axle.
  float side_slip;
  /// Of its centre in the world, steered and rolled.
  CairnPose2D pose;
} CairnWheelReading2D;
CAIRN_API void cairn2d_init_wheel_reading(CairnWheelReading2D* value, size_t size);
CAIRN_DEFAULT(CairnWheelReading2D, cairn2d_default_wheel_reading, cairn2d_init_wheel_reading)

/// A call that fails changes nothing. Between steps, `const` calls are safe from many threads at once. Calls that fill
/// a caller's buffer return how many items there are, and write the first ones that fit.
typedef struct CairnWorld2D CairnWorld2D;

/// An event of a driver's queue.
typedef struct CairnQueuedEvent2D {
  int32_t type;
  union {
    CairnContactEvent2D contact;
    CairnSleepEvent sleep;
    CairnJointEvent joint;
    CairnTearEvent2D tear;
    CairnSplitEvent split;
    CairnBondEvent2D bond;
    CairnPieceEvent piece;
    CAIRN_ALIGNED uint8_t room[320];
  };
} CairnQueuedEvent2D;
enum {
  CAIRN2D_QUEUED_EVENT_CONTACT = 0,
  CAIRN2D_QUEUED_EVENT_SLEEP = 1,
  CAIRN2D_QUEUED_EVENT_JOINT = 2,
  CAIRN2D_QUEUED_EVENT_TEAR = 3,
  CAIRN2D_QUEUED_EVENT_SPLIT = 4,
  CAIRN2D_QUEUED_EVENT_BOND = 5,
  CAIRN2D_QUEUED_EVENT_PIECE = 6,
};

/// Bonds each two of up to 16,384 `pieces` that touch, and anchors each that touches a collider of `ground`. Both lists
/// are in one body's frame. Boxes, hulls and polygons must meet face to face or overlap. What is disabled, a sensor or
/// a piece without weight gets no bond. Returns how many there are, and writes the first ones that fit.
CAIRN_API CairnStatus cairn2d_find_bonds(const CairnColliderDef2D* pieces, size_t piece_count,
                                         const CairnColliderDef2D* ground, size_t ground_count,
                                         const CairnBondOptions* options, CairnBond2D* out, size_t capacity,
                                         size_t* count);
/// Cuts a box, a hull or a sharp polygon into Voronoi cells that fill it. Each is a copy of `whole` with a shape and a
/// position of its own, and the same on every platform. Returns how many there are, and writes the first ones that fit.
CAIRN_API CairnStatus cairn2d_shatter(const CairnColliderDef2D* whole, const CairnShatterOptions2D* options,
                                      CairnColliderDef2D* out, size_t capacity, size_t* count);
/// The share of a step that is left in the accumulator, in [0, 1).
CAIRN_API CairnStatus cairn2d_driver_alpha(const CairnDriver2D* driver, float* result);
/// How many steps the last frame took.
CAIRN_API CairnStatus cairn2d_driver_steps_in_last_frame(const CairnDriver2D* driver, uint32_t* result);
/// Empties the accumulator, as after a pause. From the hook, it ends the frame before the coming step.
CAIRN_API CairnStatus cairn2d_driver_reset_accumulator(CairnDriver2D* driver);
/// What it was made with, or last given.
CAIRN_API CairnStatus cairn2d_driver_timing(const CairnDriver2D* driver, CairnTiming* result);
/// Applies from the next frame on. `alpha` stays as it is.
CAIRN_API CairnStatus cairn2d_driver_set_timing(CairnDriver2D* driver, const CairnTiming* timing);
/// Where to draw a body: `alpha` of the way through its last step. One that has since been put elsewhere, or is not
/// awake, is where the world has it. What a correction or a rollback has changed is blended in.
CAIRN_API CairnStatus cairn2d_driver_interpolated_pose(const CairnDriver2D* driver, CairnBodyId body,
                                                       CairnPose2D* result);
/// Where to draw each body, in their order. `out` must be at least as long.
CAIRN_API CairnStatus cairn2d_driver_interpolated_poses(const CairnDriver2D* driver, const CairnBodyId* bodies,
                                                        size_t body_count, CairnPose2D* out, size_t capacity);
/// Holds the two origins together.
CAIRN_API CairnStatus cairn2d_ball_joint(const CairnJointEnds2D* ends, CairnJointDef2D* result);
/// Leaves only `angular[0]`, which is about X in 3D.
CAIRN_API CairnStatus cairn2d_hinge_joint(const CairnJointEnds2D* ends, const CairnJointAxis* turn,
                                          CairnJointDef2D* result);
/// Leaves only `linear[0]`.
CAIRN_API CairnStatus cairn2d_slider_joint(const CairnJointEnds2D* ends, const CairnJointAxis* travel,
                                           CairnJointDef2D* result);
/// Locks every axis.
CAIRN_API CairnStatus cairn2d_weld_joint(const CairnJointEnds2D* ends, CairnJointDef2D* result);
/// A rod of `length` m between the origins, whose bodies collide. So do those of a rope, a spring and a pulley.
CAIRN_API CairnStatus cairn2d_distance_joint(const CairnJointEnds2D* ends, float length, CairnJointDef2D* result);
/// Keeps the origins at most `length` apart, in m.
CAIRN_API CairnStatus cairn2d_rope_joint(const CairnJointEnds2D* ends, float length, CairnJointDef2D* result);
/// Draws the origins to `length` apart, in m.
CAIRN_API CairnStatus cairn2d_spring_joint(const CairnJointEnds2D* ends, float length, const CairnSpring* spring,
                                           CairnJointDef2D* result);
/// b is a wheel that spins on `angular[0]` and is sprung along `linear[1]`. In 3D, `angular[1]` steers it if unlocked.
CAIRN_API CairnStatus cairn2d_wheel_joint(const CairnJointEnds2D* ends, const CairnSpring* suspension,
                                          const CairnLimit* travel, CairnJointDef2D* result);
/// Draws b's origin to a's, with at most `max_force`, in N, along each axis. Move frame a to drag it.
CAIRN_API CairnStatus cairn2d_grab_joint(const CairnJointEnds2D* ends, float max_force, CairnJointDef2D* result);
/// A grab that also turns b to face as frame a does, with at most `max_torque`, in N·m, about each axis.
CAIRN_API CairnStatus cairn2d_carry_joint(const CairnJointEnds2D* ends, float max_force, float max_torque,
                                          CairnJointDef2D* result);
/// b rides on a rail, with its X axis along it. `set_path` lays that rail, and until then it is the X axis of frame a.
CAIRN_API CairnStatus cairn2d_path_joint(const CairnJointEnds2D* ends, const CairnJointAxis* travel,
                                         CairnJointDef2D* result);
/// b turns `ratio` times for each turn of a, the other way. Each needs a hinge of its own.
CAIRN_API CairnStatus cairn2d_gear_joint(const CairnJointEnds2D* ends, float ratio, CairnJointDef2D* result);
/// b, the rack, travels `radius` m for each radian that a turns. Each needs a joint of its own to guide it.
CAIRN_API CairnStatus cairn2d_rack_joint(const CairnJointEnds2D* ends, float radius, CairnJointDef2D* result);
/// A rope of `length` m runs from a over two fixed pulleys to b, whose side counts `ratio` times.
CAIRN_API CairnStatus cairn2d_pulley_joint(const CairnJointEnds2D* ends, CairnPosition2D pulley_a,
                                           CairnPosition2D pulley_b, float length, float ratio,
                                           CairnJointDef2D* result);
/// The sum.
CAIRN_API CairnStatus cairn2d_add(CairnVec2 a, CairnVec2 b, CairnVec2* result);
/// `a` less `b`.
CAIRN_API CairnStatus cairn2d_subtract(CairnVec2 a, CairnVec2 b, CairnVec2* result);
/// The vector times the factor.
CAIRN_API CairnStatus cairn2d_scale(CairnVec2 vector, float factor, CairnVec2* result);
/// The dot product.
CAIRN_API CairnStatus cairn2d_dot(CairnVec2 a, CairnVec2 b, float* result);
/// The cross product. In 2D it is the Z part of that.
CAIRN_API CairnStatus cairn2d_cross(CairnVec2 a, CairnVec2 b, float* result);
/// Its size.
CAIRN_API CairnStatus cairn2d_length(CairnVec2 vector, float* result);
/// Of unit length, or zero if it has none.
CAIRN_API CairnStatus cairn2d_normalize(CairnVec2 vector, CairnVec2* result);
/// `from` at a fraction of 0, and `to` at 1.
CAIRN_API CairnStatus cairn2d_lerp(CairnVec2 from, CairnVec2 to, float fraction, CairnVec2* result);
/// The vector, turned.
CAIRN_API CairnStatus cairn2d_rotate(CairnRot2 rotation, CairnVec2 vector, CairnVec2* result);
/// The opposite turn.
CAIRN_API CairnStatus cairn2d_inverse(CairnRot2 rotation, CairnRot2* result);
/// The turn by `first`, and then by `second`.
CAIRN_API CairnStatus cairn2d_compose(CairnRot2 second, CairnRot2 first, CairnRot2* result);
/// That fraction of the way from one to the other, at an even rate and by the shorter way.
CAIRN_API CairnStatus cairn2d_slerp(CairnRot2 from, CairnRot2 to, float fraction, CairnRot2* result);
/// The least turn that takes one direction to the other. There is none if either has no length.
CAIRN_API CairnStatus cairn2d_rotation_between(CairnVec2 from, CairnVec2 to, CairnRot2* result);
/// Where a point of the pose's own frame is in the world.
CAIRN_API CairnStatus cairn2d_to_world(const CairnPose2D* pose, CairnVec2 point, CairnPosition2D* result);
/// Where a point of the world is in the pose's own frame.
CAIRN_API CairnStatus cairn2d_to_local(const CairnPose2D* pose, CairnPosition2D point, CairnVec2* result);
/// At the pose at which it was saved, at rest, and not asleep.
CAIRN_API CairnStatus cairn2d_prefab_body(const CairnPrefab2D* prefab, CairnBodyDef2D* result);
/// Those of the body, oldest first.
CAIRN_API CairnStatus cairn2d_prefab_colliders(const CairnPrefab2D* prefab, CairnColliderDef2D* out, size_t capacity,
                                               size_t* count);
/// Whether the point is inside the shape or on it.
CAIRN_API CairnStatus cairn2d_contains(const CairnShape2D* shape, const CairnPose2D* pose, CairnPosition2D point,
                                       bool* result);
/// From the shape to the point.
CAIRN_API CairnStatus cairn2d_signed_distance_to_point(const CairnShape2D* shape, const CairnPose2D* pose,
                                                       CairnPosition2D point, CairnSeparation2D* result);
/// The distance between two shapes, or the depth and the direction of their overlap.
CAIRN_API CairnStatus cairn2d_signed_distance(const CairnShape2D* a, const CairnPose2D* pose_a, const CairnShape2D* b,
                                              const CairnPose2D* pose_b, CairnSeparation2D* result);
/// When two moving shapes first touch, if they do. Those that start in overlap do so at fraction 0.
CAIRN_API CairnStatus cairn2d_time_of_impact(const CairnShape2D* a, const CairnShapeMotion2D* motion_a,
                                             const CairnShape2D* b, const CairnShapeMotion2D* motion_b, bool* found,
                                             CairnTimeOfImpact2D* result);
/// A figure of capsules that stands on the origin, facing along X with its arms down. `height` is in metres, and `mass`
/// in kg. Its bones are the pelvis, the chest and the head, then the upper and the lower part of the left arm, the
/// right arm, the left leg and the right leg.
CAIRN_API CairnStatus cairn2d_humanoid(float height, float mass, float units_per_meter, CairnBone2D* out,
                                       size_t capacity, size_t* count);
/// Whether no step is left, or it cannot be played on.
CAIRN_API CairnStatus cairn2d_replay_is_finished(const CairnReplay2D* replay, bool* result);
/// How many more times `next` will play a step.
CAIRN_API CairnStatus cairn2d_replay_steps_left(const CairnReplay2D* replay, uint32_t* result);
/// How many steps lie behind it, with those that the game took back. It is 0 at the start.
CAIRN_API CairnStatus cairn2d_replay_steps_played(const CairnReplay2D* replay, uint32_t* result);
/// Makes the recorded calls up to and including the next step.
CAIRN_API CairnStatus cairn2d_replay_next(CairnReplay2D* replay, CairnReplayStep* result);
/// Goes back or on to where `steps_played` is `steps`, with the state and the events that playing straight there gives.
/// It is refused beyond the end.
CAIRN_API CairnStatus cairn2d_replay_seek(CairnReplay2D* replay, uint32_t steps);
/// The earliest among all steps that it has played or passed over, wherever it is now.
CAIRN_API CairnStatus cairn2d_replay_divergence(const CairnReplay2D* replay, bool* found,
                                                CairnReplayDivergence* result);
/// The convex hull of up to 1,048,576 `points` in any order, with coordinates within ±1e7. They must enclose an area
/// thicker than 1e-6, and than a millionth of their largest coordinate. Detail under about 2e-5 of the polygon's
/// length, or within the rounding of its coordinates, is smoothed away.
CAIRN_API CairnStatus cairn2d_make_polygon(const CairnVec2* points, size_t point_count,
                                           const CairnPolygonOptions2D* options, CairnPolygon2D* result);
/// The polygon's corners before rounding, counter-clockwise. They last as long as its geometry.
CAIRN_API CairnStatus cairn2d_vertices_of(const CairnPolygon2D* polygon, CairnVec2* out, size_t capacity,
                                          size_t* count);
/// Splits a closed outline into convex polygons, to be the colliders of one body. It may wind either way and have up to
/// 16,384 points, but must not cross or touch itself. Returns how many polygons there are, which is at most two fewer
/// than the points, and writes the first ones that fit. Slivers that `make_polygon` would refuse are left out.
CAIRN_API CairnStatus cairn2d_split_outline(const CairnVec2* outline, size_t outline_count,
                                            const CairnPolygonOptions2D* options, CairnPolygon2D* out, size_t capacity,
                                            size_t* count);
/// A chain through up to 16,777,216 `points`, with coordinates within ±1e7. Segment i runs from point i to the next.
/// Segments shorter than 1e-6 are left out, and the rest keep their numbers.
CAIRN_API CairnStatus cairn2d_make_chain(const CairnVec2* points, size_t point_count,
                                         const CairnChainOptions2D* options, CairnChain2D* result);
/// Whether it has a world.
CAIRN_API CairnStatus cairn2d_simulation_is_ready(const CairnSimulation2D* simulation, bool* result);
/// Frees the world, and goes back to before `init`.
CAIRN_API CairnStatus cairn2d_simulation_cleanup(CairnSimulation2D* simulation);
/// Swaps in an empty world of the definition that `init` had, and keeps the timing. Does nothing before `init`.
CAIRN_API CairnStatus cairn2d_simulation_rebuild(CairnSimulation2D* simulation);
/// Copies the skeleton, with the offsets that it has when it and the ragdoll stand alike in these poses.
CAIRN_API CairnStatus cairn2d_map_skeleton(const CairnSkeletonBone2D* skeleton, size_t skeleton_count,
                                           const CairnPose2D* pose, size_t pose_count, const CairnPose2D* ragdoll_pose,
                                           size_t ragdoll_pose_count, CairnSkeletonBone2D* out, size_t capacity,
                                           size_t* count);
/// The ragdoll's pose for one of the skeleton.
CAIRN_API CairnStatus cairn2d_pose_for_ragdoll(const CairnSkeletonBone2D* skeleton, size_t skeleton_count,
                                               const CairnPose2D* pose, size_t pose_count, CairnPose2D* out,
                                               size_t capacity, size_t* count);
/// The skeleton's pose to draw: the `animated` one at a `weight` of 0, and the ragdoll's at 1. Each bone is blended in
/// its parent's frame, so limbs keep their lengths. Bones that the ragdoll lacks stay animated there.
CAIRN_API CairnStatus cairn2d_pose_from_ragdoll(const CairnSkeletonBone2D* skeleton, size_t skeleton_count,
                                                const CairnPose2D* animated, size_t animated_count,
                                                const CairnPose2D* ragdoll_pose, size_t ragdoll_pose_count,
                                                float weight, CairnPose2D* out, size_t capacity, size_t* count);
/// A rope through these points, of which repeated ones are left out. Each stretch between two is cut into equal
/// segments no longer than `spacing`, unless that is zero.
CAIRN_API CairnStatus cairn2d_make_rope(const CairnVec2* points, size_t point_count, float spacing,
                                        const CairnAllocator* allocator, CairnSoftMesh2D* result);
/// Cloth with three `indices` to a triangle. Vertices that coincide are welded, and those of no triangle are left out,
/// as are triangles that repeat or have no area. The rest keep their order.
CAIRN_API CairnStatus cairn2d_make_cloth(const CairnVec2* vertices, size_t vertex_count, const uint32_t* indices,
                                         size_t index_count, const CairnAllocator* allocator, CairnSoftMesh2D* result);
/// A shell from a loop of points, which may run either way.
CAIRN_API CairnStatus cairn2d_make_shell(const CairnVec2* outline, size_t outline_count,
                                         const CairnAllocator* allocator, CairnSoftMesh2D* result);
/// The same in 2D.
CAIRN_API CairnStatus cairn2d_make_soft_ring(float radius, float spacing, const CairnAllocator* allocator,
                                             CairnSoftMesh2D* result);
/// Fills a convex shape with cells about `spacing` across.
CAIRN_API CairnStatus cairn2d_make_solid(const CairnShape2D* shape, float spacing, const CairnAllocator* allocator,
                                         CairnSoftMesh2D* result);
/// Fills a loop of points, which may run either way.
CAIRN_API CairnStatus cairn2d_make_solid_within(const CairnVec2* outline, size_t outline_count, float spacing,
                                                const CairnAllocator* allocator, CairnSoftMesh2D* result);
/// Lists its points.
CAIRN_API CairnStatus cairn2d_read_soft_mesh(const CairnSoftMesh2D* mesh, CairnVec2* out, size_t capacity,
                                             size_t* count);
/// Lists the indices of the points to draw it by: three to a triangle, or two to a segment of a rope or of a shell in
/// 2D. Triangles run counter-clockwise, seen from outside.
CAIRN_API CairnStatus cairn2d_read_soft_faces(const CairnSoftMesh2D* mesh, uint32_t* out, size_t capacity,
                                              size_t* count);
/// Gives each vertex a place in the cell that holds it, or else in the nearest, for `World::soft_vertices`.
CAIRN_API CairnStatus cairn2d_embed_vertices(const CairnSoftMesh2D* mesh, const CairnVec2* vertices,
                                             size_t vertex_count, CairnEmbeddedVertex2D* out, size_t capacity,
                                             size_t* count);
/// A grid of up to 32,768 cells on a side. `values` has one for each cell, or none for an empty grid.
CAIRN_API CairnStatus cairn2d_make_tiles(const CairnCell2D* size, const uint8_t* values, size_t value_count,
                                         const CairnTileOptions2D* options, CairnTiles2D* result);
/// A copy with one value for each cell of `box`, which must be within the grid.
CAIRN_API CairnStatus cairn2d_with_cells(const CairnTiles2D* tiles, const CairnCellBox2D* box, const uint8_t* values,
                                         size_t value_count, CairnTiles2D* result);
/// A copy with the same value in every cell of `box`, which must be within the grid.
CAIRN_API CairnStatus cairn2d_with_box(const CairnTiles2D* tiles, const CairnCellBox2D* box, uint8_t value,
                                       CairnTiles2D* result);
/// A copy with the value in the cells whose centres are in a circle, which is in the shape's frame. It must reach the
/// grid, and be at most 1,024 cells across.
CAIRN_API CairnStatus cairn2d_with_sphere(const CairnTiles2D* tiles, const CairnVec2* center, float radius,
                                          uint8_t value, CairnTiles2D* result);
/// Fills `values` with one for each cell of `box`, which must be within the grid.
CAIRN_API CairnStatus cairn2d_read_cells(const CairnTiles2D* tiles, const CairnCellBox2D* box, uint8_t* out,
                                         size_t capacity);
/// Its size, and how many solid cells it has and where.
CAIRN_API CairnStatus cairn2d_summary_of(const CairnTiles2D* tiles, CairnTileSummary2D* result);
/// Boxes that hold every cell in which two grids of one size differ, for a game to draw those anew. Returns how many it
/// wrote. If they would not fit they are made larger, so `out` needs room for only one.
CAIRN_API CairnStatus cairn2d_changed_boxes(const CairnTiles2D* before, const CairnTiles2D* after, CairnCellBox2D* out,
                                            size_t capacity, size_t* count);
/// Counter-clockwise, in radians.
CAIRN_API CairnStatus cairn2d_rotation_by(float angle, CairnRot2* result);
/// rad, from -π to π.
CAIRN_API CairnStatus cairn2d_angle_of(CairnRot2 rotation, float* result);
/// Advances by `seconds`, from 1e-6 to 1. If memory runs out, no body has moved, no event is lost, and the step can be
/// tried again; but the world may no longer match its peers until it is restored or loaded.
CAIRN_API CairnStatus cairn2d_world_step(CairnWorld2D* world, float seconds);
/// Steps since the world was made. A restore or a load sets it.
CAIRN_API CairnStatus cairn2d_world_step_count(const CairnWorld2D* world, uint64_t* result);
/// The bodies that the last step moved.
CAIRN_API CairnStatus cairn2d_world_moves(const CairnWorld2D* world, CairnBodyMove2D* out, size_t capacity,
                                          size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn2d_world_contact_events(const CairnWorld2D* world, CairnContactEvent2D* out, size_t capacity,
                                                   size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn2d_world_sleep_events(const CairnWorld2D* world, CairnSleepEvent* out, size_t capacity,
                                                 size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn2d_world_joint_events(const CairnWorld2D* world, CairnJointEvent* out, size_t capacity,
                                                 size_t* count);
/// Of the last step that this world ran. It is no part of the state.
CAIRN_API CairnStatus cairn2d_world_profile(const CairnWorld2D* world, CairnStepProfile* result);
/// m/s²
CAIRN_API CairnStatus cairn2d_world_gravity(const CairnWorld2D* world, CairnVec2* result);
/// m/s². Waking visits every body.
CAIRN_API CairnStatus cairn2d_world_set_gravity(CairnWorld2D* world, CairnVec2 gravity, bool wake);
/// Those that the next step will use.
CAIRN_API CairnStatus cairn2d_world_settings(const CairnWorld2D* world, CairnSettings* result);
/// Turning `allow_sleep` off wakes every body.
CAIRN_API CairnStatus cairn2d_world_set_settings(CairnWorld2D* world, const CairnSettings* settings);
/// The instruction set in use; never `automatic`.
CAIRN_API CairnStatus cairn2d_world_simd(const CairnWorld2D* world, CairnSimd* result);
/// Of every kind, asleep and disabled ones too.
CAIRN_API CairnStatus cairn2d_world_body_count(const CairnWorld2D* world, size_t* result);
/// Dynamic bodies that are not asleep, and kinematic ones that move.
CAIRN_API CairnStatus cairn2d_world_awake_count(const CairnWorld2D* world, size_t* result);
/// Every body, by index.
CAIRN_API CairnStatus cairn2d_world_bodies(const CairnWorld2D* world, CairnBodyId* out, size_t capacity, size_t* count);
/// `wake` is for the sleepers that it is put into.
CAIRN_API CairnStatus cairn2d_world_add_body(CairnWorld2D* world, const CairnBodyDef2D* body,
                                             const CairnColliderDef2D* colliders, size_t collider_count, bool wake,
                                             CairnBodyId* result);
/// Removes its colliders, joints, wheels and pair rules too.
CAIRN_API CairnStatus cairn2d_world_remove_body(CairnWorld2D* world, CairnBodyId body, bool wake);
/// False once it has been removed.
CAIRN_API CairnStatus cairn2d_world_contains_body(const CairnWorld2D* world, CairnBodyId body, bool* result);
/// The definition that would make the body as it now is.
CAIRN_API CairnStatus cairn2d_world_body_def(const CairnWorld2D* world, CairnBodyId body, CairnBodyDef2D* result);
/// Of its origin, in the world.
CAIRN_API CairnStatus cairn2d_world_pose(const CairnWorld2D* world, CairnBodyId body, CairnPose2D* result);
/// One pose for each body, in their order. `out` must be at least as long.
CAIRN_API CairnStatus cairn2d_world_poses(const CairnWorld2D* world, const CairnBodyId* bodies, size_t body_count,
                                          CairnPose2D* out, size_t capacity);
/// m/s of its centre of mass, and rad/s, in world axes.
CAIRN_API CairnStatus cairn2d_world_velocity(const CairnWorld2D* world, CairnBodyId body, CairnVelocity2D* result);
/// m/s, of the part of the body that is now at this point in the world.
CAIRN_API CairnStatus cairn2d_world_velocity_at(const CairnWorld2D* world, CairnBodyId body, CairnPosition2D point,
                                                CairnVec2* result);
/// A box along the world's axes that holds its enabled colliders, or else its origin. It is the least, but for a turned
/// mesh, height field or chain.
CAIRN_API CairnStatus cairn2d_world_bounds(const CairnWorld2D* world, CairnBodyId body, CairnWorldBounds2D* result);
/// Its inertia as it is now turned: the axes are in the world.
CAIRN_API CairnStatus cairn2d_world_world_inertia(const CairnWorld2D* world, CairnBodyId body, float* result);
/// What the body has while it is dynamic.
CAIRN_API CairnStatus cairn2d_world_mass_properties(const CairnWorld2D* world, CairnBodyId body,
                                                    CairnMassProperties2D* result);
/// Whether it is among those that `awake_count` counts.
CAIRN_API CairnStatus cairn2d_world_is_awake(const CairnWorld2D* world, CairnBodyId body, bool* result);
/// The game's own number for the body.
CAIRN_API CairnStatus cairn2d_world_body_user_data(const CairnWorld2D* world, CairnBodyId body, uint64_t* result);
/// The body's colliders, oldest first.
CAIRN_API CairnStatus cairn2d_world_colliders(const CairnWorld2D* world, CairnBodyId body, CairnColliderId* out,
                                              size_t capacity, size_t* count);
/// The points of every pair of the body that has begun to touch and not ended, asleep or awake, as they now lie.
CAIRN_API CairnStatus cairn2d_world_contacts(const CairnWorld2D* world, CairnBodyId body, CairnContactPoint2D* out,
                                             size_t capacity, size_t* count);
/// Puts the body there at once, keeping its velocity. One that was being moved to a target stops.
CAIRN_API CairnStatus cairn2d_world_teleport(CairnWorld2D* world, CairnBodyId body, const CairnPose2D* pose, bool wake);
/// Moves a kinematic body to `target` over the next step, pushing what it meets. Its origin goes straight, and it turns
/// about that. It then stops there.
CAIRN_API CairnStatus cairn2d_world_move_to(CairnWorld2D* world, CairnBodyId body, const CairnPose2D* target);
/// m/s. For dynamic and kinematic bodies. Any velocity but zero wakes the body.
CAIRN_API CairnStatus cairn2d_world_set_linear_velocity(CairnWorld2D* world, CairnBodyId body, CairnVec2 velocity);
/// rad/s, in world axes.
CAIRN_API CairnStatus cairn2d_world_set_angular_velocity(CairnWorld2D* world, CairnBodyId body, float velocity);
/// Forces (N) and torques (N·m) last for the next step; impulses (N·s, N·m·s) act at once. All are in world axes, act
/// at the centre of mass or at a world `point`, and wake the body unless they are zero. They do nothing to a body that
/// is fixed, kinematic or disabled, but they do push a character, which refuses only to be turned.
CAIRN_API CairnStatus cairn2d_world_apply_force(CairnWorld2D* world, CairnBodyId body, CairnVec2 force);
/// N, for the next step, at a point in the world.
CAIRN_API CairnStatus cairn2d_world_apply_force_at(CairnWorld2D* world, CairnBodyId body, CairnVec2 force,
                                                   CairnPosition2D point);
/// N·m, for the next step.
CAIRN_API CairnStatus cairn2d_world_apply_torque(CairnWorld2D* world, CairnBodyId body, float torque);
/// N·s, at the centre of mass.
CAIRN_API CairnStatus cairn2d_world_apply_impulse(CairnWorld2D* world, CairnBodyId body, CairnVec2 impulse);
/// N·s, at a point in the world.
CAIRN_API CairnStatus cairn2d_world_apply_impulse_at(CairnWorld2D* world, CairnBodyId body, CairnVec2 impulse,
                                                     CairnPosition2D point);
/// N·m·s
CAIRN_API CairnStatus cairn2d_world_apply_angular_impulse(CairnWorld2D* world, CairnBodyId body, float impulse);
/// Returns how many bodies it pushed, and wakes them. Nothing shields a body from it.
CAIRN_API CairnStatus cairn2d_world_explode(CairnWorld2D* world, const CairnExplosion2D* explosion, size_t* result);
/// Wakes a dynamic body's island, and restarts the body's time at rest.
CAIRN_API CairnStatus cairn2d_world_wake(CairnWorld2D* world, CairnBodyId body);
/// Stops a dynamic body's whole island and puts it to sleep. Refused if any body in it may not sleep.
CAIRN_API CairnStatus cairn2d_world_sleep(CairnWorld2D* world, CairnBodyId body);
/// Makes it fixed, kinematic or dynamic.
CAIRN_API CairnStatus cairn2d_world_set_kind(CairnWorld2D* world, CairnBodyId body, CairnBodyKind kind, bool wake);
/// Disabling stops the body and ends its contacts.
CAIRN_API CairnStatus cairn2d_world_set_body_enabled(CairnWorld2D* world, CairnBodyId body, bool enabled, bool wake);
/// What is not given comes from its colliders.
CAIRN_API CairnStatus cairn2d_world_set_mass(CairnWorld2D* world, CairnBodyId body, const CairnMassDef2D* mass,
                                             bool wake);
/// A factor on the world's gravity.
CAIRN_API CairnStatus cairn2d_world_set_gravity_scale(CairnWorld2D* world, CairnBodyId body, float scale, bool wake);
/// The axes of the world along and about which it may not move.
CAIRN_API CairnStatus cairn2d_world_set_locks(CairnWorld2D* world, CairnBodyId body, CairnAxisLocks2D locks, bool wake);
/// In a contact, a body of higher dominance does not give way.
CAIRN_API CairnStatus cairn2d_world_set_dominance(CairnWorld2D* world, CairnBodyId body, int8_t dominance, bool wake);
/// 1/s
CAIRN_API CairnStatus cairn2d_world_set_damping(CairnWorld2D* world, CairnBodyId body, CairnDamping damping);
/// m/s and rad/s.
CAIRN_API CairnStatus cairn2d_world_set_speed_limits(CairnWorld2D* world, CairnBodyId body, CairnSpeedLimits limits);
/// Its island takes at least this many, up to 64.
CAIRN_API CairnStatus cairn2d_world_set_min_substeps(CairnWorld2D* world, CairnBodyId body, uint8_t substeps);
/// Whether it precesses and tumbles as it spins. It has no effect in 2D.
CAIRN_API CairnStatus cairn2d_world_set_gyroscopic(CairnWorld2D* world, CairnBodyId body, bool gyroscopic);
/// A bullet is swept against dynamic bodies in every step, even if it has joints or lies in a pile.
CAIRN_API CairnStatus cairn2d_world_set_bullet(CairnWorld2D* world, CairnBodyId body, bool bullet);
/// One that may not keeps its whole island awake.
CAIRN_API CairnStatus cairn2d_world_set_can_sleep(CairnWorld2D* world, CairnBodyId body, bool can_sleep);
/// `speed` (m/s, 0 to 1e9) replaces the world's `sleep_speed`, and a null one restores it. It wakes nothing.
CAIRN_API CairnStatus cairn2d_world_set_sleep_speed(CairnWorld2D* world, CairnBodyId body, const float* speed);
/// The game's own number, which events, moves and hits carry.
CAIRN_API CairnStatus cairn2d_world_set_body_user_data(CairnWorld2D* world, CairnBodyId body, uint64_t user_data);
/// On a body that is not fixed, a change of mass costs a pass over its colliders: give many to `add_body` at once.
CAIRN_API CairnStatus cairn2d_world_add_collider(CairnWorld2D* world, CairnBodyId body,
                                                 const CairnColliderDef2D* collider, bool wake,
                                                 CairnColliderId* result);
/// Ends its contacts, and takes its mass from its body.
CAIRN_API CairnStatus cairn2d_world_remove_collider(CairnWorld2D* world, CairnColliderId collider, bool wake);
/// False once it or its body has been removed.
CAIRN_API CairnStatus cairn2d_world_contains_collider(const CairnWorld2D* world, CairnColliderId collider,
                                                      bool* result);
/// The definition that would make the collider as it now is.
CAIRN_API CairnStatus cairn2d_world_collider_def(const CairnWorld2D* world, CairnColliderId collider,
                                                 CairnColliderDef2D* result);
/// The body that carries it.
CAIRN_API CairnStatus cairn2d_world_body_of(const CairnWorld2D* world, CairnColliderId collider, CairnBodyId* result);
/// The game's own number for the collider.
CAIRN_API CairnStatus cairn2d_world_collider_user_data(const CairnWorld2D* world, CairnColliderId collider,
                                                       uint64_t* result);
/// The colliders that have begun to touch this one and not ended, by index: for a sensor, what it overlaps.
CAIRN_API CairnStatus cairn2d_world_colliders_touching(const CairnWorld2D* world, CairnColliderId collider,
                                                       CairnContactSide* out, size_t capacity, size_t* count);
/// A pair that still touches afterwards raises no event, here and for the other setters of a collider. An edited height
/// field, chain or grid wakes only what is near its changes.
CAIRN_API CairnStatus cairn2d_world_set_shape(CairnWorld2D* world, CairnColliderId collider, const CairnShape2D* shape,
                                              bool wake);
/// In its body's frame.
CAIRN_API CairnStatus cairn2d_world_set_local_pose(CairnWorld2D* world, CairnColliderId collider,
                                                   const CairnTransform2D* pose, bool wake);
/// kg/m³, or kg/m² in 2D.
CAIRN_API CairnStatus cairn2d_world_set_density(CairnWorld2D* world, CairnColliderId collider, float density,
                                                bool wake);
/// Its friction and bounce.
CAIRN_API CairnStatus cairn2d_world_set_material(CairnWorld2D* world, CairnColliderId collider,
                                                 const CairnMaterial* material, bool wake);
/// Which colliders it meets.
CAIRN_API CairnStatus cairn2d_world_set_filter(CairnWorld2D* world, CairnColliderId collider, const CairnFilter* filter,
                                               bool wake);
/// A sensor reports overlaps, and pushes nothing.
CAIRN_API CairnStatus cairn2d_world_set_sensor(CairnWorld2D* world, CairnColliderId collider, bool sensor, bool wake);
/// A one-way collider stops only what comes from the side of its own +Y.
CAIRN_API CairnStatus cairn2d_world_set_one_way(CairnWorld2D* world, CairnColliderId collider, bool one_way, bool wake);
/// m/s, in the collider's own axes.
CAIRN_API CairnStatus cairn2d_world_set_surface_velocity(CairnWorld2D* world, CairnColliderId collider,
                                                         CairnVec2 velocity, bool wake);
/// Fills a convex sensor with water, or empties it.
CAIRN_API CairnStatus cairn2d_world_set_water(CairnWorld2D* world, CairnColliderId collider, const CairnWater* water,
                                              bool wake);
/// Disabling ends its contacts.
CAIRN_API CairnStatus cairn2d_world_set_collider_enabled(CairnWorld2D* world, CairnColliderId collider, bool enabled,
                                                         bool wake);
/// A pair that is touching keeps the begin and end reporting that it began with.
CAIRN_API CairnStatus cairn2d_world_set_reporting(CairnWorld2D* world, CairnColliderId collider,
                                                  const CairnReporting* reporting);
/// The game's own number, which events and hits carry.
CAIRN_API CairnStatus cairn2d_world_set_collider_user_data(CairnWorld2D* world, CairnColliderId collider,
                                                           uint64_t user_data);
/// Ends whose frames now both lie at this pose in the world. A missing body stands for the world.
CAIRN_API CairnStatus cairn2d_world_ends_at(const CairnWorld2D* world, const CairnBodyId* a, const CairnBodyId* b,
                                            const CairnPose2D* pose, CairnJointEnds2D* result);
/// A joint does nothing while one of its bodies is disabled, or neither is dynamic or a character.
CAIRN_API CairnStatus cairn2d_world_add_joint(CairnWorld2D* world, const CairnJointDef2D* joint, bool wake,
                                              CairnJointId* result);
/// It raises no event.
CAIRN_API CairnStatus cairn2d_world_remove_joint(CairnWorld2D* world, CairnJointId joint, bool wake);
/// False once it has been removed or has broken.
CAIRN_API CairnStatus cairn2d_world_contains_joint(const CairnWorld2D* world, CairnJointId joint, bool* result);
/// The definition that would make the joint as it now is.
CAIRN_API CairnStatus cairn2d_world_joint_def(const CairnWorld2D* world, CairnJointId joint, CairnJointDef2D* result);
/// Changes anything about a joint, its bodies included. It is cheap enough for every frame.
CAIRN_API CairnStatus cairn2d_world_set_joint(CairnWorld2D* world, CairnJointId joint, const CairnJointDef2D* def,
                                              bool wake);
/// Changes one motor, for far less than `set_joint` costs.
CAIRN_API CairnStatus cairn2d_world_set_motor(CairnWorld2D* world, CairnJointId joint, CairnJointCoordinate coordinate,
                                              const CairnMotor* motor, bool wake);
/// The same for a limit. What is outside the new one is drawn in, and gains no speed by that.
CAIRN_API CairnStatus cairn2d_world_set_limit(CairnWorld2D* world, CairnJointId joint, CairnJointCoordinate coordinate,
                                              const CairnLimit* limit, bool wake);
/// What acts on one coordinate.
CAIRN_API CairnStatus cairn2d_world_joint_axis(const CairnWorld2D* world, CairnJointId joint,
                                               CairnJointCoordinate coordinate, CairnJointAxis* result);
/// Lays a smooth path through up to 1,048,576 points, for a joint whose coupling is a path. Its ends are stops, unless
/// it is `closed`. b is taken to the nearest place on it.
CAIRN_API CairnStatus cairn2d_world_set_path(CairnWorld2D* world, CairnJointId joint, const CairnPathPoint2D* points,
                                             size_t point_count, bool closed, bool wake);
/// In m. It is `unlimited` until a path has been set.
CAIRN_API CairnStatus cairn2d_world_path_length(const CairnWorld2D* world, CairnJointId joint, float* result);
/// The path's frame in the world, at `distance` m from its first point.
CAIRN_API CairnStatus cairn2d_world_path_pose(const CairnWorld2D* world, CairnJointId joint, float distance,
                                              CairnPose2D* result);
/// Its present offsets and angles, and what it bore in its last step.
CAIRN_API CairnStatus cairn2d_world_read_joint(const CairnWorld2D* world, CairnJointId joint,
                                               CairnJointReading2D* result);
/// What a server sends to correct it, beside the states of its bodies.
CAIRN_API CairnStatus cairn2d_world_joint_state(const CairnWorld2D* world, CairnJointId joint,
                                                CairnJointState2D* result);
/// Corrects a joint, before or after its bodies. It wakes nothing.
CAIRN_API CairnStatus cairn2d_world_set_joint_state(CairnWorld2D* world, CairnJointId joint,
                                                    const CairnJointState2D* state);
/// Those that are asleep count too.
CAIRN_API CairnStatus cairn2d_world_joint_count(const CairnWorld2D* world, size_t* result);
/// Every joint, by index.
CAIRN_API CairnStatus cairn2d_world_joints(const CairnWorld2D* world, CairnJointId* out, size_t capacity,
                                           size_t* count);
/// The body's joints, by index.
CAIRN_API CairnStatus cairn2d_world_joints_of(const CairnWorld2D* world, CairnBodyId body, CairnJointId* out,
                                              size_t capacity, size_t* count);
/// `feet` is in the world.
CAIRN_API CairnStatus cairn2d_world_add_character(CairnWorld2D* world, CairnPosition2D feet,
                                                  const CairnCharacterDef2D* def, CairnBodyId* result);
/// The definition that it now has.
CAIRN_API CairnStatus cairn2d_world_character_def(const CairnWorld2D* world, CairnBodyId character,
                                                  CairnCharacterDef2D* result);
/// Its feet stay where they are. A larger shape that would not fit is refused with `no_room`.
CAIRN_API CairnStatus cairn2d_world_set_character(CairnWorld2D* world, CairnBodyId character,
                                                  const CairnCharacterDef2D* def);
/// The velocity in m/s over the ground, or through the air, that it tries to keep from now on. Its part along `up`
/// counts only if its `gravity_scale` is zero.
CAIRN_API CairnStatus cairn2d_world_walk(CairnWorld2D* world, CairnBodyId character, CairnVec2 velocity);
/// Sends it upward at this speed in m/s, on top of the ground's velocity. It works in the air too.
CAIRN_API CairnStatus cairn2d_world_jump(CairnWorld2D* world, CairnBodyId character, float speed);
/// Lets it fall through the one-way collider that it stands on. It is refused if it stands on none.
CAIRN_API CairnStatus cairn2d_world_drop_through(CairnWorld2D* world, CairnBodyId character);
/// What it stood on at the end of the last step.
CAIRN_API CairnStatus cairn2d_world_ground(const CairnWorld2D* world, CairnBodyId character, bool* found,
                                           CairnGround2D* result);
#define cairn2d_world_character_state cairn2d_world_character_state_v2
/// What a server sends to correct it.
CAIRN_API CairnStatus cairn2d_world_character_state(const CairnWorld2D* world, CairnBodyId character,
                                                    CairnCharacterState2D* result);
#define cairn2d_world_set_character_state cairn2d_world_set_character_state_v2
/// Giving it the state that it has changes nothing. It and its ground may be corrected in any order.
CAIRN_API CairnStatus cairn2d_world_set_character_state(CairnWorld2D* world, CairnBodyId character,
                                                        const CairnCharacterState2D* state);
/// Replaces the list. Wheels at places that it had before keep their state.
CAIRN_API CairnStatus cairn2d_world_set_wheels(CairnWorld2D* world, CairnBodyId chassis, const CairnWheelDef2D* wheels,
                                               size_t wheel_count, bool wake);
/// The chassis's list of wheels.
CAIRN_API CairnStatus cairn2d_world_wheel_defs(const CairnWorld2D* world, CairnBodyId chassis, CairnWheelDef2D* out,
                                               size_t capacity, size_t* count);
/// Takes one input for each wheel, which lasts until the next. A change wakes the chassis.
CAIRN_API CairnStatus cairn2d_world_drive(CairnWorld2D* world, CairnBodyId chassis, const CairnWheelInput* inputs,
                                          size_t input_count);
/// The state, ground, slip and pose of each wheel, in the order of the list.
CAIRN_API CairnStatus cairn2d_world_read_wheels(const CairnWorld2D* world, CairnBodyId chassis,
                                                CairnWheelReading2D* out, size_t capacity, size_t* count);
/// Takes one state for each wheel. It wakes the chassis only for a wheel that spins or is driven.
CAIRN_API CairnStatus cairn2d_world_set_wheel_states(CairnWorld2D* world, CairnBodyId chassis,
                                                     const CairnWheelState* states, size_t state_count);
/// A chassis with colliders, wheels and a drivetrain that suit each other. Each can be changed afterwards.
CAIRN_API CairnStatus cairn2d_world_add_vehicle(CairnWorld2D* world, const CairnVehiclePlan2D* plan,
                                                CairnBodyId* result);
/// Gives a chassis that has wheels an engine, brakes and steering, or changes them. They then set its wheels' input,
/// and `drive` is refused. They go with its last wheel.
CAIRN_API CairnStatus cairn2d_world_set_vehicle(CairnWorld2D* world, CairnBodyId chassis, const CairnVehicleDef* def);
/// Takes them away, and leaves its wheels rolling freely.
CAIRN_API CairnStatus cairn2d_world_remove_vehicle(CairnWorld2D* world, CairnBodyId chassis);
/// What `set_vehicle` gave it.
CAIRN_API CairnStatus cairn2d_world_vehicle_def(const CairnWorld2D* world, CairnBodyId chassis,
                                                CairnVehicleDef* result);
/// It lasts until the next. A change wakes the chassis.
CAIRN_API CairnStatus cairn2d_world_set_vehicle_input(CairnWorld2D* world, CairnBodyId chassis,
                                                      const CairnVehicleInput* input);
/// Its input, its engine's speed and its gear.
CAIRN_API CairnStatus cairn2d_world_vehicle_state(const CairnWorld2D* world, CairnBodyId chassis,
                                                  CairnVehicleState* result);
/// Corrects it. It wakes the chassis only if the throttle is open.
CAIRN_API CairnStatus cairn2d_world_set_vehicle_state(CairnWorld2D* world, CairnBodyId chassis,
                                                      const CairnVehicleState* state);
/// Overrides what two bodies, or two colliders, do when their filters let them meet. Of a body rule, a collider rule
/// and the contact filter's verdict, the one that does least wins, so `collide` removes an override.
CAIRN_API CairnStatus cairn2d_world_set_body_pair_rule(CairnWorld2D* world, CairnBodyId a, CairnBodyId b,
                                                       CairnPairRule rule, bool wake);
/// Overrides what two colliders do when their filters let them meet. `collide` removes an override.
CAIRN_API CairnStatus cairn2d_world_set_collider_pair_rule(CairnWorld2D* world, CairnColliderId a, CairnColliderId b,
                                                           CairnPairRule rule, bool wake);
/// Gives two bodies a friction or a bounce of their own, in place of what their materials make. An empty one removes
/// it.
CAIRN_API CairnStatus cairn2d_world_set_body_pair_surface(CairnWorld2D* world, CairnBodyId a, CairnBodyId b,
                                                          const CairnPairSurface* surface, bool wake);
/// The same for two colliders. What it gives wins over that of their bodies.
CAIRN_API CairnStatus cairn2d_world_set_collider_pair_surface(CairnWorld2D* world, CairnColliderId a, CairnColliderId b,
                                                              const CairnPairSurface* surface, bool wake);
/// The one change that the contact filter may make, and nothing else may: the surface of the pair that it is deciding
/// on. That wins over both others, and lasts as its verdict does.
CAIRN_API CairnStatus cairn2d_world_set_contact_surface(CairnWorld2D* world, const CairnPairSurface* surface);
/// Has the next step ask the contact filter again about the collider's pairs.
CAIRN_API CairnStatus cairn2d_world_refilter(CairnWorld2D* world, CairnColliderId collider, bool wake);
/// Adds a rope, a cloth, a shell or a solid.
CAIRN_API CairnStatus cairn2d_world_add_soft_body(CairnWorld2D* world, const CairnSoftBodyDef2D* def,
                                                  CairnBodyId* result);
/// What kind of soft body it is, or nothing if it is none.
CAIRN_API CairnStatus cairn2d_world_soft_kind(const CairnWorld2D* world, CairnBodyId body, bool* found,
                                              CairnSoftKind* result);
/// Its mesh as it now is, after any tears.
CAIRN_API CairnStatus cairn2d_world_soft_mesh(const CairnWorld2D* world, CairnBodyId body, CairnSoftMesh2D* result);
/// What it is made of, as that was given.
CAIRN_API CairnStatus cairn2d_world_softness(const CairnWorld2D* world, CairnBodyId body, CairnSoftMaterial* result);
/// Makes it of something else. It keeps its dents.
CAIRN_API CairnStatus cairn2d_world_set_softness(CairnWorld2D* world, CairnBodyId body,
                                                 const CairnSoftMaterial* softness);
/// Sets the velocity of the air around it, or takes the air away.
CAIRN_API CairnStatus cairn2d_world_set_wind(CairnWorld2D* world, CairnBodyId body, const CairnVec2* wind);
/// Replaces all its pins. A point that is away from its anchor goes there within the next step if that takes little
/// force, and is otherwise reeled in at 0.5 m/s.
CAIRN_API CairnStatus cairn2d_world_set_pins(CairnWorld2D* world, CairnBodyId body, const CairnSoftPin2D* pins,
                                             size_t pin_count);
/// Lists its pins, with their anchors. Those of a body that has been removed are gone.
CAIRN_API CairnStatus cairn2d_world_pins(const CairnWorld2D* world, CairnBodyId body, CairnSoftPin2D* out,
                                         size_t capacity, size_t* count);
/// Replaces its skin. Each of `bones` takes a point of its mesh to where that bone now has it in the world.
CAIRN_API CairnStatus cairn2d_world_set_skin(CairnWorld2D* world, CairnBodyId body, const CairnSkinnedPoint* points,
                                             size_t point_count, const CairnPose2D* bones, size_t bone_count);
/// Moves the bones of its skin to these poses over the next step.
CAIRN_API CairnStatus cairn2d_world_pose_skin(CairnWorld2D* world, CairnBodyId body, const CairnPose2D* bones,
                                              size_t bone_count);
/// Lists where its points are, and how they move.
CAIRN_API CairnStatus cairn2d_world_soft_points(const CairnWorld2D* world, CairnBodyId body, CairnSoftPoint2D* out,
                                                size_t capacity, size_t* count);
/// Moves all its points, or corrects them. Giving it the points that it has changes nothing.
CAIRN_API CairnStatus cairn2d_world_set_soft_points(CairnWorld2D* world, CairnBodyId body,
                                                    const CairnSoftPoint2D* points, size_t point_count);
/// Gives one point an impulse, in N·s.
CAIRN_API CairnStatus cairn2d_world_push_soft_point(CairnWorld2D* world, CairnBodyId body, uint32_t point,
                                                    CairnVec2 impulse);
/// Parts it between the cells that lie on either side of the blade, and returns how many points that adds.
CAIRN_API CairnStatus cairn2d_world_cut(CairnWorld2D* world, CairnBodyId body, const CairnBlade2D* blade,
                                        size_t* result);
/// The points that the last step tore, and that cuts parted before it.
CAIRN_API CairnStatus cairn2d_world_tear_events(const CairnWorld2D* world, CairnTearEvent2D* out, size_t capacity,
                                                size_t* count);
/// Lists the positions of its points, for drawing.
CAIRN_API CairnStatus cairn2d_world_soft_positions(const CairnWorld2D* world, CairnBodyId body,
                                                   const CairnSoftView2D* view, CairnVec2* out, size_t capacity,
                                                   size_t* count);
/// Lists their unit normals. Those of a rope in 3D lie along it, and those within a solid are zero.
CAIRN_API CairnStatus cairn2d_world_soft_normals(const CairnWorld2D* world, CairnBodyId body,
                                                 const CairnSoftView2D* view, CairnVec2* out, size_t capacity,
                                                 size_t* count);
/// Lists where it has taken the vertices of a finer mesh, which `embed_vertices` placed in its own.
CAIRN_API CairnStatus cairn2d_world_soft_vertices(const CairnWorld2D* world, CairnBodyId body,
                                                  const CairnEmbeddedVertex2D* vertices, size_t vertex_count,
                                                  const CairnSoftView2D* view, CairnVec2* out, size_t capacity,
                                                  size_t* count);
/// Gives one cell a value.
CAIRN_API CairnStatus cairn2d_world_set_cell(CairnWorld2D* world, CairnColliderId collider, CairnCell2D cell,
                                             uint8_t value, bool wake);
/// With one value for each cell of `box`.
CAIRN_API CairnStatus cairn2d_world_set_cells(CairnWorld2D* world, CairnColliderId collider, const CairnCellBox2D* box,
                                              const uint8_t* values, size_t value_count, bool wake);
/// With the same value in every cell of `box`.
CAIRN_API CairnStatus cairn2d_world_fill_box(CairnWorld2D* world, CairnColliderId collider, const CairnCellBox2D* box,
                                             uint8_t value, bool wake);
/// With the value in the cells whose centres are in a sphere, or a circle, in the world. It must reach the grid, and be
/// at most 1,024 cells across.
CAIRN_API CairnStatus cairn2d_world_fill_sphere(CairnWorld2D* world, CairnColliderId collider, CairnPosition2D center,
                                                float radius, uint8_t value, bool wake);
/// Fills `values` with one for each cell of `box`.
CAIRN_API CairnStatus cairn2d_world_read_cells(const CairnWorld2D* world, CairnColliderId collider,
                                               const CairnCellBox2D* box, uint8_t* out, size_t capacity);
/// The cell that holds a point in the world, if that is within the grid.
CAIRN_API CairnStatus cairn2d_world_cell_at(const CairnWorld2D* world, CairnColliderId collider, CairnPosition2D point,
                                            bool* found, CairnCell2D* result);
/// Adds a body with a bond wherever two of up to 16,384 pieces touch. A fixed one is anchored wherever it touches
/// another fixed body, which it must. Any other is refused unless it is dynamic.
CAIRN_API CairnStatus cairn2d_world_add_breakable(CairnWorld2D* world, const CairnBodyDef2D* body,
                                                  const CairnColliderDef2D* pieces, size_t piece_count,
                                                  const CairnStrength* strength, CairnBodyId* result);
/// Replaces its bonds with up to 262,144. With none it no longer breaks. A fixed or kinematic body needs an anchor, and
/// a dynamic one takes none.
CAIRN_API CairnStatus cairn2d_world_set_bonds(CairnWorld2D* world, CairnBodyId body, const CairnBond2D* bonds,
                                              size_t bond_count);
/// Lists those that still hold, in the order in which they were given.
CAIRN_API CairnStatus cairn2d_world_bonds(const CairnWorld2D* world, CairnBodyId body, CairnBond2D* out,
                                          size_t capacity, size_t* count);
/// Lists the share of its strength that each of those bears, under weight, spin and steady forces.
CAIRN_API CairnStatus cairn2d_world_bond_loads(const CairnWorld2D* world, CairnBodyId body, float* out, size_t capacity,
                                               size_t* count);
/// Removes the bonds between two pieces, or the anchors of one. It is refused if there are none, and raises no event.
CAIRN_API CairnStatus cairn2d_world_remove_bond(CairnWorld2D* world, CairnColliderId a, const CairnColliderId* b);
/// Gives a piece an impulse, in N·s, at a point in the world. It loads the bonds in the next step, as an explosion
/// does. `apply_impulse` and `apply_force` move a body as a whole, and load none.
CAIRN_API CairnStatus cairn2d_world_strike(CairnWorld2D* world, CairnColliderId piece, CairnVec2 impulse,
                                           CairnPosition2D point);
/// Makes some of a rigid body's colliders a new dynamic body, and returns it. Every point keeps its velocity.
CAIRN_API CairnStatus cairn2d_world_split_body(CairnWorld2D* world, CairnBodyId body, const CairnColliderId* colliders,
                                               size_t collider_count, CairnBodyId* result);
/// Gives a body the colliders, the joints and the momentum of other dynamic ones, which are removed. With a `strength`
/// it has all their bonds, and new ones where they touch. Without one it does not break.
CAIRN_API CairnStatus cairn2d_world_merge_bodies(CairnWorld2D* world, CairnBodyId body, const CairnBodyId* others,
                                                 size_t other_count, const CairnStrength* strength);
/// The bonds that failed in the last step.
CAIRN_API CairnStatus cairn2d_world_bond_events(const CairnWorld2D* world, CairnBondEvent2D* out, size_t capacity,
                                                size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn2d_world_split_events(const CairnWorld2D* world, CairnSplitEvent* out, size_t capacity,
                                                 size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn2d_world_piece_events(const CairnWorld2D* world, CairnPieceEvent* out, size_t capacity,
                                                 size_t* count);
/// The first hit. A ray that starts in a solid shape or on it hits at fraction 0, with a normal against its travel.
/// Meshes, height fields and chains are surfaces, here and for shapes.
CAIRN_API CairnStatus cairn2d_world_cast_ray(const CairnWorld2D* world, const CairnRay2D* ray,
                                             const CairnQueryFilter* filter, bool* found, CairnQueryHit2D* result);
/// Whether it hits anything. It stops at the first that it finds.
CAIRN_API CairnStatus cairn2d_world_cast_ray_any(const CairnWorld2D* world, const CairnRay2D* ray,
                                                 const CairnQueryFilter* filter, bool* result);
/// Gives every hit, nearest first. Returns how many there are.
CAIRN_API CairnStatus cairn2d_world_cast_ray_all(const CairnWorld2D* world, const CairnRay2D* ray,
                                                 const CairnQueryFilter* filter, CairnQueryHit2D* out, size_t capacity,
                                                 size_t* count);
/// Moves a convex shape until it all but touches something. One that starts in touch hits at fraction 0.
CAIRN_API CairnStatus cairn2d_world_cast_shape(const CairnWorld2D* world, const CairnShape2D* shape,
                                               const CairnPose2D* pose, CairnVec2 travel,
                                               const CairnQueryFilter* filter, bool* found, CairnQueryHit2D* result);
/// Gives what a convex shape touches, by collider index. Returns how many there are.
CAIRN_API CairnStatus cairn2d_world_overlap_shape(const CairnWorld2D* world, const CairnShape2D* shape,
                                                  const CairnPose2D* pose, const CairnQueryFilter* filter,
                                                  CairnQueryHit2D* out, size_t capacity, size_t* count);
/// Gives what touches the box between these corners, along the axes of the world, by collider index.
CAIRN_API CairnStatus cairn2d_world_overlap_box(const CairnWorld2D* world, CairnPosition2D low, CairnPosition2D high,
                                                const CairnQueryFilter* filter, CairnQueryHit2D* out, size_t capacity,
                                                size_t* count);
/// Gives what holds the point, by collider index. A concave shape holds what it encloses within its own bounds.
CAIRN_API CairnStatus cairn2d_world_overlap_point(const CairnWorld2D* world, CairnPosition2D point,
                                                  const CairnQueryFilter* filter, CairnQueryHit2D* out, size_t capacity,
                                                  size_t* count);
/// The collider with the least signed distance from the point, if that is at most `max_distance`, in m.
CAIRN_API CairnStatus cairn2d_world_closest_point(const CairnWorld2D* world, CairnPosition2D point, float max_distance,
                                                  const CairnQueryFilter* filter, bool* found, CairnQueryHit2D* result);
/// Marks this moment. It costs a copy of what is awake, and then one copy of each other record that changes.
CAIRN_API CairnStatus cairn2d_world_checkpoint(CairnWorld2D* world, CairnCheckpoint* result);
/// Undoes everything since the checkpoint, but for the contact filter and bodies that are `outside_rollback`. The
/// checkpoint stays live, and later ones are abandoned. If memory for the history ran out at some point, the
/// checkpoints from before that point fail with `out_of_memory`.
CAIRN_API CairnStatus cairn2d_world_restore(CairnWorld2D* world, CairnCheckpoint checkpoint,
                                            CairnRestoreReport2D* result);
/// Frees a live checkpoint. They may be released in any order; abandoned ones are already free.
CAIRN_API CairnStatus cairn2d_world_release_checkpoint(CairnWorld2D* world, CairnCheckpoint checkpoint);
#define cairn2d_world_state cairn2d_world_state_v3
/// What a server sends to correct it.
CAIRN_API CairnStatus cairn2d_world_state(const CairnWorld2D* world, CairnBodyId body, CairnBodyState2D* result);
#define cairn2d_world_set_state cairn2d_world_set_state_v3
/// Corrects a body. Giving it the state that it has changes nothing. A body told to sleep does so once every body of
/// its island has rested or been told the same, so a server's corrections may come in any order. It wakes the sleepers
/// that the body carried.
CAIRN_API CairnStatus cairn2d_world_set_state(CairnWorld2D* world, CairnBodyId body, const CairnBodyState2D* state);
/// A digest of the state, without user data or bodies outside rollback. The same calls give the same hash on every
/// machine. It costs what is awake, plus what has changed since it was last asked for.
CAIRN_API CairnStatus cairn2d_world_hash(const CairnWorld2D* world, uint64_t* result);
/// Looks at the bodies by index, then at colliders, joints, pairs and the world's own fields. What the hash leaves out
/// does not count.
CAIRN_API CairnStatus cairn2d_world_first_difference(const CairnWorld2D* world, const CairnWorld2D* other,
                                                     CairnDifference* result);
/// The body that has this user data, if one has. It is refused if several have. It finds none outside rollback.
CAIRN_API CairnStatus cairn2d_world_find_body(const CairnWorld2D* world, uint64_t user_data, bool* found,
                                              CairnBodyId* result);
/// These bodies in mid-motion, with their colliders, joints, wheels, characters, soft points, pins and pair rules. Only
/// those outside the list need user data, for a joint, a pin or a rule with them to be kept.
CAIRN_API CairnStatus cairn2d_world_save_bodies(const CairnWorld2D* world, const CairnBodyId* bodies, size_t body_count,
                                                CairnBytes* result);
/// Adds what `save_bodies` wrote. `wake` is for the sleepers that they are put into. Unless they are given a pose, it
/// is refused if a body here already has the user data of one.
CAIRN_API CairnStatus cairn2d_world_add_bodies(CairnWorld2D* world, const uint8_t* saved, size_t saved_count,
                                               const CairnPlacement2D* placement, bool wake, CairnAddedBodies* result);
/// A packet with the quantised state of each of these bodies that has moved since the checkpoint, and the joints that
/// they have lost. Without a checkpoint it has them all.
CAIRN_API CairnStatus cairn2d_world_changes_of(const CairnWorld2D* world, const CairnBodyId* bodies, size_t body_count,
                                               const CairnCheckpoint* since, CairnBytes* result);
/// The same for the bodies that have user data and reach into the box between these corners, or lay in it then.
CAIRN_API CairnStatus cairn2d_world_changes_in(const CairnWorld2D* world, CairnPosition2D low, CairnPosition2D high,
                                               const CairnCheckpoint* since, CairnBytes* result);
/// Corrects the bodies that a packet names. What already agrees with it, to its precision, keeps its bits.
CAIRN_API CairnStatus cairn2d_world_apply_changes(CairnWorld2D* world, const uint8_t* packet, size_t packet_count,
                                                  CairnAppliedChanges* result);
/// The whole state, with user data. It leaves out checkpoints, the contact filter and the last step's report.
CAIRN_API CairnStatus cairn2d_world_save(const CairnWorld2D* world, CairnBytes* result);
/// Replaces the state, and the unit of length, with a save's: handles of the saved world are valid here, if the epochs
/// match. Threads, allocator, epoch and contact filter stay. All checkpoints are abandoned.
CAIRN_API CairnStatus cairn2d_world_load(CairnWorld2D* world, const uint8_t* save, size_t size);
/// A save without the bodies that are outside rollback.
CAIRN_API CairnStatus cairn2d_world_save_without_terrain(const CairnWorld2D* world, CairnBytes* result);
/// A load that keeps this world's bodies outside rollback, with their handles, in place of any in the save. It goes on
/// with the saved world's bits if it has the same terrain near every awake body.
CAIRN_API CairnStatus cairn2d_world_load_keeping_terrain(CairnWorld2D* world, const uint8_t* save, size_t size);
/// One body and its colliders, for `Prefab::load`. It leaves out wheels, and what makes a body a character. A soft body
/// is refused.
CAIRN_API CairnStatus cairn2d_world_save_body(const CairnWorld2D* world, CairnBodyId body, CairnBytes* result);
/// Keeps, from now on, the present state, every call that succeeds, the contact filter's verdicts and each step's hash.
/// It drops any earlier recording.
CAIRN_API CairnStatus cairn2d_world_start_recording(CairnWorld2D* world);
/// All that has been recorded so far, for `Replay`. Recording goes on.
CAIRN_API CairnStatus cairn2d_world_recording(const CairnWorld2D* world, CairnBytes* result);
/// Drops the recording.
CAIRN_API CairnStatus cairn2d_world_stop_recording(CairnWorld2D* world);
#define cairn2d_world_create cairn2d_world_create_v2
/// Makes an empty world.
CAIRN_API CairnStatus cairn2d_world_create(const CairnWorldDef2D* def, CairnWorld2D** result);
/// Refused from one of its own callbacks.
CAIRN_API CairnStatus cairn2d_world_destroy(CairnWorld2D* world);
/// Applies to pairs made from now on. One without a function removes it.
CAIRN_API CairnStatus cairn2d_world_set_contact_filter(CairnWorld2D* world, CairnContactFilter filter);
/// Writes each ray's first hit. A miss has a collider that is all zeros. The work, and the filter's predicate, run on
/// the world's threads.
CAIRN_API CairnStatus cairn2d_world_cast_rays(const CairnWorld2D* world, const CairnRay2D* rays, size_t ray_count,
                                              const CairnQueryFilter* filter, CairnQueryHit2D* out, size_t capacity);
/// Draws the enabled colliders whose bounds reach into the region, with their wheels, contacts and joints.
CAIRN_API CairnStatus cairn2d_world_debug_draw(const CairnWorld2D* world, const CairnDrawOptions2D* options,
                                               CairnDrawSink sink);
#define cairn2d_world_add_ragdoll cairn2d_world_add_ragdoll_v2
/// Makes a body for each bone, and a joint for each that has a parent.
CAIRN_API CairnStatus cairn2d_world_add_ragdoll(CairnWorld2D* world, const CairnBone2D* bones, size_t bone_count,
                                                const CairnRagdollDef2D* def, CairnRagdoll* result);
/// Removes whatever is left of it.
CAIRN_API CairnStatus cairn2d_world_remove_ragdoll(CairnWorld2D* world, const CairnRagdoll* ragdoll);
/// Puts it in a pose at once, and at rest. There is one pose in the world for each bone.
CAIRN_API CairnStatus cairn2d_world_set_ragdoll_pose(CairnWorld2D* world, const CairnRagdoll* ragdoll,
                                                     const CairnPose2D* poses, size_t pose_count);
/// Puts it in a pose at once, moving as it would if it had come from the `earlier` one in these `seconds`.
CAIRN_API CairnStatus cairn2d_world_launch_ragdoll(CairnWorld2D* world, const CairnRagdoll* ragdoll,
                                                   const CairnPose2D* poses, size_t pose_count,
                                                   const CairnPose2D* earlier, size_t earlier_count, float seconds);
/// Aims a motor on each angle that is not locked at the angle that it has in this pose. Zero torque lets it go limp.
CAIRN_API CairnStatus cairn2d_world_drive_ragdoll(CairnWorld2D* world, const CairnRagdoll* ragdoll,
                                                  const CairnPose2D* poses, size_t pose_count, float max_torque);
/// Makes a driver for a world.
CAIRN_API CairnStatus cairn2d_driver_create(CairnWorld2D* world, const CairnTiming* timing, CairnDriver2D** result);
/// Its world stays.
CAIRN_API CairnStatus cairn2d_driver_destroy(CairnDriver2D* driver);
/// Adds the frame's time to the accumulator, runs the whole steps that it holds, and gives `alpha`.
CAIRN_API CairnStatus cairn2d_driver_step(CairnDriver2D* driver, double frame_seconds, CairnStepHook before_step,
                                          float* result);
/// Takes the oldest event of the queue. A restore drops the events of the steps that it undoes, and a load drops all.
CAIRN_API CairnStatus cairn2d_driver_pop_event(CairnDriver2D* driver, bool* found, CairnQueuedEvent2D* result);
/// How many events the queue holds.
CAIRN_API CairnStatus cairn2d_driver_event_count(const CairnDriver2D* driver, size_t* result);
/// Empties the queue.
CAIRN_API CairnStatus cairn2d_driver_clear_events(CairnDriver2D* driver);
/// It has no world until `init`.
CAIRN_API CairnStatus cairn2d_simulation_create(CairnSimulation2D** result);
/// With its world and its driver.
CAIRN_API CairnStatus cairn2d_simulation_destroy(CairnSimulation2D* simulation);
#define cairn2d_simulation_init cairn2d_simulation_init_v2
/// Makes an empty world. Does nothing if there is one. Without a definition, a 2D world has no gravity. With one, it
/// has the gravity of that, which by default is not zero.
CAIRN_API CairnStatus cairn2d_simulation_init(CairnSimulation2D* simulation, const CairnWorldDef2D* def,
                                              const CairnTiming* timing);
/// Fails before `init`. The pointer lasts as long as the simulation, and follows it to each new world.
CAIRN_API CairnStatus cairn2d_simulation_world(CairnSimulation2D* simulation, CairnWorld2D** result);
/// The same for its driver, which has its events.
CAIRN_API CairnStatus cairn2d_simulation_driver(CairnSimulation2D* simulation, CairnDriver2D** result);
/// As the driver's. Before `init` it gives 0.
CAIRN_API CairnStatus cairn2d_simulation_step(CairnSimulation2D* simulation, double frame_seconds,
                                              CairnStepHook before_step, float* result);
#define cairn2d_replay_create cairn2d_replay_create_v2
/// It keeps a copy of the recording. Of `host`, only the threads, instruction set, jobs and allocator count.
CAIRN_API CairnStatus cairn2d_replay_create(const uint8_t* recording, size_t size, const CairnWorldDef2D* host,
                                            CairnReplay2D** result);
/// With its world.
CAIRN_API CairnStatus cairn2d_replay_destroy(CairnReplay2D* replay);
/// As it is after the steps played so far. The pointer lasts as long as the replay.
CAIRN_API CairnStatus cairn2d_replay_world(const CairnReplay2D* replay, const CairnWorld2D** result);
/// Opens what `save_body` wrote.
CAIRN_API CairnStatus cairn2d_prefab_load(const uint8_t* bytes, size_t size, const CairnAllocator* allocator,
                                          CairnPrefab2D** result);
/// Bodies that were made from it stay.
CAIRN_API CairnStatus cairn2d_prefab_destroy(CairnPrefab2D* prefab);

CAIRN_END
// NOLINTEND(modernize-*,readability-identifier-naming)
