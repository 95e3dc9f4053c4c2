#include <algorithm>
#include <cfenv>
#include <thread>

#include "lively.hpp"
#include "stage.hpp"

namespace cairn::test {
namespace {

using NamedScene = Named<void(Stage&)>;

void play_heap(Stage& stage) {
  play_lively_scene(stage, 200, 100);
  EXPECT_GT(stage.count(ContactEventKind::hit), 100U);
}

/// Each block lies on four, which makes one island of over 3,000 contacts.
void play_large_island(Stage& stage) {
  stage.add_floor();
  for (int layer = 0; layer < 14; ++layer) {
    for (int row = layer; row < 28 - layer; row += 2) {
      for (int i = layer; i < 28 - layer; i += 2) stage.add({.position = {0.55 * i, 0.5 + layer, 0.55 * row}});
    }
  }
  stage.add({.position = {-1.5, 2, 7}, .linear_velocity = {30, 0, 1}, .mass = {.mass = 50}},
            ball({.restitution = 0.5F}));
  stage.run();
  EXPECT_GT(stage.count(ContactEventKind::begin), 3000U);
  stage.run(15);
}

/// One island of over 1,024 joints of several layouts, with assemblies in it, and a hub with more than 64.
void play_tangle(Stage& stage) {
  const BodyId hub = stage.add({.position = {0, 30, 0}, .mass = {.mass = 100}});
  must(stage.add_joint(ball_joint(must(stage.ends_at(std::nullopt, hub, {{0, 31, 0}})))));
  for (int strand = 0; strand < 90; ++strand) {
    BodyId last = hub;
    for (int i = 0; i < 9 + strand % 8; ++i) {
      const Position place{2.0 + 1.1 * i, 30, 1.02 * (strand - 45)};
      const BodyId link = stage.add({.position = place}, ball());
      const JointEnds ends = must(stage.ends_at(std::exchange(last, link), link, {place - Position{0.5, 0, 0}}));
      JointDef def = i % 2 == 0 ? cone_twist_joint(ends, 0.1F, 0.2F) : hinge_joint(ends, {.motor = {5, 1}});
      if (i == 0) def = spring_joint(ends, 0.1F, {500, 5});
      if (strand % 3 == 0)
        def.angular[0] = {.limit = {-0.1F, 0.1F, Spring{50, 1}}, .spring = {9, 1}, .max_spring_force = 0.1F};
      must(stage.add_joint(def));
    }
  }
  stage.run(30);
  EXPECT_GT(stage.joint_count(), 1024U);
}

/// The tray has more contacts than there can be colours.
void play_crowded_tray(Stage& stage) {
  stage.add_floor(ball());
  const BodyId tray = stage.add({.position = {0.3, 1, 0}, .mass = {.mass = 50}}, {.shape = Box{{8, 0.5F, 8}}});
  for (int row = 0; row < 12; ++row) {
    for (int i = 0; i < 12; ++i)
      stage.add({.position = {1.2 * i - 6.6, 2, 1.2 * row - 6.6}}, i % 2 == 0 ? cube() : ball());
  }
  stage.run(40);
  EXPECT_GT(stage.contact_points(tray).size(), 4U * 64);
}

/// Many small islands on one moving platform, and others that fall asleep and are woken.
void play_small_islands(Stage& stage) {
  stage.add({.kind = BodyKind::kinematic, .angular_velocity = {0, 0.05F, 0}}, ground());
  stage.add({.kind = BodyKind::fixed, .position = {0, 0, 101}}, ground());
  for (int i = 0; i < 30; ++i) {
    const auto substeps = static_cast<std::uint8_t>(i % 7);
    for (const double z : {0, 5, 100, 105})
      stage.add_column(1 + i % 4, {.position = {3.0 * i - 45, 0.5, z}, .min_substeps = substeps});
  }
  stage.add({.position = {-45, 8, 100.3}}, ball());
  stage.run(80);
  EXPECT_GT(stage.count(SleepEventKind::wake), 0U);
}

/// Runs the jobs one after another, last first.
constexpr JobSystem serial_jobs{.run = [](void*, JobSystem::Job job, void* data, std::uint32_t count) {
  while (count > 0) job(data, --count);
}};

class SameBits : public testing::TestWithParam<NamedScene> {
 protected:
  SameBits() { GetParam().act(reference_); }

  void expect_same(const WorldDef& def) const {
    SCOPED_TRACE(testing::Message() << "instruction set " << static_cast<int>(def.simd) << ", threads " << def.threads);
    Stage stage(def);  // NOLINT(misc-const-correctness): the scene changes it
    GetParam().act(stage);
    EXPECT_EQ(stage.hash(), reference_.hash());
    EXPECT_TRUE(stage.logged() == reference_.logged());
    EXPECT_TRUE(std::ranges::equal(stage.moves(), reference_.moves(), {}, &BodyMove::pose, &BodyMove::pose));
  }

 private:
  Stage reference_{{.simd = Simd::scalar}};
};

TEST_P(SameBits, WithEveryInstructionSet) {
  for (const Simd simd : {Simd::automatic, Simd::sse2, Simd::avx2, Simd::avx512, Simd::neon}) {
    if (is_supported(simd)) expect_same({.simd = simd});
  }
}

TEST_P(SameBits, WithAnyThreads) {
  for (const std::uint32_t threads : {2U, 3U, 8U}) expect_same({.threads = threads});
  expect_same({.threads = 4, .jobs = serial_jobs});
}

INSTANTIATE_TEST_SUITE_P(Scenes, SameBits,
                         testing::Values(NamedScene{"heap", play_heap}, NamedScene{"large_island", play_large_island},
                                         NamedScene{"crowded_tray", play_crowded_tray},
                                         NamedScene{"tangle", play_tangle},
                                         NamedScene{"small_islands", play_small_islands}),
                         [](const auto& scene) { return scene.param.name; });

TEST(Host, ChoosesTheInstructionSetOrLetsTheWorld) {
  EXPECT_EQ(World({.simd = Simd::scalar}).simd(), Simd::scalar);
  EXPECT_NE(World().simd(), Simd::automatic);
  EXPECT_TRUE(is_supported(World().simd()));
}

TEST(Host, IsGivenTheWorkIfItHasAJobSystem) {
  std::uint32_t jobs = 0;
  const auto run = [](void* context, JobSystem::Job job, void* data, std::uint32_t count) {
    *static_cast<std::uint32_t*>(context) += count;
    std::vector<std::thread> threads;
    for (std::uint32_t i = 0; i < count; ++i) threads.emplace_back(job, data, i);
    for (std::thread& thread : threads) thread.join();
  };
  Stage stage({.threads = 3, .jobs = {run, &jobs}});
  play_large_island(stage);
  EXPECT_GT(jobs, 0U);
}

TEST(Host, KeepsItsRoundingModeWhichChangesNothing) {
  const auto hash_under = [](int mode) {
    Stage stage;
    stage.add_floor();
    const ColliderDef collider{.shape = Capsule{0.3F, 0.7F}};
    std::fesetround(mode);
    const BodyId body = stage.add({.position = {0, 1.1, 0}, .rotation = {0.1F, 0.2F, 0.3F, 0.9F}}, collider);
    must(stage.apply_impulse(body, {100, 0, 300}, {0.1, 0.2, 0.3}));
    stage.run(30);
    EXPECT_EQ(std::fegetround(), mode);
    std::fesetround(FE_TONEAREST);
    return stage.hash();
  };
  EXPECT_EQ(hash_under(FE_UPWARD), hash_under(FE_TONEAREST));
}

TEST(Host, MayReadFromManyThreadsAtOnce) {
  Stage stage;
  play_lively_scene(stage, 50, 30);
  must(stage.set_gravity({}));
  const auto survey = [&stage] {
    std::uint64_t sum = stage.hash();
    for (const BodyId body : stage.all_bodies()) sum += stage.contact_points(body).size();
    return sum;
  };
  std::uint64_t from_another = 0;
  std::thread other([&] { from_another = survey(); });
  const std::uint64_t from_this = survey();
  other.join();
  EXPECT_EQ(from_another, from_this);
}

TEST(Hash, LeavesOutUserDataAndTheEpoch) {
  const auto hash_with = [](std::uint32_t tag) {
    Stage stage({.epoch = tag});
    stage.add_floor();
    stage.add({.user_data = tag}, {.user_data = tag});
    stage.run(5);
    return stage.hash();
  };
  EXPECT_EQ(hash_with(1), hash_with(2));
}

TEST(Hash, SeesEveryEditToSleepingAndFixedBodies) {
  RestingCube stage;
  const BodyId body = stage.body;
  const ColliderId floor = stage.first_collider(stage.floor);
  std::set<std::uint64_t> seen{stage.hash()};
  const auto is_new = [&](const Status& status) { return status.ok() && seen.insert(stage.hash()).second; };
  EXPECT_TRUE(is_new(stage.set_damping(body, {1, 0})));
  EXPECT_TRUE(is_new(stage.set_speed_limits(body, {9, 9})));
  EXPECT_TRUE(is_new(stage.set_mass(body, {2}, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_locks(body, {true}, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_dominance(body, 1, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_gravity_scale(body, 2, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_min_substeps(body, 9)));
  EXPECT_TRUE(is_new(stage.teleport(body, {{1e-9, 0.5, 0}}, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_material(floor, {0.1F}, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_filter(floor, {3}, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_shape(floor, Box{{9, 0.5F, 9}}, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_pair_rule(body, stage.floor, PairRule::report, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_gravity({}, Wake::no)));
  EXPECT_TRUE(is_new(stage.set_settings({.substeps = 5})));
  EXPECT_TRUE(is_new(stage.wake(body)));
  EXPECT_TRUE(is_new(stage.apply_force(body, {0, 1, 0})));
  EXPECT_TRUE(is_new(stage.set_angular_velocity(body, {0, 1e-9F, 0})));
}

}  // namespace
}  // namespace cairn::test
