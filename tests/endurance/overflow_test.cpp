#include <cmath>

#include "cairn/cairn.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Overflow = InSpace<Space>;
TYPED_TEST_SUITE(Overflow, Spaces);

/// A sliding column with a speck on top and a pendulum at its side, and a like column further along the same floor.
template <class Space>
struct TwoColumns : BasicStage<Space> {
  explicit TwoColumns(const BasicWorldDef<Space>& def) : BasicStage<Space>(def) {
    this->add_floor(ground<Space>({.friction = 0.01F}));
    island = this->add_column(3, {.position = {0, 0.5}, .linear_velocity = {1, 0}});
    others = this->add_column(3, {.position = {9, 0.5}, .linear_velocity = {1, 0}});
    speck = this->add({.position = {0, 3.5}, .linear_velocity = {1, 0}, .mass = {.mass = 1e-20F}});
    island.push_back(this->add({.position = {0, 1.5}, .linear_velocity = {1, 0}}));
    BasicJointDef<Space> pin = ball_joint(must(this->ends_at(island[1], island[3], {{0, 1.5}})));
    pin.break_force = 1e6F;
    must(this->add_joint(pin));
    must(this->set_filter(this->first_collider(island[3]), {.mask = 0}));
    island.insert(island.end() - 1, speck);
    this->run(5);
  }

  std::vector<BodyId> island;
  std::vector<BodyId> others;
  BodyId speck;
};

TYPED_TEST(Overflow, HaltsItsWholeIslandWithAnEventAndNoOther) {
  for (const Simd simd : {Simd::scalar, Simd::automatic}) {
    TwoColumns<TypeParam> harmed({.simd = simd});
    TwoColumns<TypeParam> spared({.simd = simd});
    std::vector<BasicPose<TypeParam>> before(harmed.island.size());
    must(harmed.poses(harmed.island, before));
    must(harmed.apply_force(harmed.speck, {0, -1e23F}, {0.3, 3.5}));
    must(harmed.step(dt));

    std::vector<BodyId> reported;
    for (const SleepEvent& event : harmed.sleep_events()) {
      EXPECT_EQ(event.kind, SleepEventKind::overflow);
      EXPECT_EQ(event.step, 6U);
      reported.push_back(event.body);
    }
    EXPECT_EQ(reported, harmed.island);
    for (std::size_t i = 0; i < before.size(); ++i) {
      EXPECT_EQ(must(harmed.pose(harmed.island[i])), before[i]);
      EXPECT_EQ(harmed.linear(harmed.island[i]), VectorIn<TypeParam>{});
    }
    EXPECT_EQ(harmed.moves().size(), harmed.others.size());

    for (int i = 0; i < 60; ++i) {
      must(harmed.step(dt));
      for (const SleepEvent& event : harmed.sleep_events()) EXPECT_EQ(event.kind, SleepEventKind::sleep);
    }
    spared.run(61);
    for (const BodyId body : harmed.others) EXPECT_EQ(must(harmed.pose(body)), must(spared.pose(body)));
    EXPECT_TRUE(is_near(harmed.place(harmed.island[2]), before[2].position, 0.02));
    EXPECT_EQ(harmed.joint_count(), 1U);
  }
}

TYPED_TEST(Overflow, IsUndoneByARestoreAndHappensAgainAlike) {
  TwoColumns<TypeParam> harmed({});
  TwoColumns<TypeParam> spared({});
  const Checkpoint start = must(harmed.checkpoint());
  std::array<std::uint64_t, 2> hashes{};
  for (std::uint64_t& hash : hashes) {
    must(harmed.apply_force(harmed.speck, {0, -1e23F}, {0.3, 3.5}));
    must(harmed.step(dt));
    EXPECT_EQ(harmed.sleep_events().size(), harmed.island.size());
    BasicWorld<TypeParam> loaded;
    must(loaded.load(must(harmed.save())));
    for (int i = 0; i < 20; ++i) {
      must(harmed.step(dt));
      must(loaded.step(dt));
    }
    hash = harmed.hash();
    EXPECT_EQ(loaded.hash(), hash);
    must(harmed.restore(start));
  }
  EXPECT_EQ(hashes[0], hashes[1]);
  harmed.run(20);
  spared.run(20);
  EXPECT_EQ(harmed.hash(), spared.hash());
}

TYPED_TEST(Overflow, OfATurnLeavesARotationThatCanBeSaved) {
  BasicWorld<TypeParam> world({.settings = {.substeps = 1, .max_angular_speed = 1e5F}});
  const BodyId body =
      must(world.add_body({.angular_velocity = project_spin<TypeParam>({0, 0, 1e5F})}, ball<TypeParam>()));
  must(world.step(1));
  EXPECT_NEAR(length_squared(must(world.pose(body)).rotation), 1, 1e-5);
  must(world.load(must(world.save())));
}

TYPED_TEST(Overflow, OfTheRangeOfPositionsLeavesASaveThatLoads) {
  BasicStage<TypeParam> stage;
  const BodyId body = stage.add({.kind = BodyKind::kinematic, .position = {1e12, 0}, .linear_velocity = {1e9F, 0}});
  stage.run(60);
  BasicStage<TypeParam> loaded;
  must(loaded.load(must(stage.save())));
  EXPECT_NEAR(loaded.place(body).x, 1.001e12, 1e3);
  EXPECT_EQ(loaded.hash(), stage.hash());
}

TYPED_TEST(Overflow, OfAnImpactIsInNoEvent) {
  BasicStage<TypeParam> stage;
  stage.add_floor();
  const BodyId body = stage.add({.position = {0, 0.49}});
  must(stage.apply_force(body, {1e24F, -1e24F}, {0.3, 0.2}));
  must(stage.step(dt));
  ASSERT_FALSE(stage.contact_events().empty());
  for (const auto& event : stage.contact_events()) EXPECT_TRUE(std::isfinite(event.approach_speed + event.impulse));
}

}  // namespace
}  // namespace cairn::test
