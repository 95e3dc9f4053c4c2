// What a step says of its own work.
#include "world/stage.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Profiles = InSpace<Space>;
TYPED_TEST_SUITE(Profiles, Spaces);

TYPED_TEST(Profiles, CountWhatWasAwakeAndTheirPhasesSumToTheTotal) {
  using Space = TypeParam;
  BasicStage<Space> stage;
  EXPECT_EQ(stage.profile().counts, StepCounts{});
  stage.add_floor();
  const std::vector<BodyId> column = stage.add_column(3);
  stage.add({.position = {-9, 0.5}, .asleep = true});
  must(stage.add_joint(ball_joint(must(stage.ends_at(std::nullopt, column[2], {{0, 2.5}})))));
  must(stage.set_wheels(stage.add({.position = {9, 9}}), std::array<BasicWheelDef<Space>, 2>{}));
  must(stage.add_character({-9, 9}));
  stage.run();
  const auto [times, counts] = stage.profile();
  EXPECT_EQ(
      counts,
      (StepCounts{.bodies = 5, .islands = 3, .pairs = 3, .contacts = 3, .joints = 1, .wheels = 2, .characters = 1}));
  EXPECT_NEAR(times.bounds + times.collision + times.planning + times.solver + times.continuous + times.characters +
                  times.events + times.sleep,
              times.total, 1e-9);
  EXPECT_EQ(times.serial, times.total);
}

}  // namespace
}  // namespace cairn::test
