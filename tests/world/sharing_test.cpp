// Equal bodies and colliders share their records, which a game must see only in the memory that they take.
#include <cmath>
#include <functional>

#include "stage.hpp"
#include "support/shapes.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

/// `size_of(i)` is the half extent of each cube.
double bytes_for_each_sleeper(const std::function<float(int)>& size_of) {
  constexpr int side = 200;
  TestAllocator memory;
  World world({.allocator = memory.get()});
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const float half = size_of(i);
    must(world.add_body({.position = {2.0 * (i % side), 0, 2.0 * row}, .asleep = true},
                        {.shape = Box{{half, half, half}}}));
  }
  must(world.step(dt));
  return static_cast<double>(memory.bytes_in_use()) / (side * side);
}

TEST(Sharing, KeepsSleepersSmall) {
  EXPECT_LT(bytes_for_each_sleeper([](int /*i*/) { return 0.5F; }), 290);
  EXPECT_LT(bytes_for_each_sleeper([](int i) { return 0.3F + 1e-3F * static_cast<float>(i % 300); }), 295);
  EXPECT_LT(bytes_for_each_sleeper([](int i) { return 0.3F + 1e-5F * static_cast<float>(i); }), 610);
}

TEST(Sharing, LeavesTheOthersAsTheyWereWhenOneChanges) {
  Stage stage(weightless);
  const BodyId changed = stage.add({});
  const BodyId other = stage.add({.position = {5, 0, 0}});
  const Checkpoint before = must(stage.checkpoint());
  const std::uint64_t hash = stage.hash();

  must(stage.set_density(stage.first_collider(changed), 3));
  must(stage.set_damping(changed, {1, 2}));
  EXPECT_FLOAT_EQ(must(stage.mass_properties(changed)).mass, 3);
  EXPECT_FLOAT_EQ(must(stage.mass_properties(other)).mass, 1);
  EXPECT_EQ(must(stage.body_def(other)).damping, Damping{});

  must(stage.remove_body(other));
  must(stage.restore(before));
  EXPECT_EQ(stage.hash(), hash);
  EXPECT_EQ(must(stage.collider_def(stage.first_collider(other))).density, 1);
}

TEST(Sharing, TellsApartTheSignsOfZerosAndGeometryThatWasBuiltTwice) {
  Stage stage;
  stage.add({.gravity_scale = 0.0F});
  EXPECT_TRUE(std::signbit(must(stage.body_def(stage.add({.gravity_scale = -0.0F}))).gravity_scale));

  for (int i = 0; i < 2; ++i) {
    const Hull hull = must(make_hull(box_corners({0.5F, 0.5F, 0.5F})));
    const ColliderDef def = must(stage.collider_def(stage.first_collider(stage.add({}, {.shape = hull}))));
    EXPECT_EQ(std::get<Hull>(def.shape).geometry.get(), hull.geometry.get());
  }
}

TEST(Sharing, GivesBackWhatEachChangeReplaces) {
  TestAllocator memory;
  Stage stage({.gravity = {}, .allocator = memory.get()});
  const BodyId body = stage.add({});
  const auto bytes_after = [&](int changes) {
    for (int i = 1; i <= changes; ++i) must(stage.set_density(stage.first_collider(body), static_cast<float>(i)));
    return memory.bytes_in_use();
  };
  const std::size_t settled = bytes_after(10);
  EXPECT_EQ(bytes_after(5000), settled);
}

template <class Space>
using Building = InSpace<Space>;
TYPED_TEST_SUITE(Building, Spaces);

/// A row of unit cubes, which is a bar of n kg and n m.
template <class Space>
BasicColliderDef<Space> cube_of_bar(int place) {
  BasicColliderDef<Space> part = cube<Space>();
  part.position.x = static_cast<float>(place);
  return part;
}

// The sum over a body's colliders is kept for the next one that is added. Other bodies, a removal and a restore come
// between here.
TYPED_TEST(Building, OneColliderAtATimeGivesTheMassOfTheWhole) {
  BasicStage<TypeParam> stage({.gravity = {}});
  const BodyId bar = stage.add({});
  const BodyId other = stage.add({.position = {0, 50}});
  const auto expect_length = [&](int length) {
    const auto mass = must(stage.mass_properties(bar));
    EXPECT_FLOAT_EQ(mass.mass, static_cast<float>(length));
    EXPECT_FLOAT_EQ(mass.center.x, 0.5F * static_cast<float>(length - 1));
  };
  const auto lengthen = [&](int place) {
    const ColliderId added = must(stage.add_collider(bar, cube_of_bar<TypeParam>(place)));
    expect_length(place + 1);
    return added;
  };
  lengthen(1);
  lengthen(2);
  must(stage.add_collider(other, cube_of_bar<TypeParam>(1)));
  lengthen(3);
  must(stage.remove_collider(lengthen(4)));
  const Checkpoint before = must(stage.checkpoint());
  lengthen(4);
  lengthen(5);
  must(stage.restore(before));
  expect_length(4);
  lengthen(4);
}

// Its size is measured only as the next step begins.
TYPED_TEST(Building, ASpinningBodyStrikesWithWhatWasJustAdded) {
  BasicStage<TypeParam> stage({.gravity = {}});
  const BodyId bar = stage.add({.mass = {.center = VectorIn<TypeParam>{}}});
  const BodyId target = stage.add({.position = {18, 6}}, ball<TypeParam>());
  for (int place = 1; place < 20; ++place) must(stage.add_collider(bar, cube_of_bar<TypeParam>(place)));
  must(stage.set_angular_velocity(bar, choose<TypeParam>(Vec3{0, 0, 12}, 12.0F)));
  BasicWorld<TypeParam> copy;
  must(copy.load(must(stage.save())));

  for (int step = 0; step < 3; ++step) {
    stage.run();
    must(copy.step(dt));
  }
  // The bar moves at over 200 m/s there.
  EXPECT_GT(length(stage.linear(target)), 100);
  EXPECT_EQ(copy.hash(), stage.hash());
}

}  // namespace
}  // namespace cairn::test
