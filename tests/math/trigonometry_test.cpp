#include "cairn/trigonometry.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "support/random.hpp"

namespace cairn {
namespace {

bool is_within_one_place(float actual, double exact) {
  return std::nextafter(actual, -10.0F) < exact && exact < std::nextafter(actual, 10.0F);
}

TEST(Trigonometry, AThirdOfATurnAboutTheDiagonalHasFourEqualParts) {
  const Quat turn = rotation_about({3, 3, 3}, 2.0943951F);
  for (const float part : {turn.x, turn.y, turn.z, turn.w}) EXPECT_NEAR(part, 0.5, 1e-6);
  EXPECT_EQ(rotation_about({}, 1), Quat{});
}

TEST(Trigonometry, SineAndCosineAreRightToTheLastPlaceAtEveryScale) {
  test::Random random(1);
  for (const float range : {1e-20F, 1e-3F, 1.0F, 10.0F, 1e4F, 1e9F}) {
    for (int i = 0; i < 20000; ++i) {
      const float angle = random.between(-range, range);
      ASSERT_TRUE(is_within_one_place(sine(angle), std::sin(double{angle}))) << angle;
      ASSERT_TRUE(is_within_one_place(cosine(angle), std::cos(double{angle}))) << angle;
    }
  }
}

TEST(Trigonometry, ArctangentIsRightToTheLastPlaceInEveryOctant) {
  test::Random random(2);
  for (const float range : {1e-30F, 1e-3F, 1.0F, 1e30F}) {
    for (int i = 0; i < 20000; ++i) {
      const float y = random.between(-range, range);
      const float x = random.between(-1, 1);
      ASSERT_TRUE(is_within_one_place(arctangent(y, x), std::atan2(double{y}, double{x}))) << y << ", " << x;
    }
  }
  EXPECT_EQ(arctangent(0, 0), 0);
}

TEST(Trigonometry, AnglesOutOfRangeGiveNaN) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  EXPECT_TRUE(std::isnan(sine(2e9F)));
  EXPECT_TRUE(std::isnan(cosine(infinity)));
  EXPECT_TRUE(std::isnan(arctangent(infinity, 1)));
}

}  // namespace
}  // namespace cairn
