#include <string.h>

#include "checks.h"

static void a_cube_falls_lands_and_is_rolled_back(void) {
  CairnBodyId cube;
  CairnWorld* world = make_room(10, &cube);
  CairnCheckpoint start;
  MUST(cairn_world_checkpoint(world, &start));
  run(world, 60);
  CairnVelocity velocity;
  MUST(cairn_world_velocity(world, cube, &velocity));
  CHECK_NEAR(velocity.linear.y, -9.81, 1e-3);
  run(world, 120);
  CairnContactPoint points[8] = {cairn_default_contact_point()};
  size_t count = 0;
  MUST(cairn_world_contacts(world, cube, points, 8, &count));
  CHECK(count == 4 && points[3].self.body_user_data == 7);
  CHECK_NEAR(points[0].force + points[1].force + points[2].force + points[3].force, 9810, 20);

  CairnRestoreReport restored = cairn_default_restore_report();
  MUST(cairn_world_restore(world, start, &restored));
  CHECK(restored.moved_count == 1 && restored.moved[0].pose.position.y == 10);
  MUST(cairn_world_destroy(world));
}

static void bad_calls_are_refused_and_change_nothing(void) {
  CairnBodyId cube;
  CairnWorld* world = make_room(1, &cube);
  uint64_t before = 0;
  uint64_t after = 1;
  MUST(cairn_world_hash(world, &before));
  CairnBodyDef body = cairn_default_body_def();
  CairnColliderDef collider = cairn_default_collider_def();
  FAILS(cairn_world_step(NULL, 0.1F), INVALID_ARGUMENT);
  FAILS(cairn_world_add_body(world, NULL, NULL, 0, true, NULL), INVALID_ARGUMENT);
  FAILS(cairn_world_add_body(world, &body, NULL, 1, true, NULL), INVALID_ARGUMENT);
  FAILS(cairn_world_add_body(world, &(CairnBodyDef){0}, NULL, 0, true, NULL), INVALID_ARGUMENT);
  collider.shape.type = 99;
  FAILS(cairn_world_add_body(world, &body, &collider, 1, true, NULL), INVALID_ARGUMENT);
  collider.shape = (CairnShape){.type = CAIRN_SHAPE_HULL};
  FAILS(cairn_world_add_body(world, &body, &collider, 1, true, NULL), INVALID_ARGUMENT);
  FAILS(cairn_world_set_kind(world, cube, 256, true), INVALID_ARGUMENT);
  FAILS(cairn_world_wake(world, (CairnBodyId){0}), STALE_HANDLE);
  FAILS(cairn_world_load(world, (const uint8_t*)"text", 4), DAMAGED_DATA);
  MUST(cairn_world_hash(world, &after));
  CHECK(before == after);
  MUST(cairn_world_destroy(world));
}

static int32_t let_through(void* world, const CairnContactSide* a, const CairnContactSide* b) {
  CHECK(a->body_user_data + b->body_user_data == 7);
  FAILS(cairn_world_destroy(world), WORLD_LOCKED);
  FAILS(cairn_world_remove_body(world, a->body, true), WORLD_LOCKED);
  return CAIRN_PAIR_RULE_IGNORE;
}

static bool is_not_the_cube(void* context, const CairnContactSide* side) {
  (void)context;
  return side->body_user_data != 7;
}

static void callbacks_decide(void) {
  CairnBodyId cube;
  CairnWorld* world = make_room(0.5, &cube);
  const CairnRay ray = {{0, 4, 0}, {0, -8, 0}};
  CairnQueryFilter filter = cairn_default_query_filter();
  CairnQueryHit hit = cairn_default_query_hit();
  bool found = false;
  MUST(cairn_world_cast_ray(world, &ray, NULL, &found, &hit));
  CHECK(found && hit.fraction == 0.375F);
  filter.accept.accept = is_not_the_cube;
  MUST(cairn_world_cast_ray(world, &ray, &filter, &found, &hit));
  CHECK(found && hit.fraction == 0.5F);

  MUST(cairn_world_set_contact_filter(world, (CairnContactFilter){let_through, world}));
  run(world, 60);
  CairnPose pose;
  MUST(cairn_world_pose(world, cube, &pose));
  CHECK_NEAR(pose.position.y, 0.5 - 9.81 / 2, 0.03);
  MUST(cairn_world_destroy(world));
}

static void a_recording_replays(void) {
  CairnWorld* world = make_room(1, NULL);
  MUST(cairn_world_start_recording(world));
  run(world, 30);
  CairnBytes bytes;
  CairnReplay* replay = NULL;
  MUST(cairn_world_recording(world, &bytes));
  MUST(cairn_replay_create(bytes.data, bytes.size, NULL, &replay));
  cairn_bytes_release(&bytes);
  for (int i = 0; i < 30; ++i) MUST(cairn_replay_next(replay, NULL));
  const CairnWorld* played = NULL;
  CairnDifference difference = cairn_default_difference();
  MUST(cairn_replay_world(replay, &played));
  MUST(cairn_world_first_difference(world, played, &difference));
  CHECK(difference.field == NULL);
  run(world, 1);
  MUST(cairn_world_first_difference(world, played, &difference));
  CHECK(difference.field != NULL);
  CairnReplayStep step = cairn_default_replay_step();
  FAILS(cairn_replay_seek(replay, 31), INVALID_ARGUMENT);
  MUST(cairn_replay_seek(replay, 9));
  MUST(cairn_replay_next(replay, &step));
  CHECK(step.step == 10 && step.seconds > 0);
  MUST(cairn_replay_destroy(replay));
  MUST(cairn_world_destroy(world));
}

static void count_step(void* steps) { ++*(int*)steps; }

static void a_2d_simulation_queues_a_collision(void) {
  CairnSimulation2D* simulation = NULL;
  CairnWorld2D* world = NULL;
  CairnDriver2D* driver = NULL;
  MUST(cairn2d_simulation_create(&simulation));
  FAILS(cairn2d_simulation_world(simulation, &world), NOT_READY);
  MUST(cairn2d_simulation_init(simulation, NULL, NULL));
  MUST(cairn2d_simulation_world(simulation, &world));
  MUST(cairn2d_simulation_driver(simulation, &driver));
  FAILS(cairn2d_world_destroy(world), INVALID_ARGUMENT);

  CairnBodyDef2D body = cairn2d_default_body_def();
  const CairnColliderDef2D circle = cairn2d_default_collider_def();
  CairnBodyId still;
  MUST(cairn2d_world_add_body(world, &body, &circle, 1, true, &still));
  body.position.x = -2;
  body.linear_velocity.x = 4;
  MUST(cairn2d_world_add_body(world, &body, &circle, 1, true, NULL));
  int steps = 0;
  for (int i = 0; i < 10; ++i)
    MUST(cairn2d_simulation_step(simulation, 0.051, (CairnStepHook){count_step, &steps}, NULL));
  CHECK(steps == 30);

  CairnQueuedEvent2D event;
  CairnVelocity2D velocity;
  bool found = false;
  MUST(cairn2d_driver_pop_event(driver, &found, &event));
  CHECK(found && event.type == CAIRN2D_QUEUED_EVENT_CONTACT && event.contact.kind == CAIRN_CONTACT_EVENT_KIND_BEGIN);
  MUST(cairn2d_world_velocity(world, still, &velocity));
  CHECK_NEAR(velocity.linear.x, 2, 0.01);
  CHECK(velocity.linear.y == 0);
  MUST(cairn2d_simulation_rebuild(simulation));
  FAILS(cairn2d_world_velocity(world, still, &velocity), STALE_HANDLE);
  MUST(cairn2d_simulation_destroy(simulation));
}

static void a_joint_carries_its_load_and_a_ragdoll_comes_and_goes(void) {
  CairnBodyId cube;
  CairnWorld* world = make_room(5, &cube);
  CairnPose pivot = cairn_default_pose();
  pivot.position.y = 6;
  CairnJointEnds ends;
  CairnJointDef def = cairn_default_joint_def();
  CairnJointId joint;
  MUST(cairn_world_ends_at(world, NULL, &cube, &pivot, &ends));
  MUST(cairn_hinge_joint(&ends, NULL, &def));
  MUST(cairn_world_add_joint(world, &def, true, &joint));
  run(world, 20);
  CairnJointReading reading = cairn_default_joint_reading();
  MUST(cairn_world_read_joint(world, joint, &reading));
  CHECK_NEAR(reading.force.y, 9810, 20);

  CairnBone bones[11] = {cairn_default_bone()};
  CairnRagdoll ragdoll;
  size_t count = 0;
  MUST(cairn_humanoid(1.8F, 70, 1, bones, 11, &count));
  MUST(cairn_world_add_ragdoll(world, bones, count, NULL, &ragdoll));
  MUST(cairn_world_joint_count(world, &count));
  CHECK(ragdoll.count == 11 && count == 11);
  MUST(cairn_world_remove_ragdoll(world, &ragdoll));
  MUST(cairn_world_body_count(world, &count));
  CHECK(count == 2);
  MUST(cairn_world_destroy(world));
}

typedef struct Heard {
  int count;
  int32_t code;
  const char* call;
} Heard;

static void note_error(void* context, int32_t code, const char* message, const char* call) {
  Heard* heard = context;
  CHECK(message[0] != 0);
  *heard = (Heard){heard->count + 1, code, call};
}

static void one_handler_hears_each_refusal(void) {
  Heard heard = {0};
  cairn_set_error_handler((CairnErrorHandler){note_error, &heard});
  CairnWorld* world = make_room(1, NULL);
  FAILS(cairn_world_wake(world, (CairnBodyId){0}), STALE_HANDLE);
  CHECK(heard.count == 1 && heard.code == CAIRN_ERROR_CODE_STALE_HANDLE && strcmp(heard.call, "wake") == 0);
  FAILS(cairn_world_step(NULL, 1), INVALID_ARGUMENT);
  CHECK(heard.count == 2 && strcmp(heard.call, "cairn_world_step") == 0);
  MUST(cairn_world_destroy(world));
  cairn_set_error_handler((CairnErrorHandler){0});
  FAILS(cairn_world_step(NULL, 1), INVALID_ARGUMENT);
  CHECK(heard.count == 2);
}

static void a_client_is_sent_a_cube_and_a_server_looks_back(void) {
  CairnBodyId cube;
  CairnWorld* server = make_room(10, &cube);
  CairnWorld* client = make_room(1, NULL);
  MUST(cairn_world_set_body_user_data(server, cube, 99));
  CairnBytes bytes = {0};
  MUST(cairn_world_save_bodies(server, &cube, 1, &bytes));
  CairnAddedBodies added = cairn_default_added_bodies();
  MUST(cairn_world_add_bodies(client, bytes.data, bytes.size, NULL, true, &added));
  CHECK(added.body_count == 1 && added.bodies[0].user_data == 99);
  cairn_bytes_release(&bytes);

  CairnCheckpoint start;
  MUST(cairn_world_checkpoint(server, &start));
  run(server, 60);
  MUST(cairn_world_changes_of(server, &cube, 1, &start, &bytes));
  CairnAppliedChanges applied = cairn_default_applied_changes();
  MUST(cairn_world_apply_changes(client, bytes.data, bytes.size, &applied));
  FAILS(cairn_world_apply_changes(client, bytes.data, bytes.size - 1, NULL), DAMAGED_DATA);
  cairn_bytes_release(&bytes);
  CairnVelocity velocity;
  MUST(cairn_world_velocity(client, applied.bodies[0].body, &velocity));
  CHECK_NEAR(velocity.linear.y, -9.81, 0.02);

  CairnQueryFilter then = cairn_default_query_filter();
  then.has_past = true;
  then.past.checkpoint = start;
  const CairnRay across = {{-5, 10, 0}, {10, 0, 0}};
  bool hit = false;
  MUST(cairn_world_cast_ray_any(server, &across, &then, &hit));
  CHECK(hit);
  MUST(cairn_world_cast_ray_any(server, &across, NULL, &hit));
  CHECK(!hit);
  MUST(cairn_world_destroy(server));
  MUST(cairn_world_destroy(client));
}

static void a_default_car_drives_off_in_a_higher_gear(void) {
  CairnWorld* world = make_room(1, NULL);
  CairnVehiclePlan plan = cairn_default_vehicle_plan();
  plan.position.x = 10;
  CairnBodyId car;
  MUST(cairn_world_add_vehicle(world, &plan, &car));
  CairnVehicleInput input = cairn_default_vehicle_input();
  input.throttle = 1;
  MUST(cairn_world_set_vehicle_input(world, car, &input));
  run(world, 400);
  CairnVehicleState state = cairn_default_vehicle_state();
  MUST(cairn_world_vehicle_state(world, car, &state));
  CHECK(state.gear > 1 && state.input.throttle == 1);
  input.throttle = 2;
  FAILS(cairn_world_set_vehicle_input(world, car, &input), INVALID_ARGUMENT);
  MUST(cairn_world_destroy(world));
}

void test_worlds(void) {
  a_default_car_drives_off_in_a_higher_gear();
  a_client_is_sent_a_cube_and_a_server_looks_back();
  one_handler_hears_each_refusal();
  a_cube_falls_lands_and_is_rolled_back();
  bad_calls_are_refused_and_change_nothing();
  callbacks_decide();
  a_recording_replays();
  a_2d_simulation_queues_a_collision();
  a_joint_carries_its_load_and_a_ragdoll_comes_and_goes();
}
