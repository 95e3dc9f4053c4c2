// Welded bodies are one rigid body, and their welds still tell their forces and break.
#include "joints/rig.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Welding = InSpace<Space>;
TYPED_TEST_SUITE(Welding, Spaces);

/// Blocks of 0.5 m and 20 kg in rows along x, each welded to all its neighbours.
template <class Space>
struct Wall : BasicRig<Space> {
  Wall(int columns, int rows, double height, const BasicWorldDef<Space>& def = {}, float strength = unlimited)
      : BasicRig<Space>(def) {
    const auto weld = [&](int from, const PositionIn<Space>& place) {
      auto joint = weld_joint(this->at(blocks[from], blocks.back(), place));
      joint.break_force = strength;
      return this->join(joint);
    };
    for (int i = 0; i < columns * rows; ++i) {
      const int column = i / rows;
      const PositionIn<Space> place{0.5 * column, height + 0.5 * (i % rows)};
      blocks.push_back(this->block(place, 20, 0.5F));
      if (i % rows > 0) weld(i - 1, {place.x, place.y - 0.25});
      if (column > 0) along.push_back(weld(i - rows, {place.x - 0.25, place.y}));
    }
  }

  std::vector<BodyId> blocks;
  std::vector<JointId> along;  ///< Between columns, column by column.
};

TYPED_TEST(Welding, ABeamOfAnySizeIsRigidAndCarriesItsWeightAcrossEachCut) {
  for (const auto& [columns, rows] : {std::pair(4, 1), {20, 1}, {20, 2}, {20, 5}, {60, 9}}) {
    Wall<TypeParam> wall(columns, rows, 2);
    for (const double x : {0.0, 0.5 * (columns - 1)})
      wall.add({.kind = BodyKind::fixed, .position = {x, 1.25}}, {.shape = box<TypeParam>({0.2F, 0.5F, 1})});
    wall.run(180);
    EXPECT_NEAR(wall.place(wall.blocks[columns / 2 * rows]).y, 2, 0.002) << columns << ' ' << rows;
    const float column_weight = 20 * g * static_cast<float>(rows);
    for (const int cut : {1, columns / 2, columns - 1}) {
      float shear = 0;
      for (int step = 0; step < 30; ++step) {
        wall.run();
        for (int row = 0; row < rows; ++row) shear += wall.read(wall.along[(cut - 1) * rows + row]).force.y / 30;
      }
      EXPECT_NEAR(shear, column_weight * (0.5 * columns - cut), 0.005 * column_weight * columns)
          << columns << ' ' << rows;
    }
  }
}

TYPED_TEST(Welding, AThickCantileverIsStretchedAlongItsTopAndPressedAlongItsBottom) {
  Wall<TypeParam> wall(8, 2, 0);
  for (const int row : {0, 1}) wall.join(weld_joint(wall.at(the_world, wall.blocks[row], {-0.25, 0.5 * row})));
  ASSERT_TRUE(wall.sleeps_within(2));
  // By beam theory, the two halves of a section carry 3 M / (2 depth) each, and share the shear.
  const float weight = 8 * 20 * g;
  const float pull = 1.5F * weight * 1;
  EXPECT_TRUE(is_near(wall.read(wall.along[6]).force, {pull, weight / 2}, 0.03 * pull));
  EXPECT_TRUE(is_near(wall.read(wall.along[7]).force, {-pull, weight / 2}, 0.03 * pull));
}

TYPED_TEST(Welding, BlocksFlyAsOneCompoundDoes) {
  using Space = TypeParam;
  Wall<Space> wall(5, 3, 0, in_orbit<Space>);
  BasicRig<Space> compound(in_orbit<Space>);
  std::vector<BasicColliderDef<Space>> colliders;
  for (const BodyId block : wall.blocks) {
    colliders.push_back({.shape = box<Space>({0.25F, 0.25F, 0.25F}),
                         .position = to_float(wall.place(block)),
                         .density = Space::dimensions == 3 ? 160.0F : 80.0F});
  }
  const BodyId whole = must(compound.add_body({}, colliders));
  const auto point = wall.place(wall.blocks[13]);
  must(wall.apply_impulse(wall.blocks[13], project<Space>(Vec3{100, 300, 200}), point));
  must(compound.apply_impulse(whole, project<Space>(Vec3{100, 300, 200}), point));
  wall.run(300);
  compound.run(300);
  for (std::size_t i = 0; i < colliders.size(); ++i) {
    EXPECT_TRUE(is_near(wall.place(wall.blocks[i]), to_world(must(compound.pose(whole)), colliders[i].position), 0.005))
        << i;
  }
}

TYPED_TEST(Welding, MembersKeepTheirOwnEventsAndWeights) {
  Wall<TypeParam> wall(3, 1, 1);
  const BodyId floor = wall.add_floor();
  must(wall.set_gravity_scale(wall.blocks[1], -0.5F));
  wall.run(10);
  EXPECT_NEAR(wall.linear(wall.blocks[0]).y, -0.5 * g * 10 * dt, 1e-4);
  ASSERT_TRUE(wall.sleeps_within(3));
  for (const BodyId block : wall.blocks)
    EXPECT_TRUE(wall.touching().contains(std::minmax({wall.first_collider(floor), wall.first_collider(block)})));
}

TYPED_TEST(Welding, AMemberThatIsTeleportedIsDrawnBackAndWeldedAgain) {
  Wall<TypeParam> wall(6, 1, 0, in_orbit<TypeParam>);
  must(wall.teleport(wall.blocks[5], {{3, 0.4}, turn_by<TypeParam>(0.5F)}));
  wall.run(120);
  for (const JointId weld : wall.along) {
    EXPECT_LT(wall.gap(weld), 1e-5);
    EXPECT_NEAR(about_z(wall.angular(wall.blocks[0])), about_z(wall.angular(wall.blocks[5])), 1e-5);
  }
}

/// On a weld to the world, or to a far heavier body.
TYPED_TEST(Welding, AWeldThatBreaksTakesNoMoreThanItsStrength) {
  for (const bool to_world : {true, false}) {
    for (const float strength : {100.0F, 2e4F, 1e5F, 1.7e5F, 1.9e5F}) {
      BasicRig<TypeParam> rig(in_orbit<TypeParam>);
      const BodyId brick = rig.block({}, 5, 0.4F);
      const auto holder = to_world ? the_world : std::optional(rig.block({0, 3}, 1e8F));
      auto def = weld_joint(rig.at(holder, brick, {}));
      def.break_force = strength;
      const JointId weld = rig.join(def);
      const BodyId shot = rig.add({.position = {-0.3}, .linear_velocity = {30}, .mass = {.mass = 100}},
                                  {.shape = scenes::ball<TypeParam>(0.1F)});
      rig.run(10);
      const float left = std::max(3000 - strength * dt, 0.0F);
      EXPECT_EQ(rig.contains(weld), left == 0) << to_world << ' ' << strength;
      EXPECT_NEAR(100 * rig.linear(shot).x + 5 * rig.linear(brick).x, left, 30) << to_world << ' ' << strength;
    }
  }
}

TYPED_TEST(Welding, AWallOfBreakableWeldsStandsAndIsShotThrough) {
  Wall<TypeParam> wall(12, 8, 0.25, {}, 2e4F);
  wall.add_floor();
  const std::size_t welds = wall.joint_count();
  ASSERT_TRUE(wall.sleeps_within(2));
  EXPECT_EQ(wall.joint_count(), welds);
  const BodyId shot = wall.add({.position = {-2, 3.75}, .linear_velocity = {60}, .mass = {.mass = 500}},
                               {.shape = scenes::ball<TypeParam>(0.2F)});
  wall.run(30);
  EXPECT_LT(wall.joint_count(), welds);
  EXPECT_GT(wall.place(shot).x, 6);
}

TEST(Welding, ACarCarriesWhatIsWeldedToIt) {
  Rig rig;
  rig.add_floor();
  const BodyId chassis = rig.add({.position = {0, 0.7, 0}, .mass = {.mass = 100}}, {.shape = Box{{1.5F, 0.1F, 0.8F}}});
  std::vector<WheelDef> wheels;
  for (const float x : {-1.2F, 1.2F}) {
    for (const float z : {-0.8F, 0.8F})
      wheels.push_back({.position = {x, 0, z}, .radius = 0.3F, .travel = 0.4F, .spring = {2e4F, 2e3F}});
  }
  must(rig.set_wheels(chassis, wheels));
  const JointId weld = rig.join(weld_joint(rig.at(chassis, rig.block({0, 1.3, 0}, 700), {0, 0.8, 0})));
  ASSERT_TRUE(rig.sleeps_within(5));
  EXPECT_NEAR(rig.place(chassis).y, 0.7 - 200 * g / 2e4, 0.002);
  EXPECT_TRUE(is_near(rig.read(weld).force, {0, 700 * g, 0}, 0.005 * 700 * g));
}

}  // namespace
}  // namespace cairn::test
