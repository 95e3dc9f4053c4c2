// No cliffs: the error stays within one bound at every size, on both sides of each choice of method.
#include "joints/rig.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Sweeps = InSpace<Space>;
TYPED_TEST_SUITE(Sweeps, Spaces);

/// The greatest strain of a hanging chain of ball joints, hinges, rods or ropes, whose last link is the load.
template <class Space>
double stretch_of_chain(int kind, int count, float load) {
  BasicRig<Space> rig;
  std::optional<BodyId> last;
  for (int i = 0; i < count; ++i) {
    const BodyId link = rig.add({.position = {0, -0.2 * i - 0.1}, .mass = {.mass = i + 1 == count ? load : 1}},
                                {.shape = box<Space>({0.03F, 0.07F, 0.03F})});
    const auto ends = rig.about_z(last, link, {0, -0.2 * i});
    const BasicJointEnds<Space> centres{{last}, {link}};
    const float length = last ? 0.2F : 0.1F;
    rig.join(std::array{ball_joint(ends), hinge_joint(ends), distance_joint(centres, length),
                        rope_joint(centres, length)}[kind]);
    last = link;
  }
  double worst = 0;
  for (int step = 0; step < 40; ++step) {
    rig.run();
    worst = std::max(worst, -rig.place(*last).y / (0.2 * count - 0.1) - 1);
  }
  return worst;
}

TYPED_TEST(Sweeps, AChainOfAnyKindLengthAndLoadStretchesUnderHalfAPercent) {
  for (const int kind : {0, 1, 2, 3}) {
    for (const int count : {1, 2, 3, 5, 8, 9, 10, 17, 64, 513}) {
      for (const float load : {1.0F, 4.0F, 9.0F, 60.0F, 1000.0F}) {
        if (count > 100 && load > 1 && load < 1000) continue;
        EXPECT_LT(stretch_of_chain<TypeParam>(kind, count, load), 0.005)
            << "kind " << kind << ", " << count << " links, " << load << " kg";
      }
    }
  }
}

TYPED_TEST(Sweeps, AnyWeightOnALightCubeSinksUnderTwoCentimetresAmongAnyNeighbours) {
  for (const int neighbors : {0, 3, 40, 300}) {
    for (const float mass : {2.0F, 15.0F, 17.0F, 40.0F, 70.0F, 75.0F, 150.0F, 1000.0F, 10000.0F}) {
      BasicRig<TypeParam> rig;
      rig.add_floor({.shape = box<TypeParam>({200, 0.5F, 5}), .position = {0, -0.5F}});
      rig.block({0, 0.5});
      const BodyId top =
          rig.add({.position = {0, 1.5}, .mass = {.mass = mass}}, {.shape = box<TypeParam>({0.49F, 0.5F, 0.49F})});
      for (int i = 0; i < neighbors; ++i) rig.block({0.7 + 0.4 * i, 0.2}, 1, 0.4F);
      EXPECT_TRUE(rig.sleeps_within(4)) << mass << ' ' << neighbors;
      EXPECT_TRUE(is_near(rig.place(top), {0, 1.5}, 0.02)) << mass << ' ' << neighbors;
    }
  }
}

TYPED_TEST(Sweeps, AWeightOnAnyNumberOfLightCubesSinksLittle) {
  for (const int count : {2, 3, 5, 10}) {
    for (const float mass : {5.0F, 20.0F, 60.0F, 300.0F, 10000.0F}) {
      BasicRig<TypeParam> rig;
      rig.add_floor();
      rig.add_column(count);
      const BodyId top = rig.block({0, count + 0.5}, mass);
      EXPECT_TRUE(rig.sleeps_within(6)) << mass << ' ' << count;
      EXPECT_TRUE(is_near(rig.place(top), {0, count + 0.5}, 0.03)) << mass << ' ' << count;
    }
  }
}

TYPED_TEST(Sweeps, AColumnOfAnyHeightSinksUnderFourCentimetres) {
  for (const int count : {4, 10, 14, 15, 16, 17, 18, 22, 30, 45, 80}) {
    BasicRig<TypeParam> rig;
    rig.add_floor();
    const BodyId top = rig.add_column(count).back();
    EXPECT_TRUE(rig.sleeps_within(6)) << count;
    EXPECT_TRUE(is_near(rig.place(top), {0, count - 0.5}, 0.04)) << count;
  }
}

TYPED_TEST(Sweeps, AnArmOfAnyNumberOfServosAndWeldsStaysLevel) {
  for (const bool on_ground : {false, true}) {
    for (const int count : {2, 3, 6, 9, 12, 30}) {
      for (const int per_motor : {1, 2, 4}) {
        BasicRig<TypeParam> rig;
        rig.add_floor();
        std::optional<BodyId> last;
        if (on_ground) last = rig.block({-2, 2}, 1e5F, 4);
        for (int i = 0; i < count; ++i) {
          const BodyId block = rig.block({0.5 * i + 0.25, 3}, 20, 0.5F);
          const auto ends = rig.about_z(std::exchange(last, block), block, {0.5 * i, 3});
          rig.join(i % per_motor == 0 ? hinge_joint(ends, {.motor = {1e6F, 0.5F, 0}}) : weld_joint(ends));
        }
        EXPECT_TRUE(rig.sleeps_within(5)) << on_ground << ' ' << count << ' ' << per_motor;
        EXPECT_NEAR(rig.place(*last).y, 3, 0.005 * 0.5 * count) << on_ground << ' ' << count << ' ' << per_motor;
      }
    }
  }
}

TYPED_TEST(Sweeps, ARotorOfAnySizeKeepsItsSpin) {
  using Space = TypeParam;
  for (const bool hinged : {false, true}) {
    for (const int count : {2, 3, 7}) {
      for (const float spin : {2.0F, 6.0F, 10.0F, 14.0F, 20.0F, 60.0F}) {
        BasicRig<Space> rig(in_orbit<Space>);
        std::vector<BodyId> bars;
        for (int i = 0; i < count; ++i) {
          const float x = 0.5F * static_cast<float>(i) - 0.25F * static_cast<float>(count - 1);
          bars.push_back(rig.add({.position = {x, 0},
                                  .linear_velocity = {0, spin * x},
                                  .angular_velocity = project_spin<Space>({0, 0, spin}),
                                  .mass = {.mass = 20}},
                                 {.shape = box<Space>({0.25F, 0.1F, 0.1F})}));
          if (i == 0) continue;
          const auto ends = rig.about_z(bars[i - 1], bars[i], {x - 0.25, 0});
          rig.join(hinged ? hinge_joint(ends) : weld_joint(ends));
        }
        rig.run(600);
        EXPECT_NEAR(rig.spin(bars[count / 2]), spin, 0.03 * spin) << hinged << ' ' << count;
      }
    }
  }
}

}  // namespace
}  // namespace cairn::test
