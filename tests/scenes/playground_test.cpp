// The playground plays out as its script means it to, and again after a restore from any step.
#include "scenes/scenes.hpp"
#include "support/checks.hpp"
#include "support/spaces.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct Playground : testing::Test {
  const scenes::BasicScene<Space>& scene = *scenes::find<Space>(choose<Space>("playground", "playground_2d"));
  BasicWorld<Space> played{scene.world};
  scenes::BasicScript<Space> script = must(scene.build(played));
};
TYPED_TEST_SUITE(Playground, Spaces);

TYPED_TEST(Playground, TheCharacterReachesTheLedgeAndTheCarTheCrates) {
  BasicWorld<TypeParam>& world = this->played;
  const std::vector<BodyId> bodies = scenes::bodies_of(world);
  while (world.step_count() < this->scene.steps) {
    must(this->script.step(world));
    ASSERT_TRUE(world.step_count() > 330 || must(world.ground(bodies[0]))) << world.step_count();
  }
  EXPECT_TRUE(is_near(must(world.pose(bodies[0])).position, {21.2, 3}, 0.3));
  EXPECT_TRUE(is_near(must(world.pose(bodies[1])).position, {-10, 0.6}, 4));
  EXPECT_LT(length(must(world.velocity(bodies[1])).linear), 0.1);
  for (const BodyId body : bodies) EXPECT_GT(must(world.pose(body)).position.y, -2.01);
  EXPECT_LT(this->script.quality(world), 0.01);
}

TYPED_TEST(Playground, ItRollsBackExactlyFromEveryStep) {
  BasicWorld<TypeParam> unbroken(this->scene.world);
  must(this->scene.build(unbroken));
  BasicWorld<TypeParam>& world = this->played;
  std::vector<std::uint64_t> hashes{unbroken.hash()};
  while (hashes.size() <= this->scene.steps + 3) {
    must(this->script.step(unbroken));
    hashes.push_back(unbroken.hash());
  }
  while (world.step_count() < this->scene.steps) {
    const Checkpoint checkpoint = must(world.checkpoint());
    for (int i = 0; i < 3; ++i) must(this->script.step(world));
    ASSERT_EQ(world.hash(), hashes[world.step_count()]) << world.step_count();
    must(world.restore(checkpoint));
    must(world.release(checkpoint));
    if (world.step_count() % 25 == 0) must(world.load(must(world.save())));
    must(this->script.step(world));
  }
}

}  // namespace
}  // namespace cairn::test
