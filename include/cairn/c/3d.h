// The part of the C API that 3D has. `make bindings` writes this file from the C++ headers.
#pragma once

#include "cairn/c/shared.h"

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C
CAIRN_BEGIN

typedef struct CairnVec3 {
  float x;
  float y;
  float z;
} CairnVec3;

/// A rotation. Calls accept any length from 0.5 to 2 and normalise it.
typedef struct CairnQuat {
  float x;
  float y;
  float z;
  /// Default: 1.
  float w;
} CairnQuat;

/// A rotational inertia by its principal axes, which can express any inertia tensor.
typedef struct CairnInertia {
  /// kg·m², about the centre of mass. Zero stands for infinite: no torque turns the body that way.
  CairnVec3 moments;
  /// From the principal axes to the body's frame.
  CairnQuat axes;
} CairnInertia;
CAIRN_API void cairn_init_inertia(CairnInertia* value, size_t size);
CAIRN_DEFAULT(CairnInertia, cairn_default_inertia, cairn_init_inertia)

typedef struct CairnMassProperties {
  /// kg. Zero stands for infinite: no force moves the centre. Default: 1.
  float mass;
  /// m, in the body's frame.
  CairnVec3 center;
  /// kg·m², about the centre.
  CairnInertia inertia;
} CairnMassProperties;
CAIRN_API void cairn_init_mass_properties(CairnMassProperties* value, size_t size);
CAIRN_DEFAULT(CairnMassProperties, cairn_default_mass_properties, cairn_init_mass_properties)

/// Each part that is given replaces the one computed from the colliders. A mass without an inertia scales the computed
/// inertia. A body whose colliders weigh nothing counts as a solid ball of 1 kg, 1 m across.
typedef struct CairnMassDef {
  bool has_mass;
  /// kg. Zero stands for infinite.
  float mass;
  bool has_center;
  /// m, in the body's frame.
  CairnVec3 center;
  bool has_inertia;
  /// kg·m², about the centre.
  CairnInertia inertia;
} CairnMassDef;
CAIRN_API void cairn_init_mass_def(CairnMassDef* value, size_t size);
CAIRN_DEFAULT(CairnMassDef, cairn_default_mass_def, cairn_init_mass_def)

typedef struct CairnVelocity {
  /// m/s, of the centre of mass, in world axes.
  CairnVec3 linear;
  /// rad/s, in world axes.
  CairnVec3 angular;
} CairnVelocity;
CAIRN_API void cairn_init_velocity(CairnVelocity* value, size_t size);
CAIRN_DEFAULT(CairnVelocity, cairn_default_velocity, cairn_init_velocity)

/// A place in the world. Doubles keep a scene 1,000 km away as exact as one at the origin.
typedef struct CairnPosition {
  double x;
  double y;
  double z;
} CairnPosition;

/// World axes along or about which a dynamic body cannot move.
typedef struct CairnAxisLocks {
  bool linear_x;
  bool linear_y;
  bool linear_z;
  bool angular_x;
  bool angular_y;
  bool angular_z;
} CairnAxisLocks;
CAIRN_API void cairn_init_axis_locks(CairnAxisLocks* value, size_t size);
CAIRN_DEFAULT(CairnAxisLocks, cairn_default_axis_locks, cairn_init_axis_locks)

typedef struct CairnBodyDef {
  uint32_t struct_size;
  CairnBodyKind kind;
  /// m, of the body's origin.
  CairnPosition position;
  CairnQuat rotation;
  /// m/s, of the centre of mass.
  CairnVec3 linear_velocity;
  /// rad/s
  CairnVec3 angular_velocity;
  CairnMassDef mass;
  /// Its share of the world's gravity. Default: 1.
  float gravity_scale;
  CairnDamping damping;
  CairnSpeedLimits speed_limits;
  CairnAxisLocks locks;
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
} CairnBodyDef;
CAIRN_API void cairn_init_body_def(CairnBodyDef* value, size_t size);
CAIRN_DEFAULT(CairnBodyDef, cairn_default_body_def, cairn_init_body_def)

/// A flat patch over which two colliders of one body are stuck together.
typedef struct CairnBond {
  uint32_t struct_size;
  /// A place among the body's colliders, oldest first.
  uint32_t a;
  bool has_b;
  /// Without one, the bond is an anchor: it holds `a` in its place on a fixed or kinematic body.
  uint32_t b;
  /// m, in the body's frame.
  CairnVec3 center;
  /// Out of `a`.
  CairnVec3 normal;
  /// m², or a length in 2D. Default: 1.
  float area;
  /// m. The patch counts as a rectangle with this for one side, or as a square if it is zero. 2D has no use for it.
  CairnVec3 side;
  CairnStrength strength;
} CairnBond;
CAIRN_API void cairn_init_bond(CairnBond* value, size_t size);
CAIRN_DEFAULT(CairnBond, cairn_default_bond, cairn_init_bond)

/// A bond has failed under its load.
typedef struct CairnBondEvent {
  /// The step that reported it.
  uint64_t step;
  /// The one that had the bond.
  CairnBodyId body;
  CairnColliderId a;
  /// A default handle for an anchor.
  CairnColliderId b;
  /// m
  CairnPosition point;
  /// m², or a length in 2D.
  float area;
} CairnBondEvent;
CAIRN_API void cairn_init_bond_event(CairnBondEvent* value, size_t size);
CAIRN_DEFAULT(CairnBondEvent, cairn_default_bond_event, cairn_init_bond_event)

typedef struct CairnShatterOptions {
  uint32_t struct_size;
  /// From 1 to 4,096. Default: 16.
  uint32_t pieces;
  uint32_t seed;
  bool has_focus;
  /// m, in the body's frame. The pieces are smaller near it.
  CairnVec3 focus;
  CairnAllocator allocator;
} CairnShatterOptions;
CAIRN_API void cairn_init_shatter_options(CairnShatterOptions* value, size_t size);
CAIRN_DEFAULT(CairnShatterOptions, cairn_default_shatter_options, cairn_init_shatter_options)

typedef struct CairnCharacterDef {
  uint32_t struct_size;
  CairnCharacterShape shape;
  /// m, from feet to crown. A capsule's is at least twice its radius. Default: 1.8.
  float height;
  /// m. Half the width of a box. Default: 0.3.
  float radius;
  /// The body's own Y axis. The character falls the other way, whichever way the world's gravity points. Zero stands
  /// for the world's +Y, or for its -Y if that world is `y_down` or its gravity points along +Y.
  CairnVec3 up;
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
} CairnCharacterDef;
CAIRN_API void cairn_init_character_def(CairnCharacterDef* value, size_t size);
CAIRN_DEFAULT(CairnCharacterDef, cairn_default_character_def, cairn_init_character_def)

/// Where a character stands, without the handles that differ from world to world.
typedef struct CairnFooting {
  /// m, from its feet to the ground, in world axes.
  CairnVec3 offset;
  /// Unit, out of the ground.
  CairnVec3 normal;
  /// m/s, of the ground's surface.
  CairnVec3 velocity;
  /// m/s, which dynamic ground has yet to feel.
  float landing_speed;
} CairnFooting;
CAIRN_API void cairn_init_footing(CairnFooting* value, size_t size);
CAIRN_DEFAULT(CairnFooting, cairn_default_footing, cairn_init_footing)

/// Where a body's origin is in the world.
typedef struct CairnPose {
  /// m
  CairnPosition position;
  CairnQuat rotation;
} CairnPose;
CAIRN_API void cairn_init_pose(CairnPose* value, size_t size);
CAIRN_DEFAULT(CairnPose, cairn_default_pose, cairn_init_pose)

/// The whole moving state of a character, as a server sends it.
typedef struct CairnCharacterState {
  uint32_t struct_size;
  /// Of its feet.
  CairnPose pose;
  /// m/s, as last given to `walk`.
  CairnVec3 walk;
  /// m/s that it has besides, from falls and jumps. Zero on the ground.
  CairnVec3 flight;
  /// Whether it stands on something.
  bool grounded;
  bool has_footing;
  /// It counts only if it is grounded. Without it, a correction looks for the ground.
  CairnFooting footing;
  bool has_velocity;
  /// Of its body over the last step, if that is enabled. Without it, a correction leaves that as it is.
  CairnVelocity velocity;
  /// m/s that it has from impulses, hits and joints, until its feet brake it. What lifts it goes to its flight.
  CairnVec3 shove;
  bool has_seated;
  /// While a joint seats it: the `up` with which it will stand again.
  CairnVec3 seated;
} CairnCharacterState;
#define cairn_init_character_state cairn_init_character_state_v2
CAIRN_API void cairn_init_character_state(CairnCharacterState* value, size_t size);
CAIRN_DEFAULT(CairnCharacterState, cairn_default_character_state, cairn_init_character_state)

typedef struct CairnSphere {
  /// m. Default: 0.5.
  float radius;
} CairnSphere;
CAIRN_API void cairn_init_sphere(CairnSphere* value, size_t size);
CAIRN_DEFAULT(CairnSphere, cairn_default_sphere, cairn_init_sphere)

typedef struct CairnBox {
  /// m
  CairnVec3 half_extents;
} CairnBox;
CAIRN_API void cairn_init_box(CairnBox* value, size_t size);
CAIRN_DEFAULT(CairnBox, cairn_default_box, cairn_init_box)

/// All points within `radius` of the segment from -`half_height` to +`half_height` on the Y axis.
typedef struct CairnCapsule {
  /// m. Default: 0.5.
  float half_height;
  /// m. Default: 0.5.
  float radius;
} CairnCapsule;
CAIRN_API void cairn_init_capsule(CairnCapsule* value, size_t size);
CAIRN_DEFAULT(CairnCapsule, cairn_default_capsule, cairn_init_capsule)

/// A convex polyhedron, from `make_hull`. Copies share one geometry, across colliders, worlds and scales.
typedef struct CairnHull {
  const CairnGeometry* geometry;
  /// Along the hull's own axes. A negative factor mirrors it.
  CairnVec3 scale;
} CairnHull;
CAIRN_API void cairn_init_hull(CairnHull* value, size_t size);
CAIRN_DEFAULT(CairnHull, cairn_default_hull, cairn_init_hull)

/// From `make_mesh`. Copies share one geometry, across colliders and worlds, whatever their scales.
typedef struct CairnMesh {
  const CairnGeometry* geometry;
  /// A negative component mirrors.
  CairnVec3 scale;
} CairnMesh;
CAIRN_API void cairn_init_mesh(CairnMesh* value, size_t size);
CAIRN_DEFAULT(CairnMesh, cairn_default_mesh, cairn_init_mesh)

/// Its axis runs from -`half_height` to +`half_height` on Y.
typedef struct CairnCylinder {
  /// m. Default: 0.5.
  float half_height;
  /// m. Default: 0.5.
  float radius;
} CairnCylinder;
CAIRN_API void cairn_init_cylinder(CairnCylinder* value, size_t size);
CAIRN_DEFAULT(CairnCylinder, cairn_default_cylinder, cairn_init_cylinder)

/// Its base is at -`half_height` and its tip at +`half_height` on the Y axis.
typedef struct CairnCone {
  /// m. Default: 0.5.
  float half_height;
  /// m. Default: 0.5.
  float radius;
} CairnCone;
CAIRN_API void cairn_init_cone(CairnCone* value, size_t size);
CAIRN_DEFAULT(CairnCone, cairn_default_cone, cairn_init_cone)

/// The convex hull of two balls, centred at ±`half_height` on the Y axis. One radius may be zero.
typedef struct CairnTaperedCapsule {
  /// m. Default: 0.5.
  float half_height;
  /// m. Default: 0.25.
  float top_radius;
  /// m. Default: 0.5.
  float bottom_radius;
} CairnTaperedCapsule;
CAIRN_API void cairn_init_tapered_capsule(CairnTaperedCapsule* value, size_t size);
CAIRN_DEFAULT(CairnTaperedCapsule, cairn_default_tapered_capsule, cairn_init_tapered_capsule)

/// The convex hull of two discs, at ±`half_height` on the Y axis and square to it. One radius may be zero.
typedef struct CairnTaperedCylinder {
  /// m. Default: 0.5.
  float half_height;
  /// m. Default: 0.25.
  float top_radius;
  /// m. Default: 0.5.
  float bottom_radius;
} CairnTaperedCylinder;
CAIRN_API void cairn_init_tapered_cylinder(CairnTaperedCylinder* value, size_t size);
CAIRN_DEFAULT(CairnTaperedCylinder, cairn_default_tapered_cylinder, cairn_init_tapered_cylinder)

/// One two-sided triangle, from `make_triangle`. It has no volume, and so adds no mass to its body.
typedef struct CairnTriangle {
  const CairnGeometry* geometry;
} CairnTriangle;
CAIRN_API void cairn_init_triangle(CairnTriangle* value, size_t size);
CAIRN_DEFAULT(CairnTriangle, cairn_default_triangle, cairn_init_triangle)

/// A grid of heights, from `make_height_field`. A sample lies at (column, height, row) times `scale`. Each cell has two
/// triangles, the first at its lowest column and row and the second at its highest. They are numbered cell by cell and
/// row by row. Copies share one geometry, across colliders and worlds, whatever their scales.
typedef struct CairnHeightField {
  const CairnGeometry* geometry;
  /// A negative component mirrors.
  CairnVec3 scale;
} CairnHeightField;
CAIRN_API void cairn_init_height_field(CairnHeightField* value, size_t size);
CAIRN_DEFAULT(CairnHeightField, cairn_default_height_field, cairn_init_height_field)

/// From `make_voxels`. Each cell has a value: zero is empty, and the rest are solid. The lowest corner of cell (0, 0,
/// 0) is at the shape's origin. Copies share one geometry, and edited copies share what is unchanged.
typedef struct CairnVoxels {
  const CairnGeometry* geometry;
  /// m
  CairnVec3 cell_size;
} CairnVoxels;
CAIRN_API void cairn_init_voxels(CairnVoxels* value, size_t size);
CAIRN_DEFAULT(CairnVoxels, cairn_default_voxels, cairn_init_voxels)

typedef struct CairnShape {
  int32_t type;
  union {
    CairnSphere sphere;
    CairnBox box;
    CairnCapsule capsule;
    CairnHull hull;
    CairnMesh mesh;
    CairnCylinder cylinder;
    CairnCone cone;
    CairnTaperedCapsule tapered_capsule;
    CairnTaperedCylinder tapered_cylinder;
    CairnTriangle triangle;
    CairnHeightField height_field;
    CairnVoxels voxels;
    CAIRN_ALIGNED uint8_t room[32];
  };
} CairnShape;
enum {
  CAIRN_SHAPE_SPHERE = 0,
  CAIRN_SHAPE_BOX = 1,
  CAIRN_SHAPE_CAPSULE = 2,
  CAIRN_SHAPE_HULL = 3,
  CAIRN_SHAPE_MESH = 4,
  CAIRN_SHAPE_CYLINDER = 5,
  CAIRN_SHAPE_CONE = 6,
  CAIRN_SHAPE_TAPERED_CAPSULE = 7,
  CAIRN_SHAPE_TAPERED_CYLINDER = 8,
  CAIRN_SHAPE_PLANE = 9,
  CAIRN_SHAPE_TRIANGLE = 10,
  CAIRN_SHAPE_HEIGHT_FIELD = 11,
  CAIRN_SHAPE_VOXELS = 12,
};

typedef struct CairnColliderDef {
  uint32_t struct_size;
  CairnShape shape;
  /// m, in the body's frame.
  CairnVec3 position;
  CairnQuat rotation;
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
  CairnVec3 surface_velocity;
  bool has_water;
  /// Fills a convex sensor with water, up to its highest point along its own +Y axis. The water has the collider's
  /// `density`, and flows at its `surface_velocity`.
  CairnWater water;
  /// A disabled collider meets nothing and weighs nothing. Default: true.
  bool enabled;
  /// The game's own, given back in events and queries.
  uint64_t user_data;
} CairnColliderDef;
CAIRN_API void cairn_init_collider_def(CairnColliderDef* value, size_t size);
CAIRN_DEFAULT(CairnColliderDef, cairn_default_collider_def, cairn_init_collider_def)

typedef struct CairnDrawOptions {
  uint32_t struct_size;
  /// m. The region is the box between these two corners: by default, the whole world.
  CairnPosition low;
  CairnPosition high;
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
} CairnDrawOptions;
CAIRN_API void cairn_init_draw_options(CairnDrawOptions* value, size_t size);
CAIRN_DEFAULT(CairnDrawOptions, cairn_default_draw_options, cairn_init_draw_options)

typedef struct CairnDecompositionOptions {
  uint32_t struct_size;
  /// About how far the hulls may stray from the mesh, as a share of its longest side: from 0.005 to 1. Default: 0.02.
  float tolerance;
  /// Of each hull, as in `HullOptions`. Default: 255.
  uint32_t max_vertices;
  CairnAllocator allocator;
} CairnDecompositionOptions;
CAIRN_API void cairn_init_decomposition_options(CairnDecompositionOptions* value, size_t size);
CAIRN_DEFAULT(CairnDecompositionOptions, cairn_default_decomposition_options, cairn_init_decomposition_options)

/// A world has one driver at most. The driver follows it if it is moved, and refuses every call once it is gone. A
/// force or torque given between frames lasts for the time that the next frame adds, however that falls across steps.
/// One given in the hook lasts for one step.
typedef struct CairnDriver CairnDriver;

/// All that `add_vehicle` needs to know. It faces along its own X.
typedef struct CairnVehiclePlan {
  uint32_t struct_size;
  /// m, of the ground under its middle. That is its origin.
  CairnPosition position;
  CairnQuat rotation;
  CairnVehicleKind kind;
  bool has_mass;
  /// kg. By default, and likewise its size, one that suits its kind.
  float mass;
  bool has_size;
  /// m: its length, its height and its width.
  CairnVec3 size;
  bool has_power;
  /// W, whatever the world's unit. By default it follows the mass.
  float power;
  /// Of a car.
  CairnDrivenWheels driven;
  /// That of its collider and its wheels.
  CairnFilter filter;
  /// Its body's.
  uint64_t user_data;
} CairnVehiclePlan;
CAIRN_API void cairn_init_vehicle_plan(CairnVehiclePlan* value, size_t size);
CAIRN_DEFAULT(CairnVehiclePlan, cairn_default_vehicle_plan, cairn_init_vehicle_plan)

/// An end event has no point, normal, speed or impulse.
typedef struct CairnContactEvent {
  uint32_t struct_size;
  CairnContactEventKind kind;
  /// The step that reported it; the first is 1.
  uint64_t step;
  CairnContactSide a;
  CairnContactSide b;
  /// m, the middle of the contact.
  CairnPosition point;
  /// From `a` towards `b`.
  CairnVec3 normal;
  /// m/s, of a hit.
  float approach_speed;
  /// N·s along the normal, over the whole step.
  float impulse;
} CairnContactEvent;
CAIRN_API void cairn_init_contact_event(CairnContactEvent* value, size_t size);
CAIRN_DEFAULT(CairnContactEvent, cairn_default_contact_event, cairn_init_contact_event)

typedef struct CairnBodyMove {
  CairnBodyId body;
  uint64_t user_data;
  /// At the start of the step.
  CairnPose previous;
  CairnPose pose;
} CairnBodyMove;
CAIRN_API void cairn_init_body_move(CairnBodyMove* value, size_t size);
CAIRN_DEFAULT(CairnBodyMove, cairn_default_body_move, cairn_init_body_move)

/// A point at which a body touches another.
typedef struct CairnContactPoint {
  uint32_t struct_size;
  CairnContactSide self;
  CairnContactSide other;
  /// m
  CairnPosition point;
  /// From `other` towards `self`: the way in which `self` is pushed.
  CairnVec3 normal;
  /// m, negative in overlap.
  float separation;
  /// N along the normal, when the pair was last solved.
  float force;
} CairnContactPoint;
CAIRN_API void cairn_init_contact_point(CairnContactPoint* value, size_t size);
CAIRN_DEFAULT(CairnContactPoint, cairn_default_contact_point, cairn_init_contact_point)

/// The material is the triangle's, if that has its own.
typedef struct CairnGround {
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
  CairnPosition point;
  /// Unit, out of the ground.
  CairnVec3 normal;
  /// m/s, of its surface at the point.
  CairnVec3 velocity;
} CairnGround;
CAIRN_API void cairn_init_ground(CairnGround* value, size_t size);
CAIRN_DEFAULT(CairnGround, cairn_default_ground, cairn_init_ground)

typedef struct CairnJointEnd {
  bool has_body;
  /// Without one, the end is fixed in the world.
  CairnBodyId body;
  /// In the body's frame, or the world's.
  CairnPose frame;
} CairnJointEnd;
CAIRN_API void cairn_init_joint_end(CairnJointEnd* value, size_t size);
CAIRN_DEFAULT(CairnJointEnd, cairn_default_joint_end, cairn_init_joint_end)

typedef struct CairnJointEnds {
  CairnJointEnd a;
  CairnJointEnd b;
} CairnJointEnds;
CAIRN_API void cairn_init_joint_ends(CairnJointEnds* value, size_t size);
CAIRN_DEFAULT(CairnJointEnds, cairn_default_joint_ends, cairn_init_joint_ends)

typedef struct CairnCoupling {
  CairnCouplingKind kind;
  /// As its kind says. Default: 1.
  float ratio;
  /// m, in the world.
  CairnPosition pulley_a;
  /// m, in the world.
  CairnPosition pulley_b;
  CairnJointAxis axis;
} CairnCoupling;
CAIRN_API void cairn_init_coupling(CairnCoupling* value, size_t size);
CAIRN_DEFAULT(CairnCoupling, cairn_default_coupling, cairn_init_coupling)

/// A point that a path passes through.
typedef struct CairnPathPoint {
  uint32_t struct_size;
  /// m, in frame a.
  CairnVec3 position;
  /// rad. In 3D, a turn about the way ahead, from the attitude that has Y up and Z level.
  float bank;
} CairnPathPoint;
CAIRN_API void cairn_init_path_point(CairnPathPoint* value, size_t size);
CAIRN_DEFAULT(CairnPathPoint, cairn_default_path_point, cairn_init_path_point)

/// The coordinates give frame b as frame a sees it.
typedef struct CairnJointDef {
  uint32_t struct_size;
  CairnJointEnds ends;
  CairnJointAxis linear[3];
  /// In 3D, b first twists about `twist_axis`, by any number of turns. It then swings by under half a turn, and the
  /// other two angles are the parts of that swing. If two angles are locked at zero, the third is the twist.
  CairnJointAxis angular[3];
  /// 0, 1 or 2, for X, Y or Z.
  uint8_t twist_axis;
  /// The length of the linear coordinates, each times its weight. A weight of zero leaves one out.
  CairnJointAxis distance;
  float distance_weights[3];
  /// The same for the angles. With no weight on the twist, its limit is a cone, and unequal weights make that
  /// elliptical.
  CairnJointAxis cone;
  float cone_weights[3];
  /// rad for a gear, and otherwise m.
  CairnCoupling coupling;
  /// Its mean force and torque over a step are never greater. If they would be, it gives way, and is removed with an
  /// event. N. Default: `CAIRN_UNLIMITED`.
  float break_force;
  /// N·m. Default: `CAIRN_UNLIMITED`.
  float break_torque;
  /// Whether its two bodies still collide with each other.
  bool collide;
  /// The game's own, given back in events and queries.
  uint64_t user_data;
} CairnJointDef;
CAIRN_API void cairn_init_joint_def(CairnJointDef* value, size_t size);
CAIRN_DEFAULT(CairnJointDef, cairn_default_joint_def, cairn_init_joint_def)

/// What each of a joint's motors gave as its last step ended, towards greater coordinates.
typedef struct CairnMotorForces {
  /// N
  float linear[3];
  /// N·m
  float angular[3];
  /// N
  float distance;
  /// N·m
  float cone;
  /// N·m for a gear, and otherwise N.
  float coupling;
} CairnMotorForces;
CAIRN_API void cairn_init_motor_forces(CairnMotorForces* value, size_t size);
CAIRN_DEFAULT(CairnMotorForces, cairn_default_motor_forces, cairn_init_motor_forces)

/// Where a joint now is, and what it last carried.
typedef struct CairnJointReading {
  uint32_t struct_size;
  /// m
  float linear[3];
  /// rad. The twist counts whole turns, unless in 3D every angle is free.
  float angular[3];
  /// m
  float distance;
  /// rad
  float cone;
  /// rad for a gear, and otherwise m.
  float coupling;
  /// N. What it gave b, as a mean over the last step that it was awake for. In world axes, about the origin of frame b.
  CairnVec3 force;
  /// N·m
  CairnVec3 torque;
  CairnMotorForces motors;
} CairnJointReading;
CAIRN_API void cairn_init_joint_reading(CairnJointReading* value, size_t size);
CAIRN_DEFAULT(CairnJointReading, cairn_default_joint_reading, cairn_init_joint_reading)

/// The whole moving state of a joint, as a server sends it: what the poses of its bodies do not tell.
typedef struct CairnJointState {
  uint32_t struct_size;
  /// rad, with its whole turns.
  float twist;
  /// The coordinate of a gear, a rack or a path.
  float coupling;
  /// What the solver starts from. They have a meaning only for a joint of the same definition.
  float warm_start[9];
} CairnJointState;
CAIRN_API void cairn_init_joint_state(CairnJointState* value, size_t size);
CAIRN_DEFAULT(CairnJointState, cairn_default_joint_state, cairn_init_joint_state)

typedef struct CairnMeshOptions {
  uint32_t struct_size;
  /// Up to 255, which take the place of the collider's own.
  const CairnMaterial* materials;
  size_t material_count;
  /// For each triangle, its place in `materials`. If this is empty, all have the first.
  const uint8_t* triangle_materials;
  size_t triangle_material_count;
  CairnAllocator allocator;
} CairnMeshOptions;
CAIRN_API void cairn_init_mesh_options(CairnMeshOptions* value, size_t size);
CAIRN_DEFAULT(CairnMeshOptions, cairn_default_mesh_options, cairn_init_mesh_options)

typedef struct CairnHeightFieldOptions {
  uint32_t struct_size;
  /// Up to 255, which take the place of the collider's own.
  const CairnMaterial* materials;
  size_t material_count;
  /// Empty, or for each triangle its place in `materials` or `HeightField::hole`. Without materials, 0 is solid.
  const uint8_t* triangle_materials;
  size_t triangle_material_count;
  /// From 1 to 16. Each cell is cut this many times each way, and follows a Catmull-Rom spline through the samples.
  /// Default: 1.
  uint32_t subdivisions;
  CairnAllocator allocator;
} CairnHeightFieldOptions;
CAIRN_API void cairn_init_height_field_options(CairnHeightFieldOptions* value, size_t size);
CAIRN_DEFAULT(CairnHeightFieldOptions, cairn_default_height_field_options, cairn_init_height_field_options)

/// A rectangle of a height field's samples, or of its cells. Values for it go row by row.
typedef struct CairnGridRegion {
  /// The first.
  uint32_t column;
  /// The first.
  uint32_t row;
  /// How many.
  uint32_t columns;
  /// How many.
  uint32_t rows;
} CairnGridRegion;
CAIRN_API void cairn_init_grid_region(CairnGridRegion* value, size_t size);
CAIRN_DEFAULT(CairnGridRegion, cairn_default_grid_region, cairn_init_grid_region)

/// What `save_body` wrote, as definitions to change at will and to give to `add_body` any number of times. The copies
/// share their hulls and meshes. Needs no world, and may be loaded on any thread.
typedef struct CairnPrefab CairnPrefab;

/// A box along the axes of the world.
typedef struct CairnWorldBounds {
  uint32_t struct_size;
  /// m
  CairnPosition low;
  /// m
  CairnPosition high;
} CairnWorldBounds;
CAIRN_API void cairn_init_world_bounds(CairnWorldBounds* value, size_t size);
CAIRN_DEFAULT(CairnWorldBounds, cairn_default_world_bounds, cairn_init_world_bounds)

typedef struct CairnRay {
  /// m
  CairnPosition origin;
  /// m, from the origin to the ray's end.
  CairnVec3 travel;
} CairnRay;
CAIRN_API void cairn_init_ray(CairnRay* value, size_t size);
CAIRN_DEFAULT(CairnRay, cairn_default_ray, cairn_init_ray)

/// A collider that a query found. It is a copy, and stays meaningful after the collider is removed. The material is the
/// triangle's, if that has its own.
typedef struct CairnQueryHit {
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
  CairnPosition point;
  /// Unit, out of the collider.
  CairnVec3 normal;
  /// Of the travel of a ray or a cast shape.
  float fraction;
  /// m, from the collider to the query's shape or point. Negative in overlap.
  float separation;
  /// Of a mesh or a height field; or a chain's segment. Default: `UINT32_MAX`.
  uint32_t triangle;
} CairnQueryHit;
CAIRN_API void cairn_init_query_hit(CairnQueryHit* value, size_t size);
CAIRN_DEFAULT(CairnQueryHit, cairn_default_query_hit, cairn_init_query_hit)

/// One impulse for each dynamic body in reach, at its nearest point and straight away from the centre.
typedef struct CairnExplosion {
  uint32_t struct_size;
  /// m
  CairnPosition center;
  /// N·s. A negative one pulls.
  float impulse;
  /// m. The impulse has faded to nothing here. Default: 1.
  float radius;
  /// m. It is whole up to here, and then fades linearly.
  float inner_radius;
  /// It reaches colliders whose category has a bit in this. Default: `UINT64_MAX`.
  uint64_t mask;
} CairnExplosion;
CAIRN_API void cairn_init_explosion(CairnExplosion* value, size_t size);
CAIRN_DEFAULT(CairnExplosion, cairn_default_explosion, cairn_init_explosion)

/// How two things lie. Moving the second by -`distance` along `normal` brings `on_b` to `on_a`, and the two just touch.
typedef struct CairnSeparation {
  /// m. In overlap it is negative: the depth of the shortest way out.
  float distance;
  /// Unit, out of the first.
  CairnVec3 normal;
  /// m
  CairnPosition on_a;
  /// m
  CairnPosition on_b;
  /// Of the concave one, if there is one. Default: `UINT32_MAX`.
  uint32_t triangle;
} CairnSeparation;
CAIRN_API void cairn_init_separation(CairnSeparation* value, size_t size);
CAIRN_DEFAULT(CairnSeparation, cairn_default_separation, cairn_init_separation)

/// A motion of a shape at constant rates, from fraction 0 to 1.
typedef struct CairnShapeMotion {
  CairnPose start;
  /// m
  CairnVec3 travel;
  /// rad, in world axes, about the shape's origin. At most 100 about each axis.
  CairnVec3 turn;
} CairnShapeMotion;
CAIRN_API void cairn_init_shape_motion(CairnShapeMotion* value, size_t size);
CAIRN_DEFAULT(CairnShapeMotion, cairn_default_shape_motion, cairn_init_shape_motion)

typedef struct CairnTimeOfImpact {
  /// Of the two motions, from 0 to 1.
  float fraction;
  /// At that fraction.
  CairnSeparation separation;
} CairnTimeOfImpact;
CAIRN_API void cairn_init_time_of_impact(CairnTimeOfImpact* value, size_t size);
CAIRN_DEFAULT(CairnTimeOfImpact, cairn_default_time_of_impact, cairn_init_time_of_impact)

/// Where one frame is within another, such as a collider within its body.
typedef struct CairnTransform {
  /// m
  CairnVec3 position;
  CairnQuat rotation;
} CairnTransform;
CAIRN_API void cairn_init_transform(CairnTransform* value, size_t size);
CAIRN_DEFAULT(CairnTransform, cairn_default_transform, cairn_init_transform)

typedef struct CairnBone {
  uint32_t struct_size;
  bool has_parent;
  /// An earlier bone. A root has none.
  uint32_t parent;
  /// In the skeleton's frame. Its body's origin is the bone's.
  CairnTransform rest_pose;
  CAIRN_ALIGNED CairnColliderDef collider;
  uint8_t collider_room[384 - sizeof(CairnColliderDef)];
  CairnMassDef mass;
  /// To its parent. Both of its frames are given in this bone's own, as they lie at rest, and its bodies are filled in.
  CAIRN_ALIGNED CairnJointDef joint;
  uint8_t joint_room[1280 - sizeof(CairnJointDef)];
} CairnBone;
CAIRN_API void cairn_init_bone(CairnBone* value, size_t size);
CAIRN_DEFAULT(CairnBone, cairn_default_bone, cairn_init_bone)

typedef struct CairnRagdollDef {
  uint32_t struct_size;
  /// Where the skeleton's frame is. Every bone's body takes the rest of this too, but for its mass.
  CairnBodyDef body;
  /// Even so, bones that a joint joins or that overlap at rest pass through each other. A 2D figure is seen from the
  /// side, where its limbs must cross. Default: true.
  bool self_collision;
} CairnRagdollDef;
#define cairn_init_ragdoll_def cairn_init_ragdoll_def_v2
CAIRN_API void cairn_init_ragdoll_def(CairnRagdollDef* value, size_t size);
CAIRN_DEFAULT(CairnRagdollDef, cairn_default_ragdoll_def, cairn_init_ragdoll_def)

/// Plays a recording in a world of its own, a step at a time.
typedef struct CairnReplay CairnReplay;

/// Makes a copy of saved bodies differ from the first, as a prefab's copies do.
typedef struct CairnPlacement {
  uint32_t struct_size;
  bool has_pose;
  /// Where the first body goes. The rest, their motion their bones, and the joints and pins that hold them to the world
  /// follow it. Sleepers then wake, unless waking is declined, and joints to other bodies are kept only if there is an
  /// offset.
  CairnPose pose;
  uint64_t user_data_offset;
} CairnPlacement;
CAIRN_API void cairn_init_placement(CairnPlacement* value, size_t size);
CAIRN_DEFAULT(CairnPlacement, cairn_default_placement, cairn_init_placement)

/// What a restore did to the bodies. The lists stay valid until the next restore or load.
typedef struct CairnRestoreReport {
  uint32_t struct_size;
  /// `previous` is the pose before the restore.
  const CairnBodyMove* moved;
  size_t moved_count;
  /// Removed since the checkpoint, and now back.
  const CairnBodyRef* returned;
  size_t returned_count;
  /// Added since the checkpoint, and now gone. Drop these handles: the same ones will be issued again.
  const CairnBodyRef* removed;
  size_t removed_count;
} CairnRestoreReport;
CAIRN_API void cairn_init_restore_report(CairnRestoreReport* value, size_t size);
CAIRN_DEFAULT(CairnRestoreReport, cairn_default_restore_report, cairn_init_restore_report)

/// The whole moving state of a body, as a server sends it.
typedef struct CairnBodyState {
  uint32_t struct_size;
  CairnPose pose;
  CairnVelocity velocity;
  /// s. How long an awake dynamic body has been slow enough to sleep.
  float rest_time;
  /// Only a dynamic body is ever asleep here, and it is then at rest.
  bool asleep;
  bool has_target;
  /// Where `move_to` is to take a kinematic body in the next step.
  CairnPose target;
  /// The last step took it to its target, so the next one stops it.
  bool arrived;
  bool has_character;
  /// The rest of a character's state. The pose and the velocity above count in place of those in here.
  CairnCharacterState character;
} CairnBodyState;
#define cairn_init_body_state cairn_init_body_state_v3
CAIRN_API void cairn_init_body_state(CairnBodyState* value, size_t size);
CAIRN_DEFAULT(CairnBodyState, cairn_default_body_state, cairn_init_body_state)

typedef struct CairnWorldDef {
  uint32_t struct_size;
  /// In the world's units of length, per s².
  CairnVec3 gravity;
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
} CairnWorldDef;
#define cairn_init_world_def cairn_init_world_def_v2
CAIRN_API void cairn_init_world_def(CairnWorldDef* value, size_t size);
CAIRN_DEFAULT(CairnWorldDef, cairn_default_world_def, cairn_init_world_def)

typedef struct CairnHullOptions {
  uint32_t struct_size;
  /// From 4 to 255. A hull that needs more corners keeps those that matter most, and so lies just inside the true one.
  /// Default: 255.
  uint32_t max_vertices;
  CairnAllocator allocator;
} CairnHullOptions;
CAIRN_API void cairn_init_hull_options(CairnHullOptions* value, size_t size);
CAIRN_DEFAULT(CairnHullOptions, cairn_default_hull_options, cairn_init_hull_options)

/// Each of its worlds has the epoch after that of the one before, and so refuses all older handles and checkpoints.
/// `cleanup` and `rebuild` drop the queued events and the accumulator. They are safe while draining events, and from
/// the hook, where they end the frame. Like any change, they are refused inside the contact filter.
typedef struct CairnSimulation CairnSimulation;

/// One of the game's bones, of which there may be 4,096.
typedef struct CairnSkeletonBone {
  uint32_t struct_size;
  bool has_parent;
  /// An earlier bone. A root has none.
  uint32_t parent;
  bool has_body;
  /// The bone of the ragdoll that it moves with. Each of those needs exactly one. Without it, it follows its parent.
  uint32_t body;
  /// Of that bone of the ragdoll, in its own frame.
  CairnTransform offset;
} CairnSkeletonBone;
CAIRN_API void cairn_init_skeleton_bone(CairnSkeletonBone* value, size_t size);
CAIRN_DEFAULT(CairnSkeletonBone, cairn_default_skeleton_bone, cairn_init_skeleton_bone)

/// Up to 65,536 points, and 262,144 cells that join them, of which at most 256 meet at one point. Coordinates are
/// within ±1e4. Copies share one geometry, across bodies and worlds.
typedef struct CairnSoftMesh {
  const CairnGeometry* geometry;
} CairnSoftMesh;
CAIRN_API void cairn_init_soft_mesh(CairnSoftMesh* value, size_t size);
CAIRN_DEFAULT(CairnSoftMesh, cairn_default_soft_mesh, cairn_init_soft_mesh)

typedef struct CairnSoftBodyDef {
  uint32_t struct_size;
  CairnSoftMesh mesh;
  /// m, of the mesh's origin. The body's own is its centre of mass.
  CairnPosition position;
  CairnQuat rotation;
  /// m/s
  CairnVec3 linear_velocity;
  /// rad/s
  CairnVec3 angular_velocity;
  CairnSoftMaterial softness;
  /// For its friction. How it bounces follows from its softness.
  CAIRN_ALIGNED CairnMaterial material;
  uint8_t material_room[64 - sizeof(CairnMaterial)];
  CairnFilter filter;
  CAIRN_ALIGNED CairnReporting reporting;
  uint8_t reporting_room[32 - sizeof(CairnReporting)];
  bool has_wind;
  /// m/s, of the air around it. Without this there is no air.
  CairnVec3 wind;
  /// Of its body and of its collider.
  uint64_t user_data;
} CairnSoftBodyDef;
CAIRN_API void cairn_init_soft_body_def(CairnSoftBodyDef* value, size_t size);
CAIRN_DEFAULT(CairnSoftBodyDef, cairn_default_soft_body_def, cairn_init_soft_body_def)

/// Holds a point to the world, or to a body, which feels the pull.
typedef struct CairnSoftPin {
  uint32_t struct_size;
  uint32_t point;
  bool has_body;
  CairnBodyId body;
  bool has_anchor;
  /// m, in that body's frame or in the world. Without it, it is where the point is.
  CairnPosition anchor;
  /// m. How far the point may stray.
  float slack;
  bool has_clamp;
  /// For the end of a rope: the direction in which the rope leaves, in the same frame. It then resists bending and
  /// twist.
  CairnVec3 clamp;
} CairnSoftPin;
CAIRN_API void cairn_init_soft_pin(CairnSoftPin* value, size_t size);
CAIRN_DEFAULT(CairnSoftPin, cairn_default_soft_pin, cairn_init_soft_pin)

typedef struct CairnSoftPoint {
  uint32_t struct_size;
  /// m
  CairnPosition position;
  /// m/s
  CairnVec3 velocity;
} CairnSoftPoint;
CAIRN_API void cairn_init_soft_point(CairnSoftPoint* value, size_t size);
CAIRN_DEFAULT(CairnSoftPoint, cairn_default_soft_point, cairn_init_soft_point)

/// A disc that cuts, or in 2D a segment.
typedef struct CairnBlade {
  uint32_t struct_size;
  /// m
  CairnPosition center;
  /// Across it.
  CairnVec3 normal;
  /// m. Default: 1.
  float radius;
} CairnBlade;
CAIRN_API void cairn_init_blade(CairnBlade* value, size_t size);
CAIRN_DEFAULT(CairnBlade, cairn_default_blade, cairn_init_blade)

/// How to read a soft body for drawing.
typedef struct CairnSoftView {
  uint32_t struct_size;
  /// Of the last step: 0 is its start and 1 its end. A driver's `alpha` gives that of the frame. Default: 1.
  float fraction;
  /// m. Positions are given from here, in the world's axes.
  CairnPosition origin;
} CairnSoftView;
CAIRN_API void cairn_init_soft_view(CairnSoftView* value, size_t size);
CAIRN_DEFAULT(CairnSoftView, cairn_default_soft_view, cairn_init_soft_view)

/// A tear or a cut has made two points of one. The body has a new mesh.
typedef struct CairnTearEvent {
  /// The step that reported it.
  uint64_t step;
  CairnBodyId body;
  uint64_t user_data;
  uint32_t point;
  /// It comes after those that there were.
  uint32_t new_point;
  /// m
  CairnPosition position;
} CairnTearEvent;
CAIRN_API void cairn_init_tear_event(CairnTearEvent* value, size_t size);
CAIRN_DEFAULT(CairnTearEvent, cairn_default_tear_event, cairn_init_tear_event)

/// Where a vertex of the game's own mesh lies in one cell of a soft mesh. It outlasts tears.
typedef struct CairnEmbeddedVertex {
  uint32_t struct_size;
  uint32_t cell;
  /// Along the cell's edges from its first corner, and then across the cell.
  CairnVec3 place;
} CairnEmbeddedVertex;
CAIRN_API void cairn_init_embedded_vertex(CairnEmbeddedVertex* value, size_t size);
CAIRN_DEFAULT(CairnEmbeddedVertex, cairn_default_embedded_vertex, cairn_init_embedded_vertex)

/// A cell's place in its grid, or a number of cells along each axis.
typedef struct CairnCell {
  int32_t x;
  int32_t y;
  int32_t z;
} CairnCell;

/// Values for it go along X first, then Y, then Z.
typedef struct CairnCellBox {
  CairnCell first;
  CairnCell size;
} CairnCellBox;
CAIRN_API void cairn_init_cell_box(CairnCellBox* value, size_t size);
CAIRN_DEFAULT(CairnCellBox, cairn_default_cell_box, cairn_init_cell_box)

/// In a wheel's own frame, X is forward, Y is up its suspension and Z is its axle.
typedef struct CairnWheelDef {
  uint32_t struct_size;
  /// m, in the chassis's frame: its centre at full compression.
  CairnVec3 position;
  CairnQuat rotation;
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
} CairnWheelDef;
CAIRN_API void cairn_init_wheel_def(CairnWheelDef* value, size_t size);
CAIRN_DEFAULT(CairnWheelDef, cairn_default_wheel_def, cairn_init_wheel_def)

typedef struct CairnWheelReading {
  uint32_t struct_size;
  /// As `set_wheel_states` takes it.
  CAIRN_ALIGNED CairnWheelState state;
  uint8_t state_room[96 - sizeof(CairnWheelState)];
  bool has_ground;
  CAIRN_ALIGNED CairnGround ground;
  uint8_t ground_room[192 - sizeof(CairnGround)];
  /// m/s of the tread over the ground, forward: positive in a skid, negative in wheelspin.
  float slip;
  /// m/s, along the axle.
  float side_slip;
  /// Of its centre in the world, steered and rolled.
  CairnPose pose;
} CairnWheelReading;
CAIRN_API void cairn_init_wheel_reading(CairnWheelReading* value, size_t size);
CAIRN_DEFAULT(CairnWheelReading, cairn_default_wheel_reading, cairn_init_wheel_reading)

typedef struct CairnVoxelOptions {
  uint32_t struct_size;
  /// m
  CairnVec3 cell_size;
  /// Those of the values from 1 on, in place of the collider's own. Up to 255.
  const CairnMaterial* materials;
  size_t material_count;
  /// Likewise, as multiples of the collider's density.
  const float* densities;
  size_t density_count;
  bool has_anchor;
  /// The cells that a fixed or kinematic body holds in place. What an edit parts from them comes loose. By default they
  /// are the grid's lowest layer, as gravity has it.
  CairnCellBox anchor;
  CairnAllocator allocator;
} CairnVoxelOptions;
CAIRN_API void cairn_init_voxel_options(CairnVoxelOptions* value, size_t size);
CAIRN_DEFAULT(CairnVoxelOptions, cairn_default_voxel_options, cairn_init_voxel_options)

typedef struct CairnVoxelSummary {
  uint32_t struct_size;
  CairnCell size;
  /// For a piece that came loose: where its first cell was in the grid that the game made.
  CairnCell origin;
  /// The least box that holds every solid cell.
  CairnCellBox solid;
  /// Of solid cells.
  uint64_t count;
} CairnVoxelSummary;
CAIRN_API void cairn_init_voxel_summary(CairnVoxelSummary* value, size_t size);
CAIRN_DEFAULT(CairnVoxelSummary, cairn_default_voxel_summary, cairn_init_voxel_summary)

/// A call that fails changes nothing. Between steps, `const` calls are safe from many threads at once. Calls that fill
/// a caller's buffer return how many items there are, and write the first ones that fit.
typedef struct CairnWorld CairnWorld;

/// An event of a driver's queue.
typedef struct CairnQueuedEvent {
  int32_t type;
  union {
    CairnContactEvent contact;
    CairnSleepEvent sleep;
    CairnJointEvent joint;
    CairnTearEvent tear;
    CairnSplitEvent split;
    CairnBondEvent bond;
    CairnPieceEvent piece;
    CAIRN_ALIGNED uint8_t room[320];
  };
} CairnQueuedEvent;
enum {
  CAIRN_QUEUED_EVENT_CONTACT = 0,
  CAIRN_QUEUED_EVENT_SLEEP = 1,
  CAIRN_QUEUED_EVENT_JOINT = 2,
  CAIRN_QUEUED_EVENT_TEAR = 3,
  CAIRN_QUEUED_EVENT_SPLIT = 4,
  CAIRN_QUEUED_EVENT_BOND = 5,
  CAIRN_QUEUED_EVENT_PIECE = 6,
};

/// Bonds each two of up to 16,384 `pieces` that touch, and anchors each that touches a collider of `ground`. Both lists
/// are in one body's frame. Boxes, hulls and polygons must meet face to face or overlap. What is disabled, a sensor or
/// a piece without weight gets no bond. Returns how many there are, and writes the first ones that fit.
CAIRN_API CairnStatus cairn_find_bonds(const CairnColliderDef* pieces, size_t piece_count,
                                       const CairnColliderDef* ground, size_t ground_count,
                                       const CairnBondOptions* options, CairnBond* out, size_t capacity, size_t* count);
/// Cuts a box, a hull or a sharp polygon into Voronoi cells that fill it. Each is a copy of `whole` with a shape and a
/// position of its own, and the same on every platform. Returns how many there are, and writes the first ones that fit.
CAIRN_API CairnStatus cairn_shatter(const CairnColliderDef* whole, const CairnShatterOptions* options,
                                    CairnColliderDef* out, size_t capacity, size_t* count);
/// Covers `mesh`, at its scale and in its frame, with as few hulls as the tolerance allows, and returns their number.
/// The size of `hulls`, from 1 to 256, is the limit, and prevails over the tolerance. The mesh may be open, overlap
/// itself or be wound either way, and has at most 1,048,576 triangles. The result is the same on every platform. Needs
/// no world, and may run on any thread.
CAIRN_API CairnStatus cairn_decompose(const CairnMesh* mesh, const CairnDecompositionOptions* options, CairnHull* out,
                                      size_t capacity, size_t* count);
/// The share of a step that is left in the accumulator, in [0, 1).
CAIRN_API CairnStatus cairn_driver_alpha(const CairnDriver* driver, float* result);
/// How many steps the last frame took.
CAIRN_API CairnStatus cairn_driver_steps_in_last_frame(const CairnDriver* driver, uint32_t* result);
/// Empties the accumulator, as after a pause. From the hook, it ends the frame before the coming step.
CAIRN_API CairnStatus cairn_driver_reset_accumulator(CairnDriver* driver);
/// What it was made with, or last given.
CAIRN_API CairnStatus cairn_driver_timing(const CairnDriver* driver, CairnTiming* result);
/// Applies from the next frame on. `alpha` stays as it is.
CAIRN_API CairnStatus cairn_driver_set_timing(CairnDriver* driver, const CairnTiming* timing);
/// Where to draw a body: `alpha` of the way through its last step. One that has since been put elsewhere, or is not
/// awake, is where the world has it. What a correction or a rollback has changed is blended in.
CAIRN_API CairnStatus cairn_driver_interpolated_pose(const CairnDriver* driver, CairnBodyId body, CairnPose* result);
/// Where to draw each body, in their order. `out` must be at least as long.
CAIRN_API CairnStatus cairn_driver_interpolated_poses(const CairnDriver* driver, const CairnBodyId* bodies,
                                                      size_t body_count, CairnPose* out, size_t capacity);
/// Holds the two origins together.
CAIRN_API CairnStatus cairn_ball_joint(const CairnJointEnds* ends, CairnJointDef* result);
/// Leaves only `angular[0]`, which is about X in 3D.
CAIRN_API CairnStatus cairn_hinge_joint(const CairnJointEnds* ends, const CairnJointAxis* turn, CairnJointDef* result);
/// Leaves only `linear[0]`.
CAIRN_API CairnStatus cairn_slider_joint(const CairnJointEnds* ends, const CairnJointAxis* travel,
                                         CairnJointDef* result);
/// Locks every axis.
CAIRN_API CairnStatus cairn_weld_joint(const CairnJointEnds* ends, CairnJointDef* result);
/// A ball joint that keeps b's X axis in a cone about a's. The half angles, in rad, are of swings about Y and about Z.
CAIRN_API CairnStatus cairn_cone_twist_joint(const CairnJointEnds* ends, float about_y, float about_z,
                                             const CairnLimit* twist, CairnJointDef* result);
/// A rod of `length` m between the origins, whose bodies collide. So do those of a rope, a spring and a pulley.
CAIRN_API CairnStatus cairn_distance_joint(const CairnJointEnds* ends, float length, CairnJointDef* result);
/// Keeps the origins at most `length` apart, in m.
CAIRN_API CairnStatus cairn_rope_joint(const CairnJointEnds* ends, float length, CairnJointDef* result);
/// Draws the origins to `length` apart, in m.
CAIRN_API CairnStatus cairn_spring_joint(const CairnJointEnds* ends, float length, const CairnSpring* spring,
                                         CairnJointDef* result);
/// b is a wheel that spins on `angular[0]` and is sprung along `linear[1]`. In 3D, `angular[1]` steers it if unlocked.
CAIRN_API CairnStatus cairn_wheel_joint(const CairnJointEnds* ends, const CairnSpring* suspension,
                                        const CairnLimit* travel, CairnJointDef* result);
/// Draws b's origin to a's, with at most `max_force`, in N, along each axis. Move frame a to drag it.
CAIRN_API CairnStatus cairn_grab_joint(const CairnJointEnds* ends, float max_force, CairnJointDef* result);
/// A grab that also turns b to face as frame a does, with at most `max_torque`, in N·m, about each axis.
CAIRN_API CairnStatus cairn_carry_joint(const CairnJointEnds* ends, float max_force, float max_torque,
                                        CairnJointDef* result);
/// b rides on a rail, with its X axis along it. `set_path` lays that rail, and until then it is the X axis of frame a.
CAIRN_API CairnStatus cairn_path_joint(const CairnJointEnds* ends, const CairnJointAxis* travel, CairnJointDef* result);
/// b turns `ratio` times for each turn of a, the other way. Each needs a hinge of its own.
CAIRN_API CairnStatus cairn_gear_joint(const CairnJointEnds* ends, float ratio, CairnJointDef* result);
/// b, the rack, travels `radius` m for each radian that a turns. Each needs a joint of its own to guide it.
CAIRN_API CairnStatus cairn_rack_joint(const CairnJointEnds* ends, float radius, CairnJointDef* result);
/// A rope of `length` m runs from a over two fixed pulleys to b, whose side counts `ratio` times.
CAIRN_API CairnStatus cairn_pulley_joint(const CairnJointEnds* ends, CairnPosition pulley_a, CairnPosition pulley_b,
                                         float length, float ratio, CairnJointDef* result);
/// The sum.
CAIRN_API CairnStatus cairn_add(CairnVec3 a, CairnVec3 b, CairnVec3* result);
/// `a` less `b`.
CAIRN_API CairnStatus cairn_subtract(CairnVec3 a, CairnVec3 b, CairnVec3* result);
/// The vector times the factor.
CAIRN_API CairnStatus cairn_scale(CairnVec3 vector, float factor, CairnVec3* result);
/// The dot product.
CAIRN_API CairnStatus cairn_dot(CairnVec3 a, CairnVec3 b, float* result);
/// The cross product. In 2D it is the Z part of that.
CAIRN_API CairnStatus cairn_cross(CairnVec3 a, CairnVec3 b, CairnVec3* result);
/// Its size.
CAIRN_API CairnStatus cairn_length(CairnVec3 vector, float* result);
/// Of unit length, or zero if it has none.
CAIRN_API CairnStatus cairn_normalize(CairnVec3 vector, CairnVec3* result);
/// `from` at a fraction of 0, and `to` at 1.
CAIRN_API CairnStatus cairn_lerp(CairnVec3 from, CairnVec3 to, float fraction, CairnVec3* result);
/// The vector, turned.
CAIRN_API CairnStatus cairn_rotate(CairnQuat rotation, CairnVec3 vector, CairnVec3* result);
/// The opposite turn.
CAIRN_API CairnStatus cairn_inverse(CairnQuat rotation, CairnQuat* result);
/// The turn by `first`, and then by `second`.
CAIRN_API CairnStatus cairn_compose(CairnQuat second, CairnQuat first, CairnQuat* result);
/// That fraction of the way from one to the other, at an even rate and by the shorter way.
CAIRN_API CairnStatus cairn_slerp(CairnQuat from, CairnQuat to, float fraction, CairnQuat* result);
/// The least turn that takes one direction to the other. There is none if either has no length.
CAIRN_API CairnStatus cairn_rotation_between(CairnVec3 from, CairnVec3 to, CairnQuat* result);
/// Where a point of the pose's own frame is in the world.
CAIRN_API CairnStatus cairn_to_world(const CairnPose* pose, CairnVec3 point, CairnPosition* result);
/// Where a point of the world is in the pose's own frame.
CAIRN_API CairnStatus cairn_to_local(const CairnPose* pose, CairnPosition point, CairnVec3* result);
/// A mesh with three `indices` to a triangle: up to 16,777,216 triangles and three times as many vertices, with
/// coordinates within ±1e7. Equal vertices are welded. Repeated triangles are left out, as are those without area:
/// about 1e-6 across or less, or a million times as long as wide. Needs no world, and may run on any thread.
CAIRN_API CairnStatus cairn_make_mesh(const CairnVec3* vertices, size_t vertex_count, const uint32_t* indices,
                                      size_t index_count, const CairnMeshOptions* options, CairnMesh* result);
/// `heights` is rows of `columns` samples, at least two each way and within ±1e7. After subdivision there may be 32,768
/// cells on a side and 67,108,864 in all. Needs no world, and may run on any thread.
CAIRN_API CairnStatus cairn_make_height_field(const float* heights, size_t height_count, uint32_t columns,
                                              const CairnHeightFieldOptions* options, CairnHeightField* result);
/// A copy of `field` with other heights in a region, for `set_shape`. The two share the rest, so time and memory follow
/// the size of the region.
CAIRN_API CairnStatus cairn_with_heights(const CairnHeightField* field, const CairnGridRegion* samples,
                                         const float* heights, size_t height_count, CairnHeightField* result);
/// A copy of `field` with other materials and holes in a region, two to a cell. The two share the rest.
CAIRN_API CairnStatus cairn_with_triangle_materials(const CairnHeightField* field, const CairnGridRegion* cells,
                                                    const uint8_t* triangle_materials, size_t triangle_material_count,
                                                    CairnHeightField* result);
/// Fills `heights` with the samples of a region as they were given, without the scale.
CAIRN_API CairnStatus cairn_read_heights(const CairnHeightField* field, const CairnGridRegion* samples, float* out,
                                         size_t capacity);
/// At the pose at which it was saved, at rest, and not asleep.
CAIRN_API CairnStatus cairn_prefab_body(const CairnPrefab* prefab, CairnBodyDef* result);
/// Those of the body, oldest first.
CAIRN_API CairnStatus cairn_prefab_colliders(const CairnPrefab* prefab, CairnColliderDef* out, size_t capacity,
                                             size_t* count);
/// Whether the point is inside the shape or on it.
CAIRN_API CairnStatus cairn_contains(const CairnShape* shape, const CairnPose* pose, CairnPosition point, bool* result);
/// From the shape to the point.
CAIRN_API CairnStatus cairn_signed_distance_to_point(const CairnShape* shape, const CairnPose* pose,
                                                     CairnPosition point, CairnSeparation* result);
/// The distance between two shapes, or the depth and the direction of their overlap.
CAIRN_API CairnStatus cairn_signed_distance(const CairnShape* a, const CairnPose* pose_a, const CairnShape* b,
                                            const CairnPose* pose_b, CairnSeparation* result);
/// When two moving shapes first touch, if they do. Those that start in overlap do so at fraction 0.
CAIRN_API CairnStatus cairn_time_of_impact(const CairnShape* a, const CairnShapeMotion* motion_a, const CairnShape* b,
                                           const CairnShapeMotion* motion_b, bool* found, CairnTimeOfImpact* result);
/// A figure of capsules that stands on the origin, facing along X with its arms down. `height` is in metres, and `mass`
/// in kg. Its bones are the pelvis, the chest and the head, then the upper and the lower part of the left arm, the
/// right arm, the left leg and the right leg.
CAIRN_API CairnStatus cairn_humanoid(float height, float mass, float units_per_meter, CairnBone* out, size_t capacity,
                                     size_t* count);
/// Whether no step is left, or it cannot be played on.
CAIRN_API CairnStatus cairn_replay_is_finished(const CairnReplay* replay, bool* result);
/// How many more times `next` will play a step.
CAIRN_API CairnStatus cairn_replay_steps_left(const CairnReplay* replay, uint32_t* result);
/// How many steps lie behind it, with those that the game took back. It is 0 at the start.
CAIRN_API CairnStatus cairn_replay_steps_played(const CairnReplay* replay, uint32_t* result);
/// Makes the recorded calls up to and including the next step.
CAIRN_API CairnStatus cairn_replay_next(CairnReplay* replay, CairnReplayStep* result);
/// Goes back or on to where `steps_played` is `steps`, with the state and the events that playing straight there gives.
/// It is refused beyond the end.
CAIRN_API CairnStatus cairn_replay_seek(CairnReplay* replay, uint32_t steps);
/// The earliest among all steps that it has played or passed over, wherever it is now.
CAIRN_API CairnStatus cairn_replay_divergence(const CairnReplay* replay, bool* found, CairnReplayDivergence* result);
/// The convex hull of up to 16,777,216 `points`, with coordinates within ±1e7. They must enclose a volume thicker than
/// 1e-6, and than a millionth of their largest coordinate. Detail under about 2e-5 of the hull's length, or within the
/// rounding of its coordinates, is smoothed away. Needs no world, and may run on any thread.
CAIRN_API CairnStatus cairn_make_hull(const CairnVec3* points, size_t point_count, const CairnHullOptions* options,
                                      CairnHull* result);
/// Coordinates must be within ±1e7. The triangle must be over about 1e-6 across, and less than a million times as long
/// as it is wide. Needs no world, and may run on any thread.
CAIRN_API CairnStatus cairn_make_triangle(const CairnVec3* a, const CairnVec3* b, const CairnVec3* c,
                                          const CairnAllocator* allocator, CairnTriangle* result);
/// Whether it has a world.
CAIRN_API CairnStatus cairn_simulation_is_ready(const CairnSimulation* simulation, bool* result);
/// Frees the world, and goes back to before `init`.
CAIRN_API CairnStatus cairn_simulation_cleanup(CairnSimulation* simulation);
/// Swaps in an empty world of the definition that `init` had, and keeps the timing. Does nothing before `init`.
CAIRN_API CairnStatus cairn_simulation_rebuild(CairnSimulation* simulation);
/// Copies the skeleton, with the offsets that it has when it and the ragdoll stand alike in these poses.
CAIRN_API CairnStatus cairn_map_skeleton(const CairnSkeletonBone* skeleton, size_t skeleton_count,
                                         const CairnPose* pose, size_t pose_count, const CairnPose* ragdoll_pose,
                                         size_t ragdoll_pose_count, CairnSkeletonBone* out, size_t capacity,
                                         size_t* count);
/// The ragdoll's pose for one of the skeleton.
CAIRN_API CairnStatus cairn_pose_for_ragdoll(const CairnSkeletonBone* skeleton, size_t skeleton_count,
                                             const CairnPose* pose, size_t pose_count, CairnPose* out, size_t capacity,
                                             size_t* count);
/// The skeleton's pose to draw: the `animated` one at a `weight` of 0, and the ragdoll's at 1. Each bone is blended in
/// its parent's frame, so limbs keep their lengths. Bones that the ragdoll lacks stay animated there.
CAIRN_API CairnStatus cairn_pose_from_ragdoll(const CairnSkeletonBone* skeleton, size_t skeleton_count,
                                              const CairnPose* animated, size_t animated_count,
                                              const CairnPose* ragdoll_pose, size_t ragdoll_pose_count, float weight,
                                              CairnPose* out, size_t capacity, size_t* count);
/// A rope through these points, of which repeated ones are left out. Each stretch between two is cut into equal
/// segments no longer than `spacing`, unless that is zero.
CAIRN_API CairnStatus cairn_make_rope(const CairnVec3* points, size_t point_count, float spacing,
                                      const CairnAllocator* allocator, CairnSoftMesh* result);
/// Cloth with three `indices` to a triangle. Vertices that coincide are welded, and those of no triangle are left out,
/// as are triangles that repeat or have no area. The rest keep their order.
CAIRN_API CairnStatus cairn_make_cloth(const CairnVec3* vertices, size_t vertex_count, const uint32_t* indices,
                                       size_t index_count, const CairnAllocator* allocator, CairnSoftMesh* result);
/// A rectangle of cloth about the origin, in rows of points that run along X. The rows follow each other along Z.
CAIRN_API CairnStatus cairn_make_cloth_grid(float width, float depth, uint32_t columns, uint32_t rows,
                                            const CairnAllocator* allocator, CairnSoftMesh* result);
/// A shell from a closed surface, which is mended as cloth is, and turned right side out.
CAIRN_API CairnStatus cairn_make_shell(const CairnVec3* vertices, size_t vertex_count, const uint32_t* indices,
                                       size_t index_count, const CairnAllocator* allocator, CairnSoftMesh* result);
/// A round shell about the origin, whose points are about `spacing` apart.
CAIRN_API CairnStatus cairn_make_soft_ball(float radius, float spacing, const CairnAllocator* allocator,
                                           CairnSoftMesh* result);
/// Fills a convex shape with cells about `spacing` across.
CAIRN_API CairnStatus cairn_make_solid(const CairnShape* shape, float spacing, const CairnAllocator* allocator,
                                       CairnSoftMesh* result);
/// Fills a closed surface, which is mended as a shell's is. Detail that is finer than `spacing` is lost.
CAIRN_API CairnStatus cairn_make_solid_within(const CairnVec3* vertices, size_t vertex_count, const uint32_t* indices,
                                              size_t index_count, float spacing, const CairnAllocator* allocator,
                                              CairnSoftMesh* result);
/// Lists its points.
CAIRN_API CairnStatus cairn_read_soft_mesh(const CairnSoftMesh* mesh, CairnVec3* out, size_t capacity, size_t* count);
/// Lists the indices of the points to draw it by: three to a triangle, or two to a segment of a rope or of a shell in
/// 2D. Triangles run counter-clockwise, seen from outside.
CAIRN_API CairnStatus cairn_read_soft_faces(const CairnSoftMesh* mesh, uint32_t* out, size_t capacity, size_t* count);
/// Gives each vertex a place in the cell that holds it, or else in the nearest, for `World::soft_vertices`.
CAIRN_API CairnStatus cairn_embed_vertices(const CairnSoftMesh* mesh, const CairnVec3* vertices, size_t vertex_count,
                                           CairnEmbeddedVertex* out, size_t capacity, size_t* count);
/// Boxes that hold every cell in which two grids of one size differ, for a game to draw those anew. Returns how many it
/// wrote. If they would not fit they are made larger, so `out` needs room for only one.
CAIRN_API CairnStatus cairn_changed_boxes(const CairnVoxels* before, const CairnVoxels* after, CairnCellBox* out,
                                          size_t capacity, size_t* count);
/// Counter-clockwise, as seen from where `axis` points. That may have any length; if it has none, there is no turn.
CAIRN_API CairnStatus cairn_rotation_about(CairnVec3 axis, float angle, CairnQuat* result);
/// A grid of up to 32,768 cells on a side. `values` has one for each cell, or none for an empty grid.
CAIRN_API CairnStatus cairn_make_voxels(const CairnCell* size, const uint8_t* values, size_t value_count,
                                        const CairnVoxelOptions* options, CairnVoxels* result);
/// A copy with one value for each cell of `box`, which must be within the grid.
CAIRN_API CairnStatus cairn_with_cells(const CairnVoxels* voxels, const CairnCellBox* box, const uint8_t* values,
                                       size_t value_count, CairnVoxels* result);
/// A copy with the same value in every cell of `box`, which must be within the grid.
CAIRN_API CairnStatus cairn_with_box(const CairnVoxels* voxels, const CairnCellBox* box, uint8_t value,
                                     CairnVoxels* result);
/// A copy with the value in the cells whose centres are in a sphere, which is in the shape's frame. It must reach the
/// grid, and be at most 1,024 cells across.
CAIRN_API CairnStatus cairn_with_sphere(const CairnVoxels* voxels, const CairnVec3* center, float radius, uint8_t value,
                                        CairnVoxels* result);
/// Fills `values` with one for each cell of `box`, which must be within the grid.
CAIRN_API CairnStatus cairn_read_cells(const CairnVoxels* voxels, const CairnCellBox* box, uint8_t* out,
                                       size_t capacity);
/// Its size, and how many solid cells it has and where.
CAIRN_API CairnStatus cairn_summary_of(const CairnVoxels* voxels, CairnVoxelSummary* result);
/// Advances by `seconds`, from 1e-6 to 1. If memory runs out, no body has moved, no event is lost, and the step can be
/// tried again; but the world may no longer match its peers until it is restored or loaded.
CAIRN_API CairnStatus cairn_world_step(CairnWorld* world, float seconds);
/// Steps since the world was made. A restore or a load sets it.
CAIRN_API CairnStatus cairn_world_step_count(const CairnWorld* world, uint64_t* result);
/// The bodies that the last step moved.
CAIRN_API CairnStatus cairn_world_moves(const CairnWorld* world, CairnBodyMove* out, size_t capacity, size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn_world_contact_events(const CairnWorld* world, CairnContactEvent* out, size_t capacity,
                                                 size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn_world_sleep_events(const CairnWorld* world, CairnSleepEvent* out, size_t capacity,
                                               size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn_world_joint_events(const CairnWorld* world, CairnJointEvent* out, size_t capacity,
                                               size_t* count);
/// Of the last step that this world ran. It is no part of the state.
CAIRN_API CairnStatus cairn_world_profile(const CairnWorld* world, CairnStepProfile* result);
/// m/s²
CAIRN_API CairnStatus cairn_world_gravity(const CairnWorld* world, CairnVec3* result);
/// m/s². Waking visits every body.
CAIRN_API CairnStatus cairn_world_set_gravity(CairnWorld* world, CairnVec3 gravity, bool wake);
/// Those that the next step will use.
CAIRN_API CairnStatus cairn_world_settings(const CairnWorld* world, CairnSettings* result);
/// Turning `allow_sleep` off wakes every body.
CAIRN_API CairnStatus cairn_world_set_settings(CairnWorld* world, const CairnSettings* settings);
/// The instruction set in use; never `automatic`.
CAIRN_API CairnStatus cairn_world_simd(const CairnWorld* world, CairnSimd* result);
/// Of every kind, asleep and disabled ones too.
CAIRN_API CairnStatus cairn_world_body_count(const CairnWorld* world, size_t* result);
/// Dynamic bodies that are not asleep, and kinematic ones that move.
CAIRN_API CairnStatus cairn_world_awake_count(const CairnWorld* world, size_t* result);
/// Every body, by index.
CAIRN_API CairnStatus cairn_world_bodies(const CairnWorld* world, CairnBodyId* out, size_t capacity, size_t* count);
/// `wake` is for the sleepers that it is put into.
CAIRN_API CairnStatus cairn_world_add_body(CairnWorld* world, const CairnBodyDef* body,
                                           const CairnColliderDef* colliders, size_t collider_count, bool wake,
                                           CairnBodyId* result);
/// Removes its colliders, joints, wheels and pair rules too.
CAIRN_API CairnStatus cairn_world_remove_body(CairnWorld* world, CairnBodyId body, bool wake);
/// False once it has been removed.
CAIRN_API CairnStatus cairn_world_contains_body(const CairnWorld* world, CairnBodyId body, bool* result);
/// The definition that would make the body as it now is.
CAIRN_API CairnStatus cairn_world_body_def(const CairnWorld* world, CairnBodyId body, CairnBodyDef* result);
/// Of its origin, in the world.
CAIRN_API CairnStatus cairn_world_pose(const CairnWorld* world, CairnBodyId body, CairnPose* result);
/// One pose for each body, in their order. `out` must be at least as long.
CAIRN_API CairnStatus cairn_world_poses(const CairnWorld* world, const CairnBodyId* bodies, size_t body_count,
                                        CairnPose* out, size_t capacity);
/// m/s of its centre of mass, and rad/s, in world axes.
CAIRN_API CairnStatus cairn_world_velocity(const CairnWorld* world, CairnBodyId body, CairnVelocity* result);
/// m/s, of the part of the body that is now at this point in the world.
CAIRN_API CairnStatus cairn_world_velocity_at(const CairnWorld* world, CairnBodyId body, CairnPosition point,
                                              CairnVec3* result);
/// A box along the world's axes that holds its enabled colliders, or else its origin. It is the least, but for a turned
/// mesh, height field or chain.
CAIRN_API CairnStatus cairn_world_bounds(const CairnWorld* world, CairnBodyId body, CairnWorldBounds* result);
/// Its inertia as it is now turned: the axes are in the world.
CAIRN_API CairnStatus cairn_world_world_inertia(const CairnWorld* world, CairnBodyId body, CairnInertia* result);
/// What the body has while it is dynamic.
CAIRN_API CairnStatus cairn_world_mass_properties(const CairnWorld* world, CairnBodyId body,
                                                  CairnMassProperties* result);
/// Whether it is among those that `awake_count` counts.
CAIRN_API CairnStatus cairn_world_is_awake(const CairnWorld* world, CairnBodyId body, bool* result);
/// The game's own number for the body.
CAIRN_API CairnStatus cairn_world_body_user_data(const CairnWorld* world, CairnBodyId body, uint64_t* result);
/// The body's colliders, oldest first.
CAIRN_API CairnStatus cairn_world_colliders(const CairnWorld* world, CairnBodyId body, CairnColliderId* out,
                                            size_t capacity, size_t* count);
/// The points of every pair of the body that has begun to touch and not ended, asleep or awake, as they now lie.
CAIRN_API CairnStatus cairn_world_contacts(const CairnWorld* world, CairnBodyId body, CairnContactPoint* out,
                                           size_t capacity, size_t* count);
/// Puts the body there at once, keeping its velocity. One that was being moved to a target stops.
CAIRN_API CairnStatus cairn_world_teleport(CairnWorld* world, CairnBodyId body, const CairnPose* pose, bool wake);
/// Moves a kinematic body to `target` over the next step, pushing what it meets. Its origin goes straight, and it turns
/// about that. It then stops there.
CAIRN_API CairnStatus cairn_world_move_to(CairnWorld* world, CairnBodyId body, const CairnPose* target);
/// m/s. For dynamic and kinematic bodies. Any velocity but zero wakes the body.
CAIRN_API CairnStatus cairn_world_set_linear_velocity(CairnWorld* world, CairnBodyId body, CairnVec3 velocity);
/// rad/s, in world axes.
CAIRN_API CairnStatus cairn_world_set_angular_velocity(CairnWorld* world, CairnBodyId body, CairnVec3 velocity);
/// Forces (N) and torques (N·m) last for the next step; impulses (N·s, N·m·s) act at once. All are in world axes, act
/// at the centre of mass or at a world `point`, and wake the body unless they are zero. They do nothing to a body that
/// is fixed, kinematic or disabled, but they do push a character, which refuses only to be turned.
CAIRN_API CairnStatus cairn_world_apply_force(CairnWorld* world, CairnBodyId body, CairnVec3 force);
/// N, for the next step, at a point in the world.
CAIRN_API CairnStatus cairn_world_apply_force_at(CairnWorld* world, CairnBodyId body, CairnVec3 force,
                                                 CairnPosition point);
/// N·m, for the next step.
CAIRN_API CairnStatus cairn_world_apply_torque(CairnWorld* world, CairnBodyId body, CairnVec3 torque);
/// N·s, at the centre of mass.
CAIRN_API CairnStatus cairn_world_apply_impulse(CairnWorld* world, CairnBodyId body, CairnVec3 impulse);
/// N·s, at a point in the world.
CAIRN_API CairnStatus cairn_world_apply_impulse_at(CairnWorld* world, CairnBodyId body, CairnVec3 impulse,
                                                   CairnPosition point);
/// N·m·s
CAIRN_API CairnStatus cairn_world_apply_angular_impulse(CairnWorld* world, CairnBodyId body, CairnVec3 impulse);
/// Returns how many bodies it pushed, and wakes them. Nothing shields a body from it.
CAIRN_API CairnStatus cairn_world_explode(CairnWorld* world, const CairnExplosion* explosion, size_t* result);
/// Wakes a dynamic body's island, and restarts the body's time at rest.
CAIRN_API CairnStatus cairn_world_wake(CairnWorld* world, CairnBodyId body);
/// Stops a dynamic body's whole island and puts it to sleep. Refused if any body in it may not sleep.
CAIRN_API CairnStatus cairn_world_sleep(CairnWorld* world, CairnBodyId body);
/// Makes it fixed, kinematic or dynamic.
CAIRN_API CairnStatus cairn_world_set_kind(CairnWorld* world, CairnBodyId body, CairnBodyKind kind, bool wake);
/// Disabling stops the body and ends its contacts.
CAIRN_API CairnStatus cairn_world_set_body_enabled(CairnWorld* world, CairnBodyId body, bool enabled, bool wake);
/// What is not given comes from its colliders.
CAIRN_API CairnStatus cairn_world_set_mass(CairnWorld* world, CairnBodyId body, const CairnMassDef* mass, bool wake);
/// A factor on the world's gravity.
CAIRN_API CairnStatus cairn_world_set_gravity_scale(CairnWorld* world, CairnBodyId body, float scale, bool wake);
/// The axes of the world along and about which it may not move.
CAIRN_API CairnStatus cairn_world_set_locks(CairnWorld* world, CairnBodyId body, CairnAxisLocks locks, bool wake);
/// In a contact, a body of higher dominance does not give way.
CAIRN_API CairnStatus cairn_world_set_dominance(CairnWorld* world, CairnBodyId body, int8_t dominance, bool wake);
/// 1/s
CAIRN_API CairnStatus cairn_world_set_damping(CairnWorld* world, CairnBodyId body, CairnDamping damping);
/// m/s and rad/s.
CAIRN_API CairnStatus cairn_world_set_speed_limits(CairnWorld* world, CairnBodyId body, CairnSpeedLimits limits);
/// Its island takes at least this many, up to 64.
CAIRN_API CairnStatus cairn_world_set_min_substeps(CairnWorld* world, CairnBodyId body, uint8_t substeps);
/// Whether it precesses and tumbles as it spins. It has no effect in 2D.
CAIRN_API CairnStatus cairn_world_set_gyroscopic(CairnWorld* world, CairnBodyId body, bool gyroscopic);
/// A bullet is swept against dynamic bodies in every step, even if it has joints or lies in a pile.
CAIRN_API CairnStatus cairn_world_set_bullet(CairnWorld* world, CairnBodyId body, bool bullet);
/// One that may not keeps its whole island awake.
CAIRN_API CairnStatus cairn_world_set_can_sleep(CairnWorld* world, CairnBodyId body, bool can_sleep);
/// `speed` (m/s, 0 to 1e9) replaces the world's `sleep_speed`, and a null one restores it. It wakes nothing.
CAIRN_API CairnStatus cairn_world_set_sleep_speed(CairnWorld* world, CairnBodyId body, const float* speed);
/// The game's own number, which events, moves and hits carry.
CAIRN_API CairnStatus cairn_world_set_body_user_data(CairnWorld* world, CairnBodyId body, uint64_t user_data);
/// On a body that is not fixed, a change of mass costs a pass over its colliders: give many to `add_body` at once.
CAIRN_API CairnStatus cairn_world_add_collider(CairnWorld* world, CairnBodyId body, const CairnColliderDef* collider,
                                               bool wake, CairnColliderId* result);
/// Ends its contacts, and takes its mass from its body.
CAIRN_API CairnStatus cairn_world_remove_collider(CairnWorld* world, CairnColliderId collider, bool wake);
/// False once it or its body has been removed.
CAIRN_API CairnStatus cairn_world_contains_collider(const CairnWorld* world, CairnColliderId collider, bool* result);
/// The definition that would make the collider as it now is.
CAIRN_API CairnStatus cairn_world_collider_def(const CairnWorld* world, CairnColliderId collider,
                                               CairnColliderDef* result);
/// The body that carries it.
CAIRN_API CairnStatus cairn_world_body_of(const CairnWorld* world, CairnColliderId collider, CairnBodyId* result);
/// The game's own number for the collider.
CAIRN_API CairnStatus cairn_world_collider_user_data(const CairnWorld* world, CairnColliderId collider,
                                                     uint64_t* result);
/// The colliders that have begun to touch this one and not ended, by index: for a sensor, what it overlaps.
CAIRN_API CairnStatus cairn_world_colliders_touching(const CairnWorld* world, CairnColliderId collider,
                                                     CairnContactSide* out, size_t capacity, size_t* count);
/// A pair that still touches afterwards raises no event, here and for the other setters of a collider. An edited height
/// field, chain or grid wakes only what is near its changes.
CAIRN_API CairnStatus cairn_world_set_shape(CairnWorld* world, CairnColliderId collider, const CairnShape* shape,
                                            bool wake);
/// In its body's frame.
CAIRN_API CairnStatus cairn_world_set_local_pose(CairnWorld* world, CairnColliderId collider,
                                                 const CairnTransform* pose, bool wake);
/// kg/m³, or kg/m² in 2D.
CAIRN_API CairnStatus cairn_world_set_density(CairnWorld* world, CairnColliderId collider, float density, bool wake);
/// Its friction and bounce.
CAIRN_API CairnStatus cairn_world_set_material(CairnWorld* world, CairnColliderId collider,
                                               const CairnMaterial* material, bool wake);
/// Which colliders it meets.
CAIRN_API CairnStatus cairn_world_set_filter(CairnWorld* world, CairnColliderId collider, const CairnFilter* filter,
                                             bool wake);
/// A sensor reports overlaps, and pushes nothing.
CAIRN_API CairnStatus cairn_world_set_sensor(CairnWorld* world, CairnColliderId collider, bool sensor, bool wake);
/// A one-way collider stops only what comes from the side of its own +Y.
CAIRN_API CairnStatus cairn_world_set_one_way(CairnWorld* world, CairnColliderId collider, bool one_way, bool wake);
/// m/s, in the collider's own axes.
CAIRN_API CairnStatus cairn_world_set_surface_velocity(CairnWorld* world, CairnColliderId collider, CairnVec3 velocity,
                                                       bool wake);
/// Fills a convex sensor with water, or empties it.
CAIRN_API CairnStatus cairn_world_set_water(CairnWorld* world, CairnColliderId collider, const CairnWater* water,
                                            bool wake);
/// Disabling ends its contacts.
CAIRN_API CairnStatus cairn_world_set_collider_enabled(CairnWorld* world, CairnColliderId collider, bool enabled,
                                                       bool wake);
/// A pair that is touching keeps the begin and end reporting that it began with.
CAIRN_API CairnStatus cairn_world_set_reporting(CairnWorld* world, CairnColliderId collider,
                                                const CairnReporting* reporting);
/// The game's own number, which events and hits carry.
CAIRN_API CairnStatus cairn_world_set_collider_user_data(CairnWorld* world, CairnColliderId collider,
                                                         uint64_t user_data);
/// Ends whose frames now both lie at this pose in the world. A missing body stands for the world.
CAIRN_API CairnStatus cairn_world_ends_at(const CairnWorld* world, const CairnBodyId* a, const CairnBodyId* b,
                                          const CairnPose* pose, CairnJointEnds* result);
/// A joint does nothing while one of its bodies is disabled, or neither is dynamic or a character.
CAIRN_API CairnStatus cairn_world_add_joint(CairnWorld* world, const CairnJointDef* joint, bool wake,
                                            CairnJointId* result);
/// It raises no event.
CAIRN_API CairnStatus cairn_world_remove_joint(CairnWorld* world, CairnJointId joint, bool wake);
/// False once it has been removed or has broken.
CAIRN_API CairnStatus cairn_world_contains_joint(const CairnWorld* world, CairnJointId joint, bool* result);
/// The definition that would make the joint as it now is.
CAIRN_API CairnStatus cairn_world_joint_def(const CairnWorld* world, CairnJointId joint, CairnJointDef* result);
/// Changes anything about a joint, its bodies included. It is cheap enough for every frame.
CAIRN_API CairnStatus cairn_world_set_joint(CairnWorld* world, CairnJointId joint, const CairnJointDef* def, bool wake);
/// Changes one motor, for far less than `set_joint` costs.
CAIRN_API CairnStatus cairn_world_set_motor(CairnWorld* world, CairnJointId joint, CairnJointCoordinate coordinate,
                                            const CairnMotor* motor, bool wake);
/// The same for a limit. What is outside the new one is drawn in, and gains no speed by that.
CAIRN_API CairnStatus cairn_world_set_limit(CairnWorld* world, CairnJointId joint, CairnJointCoordinate coordinate,
                                            const CairnLimit* limit, bool wake);
/// What acts on one coordinate.
CAIRN_API CairnStatus cairn_world_joint_axis(const CairnWorld* world, CairnJointId joint,
                                             CairnJointCoordinate coordinate, CairnJointAxis* result);
/// Lays a smooth path through up to 1,048,576 points, for a joint whose coupling is a path. Its ends are stops, unless
/// it is `closed`. b is taken to the nearest place on it.
CAIRN_API CairnStatus cairn_world_set_path(CairnWorld* world, CairnJointId joint, const CairnPathPoint* points,
                                           size_t point_count, bool closed, bool wake);
/// In m. It is `unlimited` until a path has been set.
CAIRN_API CairnStatus cairn_world_path_length(const CairnWorld* world, CairnJointId joint, float* result);
/// The path's frame in the world, at `distance` m from its first point.
CAIRN_API CairnStatus cairn_world_path_pose(const CairnWorld* world, CairnJointId joint, float distance,
                                            CairnPose* result);
/// Its present offsets and angles, and what it bore in its last step.
CAIRN_API CairnStatus cairn_world_read_joint(const CairnWorld* world, CairnJointId joint, CairnJointReading* result);
/// What a server sends to correct it, beside the states of its bodies.
CAIRN_API CairnStatus cairn_world_joint_state(const CairnWorld* world, CairnJointId joint, CairnJointState* result);
/// Corrects a joint, before or after its bodies. It wakes nothing.
CAIRN_API CairnStatus cairn_world_set_joint_state(CairnWorld* world, CairnJointId joint, const CairnJointState* state);
/// Those that are asleep count too.
CAIRN_API CairnStatus cairn_world_joint_count(const CairnWorld* world, size_t* result);
/// Every joint, by index.
CAIRN_API CairnStatus cairn_world_joints(const CairnWorld* world, CairnJointId* out, size_t capacity, size_t* count);
/// The body's joints, by index.
CAIRN_API CairnStatus cairn_world_joints_of(const CairnWorld* world, CairnBodyId body, CairnJointId* out,
                                            size_t capacity, size_t* count);
/// `feet` is in the world.
CAIRN_API CairnStatus cairn_world_add_character(CairnWorld* world, CairnPosition feet, const CairnCharacterDef* def,
                                                CairnBodyId* result);
/// The definition that it now has.
CAIRN_API CairnStatus cairn_world_character_def(const CairnWorld* world, CairnBodyId character,
                                                CairnCharacterDef* result);
/// Its feet stay where they are. A larger shape that would not fit is refused with `no_room`.
CAIRN_API CairnStatus cairn_world_set_character(CairnWorld* world, CairnBodyId character, const CairnCharacterDef* def);
/// The velocity in m/s over the ground, or through the air, that it tries to keep from now on. Its part along `up`
/// counts only if its `gravity_scale` is zero.
CAIRN_API CairnStatus cairn_world_walk(CairnWorld* world, CairnBodyId character, CairnVec3 velocity);
/// Sends it upward at this speed in m/s, on top of the ground's velocity. It works in the air too.
CAIRN_API CairnStatus cairn_world_jump(CairnWorld* world, CairnBodyId character, float speed);
/// Lets it fall through the one-way collider that it stands on. It is refused if it stands on none.
CAIRN_API CairnStatus cairn_world_drop_through(CairnWorld* world, CairnBodyId character);
/// What it stood on at the end of the last step.
CAIRN_API CairnStatus cairn_world_ground(const CairnWorld* world, CairnBodyId character, bool* found,
                                         CairnGround* result);
#define cairn_world_character_state cairn_world_character_state_v2
/// What a server sends to correct it.
CAIRN_API CairnStatus cairn_world_character_state(const CairnWorld* world, CairnBodyId character,
                                                  CairnCharacterState* result);
#define cairn_world_set_character_state cairn_world_set_character_state_v2
/// Giving it the state that it has changes nothing. It and its ground may be corrected in any order.
CAIRN_API CairnStatus cairn_world_set_character_state(CairnWorld* world, CairnBodyId character,
                                                      const CairnCharacterState* state);
/// Replaces the list. Wheels at places that it had before keep their state.
CAIRN_API CairnStatus cairn_world_set_wheels(CairnWorld* world, CairnBodyId chassis, const CairnWheelDef* wheels,
                                             size_t wheel_count, bool wake);
/// The chassis's list of wheels.
CAIRN_API CairnStatus cairn_world_wheel_defs(const CairnWorld* world, CairnBodyId chassis, CairnWheelDef* out,
                                             size_t capacity, size_t* count);
/// Takes one input for each wheel, which lasts until the next. A change wakes the chassis.
CAIRN_API CairnStatus cairn_world_drive(CairnWorld* world, CairnBodyId chassis, const CairnWheelInput* inputs,
                                        size_t input_count);
/// The state, ground, slip and pose of each wheel, in the order of the list.
CAIRN_API CairnStatus cairn_world_read_wheels(const CairnWorld* world, CairnBodyId chassis, CairnWheelReading* out,
                                              size_t capacity, size_t* count);
/// Takes one state for each wheel. It wakes the chassis only for a wheel that spins or is driven.
CAIRN_API CairnStatus cairn_world_set_wheel_states(CairnWorld* world, CairnBodyId chassis,
                                                   const CairnWheelState* states, size_t state_count);
/// A chassis with colliders, wheels and a drivetrain that suit each other. Each can be changed afterwards.
CAIRN_API CairnStatus cairn_world_add_vehicle(CairnWorld* world, const CairnVehiclePlan* plan, CairnBodyId* result);
/// Gives a chassis that has wheels an engine, brakes and steering, or changes them. They then set its wheels' input,
/// and `drive` is refused. They go with its last wheel.
CAIRN_API CairnStatus cairn_world_set_vehicle(CairnWorld* world, CairnBodyId chassis, const CairnVehicleDef* def);
/// Takes them away, and leaves its wheels rolling freely.
CAIRN_API CairnStatus cairn_world_remove_vehicle(CairnWorld* world, CairnBodyId chassis);
/// What `set_vehicle` gave it.
CAIRN_API CairnStatus cairn_world_vehicle_def(const CairnWorld* world, CairnBodyId chassis, CairnVehicleDef* result);
/// It lasts until the next. A change wakes the chassis.
CAIRN_API CairnStatus cairn_world_set_vehicle_input(CairnWorld* world, CairnBodyId chassis,
                                                    const CairnVehicleInput* input);
/// Its input, its engine's speed and its gear.
CAIRN_API CairnStatus cairn_world_vehicle_state(const CairnWorld* world, CairnBodyId chassis,
                                                CairnVehicleState* result);
/// Corrects it. It wakes the chassis only if the throttle is open.
CAIRN_API CairnStatus cairn_world_set_vehicle_state(CairnWorld* world, CairnBodyId chassis,
                                                    const CairnVehicleState* state);
/// Overrides what two bodies, or two colliders, do when their filters let them meet. Of a body rule, a collider rule
/// and the contact filter's verdict, the one that does least wins, so `collide` removes an override.
CAIRN_API CairnStatus cairn_world_set_body_pair_rule(CairnWorld* world, CairnBodyId a, CairnBodyId b,
                                                     CairnPairRule rule, bool wake);
/// Overrides what two colliders do when their filters let them meet. `collide` removes an override.
CAIRN_API CairnStatus cairn_world_set_collider_pair_rule(CairnWorld* world, CairnColliderId a, CairnColliderId b,
                                                         CairnPairRule rule, bool wake);
/// Gives two bodies a friction or a bounce of their own, in place of what their materials make. An empty one removes
/// it.
CAIRN_API CairnStatus cairn_world_set_body_pair_surface(CairnWorld* world, CairnBodyId a, CairnBodyId b,
                                                        const CairnPairSurface* surface, bool wake);
/// The same for two colliders. What it gives wins over that of their bodies.
CAIRN_API CairnStatus cairn_world_set_collider_pair_surface(CairnWorld* world, CairnColliderId a, CairnColliderId b,
                                                            const CairnPairSurface* surface, bool wake);
/// The one change that the contact filter may make, and nothing else may: the surface of the pair that it is deciding
/// on. That wins over both others, and lasts as its verdict does.
CAIRN_API CairnStatus cairn_world_set_contact_surface(CairnWorld* world, const CairnPairSurface* surface);
/// Has the next step ask the contact filter again about the collider's pairs.
CAIRN_API CairnStatus cairn_world_refilter(CairnWorld* world, CairnColliderId collider, bool wake);
/// Adds a rope, a cloth, a shell or a solid.
CAIRN_API CairnStatus cairn_world_add_soft_body(CairnWorld* world, const CairnSoftBodyDef* def, CairnBodyId* result);
/// What kind of soft body it is, or nothing if it is none.
CAIRN_API CairnStatus cairn_world_soft_kind(const CairnWorld* world, CairnBodyId body, bool* found,
                                            CairnSoftKind* result);
/// Its mesh as it now is, after any tears.
CAIRN_API CairnStatus cairn_world_soft_mesh(const CairnWorld* world, CairnBodyId body, CairnSoftMesh* result);
/// What it is made of, as that was given.
CAIRN_API CairnStatus cairn_world_softness(const CairnWorld* world, CairnBodyId body, CairnSoftMaterial* result);
/// Makes it of something else. It keeps its dents.
CAIRN_API CairnStatus cairn_world_set_softness(CairnWorld* world, CairnBodyId body, const CairnSoftMaterial* softness);
/// Sets the velocity of the air around it, or takes the air away.
CAIRN_API CairnStatus cairn_world_set_wind(CairnWorld* world, CairnBodyId body, const CairnVec3* wind);
/// Replaces all its pins. A point that is away from its anchor goes there within the next step if that takes little
/// force, and is otherwise reeled in at 0.5 m/s.
CAIRN_API CairnStatus cairn_world_set_pins(CairnWorld* world, CairnBodyId body, const CairnSoftPin* pins,
                                           size_t pin_count);
/// Lists its pins, with their anchors. Those of a body that has been removed are gone.
CAIRN_API CairnStatus cairn_world_pins(const CairnWorld* world, CairnBodyId body, CairnSoftPin* out, size_t capacity,
                                       size_t* count);
/// Replaces its skin. Each of `bones` takes a point of its mesh to where that bone now has it in the world.
CAIRN_API CairnStatus cairn_world_set_skin(CairnWorld* world, CairnBodyId body, const CairnSkinnedPoint* points,
                                           size_t point_count, const CairnPose* bones, size_t bone_count);
/// Moves the bones of its skin to these poses over the next step.
CAIRN_API CairnStatus cairn_world_pose_skin(CairnWorld* world, CairnBodyId body, const CairnPose* bones,
                                            size_t bone_count);
/// Lists where its points are, and how they move.
CAIRN_API CairnStatus cairn_world_soft_points(const CairnWorld* world, CairnBodyId body, CairnSoftPoint* out,
                                              size_t capacity, size_t* count);
/// Moves all its points, or corrects them. Giving it the points that it has changes nothing.
CAIRN_API CairnStatus cairn_world_set_soft_points(CairnWorld* world, CairnBodyId body, const CairnSoftPoint* points,
                                                  size_t point_count);
/// Gives one point an impulse, in N·s.
CAIRN_API CairnStatus cairn_world_push_soft_point(CairnWorld* world, CairnBodyId body, uint32_t point,
                                                  CairnVec3 impulse);
/// Parts it between the cells that lie on either side of the blade, and returns how many points that adds.
CAIRN_API CairnStatus cairn_world_cut(CairnWorld* world, CairnBodyId body, const CairnBlade* blade, size_t* result);
/// The points that the last step tore, and that cuts parted before it.
CAIRN_API CairnStatus cairn_world_tear_events(const CairnWorld* world, CairnTearEvent* out, size_t capacity,
                                              size_t* count);
/// Lists the positions of its points, for drawing.
CAIRN_API CairnStatus cairn_world_soft_positions(const CairnWorld* world, CairnBodyId body, const CairnSoftView* view,
                                                 CairnVec3* out, size_t capacity, size_t* count);
/// Lists their unit normals. Those of a rope in 3D lie along it, and those within a solid are zero.
CAIRN_API CairnStatus cairn_world_soft_normals(const CairnWorld* world, CairnBodyId body, const CairnSoftView* view,
                                               CairnVec3* out, size_t capacity, size_t* count);
/// Lists where it has taken the vertices of a finer mesh, which `embed_vertices` placed in its own.
CAIRN_API CairnStatus cairn_world_soft_vertices(const CairnWorld* world, CairnBodyId body,
                                                const CairnEmbeddedVertex* vertices, size_t vertex_count,
                                                const CairnSoftView* view, CairnVec3* out, size_t capacity,
                                                size_t* count);
/// Gives one cell a value.
CAIRN_API CairnStatus cairn_world_set_cell(CairnWorld* world, CairnColliderId collider, CairnCell cell, uint8_t value,
                                           bool wake);
/// With one value for each cell of `box`.
CAIRN_API CairnStatus cairn_world_set_cells(CairnWorld* world, CairnColliderId collider, const CairnCellBox* box,
                                            const uint8_t* values, size_t value_count, bool wake);
/// With the same value in every cell of `box`.
CAIRN_API CairnStatus cairn_world_fill_box(CairnWorld* world, CairnColliderId collider, const CairnCellBox* box,
                                           uint8_t value, bool wake);
/// With the value in the cells whose centres are in a sphere, or a circle, in the world. It must reach the grid, and be
/// at most 1,024 cells across.
CAIRN_API CairnStatus cairn_world_fill_sphere(CairnWorld* world, CairnColliderId collider, CairnPosition center,
                                              float radius, uint8_t value, bool wake);
/// Fills `values` with one for each cell of `box`.
CAIRN_API CairnStatus cairn_world_read_cells(const CairnWorld* world, CairnColliderId collider, const CairnCellBox* box,
                                             uint8_t* out, size_t capacity);
/// The cell that holds a point in the world, if that is within the grid.
CAIRN_API CairnStatus cairn_world_cell_at(const CairnWorld* world, CairnColliderId collider, CairnPosition point,
                                          bool* found, CairnCell* result);
/// Adds a body with a bond wherever two of up to 16,384 pieces touch. A fixed one is anchored wherever it touches
/// another fixed body, which it must. Any other is refused unless it is dynamic.
CAIRN_API CairnStatus cairn_world_add_breakable(CairnWorld* world, const CairnBodyDef* body,
                                                const CairnColliderDef* pieces, size_t piece_count,
                                                const CairnStrength* strength, CairnBodyId* result);
/// Replaces its bonds with up to 262,144. With none it no longer breaks. A fixed or kinematic body needs an anchor, and
/// a dynamic one takes none.
CAIRN_API CairnStatus cairn_world_set_bonds(CairnWorld* world, CairnBodyId body, const CairnBond* bonds,
                                            size_t bond_count);
/// Lists those that still hold, in the order in which they were given.
CAIRN_API CairnStatus cairn_world_bonds(const CairnWorld* world, CairnBodyId body, CairnBond* out, size_t capacity,
                                        size_t* count);
/// Lists the share of its strength that each of those bears, under weight, spin and steady forces.
CAIRN_API CairnStatus cairn_world_bond_loads(const CairnWorld* world, CairnBodyId body, float* out, size_t capacity,
                                             size_t* count);
/// Removes the bonds between two pieces, or the anchors of one. It is refused if there are none, and raises no event.
CAIRN_API CairnStatus cairn_world_remove_bond(CairnWorld* world, CairnColliderId a, const CairnColliderId* b);
/// Gives a piece an impulse, in N·s, at a point in the world. It loads the bonds in the next step, as an explosion
/// does. `apply_impulse` and `apply_force` move a body as a whole, and load none.
CAIRN_API CairnStatus cairn_world_strike(CairnWorld* world, CairnColliderId piece, CairnVec3 impulse,
                                         CairnPosition point);
/// Makes some of a rigid body's colliders a new dynamic body, and returns it. Every point keeps its velocity.
CAIRN_API CairnStatus cairn_world_split_body(CairnWorld* world, CairnBodyId body, const CairnColliderId* colliders,
                                             size_t collider_count, CairnBodyId* result);
/// Gives a body the colliders, the joints and the momentum of other dynamic ones, which are removed. With a `strength`
/// it has all their bonds, and new ones where they touch. Without one it does not break.
CAIRN_API CairnStatus cairn_world_merge_bodies(CairnWorld* world, CairnBodyId body, const CairnBodyId* others,
                                               size_t other_count, const CairnStrength* strength);
/// The bonds that failed in the last step.
CAIRN_API CairnStatus cairn_world_bond_events(const CairnWorld* world, CairnBondEvent* out, size_t capacity,
                                              size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn_world_split_events(const CairnWorld* world, CairnSplitEvent* out, size_t capacity,
                                               size_t* count);
/// Of the last step, and of the edits before it.
CAIRN_API CairnStatus cairn_world_piece_events(const CairnWorld* world, CairnPieceEvent* out, size_t capacity,
                                               size_t* count);
/// The first hit. A ray that starts in a solid shape or on it hits at fraction 0, with a normal against its travel.
/// Meshes, height fields and chains are surfaces, here and for shapes.
CAIRN_API CairnStatus cairn_world_cast_ray(const CairnWorld* world, const CairnRay* ray, const CairnQueryFilter* filter,
                                           bool* found, CairnQueryHit* result);
/// Whether it hits anything. It stops at the first that it finds.
CAIRN_API CairnStatus cairn_world_cast_ray_any(const CairnWorld* world, const CairnRay* ray,
                                               const CairnQueryFilter* filter, bool* result);
/// Gives every hit, nearest first. Returns how many there are.
CAIRN_API CairnStatus cairn_world_cast_ray_all(const CairnWorld* world, const CairnRay* ray,
                                               const CairnQueryFilter* filter, CairnQueryHit* out, size_t capacity,
                                               size_t* count);
/// Moves a convex shape until it all but touches something. One that starts in touch hits at fraction 0.
CAIRN_API CairnStatus cairn_world_cast_shape(const CairnWorld* world, const CairnShape* shape, const CairnPose* pose,
                                             CairnVec3 travel, const CairnQueryFilter* filter, bool* found,
                                             CairnQueryHit* result);
/// Gives what a convex shape touches, by collider index. Returns how many there are.
CAIRN_API CairnStatus cairn_world_overlap_shape(const CairnWorld* world, const CairnShape* shape, const CairnPose* pose,
                                                const CairnQueryFilter* filter, CairnQueryHit* out, size_t capacity,
                                                size_t* count);
/// Gives what touches the box between these corners, along the axes of the world, by collider index.
CAIRN_API CairnStatus cairn_world_overlap_box(const CairnWorld* world, CairnPosition low, CairnPosition high,
                                              const CairnQueryFilter* filter, CairnQueryHit* out, size_t capacity,
                                              size_t* count);
/// Gives what holds the point, by collider index. A concave shape holds what it encloses within its own bounds.
CAIRN_API CairnStatus cairn_world_overlap_point(const CairnWorld* world, CairnPosition point,
                                                const CairnQueryFilter* filter, CairnQueryHit* out, size_t capacity,
                                                size_t* count);
/// The collider with the least signed distance from the point, if that is at most `max_distance`, in m.
CAIRN_API CairnStatus cairn_world_closest_point(const CairnWorld* world, CairnPosition point, float max_distance,
                                                const CairnQueryFilter* filter, bool* found, CairnQueryHit* result);
/// Marks this moment. It costs a copy of what is awake, and then one copy of each other record that changes.
CAIRN_API CairnStatus cairn_world_checkpoint(CairnWorld* world, CairnCheckpoint* result);
/// Undoes everything since the checkpoint, but for the contact filter and bodies that are `outside_rollback`. The
/// checkpoint stays live, and later ones are abandoned. If memory for the history ran out at some point, the
/// checkpoints from before that point fail with `out_of_memory`.
CAIRN_API CairnStatus cairn_world_restore(CairnWorld* world, CairnCheckpoint checkpoint, CairnRestoreReport* result);
/// Frees a live checkpoint. They may be released in any order; abandoned ones are already free.
CAIRN_API CairnStatus cairn_world_release_checkpoint(CairnWorld* world, CairnCheckpoint checkpoint);
#define cairn_world_state cairn_world_state_v3
/// What a server sends to correct it.
CAIRN_API CairnStatus cairn_world_state(const CairnWorld* world, CairnBodyId body, CairnBodyState* result);
#define cairn_world_set_state cairn_world_set_state_v3
/// Corrects a body. Giving it the state that it has changes nothing. A body told to sleep does so once every body of
/// its island has rested or been told the same, so a server's corrections may come in any order. It wakes the sleepers
/// that the body carried.
CAIRN_API CairnStatus cairn_world_set_state(CairnWorld* world, CairnBodyId body, const CairnBodyState* state);
/// A digest of the state, without user data or bodies outside rollback. The same calls give the same hash on every
/// machine. It costs what is awake, plus what has changed since it was last asked for.
CAIRN_API CairnStatus cairn_world_hash(const CairnWorld* world, uint64_t* result);
/// Looks at the bodies by index, then at colliders, joints, pairs and the world's own fields. What the hash leaves out
/// does not count.
CAIRN_API CairnStatus cairn_world_first_difference(const CairnWorld* world, const CairnWorld* other,
                                                   CairnDifference* result);
/// The body that has this user data, if one has. It is refused if several have. It finds none outside rollback.
CAIRN_API CairnStatus cairn_world_find_body(const CairnWorld* world, uint64_t user_data, bool* found,
                                            CairnBodyId* result);
/// These bodies in mid-motion, with their colliders, joints, wheels, characters, soft points, pins and pair rules. Only
/// those outside the list need user data, for a joint, a pin or a rule with them to be kept.
CAIRN_API CairnStatus cairn_world_save_bodies(const CairnWorld* world, const CairnBodyId* bodies, size_t body_count,
                                              CairnBytes* result);
/// Adds what `save_bodies` wrote. `wake` is for the sleepers that they are put into. Unless they are given a pose, it
/// is refused if a body here already has the user data of one.
CAIRN_API CairnStatus cairn_world_add_bodies(CairnWorld* world, const uint8_t* saved, size_t saved_count,
                                             const CairnPlacement* placement, bool wake, CairnAddedBodies* result);
/// A packet with the quantised state of each of these bodies that has moved since the checkpoint, and the joints that
/// they have lost. Without a checkpoint it has them all.
CAIRN_API CairnStatus cairn_world_changes_of(const CairnWorld* world, const CairnBodyId* bodies, size_t body_count,
                                             const CairnCheckpoint* since, CairnBytes* result);
/// The same for the bodies that have user data and reach into the box between these corners, or lay in it then.
CAIRN_API CairnStatus cairn_world_changes_in(const CairnWorld* world, CairnPosition low, CairnPosition high,
                                             const CairnCheckpoint* since, CairnBytes* result);
/// Corrects the bodies that a packet names. What already agrees with it, to its precision, keeps its bits.
CAIRN_API CairnStatus cairn_world_apply_changes(CairnWorld* world, const uint8_t* packet, size_t packet_count,
                                                CairnAppliedChanges* result);
/// The whole state, with user data. It leaves out checkpoints, the contact filter and the last step's report.
CAIRN_API CairnStatus cairn_world_save(const CairnWorld* world, CairnBytes* result);
/// Replaces the state, and the unit of length, with a save's: handles of the saved world are valid here, if the epochs
/// match. Threads, allocator, epoch and contact filter stay. All checkpoints are abandoned.
CAIRN_API CairnStatus cairn_world_load(CairnWorld* world, const uint8_t* save, size_t size);
/// A save without the bodies that are outside rollback.
CAIRN_API CairnStatus cairn_world_save_without_terrain(const CairnWorld* world, CairnBytes* result);
/// A load that keeps this world's bodies outside rollback, with their handles, in place of any in the save. It goes on
/// with the saved world's bits if it has the same terrain near every awake body.
CAIRN_API CairnStatus cairn_world_load_keeping_terrain(CairnWorld* world, const uint8_t* save, size_t size);
/// One body and its colliders, for `Prefab::load`. It leaves out wheels, and what makes a body a character. A soft body
/// is refused.
CAIRN_API CairnStatus cairn_world_save_body(const CairnWorld* world, CairnBodyId body, CairnBytes* result);
/// Keeps, from now on, the present state, every call that succeeds, the contact filter's verdicts and each step's hash.
/// It drops any earlier recording.
CAIRN_API CairnStatus cairn_world_start_recording(CairnWorld* world);
/// All that has been recorded so far, for `Replay`. Recording goes on.
CAIRN_API CairnStatus cairn_world_recording(const CairnWorld* world, CairnBytes* result);
/// Drops the recording.
CAIRN_API CairnStatus cairn_world_stop_recording(CairnWorld* world);
#define cairn_world_create cairn_world_create_v2
/// Makes an empty world.
CAIRN_API CairnStatus cairn_world_create(const CairnWorldDef* def, CairnWorld** result);
/// Refused from one of its own callbacks.
CAIRN_API CairnStatus cairn_world_destroy(CairnWorld* world);
/// Applies to pairs made from now on. One without a function removes it.
CAIRN_API CairnStatus cairn_world_set_contact_filter(CairnWorld* world, CairnContactFilter filter);
/// Writes each ray's first hit. A miss has a collider that is all zeros. The work, and the filter's predicate, run on
/// the world's threads.
CAIRN_API CairnStatus cairn_world_cast_rays(const CairnWorld* world, const CairnRay* rays, size_t ray_count,
                                            const CairnQueryFilter* filter, CairnQueryHit* out, size_t capacity);
/// Draws the enabled colliders whose bounds reach into the region, with their wheels, contacts and joints.
CAIRN_API CairnStatus cairn_world_debug_draw(const CairnWorld* world, const CairnDrawOptions* options,
                                             CairnDrawSink sink);
#define cairn_world_add_ragdoll cairn_world_add_ragdoll_v2
/// Makes a body for each bone, and a joint for each that has a parent.
CAIRN_API CairnStatus cairn_world_add_ragdoll(CairnWorld* world, const CairnBone* bones, size_t bone_count,
                                              const CairnRagdollDef* def, CairnRagdoll* result);
/// Removes whatever is left of it.
CAIRN_API CairnStatus cairn_world_remove_ragdoll(CairnWorld* world, const CairnRagdoll* ragdoll);
/// Puts it in a pose at once, and at rest. There is one pose in the world for each bone.
CAIRN_API CairnStatus cairn_world_set_ragdoll_pose(CairnWorld* world, const CairnRagdoll* ragdoll,
                                                   const CairnPose* poses, size_t pose_count);
/// Puts it in a pose at once, moving as it would if it had come from the `earlier` one in these `seconds`.
CAIRN_API CairnStatus cairn_world_launch_ragdoll(CairnWorld* world, const CairnRagdoll* ragdoll, const CairnPose* poses,
                                                 size_t pose_count, const CairnPose* earlier, size_t earlier_count,
                                                 float seconds);
/// Aims a motor on each angle that is not locked at the angle that it has in this pose. Zero torque lets it go limp.
CAIRN_API CairnStatus cairn_world_drive_ragdoll(CairnWorld* world, const CairnRagdoll* ragdoll, const CairnPose* poses,
                                                size_t pose_count, float max_torque);
/// Makes a driver for a world.
CAIRN_API CairnStatus cairn_driver_create(CairnWorld* world, const CairnTiming* timing, CairnDriver** result);
/// Its world stays.
CAIRN_API CairnStatus cairn_driver_destroy(CairnDriver* driver);
/// Adds the frame's time to the accumulator, runs the whole steps that it holds, and gives `alpha`.
CAIRN_API CairnStatus cairn_driver_step(CairnDriver* driver, double frame_seconds, CairnStepHook before_step,
                                        float* result);
/// Takes the oldest event of the queue. A restore drops the events of the steps that it undoes, and a load drops all.
CAIRN_API CairnStatus cairn_driver_pop_event(CairnDriver* driver, bool* found, CairnQueuedEvent* result);
/// How many events the queue holds.
CAIRN_API CairnStatus cairn_driver_event_count(const CairnDriver* driver, size_t* result);
/// Empties the queue.
CAIRN_API CairnStatus cairn_driver_clear_events(CairnDriver* driver);
/// It has no world until `init`.
CAIRN_API CairnStatus cairn_simulation_create(CairnSimulation** result);
/// With its world and its driver.
CAIRN_API CairnStatus cairn_simulation_destroy(CairnSimulation* simulation);
#define cairn_simulation_init cairn_simulation_init_v2
/// Makes an empty world. Does nothing if there is one. Without a definition, a 2D world has no gravity. With one, it
/// has the gravity of that, which by default is not zero.
CAIRN_API CairnStatus cairn_simulation_init(CairnSimulation* simulation, const CairnWorldDef* def,
                                            const CairnTiming* timing);
/// Fails before `init`. The pointer lasts as long as the simulation, and follows it to each new world.
CAIRN_API CairnStatus cairn_simulation_world(CairnSimulation* simulation, CairnWorld** result);
/// The same for its driver, which has its events.
CAIRN_API CairnStatus cairn_simulation_driver(CairnSimulation* simulation, CairnDriver** result);
/// As the driver's. Before `init` it gives 0.
CAIRN_API CairnStatus cairn_simulation_step(CairnSimulation* simulation, double frame_seconds,
                                            CairnStepHook before_step, float* result);
#define cairn_replay_create cairn_replay_create_v2
/// It keeps a copy of the recording. Of `host`, only the threads, instruction set, jobs and allocator count.
CAIRN_API CairnStatus cairn_replay_create(const uint8_t* recording, size_t size, const CairnWorldDef* host,
                                          CairnReplay** result);
/// With its world.
CAIRN_API CairnStatus cairn_replay_destroy(CairnReplay* replay);
/// As it is after the steps played so far. The pointer lasts as long as the replay.
CAIRN_API CairnStatus cairn_replay_world(const CairnReplay* replay, const CairnWorld** result);
/// Opens what `save_body` wrote.
CAIRN_API CairnStatus cairn_prefab_load(const uint8_t* bytes, size_t size, const CairnAllocator* allocator,
                                        CairnPrefab** result);
/// Bodies that were made from it stay.
CAIRN_API CairnStatus cairn_prefab_destroy(CairnPrefab* prefab);

CAIRN_END
// NOLINTEND(modernize-*,readability-identifier-naming)
