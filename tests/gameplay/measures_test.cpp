// What a game works out about bodies, vectors and rotations.
#include <cmath>

#include "cairn/math.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Measures = InSpace<Space>;
TYPED_TEST_SUITE(Measures, Spaces);

TYPED_TEST(Measures, ABodyGivesItsBoundsAndTheVelocityOfAPoint) {
  using Space = TypeParam;
  BasicStage<Space> stage;
  const BodyId body = stage.add({.position = {1e6, 2},
                                 .rotation = turn_by<Space>(pi / 4),
                                 .linear_velocity = {1, 0},
                                 .angular_velocity = project_spin<Space>({0, 0, 2})});
  const BasicWorldBounds<Space> box = must(stage.bounds(body));
  EXPECT_NEAR(box.low.x, 1e6 - std::sqrt(0.5), 1e-5);
  EXPECT_NEAR(box.high.y, 2 + std::sqrt(0.5), 1e-5);
  EXPECT_TRUE(is_near(must(stage.velocity_at(body, {1e6 + 3, 2})), {1, 6}, 1e-5));
  must(stage.set_enabled(stage.first_collider(body), false));
  EXPECT_EQ(must(stage.bounds(body)).low, stage.place(body));
}

TYPED_TEST(Measures, ACastAgainstOneBodyPassesTheRest) {
  BasicStage<TypeParam> stage;
  stage.add({.position = {2, 0}});
  const BodyId far = stage.add({.position = {5, 0}});
  const BasicRay<TypeParam> ray{{}, {10, 0}};
  EXPECT_NEAR(must(stage.cast_ray(ray, {.only = far})).value_or(BasicQueryHit<TypeParam>{}).fraction, 0.45, 1e-6);
  must(stage.remove_body(far));
  EXPECT_EQ(stage.cast_ray(ray, {.only = far}).code(), ErrorCode::stale_handle);
}

TEST(WorldInertia, ItTellsWhatAnAngularImpulseDoes) {
  BasicStage<Space3> stage;
  const BodyId body = stage.add({.rotation = turn_about({1, 2, 3}, 1)}, {.shape = Box{{1, 0.2F, 0.5F}}, .density = 1});
  const Inertia inertia = must(stage.world_inertia(body));
  must(stage.apply_angular_impulse(body, math::rotate(inertia.axes, {inertia.moments.x, 0, 2 * inertia.moments.z})));
  EXPECT_TRUE(is_near(stage.angular(body), math::rotate(inertia.axes, {1, 0, 2}), 1e-4));
}

TYPED_TEST(Measures, RotationsComposeInterpolateAndAim) {
  using Space = TypeParam;
  using Vector = VectorIn<Space>;
  const Vector x{1, 0};
  const auto at = [](float angle) { return Vector{std::cos(angle), std::sin(angle)}; };
  EXPECT_TRUE(is_near(math::rotate(math::compose(turn_by<Space>(1), math::inverse(turn_by<Space>(0.25F))), x),
                      at(0.75F), 1e-6));
  EXPECT_TRUE(
      is_near(math::rotate(math::slerp(turn_by<Space>(3), turn_by<Space>(-3), 0.25F), x), at(3 + (pi - 3) / 2), 1e-6));
  for (const Vector to : {x, Vector{-2, 0}, Vector{0, 3}, Vector{-1, 1e-4F}})
    EXPECT_TRUE(is_near(math::rotate(math::rotation_between(x, to), x), math::normalize(to), 1e-6));
  EXPECT_EQ(math::normalize(Vector{}), Vector{});
  const BasicPose<Space> pose{{1e7, 1}, turn_by<Space>(pi / 2)};
  EXPECT_TRUE(is_near(math::to_world(pose, x), {1e7, 2}, 1e-6));
  EXPECT_TRUE(is_near(math::to_local(pose, {1e7, 2}), x, 1e-6));
}

TYPED_TEST(Measures, VectorsAddAndMultiply) {
  const VectorIn<TypeParam> a{3, 4};
  const VectorIn<TypeParam> b{-1, 2};
  EXPECT_EQ(math::length(a), 5);
  EXPECT_EQ(math::dot(a, b), 5);
  EXPECT_EQ(about_z(math::cross(a, b)), 10);
  EXPECT_EQ(math::lerp(a, b, 0.25F), math::add(a, math::scale(math::subtract(b, a), 0.25F)));
}

}  // namespace
}  // namespace cairn::test
