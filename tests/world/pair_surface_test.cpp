// A friction or a bounce for one pair, from a call or from the contact filter.
#include "cairn/replay.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

template <class Space>
using PairSurfaces = InSpace<Space>;
TYPED_TEST_SUITE(PairSurfaces, Spaces);

template <class Space>
double slide(BasicStage<Space>& stage, BodyId crate) {
  const double start = stage.place(crate).x;
  must(stage.set_linear_velocity(crate, {3, 0}));
  EXPECT_TRUE(stage.sleeps_within(5));
  return stage.place(crate).x - start;
}

double distance_at(float friction) { return 9 / (2 * friction * g); }

TYPED_TEST(PairSurfaces, ThatOfCollidersWinsOverThatOfBodiesAndOutlastsARuleAndASave) {
  BasicStage<TypeParam> stage;
  const BodyId floor = stage.add_floor();
  const BodyId crate = stage.add({.position = {0, 0.5}});
  const BodyId other = stage.add({.position = {-20, 0.5}});
  must(stage.set_pair_surface(crate, floor, {.friction = 0.2F}));
  must(stage.set_pair_rule(crate, floor, PairRule::report));
  must(stage.set_pair_rule(crate, floor, PairRule::collide));
  EXPECT_NEAR(slide(stage, crate), distance_at(0.2F), 0.03);
  EXPECT_NEAR(slide(stage, other), distance_at(0.6F), 0.03);
  must(stage.set_pair_surface(stage.first_collider(floor), stage.first_collider(crate), {.friction = 0.4F}));
  must(stage.load(must(stage.save())));
  EXPECT_NEAR(slide(stage, crate), distance_at(0.4F), 0.03);
  must(stage.set_pair_surface(stage.first_collider(floor), stage.first_collider(crate), {}));
  must(stage.set_pair_surface(floor, crate, {}));
  EXPECT_NEAR(slide(stage, crate), distance_at(0.6F), 0.03);
  EXPECT_TRUE(
      refused(stage.set_pair_surface(floor, crate, {.restitution = 2}), ErrorCode::invalid_argument, "restitution"));
  EXPECT_TRUE(refused(stage.set_contact_surface({}), ErrorCode::invalid_argument, "contact filter"));
}

TYPED_TEST(PairSurfaces, TheContactFilterGivesABounceThatAReplayRepeats) {
  using Space = TypeParam;
  for (const float speed : {3.0F, 80.0F}) {
    BasicStage<Space> stage({.gravity = {}});
    stage.add_floor();
    const BodyId shot = stage.add({.position = {0, 1}, .linear_velocity = {0, -speed}}, ball<Space>());
    const auto decide = [](void* world, const ContactSide& /*a*/, const ContactSide& /*b*/) {
      must(static_cast<BasicWorld<Space>*>(world)->set_contact_surface({.restitution = 0.75F}));
      return PairRule::collide;
    };
    must(stage.set_contact_filter({decide, static_cast<BasicWorld<Space>*>(&stage)}));
    must(stage.start_recording());
    stage.run(30);
    EXPECT_NEAR(stage.linear(shot).y / speed, 0.75, 0.01);
    const Bytes recording = must(stage.recording());
    BasicReplay<Space> replay(recording);
    for (int step = 0; step < 30; ++step) must(replay.next());
    EXPECT_EQ(replay.world().hash(), stage.hash());
  }
}

}  // namespace
}  // namespace cairn::test
