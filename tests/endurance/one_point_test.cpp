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

}  // namespace
}  // namespace cairn::test
