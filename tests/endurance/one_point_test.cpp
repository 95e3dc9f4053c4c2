#include <cmath>

#include "effort.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

template <class Space>
using OnePoint = InSpace<Space>;
TYPED_TEST_SUITE(OnePoint, Spaces);

TYPED_TEST(OnePoint, BodiesSpawnedThereSeparate) {
  for (const auto& collider : {ball<TypeParam>(), cube<TypeParam>()}) {
    BasicWorld<TypeParam> world({.gravity = {}});
    std::vector<BodyId> bodies(is_soaking() ? 1000 : 150);
    for (BodyId& body : bodies) body = must(world.add_body({}, collider));
    const auto deepest = [&] {
      float depth = 0;
      std::vector<BasicContactPoint<TypeParam>> points(8 * bodies.size());
      for (const BodyId body : bodies) {
        for (const auto& point : std::span(points).first(must(world.contacts(body, points))))
          depth = max(depth, -point.separation);
      }
      return depth;
    };
    must(world.step(dt));
    EXPECT_GT(deepest(), 0.9F);
    for (int step = 0; step < 600; ++step) must(world.step(dt));
    EXPECT_LT(deepest(), 0.05F);
  }
}

/// Neighbours part at 3 m/s at most, so the fastest has that once for each layer across the crowd.
TYPED_TEST(OnePoint, BodiesSpawnedThereSpreadAlongEveryAxisThatIsFree) {
  for (const auto& collider : {ball<TypeParam>(), cube<TypeParam>()}) {
    BasicStage<TypeParam> stage({.gravity = {}});
    for (int i = 0; i < 100; ++i) stage.add({}, collider);
    stage.run(60);
    const float layers = std::pow(100.0F, 1.0F / TypeParam::dimensions);
    typename TypeParam::Position reach;
    for (const BodyId body : stage.all_bodies()) {
      EXPECT_LT(length(stage.linear(body)), layers * 3);
      reach = max(reach, abs(stage.place(body)));
    }
    EXPECT_LT(max_component(reach), 2 * min_component(reach));
  }
}

TYPED_TEST(OnePoint, UnlikeBodiesSpawnedThereSpreadAsLikeOnesDo) {
  BasicStage<TypeParam> stage({.gravity = {}});
  for (int i = 0; i < 100; ++i) {
    const float half = 0.3F + 0.002F * static_cast<float>(i);
    stage.add({}, {.shape = i % 2 == 0 ? scenes::ball<TypeParam>(half) : box<TypeParam>({half, half, half})});
  }
  stage.run(60);
  typename TypeParam::Position reach;
  for (const BodyId body : stage.all_bodies()) {
    EXPECT_LT(length(stage.linear(body)), 3 * std::pow(100.0F, 1.0F / TypeParam::dimensions));
    reach = max(reach, abs(stage.place(body)));
  }
  EXPECT_LT(max_component(reach), 2 * min_component(reach));
}

TYPED_TEST(OnePoint, TwoCubesThereFindTheOneAxisThatIsFree) {
  for (int others = 0; others < 8; ++others) {
    BasicStage<TypeParam> stage({.gravity = {}});
    for (int i = 0; i < others; ++i) must(stage.add_body({}));
    const BasicBodyDef<TypeParam> def{
        .locks = choose<TypeParam>(AxisLocks{.linear_x = true, .linear_z = true}, AxisLocks2D{.linear_x = true})};
    const std::array bodies{stage.add(def), stage.add(def)};
    stage.run(120);
    EXPECT_GT(length(stage.place(bodies[0]) - stage.place(bodies[1])), 0.98) << others;
  }
}

}  // namespace
}  // namespace cairn::test
