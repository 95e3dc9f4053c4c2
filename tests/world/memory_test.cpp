#include <algorithm>

#include "lively.hpp"
#include "stage.hpp"
#include "support/shapes.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

std::vector<Pose> all_poses(const Stage& stage) {
  std::vector<Pose> poses(stage.body_count());
  must(stage.poses(stage.all_bodies(), poses));
  return poses;
}

TEST(Memory, IsNotAskedForByASteadyStep) {
  for (const std::uint32_t threads : {1U, 2U}) {
    TestAllocator memory;
    Stage stage({.threads = threads, .allocator = memory.get()});
    stage.add_floor();
    stage.add_pyramid(12, {.position = {0, 0.5, 0}, .can_sleep = false});
    stage.add({.position = {-30, 0.5, 5}, .linear_velocity = {5, 0, 0}}, ball());
    stage.add({.position = {0, 1, 10}}, ball({.restitution = 1, .restitution_combine = Combine::maximum}));
    stage.add({.kind = BodyKind::kinematic, .position = {0, 5, -10}, .angular_velocity = {0, 1, 0}}, cube());
    stage.add({.position = {0, 6, -10}});
    stage.run(120);
    const std::uint64_t requests = memory.requests();
    stage.run(300);
    EXPECT_GT(requests, 0U);
    EXPECT_EQ(memory.requests(), requests);
    EXPECT_EQ(stage.awake_count(), stage.body_count() - 1);
  }
}

TEST(Memory, DoesNotGrowAsBodiesComeAndGo) {
  TestAllocator memory;
  Stage stage({.allocator = memory.get()});
  const BodyId floor = stage.add_floor();
  const auto bytes_after = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      const std::vector<BodyId> column = stage.add_column(3);
      must(stage.set_pair_rule(floor, column[2], PairRule::ignore));
      stage.run(2);
      must(stage.sleep(column[0]));
      for (const BodyId body : column) must(stage.remove_body(body));
    }
    return memory.bytes_in_use();
  };
  const std::size_t settled = bytes_after(100);
  EXPECT_EQ(bytes_after(2000), settled);
}

TEST(Memory, OfGeometryIsHeldJustAsLongAsAColliderUsesIt) {
  TestAllocator memory;
  const auto hull = [&] { return must(make_hull(box_corners({0.5F, 0.5F, 0.5F}), {.allocator = memory.get()})); };
  RestingCube stage({.shape = hull()});
  EXPECT_GT(memory.bytes_in_use(), 0U);
  must(stage.set_shape(stage.first_collider(stage.body), Box{}));
  must(stage.remove_body(stage.add({}, {.shape = hull()})));
  stage.run();
  EXPECT_EQ(memory.bytes_in_use(), 0U);
  stage.add({}, {.shape = hull()});
}

/// A call that runs out of memory must change nothing that can be seen, and must work when it is tried again.
/// Returns whether it had to be.
bool call_twice_if_needed(const Stage& stage, const std::function<Status()>& action) {
  const std::vector<Pose> poses = all_poses(stage);
  const std::uint64_t steps = stage.step_count();
  const Status status = action();
  if (status.ok()) return false;
  EXPECT_TRUE(refused(status, ErrorCode::out_of_memory));
  EXPECT_TRUE(all_poses(stage) == poses);
  EXPECT_EQ(stage.step_count(), steps);
  must(action());
  return true;
}

TEST(Memory, RunningOutAtAnyPointLosesNothing) {
  constexpr std::uint32_t bodies = 14;
  constexpr int steps = 34;
  Stage reference;
  play_lively_scene(reference, bodies, steps);
  ASSERT_GT(reference.count(ContactEventKind::end), 0U);
  const auto failures = fail_each_allocation([&](TestAllocator& memory) {
    Stage stage({.threads = 2, .allocator = memory.get()});
    if (!stage.status().ok()) {
      EXPECT_TRUE(refused(stage.step(dt), ErrorCode::out_of_memory));
      return;
    }
    bool step_failed = false;
    play_lively_scene(stage, bodies, steps, [&](const auto& action) {
      const std::uint64_t before = stage.step_count();
      step_failed |= call_twice_if_needed(stage, action) && stage.step_count() > before;
    });
    // The last step may have run out after its bodies had moved, which only the next one says.
    const std::uint64_t hash = stage.hash();
    if (!step_failed && hash != reference.hash()) step_failed = !stage.step(dt).ok();
    // A step that is tried again makes its contacts afresh, which may change the bits.
    if (step_failed) {
      EXPECT_EQ(stage.step_count(), reference.step_count());
      EXPECT_EQ(stage.all_bodies(), reference.all_bodies());
      return;
    }
    EXPECT_EQ(hash, reference.hash());
    EXPECT_TRUE(stage.logged() == reference.logged());
  });
  EXPECT_GT(failures, 20U);
}

TEST(Memory, RunningOutWhileARowOfSleepersWakesLosesNothing) {
  const auto play = [](const Allocator& allocator, std::uint64_t& hash) {
    Stage stage({.allocator = allocator});
    if (!stage.status().ok()) return;
    bool step_failed = false;
    const auto call = [&](const auto& action) {
      const std::uint64_t before = stage.step_count();
      step_failed |= call_twice_if_needed(stage, action) && stage.step_count() > before;
    };
    call([&] { return stage.add_body({.kind = BodyKind::fixed}, ground()); });
    for (int i = 0; i < 40; ++i) {
      call([&] { return stage.add_body({.position = {1.0 * i, 0.5, 0}, .asleep = true}, cube()); });
    }
    call([&] { return stage.add_body({.position = {-1.1, 0.5, 0}, .linear_velocity = {3, 0, 0}}, cube()); });
    for (int i = 0; i < 5; ++i) call([&] { return stage.step(dt); });
    EXPECT_EQ(stage.awake_count(), 41U);
    call([&] { return stage.sleep(stage.all_bodies()[1]); });
    call([&] { return stage.remove_body(stage.all_bodies()[0]); });
    call([&] { return stage.step(dt); });
    EXPECT_GE(std::ranges::count(stage.contact_events(), ContactEventKind::end, &ContactEvent::kind), 41);
    if (!step_failed) hash = stage.hash();
  };
  std::uint64_t expected = 0;
  play({}, expected);
  fail_each_allocation([&](TestAllocator& memory) {
    std::uint64_t hash = expected;
    play(memory.get(), hash);
    EXPECT_EQ(hash, expected);
  });
}

}  // namespace
}  // namespace cairn::test
