#include "calls.hpp"
#include "structure.hpp"
#include "support/shapes.hpp"
#include "support/test_allocator.hpp"
#include "world/stage.hpp"
#include "worlds.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct Future {
  std::vector<Outcome<Space>> outcomes;
  std::vector<std::uint64_t> hashes;

  void run(BasicWorld<Space>& world, std::size_t steps) {
    for (std::size_t i = 0; i < steps; ++i) {
      outcomes.push_back(take_step(world));
      hashes.push_back(world.hash());
    }
  }

  /// The world goes on as this future did from step `from`.
  void expect_followed(BasicWorld<Space>& world, std::size_t from) const {
    for (std::size_t i = from; i < outcomes.size(); ++i) {
      ASSERT_EQ(take_step(world), outcomes[i]) << "from step " << from << ", at " << i;
      ASSERT_EQ(world.hash(), hashes[i]) << "from step " << from << ", at " << i;
    }
  }
};

template <class Space>
using Rollback = InSpace<Space>;
TYPED_TEST_SUITE(Rollback, Spaces);

TYPED_TEST(Rollback, FromAnyStepOfAnImpactMatchesTheUnbrokenRunAsDoesASave) {
  constexpr std::size_t steps = 70;
  const auto set_up = [](BasicStage<TypeParam>& stage) {
    stage.add_floor();
    stage.add({.kind = BodyKind::kinematic,
               .position = project<TypeParam>(Position{-1.5, 1.01, 1}),
               .linear_velocity = {3, 0}},
              {.shape = box<TypeParam>({0.5F, 1, 3})});
    for (const double i : {0, 1, 2}) {
      stage.add_pyramid(4, {.position = choose<TypeParam>(Position{0, 0.5, 1.1 * i}, Position2D{4.2 * i, 0.5})});
    }
  };
  BasicStage<TypeParam> unbroken;
  set_up(unbroken);
  const BodyId crate = unbroken.all_bodies()[2];
  Future<TypeParam> future;
  future.run(unbroken, steps);
  ASSERT_GT(unbroken.place(crate).x, 2);

  BasicStage<TypeParam> stage;
  set_up(stage);
  for (std::size_t step = 0; step < steps && !this->HasFailure(); ++step) {
    BasicWorld<TypeParam> loaded = copy_of(stage);
    future.expect_followed(loaded, step);
    const Checkpoint checkpoint = must(stage.checkpoint());
    future.expect_followed(stage, step);
    restore_and_check_report(stage, checkpoint);
    ASSERT_EQ(take_step(stage), future.outcomes[step]);
  }
}

TYPED_TEST(Rollback, UndoesEditsAndTheSameCallsThenGiveTheSameHandlesEventsAndHashes) {
  BasicStage<TypeParam> stage;
  const BodyId floor = stage.add_floor();
  const std::vector<BodyId> blocks = stage.add_pyramid(4);
  ASSERT_TRUE(stage.sleeps_within(2));
  const BasicWorld<TypeParam> before = copy_of(stage);
  const Checkpoint checkpoint = must(stage.checkpoint());
  const auto edit = [&] {
    must(stage.remove_body(blocks[1]));
    must(stage.set_material(stage.first_collider(floor), {.friction = 0.05F}));
    return std::array{stage.add({.position = {-3, 1}, .linear_velocity = {9, 0}}), stage.add({.position = {1, 6}})};
  };
  const auto added = edit();
  Future<TypeParam> future;
  future.run(stage, 60);

  restore_and_check_report(stage, checkpoint);
  EXPECT_TRUE(are_same(stage, before));
  EXPECT_TRUE(stage.contains(blocks[1]) && !stage.contains(added[0]) && !stage.contains(added[1]));
  EXPECT_EQ(must(stage.collider_def(stage.first_collider(floor))).material, Material{});
  EXPECT_EQ(stage.awake_count(), 0U);
  EXPECT_EQ(edit(), added);
  future.expect_followed(stage, 0);
}

template <class Space>
using FarAway = InSpace<Space>;
TYPED_TEST_SUITE(FarAway, Spaces);

TYPED_TEST(FarAway, APushedStackOfFiveBehavesTheSameWithinAMillimetre) {
  const auto play = [](const Position& origin) {
    BasicStage<TypeParam> stage;
    stage.add({.kind = BodyKind::fixed, .position = project<TypeParam>(origin)}, ground<TypeParam>());
    const std::vector<BodyId> column =
        stage.add_column(5, {.position = project<TypeParam>(origin + Position{0, 0.5, 0})});
    std::vector<Position> track;
    for (int step = 0; step < 180; ++step) {
      if (step >= 20 && step < 80) must(stage.apply_force(column[0], project<TypeParam>(Vec3{33, 0, 3})));
      stage.run();
      for (const BodyId body : column) track.push_back(lift(stage.place(body) - project<TypeParam>(origin)));
    }
    return track;
  };
  const std::vector<Position> at_home = play({});
  ASSERT_GT(at_home[at_home.size() - 5].x, 0.1);
  for (const double distance : {25e3, 1000e3}) {
    const std::vector<Position> far = play({0.8 * distance, 0.1 * distance, -0.6 * distance});
    for (std::size_t i = 0; i < far.size(); ++i) ASSERT_TRUE(is_near(far[i], at_home[i], 1e-3)) << distance;
  }
}

void expect_refused(World& world, Checkpoint checkpoint) {
  const std::uint64_t hash = world.hash();
  EXPECT_TRUE(refused(world.restore(checkpoint), ErrorCode::stale_handle, "checkpoint"));
  EXPECT_TRUE(refused(world.release(checkpoint), ErrorCode::stale_handle, "checkpoint"));
  EXPECT_EQ(world.hash(), hash);
}

TEST(Checkpoint, ThatIsReleasedAbandonedDefaultOrForeignIsRefused) {
  Stage stage;
  stage.add({});
  expect_refused(stage, {});
  std::array<Checkpoint, 4> taken;
  for (Checkpoint& checkpoint : taken) {
    checkpoint = must(stage.checkpoint());
    stage.run();
  }
  expect_refused(stage, {});
  expect_refused(stage, must(World({.epoch = 1}).checkpoint()));
  expect_refused(stage, must(World().checkpoint()));
  expect_refused(stage, must(World2D().checkpoint()));
  must(stage.release(taken[1]));
  expect_refused(stage, taken[1]);

  must(stage.restore(taken[2]));
  EXPECT_EQ(stage.step_count(), 2U);
  must(stage.checkpoint());
  expect_refused(stage, taken[3]);
  must(stage.restore(taken[0]));
  EXPECT_EQ(stage.step_count(), 0U);
  expect_refused(stage, taken[2]);

  must(stage.load(file_of(stage.save())));
  must(stage.checkpoint());
  expect_refused(stage, taken[0]);
}

TEST(Checkpoint, KeepsGeometryAliveUntilItIsReleased) {
  TestAllocator memory;
  Stage stage;
  const Triangles ground = flat_terrain(2, 5);
  const std::array bodies{
      stage.add_floor({.shape = must(make_mesh(ground.vertices, ground.indices, {.allocator = memory.get()}))}),
      stage.add({.position = {0, 1, 0}},
                {.shape = must(make_hull(box_corners({1, 0.25F, 1}), {.allocator = memory.get()}))})};
  const std::size_t geometry_bytes = memory.bytes_in_use();
  const Checkpoint checkpoint = must(stage.checkpoint());
  const auto drop_geometry = [&] {
    must(stage.remove_body(bodies[0]));
    must(stage.set_shape(stage.first_collider(bodies[1]), Sphere{}));
    EXPECT_EQ(memory.bytes_in_use(), geometry_bytes);
  };
  drop_geometry();
  must(stage.restore(checkpoint));
  ASSERT_TRUE(stage.sleeps_within(3));
  EXPECT_NEAR(stage.place(bodies[1]).y, 0.25, 0.01);
  drop_geometry();
  must(stage.release(checkpoint));
  EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(Checkpoint, CallsAreRefusedInsideTheContactFilter) {
  struct Meddler : Stage {
    Checkpoint taken = must(checkpoint());
    File saved = file_of(save());
    int calls = 0;
  } stage;
  const auto meddle = [](void* context, const ContactSide& a, const ContactSide&) {
    auto& self = *static_cast<Meddler*>(context);
    ++self.calls;
    for (const Status& status : std::initializer_list<Status>{
             self.checkpoint(), self.restore(self.taken), self.release(self.taken), self.load(self.saved),
             self.set_state(a.body, {}), self.start_recording(), self.stop_recording()}) {
      EXPECT_TRUE(refused(status, ErrorCode::world_locked));
    }
    return PairRule::collide;
  };
  must(stage.set_contact_filter({meddle, &stage}));
  stage.add_floor();
  stage.add_column(1);
  stage.run();
  EXPECT_EQ(stage.calls, 1);
}

// A ball crosses a corner of a sensor's AABB, and is put to sleep in a step in which its fat AABB may have moved. Only
// the world that was not restored knows where that was before.
TEST(Twins, MatchAfterABodyIsPutToSleepBesideASensor) {
  for (int steps = 2; steps < 30; ++steps) {
    std::array<Stage, 2> twins{Stage(weightless), Stage(weightless)};
    for (Stage& stage : twins) {
      stage.add({.kind = BodyKind::fixed}, {.shape = Sphere{10}, .sensor = true});
      const BodyId sleeper = stage.add({.position = {-3, 9, 9}, .linear_velocity = {6, 0, 0}}, ball());
      stage.add_floor({.shape = Box{{10, 1, 10}}, .position = {50, 0, 0}});
      for (int i = 0; i < 30; ++i) {
        const int row = i / 6;
        stage.add({.position = {42 + 3.0 * (i % 6), 1.6 + 0.1 * i, 3.0 * row - 6}, .linear_velocity = {0, -6, 0}},
                  ball({.restitution = 1}));
      }
      stage.run(steps);
      must(stage.sleep(sleeper));
    }
    must(twins[1].restore(must(twins[1].checkpoint())));
    for (Stage& stage : twins) stage.run();
    EXPECT_EQ(twins[0].hash(), twins[1].hash()) << steps;
  }
}

// What is solved directly depends on the impulses of the last step.
TEST(Twins, MatchAfterALoadAsAHeavyBoxLandsOnLightOnes) {
  const ColliderDef slab{.shape = Box{{0.5F, 0.25F, 0.5F}}};
  for (int trial = 0; trial < 40; ++trial) {
    Stage stage;
    stage.add({.kind = BodyKind::fixed}, {.shape = Plane{}});
    stage.add({.position = {0, 0.25, 0}, .mass = {.mass = 5}}, slab);
    stage.add({.position = {0.1, 0.75, 0}, .mass = {.mass = 10}}, slab);
    stage.add({.position = {0.02 * trial - 0.4, 1.6 + 0.03 * trial, 0.2}, .mass = {.mass = 200 + 20.0F * trial}},
              {.shape = Box{{0.5F, 0.5F, 0.5F}}});
    for (int step = 0; step < 90; ++step) {
      World loaded;
      must(loaded.load(must(stage.save())));
      stage.run();
      must(loaded.step(dt));
      ASSERT_EQ(loaded.hash(), stage.hash()) << trial << ' ' << step;
    }
  }
}

}  // namespace
}  // namespace cairn::test
