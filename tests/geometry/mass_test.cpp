#include "geometry/3d/mass.hpp"

#include <cmath>
#include <vector>

#include "geometry/3d/hull.hpp"
#include "geometry/3d/principal_axes.hpp"
#include "hull_checks.hpp"
#include "math/transform.hpp"
#include "support/random.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

MassProperties weigh(const Shape& shape, const Transform& pose = {}, const MassDef& def = {}, float units = 1) {
  MassSum3 sum;
  sum.add(shape, pose, 10);
  return sum.resolve(def, units);
}

float moment_about(const Inertia& inertia, const Vec3& axis) {
  const Vec3 local = unrotate(inertia.axes, axis);
  return dot(inertia.moments, scale(local, local));
}

/// Compares with the sum over a fine grid of the cells of a 4 m cube for which `is_inside`.
template <class IsInside>
void expect_integral(const MassProperties& actual, IsInside is_inside) {
  constexpr int cells = 90;
  constexpr float step = 4.0F / cells;
  const auto middle = [](int cell) { return (static_cast<float>(cell % cells) + 0.5F) * step - 2; };
  std::vector<Position> offsets;
  Position sum;
  for (int i = 0; i < cells * cells * cells; ++i) {
    const Vec3 point{middle(i), middle(i / cells), middle(i / cells / cells)};
    if (is_inside(point)) sum += offsets.emplace_back(to_double(point - actual.center));
  }
  const double cell_mass = 10.0 * step * step * step;
  const auto count = static_cast<double>(offsets.size());
  EXPECT_NEAR(actual.mass / (cell_mass * count), 1, 0.003);
  EXPECT_LT(length(sum) / count, 0.003);
  Random random(1);
  for (int trial = 0; trial < 10; ++trial) {
    const Vec3 axis = random.direction();
    double moment = 0;
    for (const Position& offset : offsets) moment += cell_mass * length_squared(cross(offset, to_double(axis)));
    EXPECT_NEAR(moment_about(actual.inertia, axis) / moment, 1, 0.005);
  }
}

TEST(Mass, OfASphereAndABoxIsTheClosedForm) {
  const MassProperties ball = weigh(Sphere{3});
  EXPECT_FLOAT_EQ(ball.mass, 360 * pi);
  EXPECT_TRUE(is_near(ball.inertia.moments, 0.4F * 9 * ball.mass * Vec3{1, 1, 1}, 1e-3));
  for (const Shape& shape : {Shape{Box{{1, 2, 3}}}, Shape{must(make_hull(box_corners({1, 2, 3})))}}) {
    const MassProperties box = weigh(shape);
    EXPECT_FLOAT_EQ(box.mass, 480);
    EXPECT_EQ(box.inertia.moments, (Vec3{40 * (16 + 36), 40 * (4 + 36), 40 * (4 + 16)}));
    EXPECT_EQ(box.inertia.axes, Quat{});
  }
}

TEST(Mass, OfACylinderAndAConeIsTheClosedForm) {
  // Both have a radius of 2 and a whole height of 6.
  const MassProperties cylinder = weigh(Cylinder{3, 2});
  EXPECT_FLOAT_EQ(cylinder.mass, 240 * pi);
  EXPECT_EQ(cylinder.center, Vec3{});
  EXPECT_TRUE(is_near(cylinder.inertia.moments, cylinder.mass * Vec3{4, 2, 4}, 1e-3));
  const MassProperties cone = weigh(Cone{3, 2});
  EXPECT_FLOAT_EQ(cone.mass, 80 * pi);
  EXPECT_TRUE(is_near(cone.center, {0, -1.5F, 0}, 1e-6));
  constexpr float across = 3 * 4 / 20.0F + 3 * 36 / 80.0F;
  EXPECT_TRUE(is_near(cone.inertia.moments, cone.mass * Vec3{across, 3 * 4 / 10.0F, across}, 1e-3));
}

TEST(Mass, OfTaperedShapesIsTheirIntegral) {
  const Transform pose{{0.1F, -0.2F, 0.15F}, Random(2).rotation()};
  expect_integral(weigh(TaperedCylinder{0.9F, 1.2F, 0.5F}, pose), [&](const Vec3& point) {
    const Vec3 p = to_inner(pose, point);
    return abs(p.y) < 0.9F && std::hypot(p.x, p.z) < 0.85F + 0.35F * p.y / 0.9F;
  });
  // The hull of two balls is the union of all those between them.
  expect_integral(weigh(TaperedCapsule{0.6F, 0.4F, 1}, pose), [&](const Vec3& point) {
    const Vec3 p = to_inner(pose, point);
    const float y = clamp(p.y - std::hypot(p.x, p.z) * std::tan(std::asin(0.5F)), -0.6F, 0.6F);
    return length(p - Vec3{0, y, 0}) < 0.7F - 0.5F * y;
  });
}

TEST(Mass, OfATaperedCapsuleWithOneBallInTheOtherIsThatOfTheLarger) {
  for (const float side : {-1.0F, 1.0F}) {
    const MassProperties ball = weigh(TaperedCapsule{0.5F, 2 + side, 2 - side});
    EXPECT_FLOAT_EQ(ball.mass, 360 * pi);
    EXPECT_TRUE(is_near(ball.center, {0, side / 2, 0}, 1e-6));
    EXPECT_TRUE(is_near(ball.inertia.moments, weigh(Sphere{3}).inertia.moments, 1e-3));
  }
}

TEST(Mass, OfAScaledHullIsThatOfTheHullOfItsScaledPoints) {
  Random random(4);
  std::vector<Vec3> points(12);
  for (Vec3& point : points) point = Vec3{0.5F, 0.2F, 0} + random.direction();
  const Vec3 factors{-2, 0.5F, 3};
  const MassProperties scaled = weigh(Hull{must(make_hull(points)).geometry, factors});
  for (Vec3& point : points) point = scale(factors, point);
  const MassProperties baked = weigh(must(make_hull(points)));
  EXPECT_NEAR(scaled.mass / baked.mass, 1, 1e-5);
  EXPECT_TRUE(is_near(scaled.center, baked.center, 1e-5));
  for (int trial = 0; trial < 10; ++trial) {
    const Vec3 axis = random.direction();
    EXPECT_NEAR(moment_about(scaled.inertia, axis) / moment_about(baked.inertia, axis), 1, 1e-4);
  }
}

TEST(Mass, OfATurnedCapsuleIsItsIntegral) {
  const Transform pose{{0.1F, -0.2F, 0.15F}, Random(2).rotation()};
  expect_integral(weigh(Capsule{0.9F, 0.8F}, pose), [&](const Vec3& point) {
    const Vec3 p = to_inner(pose, point);
    return length(p - Vec3{0, clamp(p.y, -0.9F, 0.9F), 0}) < 0.8F;
  });
}

TEST(Mass, OfAHullAndABoxTogetherIsTheirIntegral) {
  Random random(3);
  std::vector<Vec3> points(12);
  for (Vec3& point : points) point = Vec3{0.1F, 0, 0} + random.direction();
  const Hull hull = must(make_hull(points));
  const Transform hull_pose{{0.8F, 0.7F, 0.6F}, random.rotation()};
  const Transform box_pose{{-0.9F, -0.8F, -0.5F}, random.rotation()};
  const Vec3 half{0.4F, 0.5F, 0.8F};
  MassSum3 sum;
  sum.add(hull, hull_pose, 10);
  sum.add(Box{half}, box_pose, 10);
  expect_integral(sum.resolve({}, 1), [&](const Vec3& point) {
    const Vec3 in_hull = to_inner(hull_pose, point);
    return max_component(abs(to_inner(box_pose, point)) - half) < 0 ||
           greatest_height(data_of(hull), {&in_hull, 1}) < 0;
  });
}

TEST(Mass, OfACubeHasEqualMomentsAtAnyTurnAndDistance) {
  Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    const Transform pose{random.in_cube(1e6F), random.rotation()};
    std::vector<Vec3> corners = box_corners({0.5F, 0.5F, 0.5F});
    for (Vec3& corner : corners) corner = rotate(pose.rotation, corner);
    for (const MassProperties& cube : {weigh(Box{}, pose), weigh(must(make_hull(corners)), {pose.position})}) {
      EXPECT_NEAR(cube.inertia.moments.x, 10.0 / 6, 1e-5);
      EXPECT_EQ(cube.inertia.moments, (cube.inertia.moments.x * Vec3{1, 1, 1}));
      EXPECT_EQ(cube.inertia.axes, Quat{});
      EXPECT_EQ(cube.center, pose.position);
    }
  }
}

TEST(Mass, TakesEachGivenPartInPlaceOfTheComputedOne) {
  const Box box{{1, 2, 3}};
  const Vec3 moments = weigh(box).inertia.moments;
  EXPECT_EQ(weigh(box, {}, {.mass = 960}).inertia.moments, 2 * moments);
  EXPECT_EQ(weigh(box, {}, {.mass = 0}).inertia.moments, Vec3{});
  const MassProperties shifted = weigh(box, {}, {.center = Vec3{1, 0, 0}});
  EXPECT_EQ(shifted.center, (Vec3{1, 0, 0}));
  EXPECT_EQ(shifted.inertia.moments, moments);
  const MassProperties given = weigh(box, {}, {.mass = 2, .inertia = Inertia{{1, 0, 3}}});
  EXPECT_EQ(given.mass, 2);
  EXPECT_EQ(given.inertia.moments, (Vec3{1, 0, 3}));
}

TEST(Mass, OfNothingIsThatOfAKilogramBallAMetreAcross) {
  const MassProperties mesh = weigh(flat_terrain(1, 1).mesh(), {{5, 0, 0}});
  EXPECT_EQ(mesh.mass, 1);
  EXPECT_EQ(mesh.center, Vec3{});
  EXPECT_EQ(mesh.inertia.moments, (Vec3{0.1F, 0.1F, 0.1F}));
  EXPECT_FLOAT_EQ(MassSum3{}.resolve({.mass = 3}, 100).inertia.moments.x, 3000);
}

TEST(Mass, IsTheSameInCentimetres) {
  const MassProperties cube = weigh(Box{{50, 50, 50}}, {}, {}, 100);
  EXPECT_FLOAT_EQ(cube.mass, 10);
  EXPECT_FLOAT_EQ(cube.inertia.moments.x, 10 * 100 * 100 / 6.0F);
}

TEST(Mass, StaysPositiveAndFiniteAtTheExtremes) {
  MassSum3 huge;
  huge.add(Sphere{1e7F}, {}, 1e20F);
  EXPECT_EQ(huge.resolve({}, 1).mass, largest_float);
  EXPECT_EQ(huge.resolve({}, 1).inertia.moments.x, largest_float);
  MassSum3 tiny;
  tiny.add(Sphere{1e-6F}, {}, 1e-30F);
  EXPECT_TRUE(std::isnormal(tiny.resolve({}, 1).mass));
  EXPECT_TRUE(std::isnormal(tiny.resolve({}, 1).inertia.moments.x));
}

TEST(PrincipalAxes, RecoverTheMomentsOfATurnedTensorHoweverUneven) {
  Random random(5);
  for (int trial = 0; trial < 1000; ++trial) {
    const Vec3 exponents = random.in_cube(4);
    const Position moments{std::pow(10.0, exponents.x), std::pow(10.0, exponents.y),
                           std::pow(10.0, trial % 3 == 0 ? exponents.y : exponents.z)};
    const Quat q = random.rotation();
    const Matrix3<double> frame = to_matrix(normalize(Quaternion<double>{q.x, q.y, q.z, q.w}));
    const PrincipalAxes found = principal_axes(from_principal(frame, moments));
    const Symmetric3<double> rebuilt = from_principal(to_matrix(found.axes), found.moments);
    EXPECT_NEAR(dot(frame.x, rebuilt * frame.x) / moments.x, 1, 1e-5);
    EXPECT_NEAR(dot(frame.y, rebuilt * frame.y) / moments.y, 1, 1e-5);
    EXPECT_NEAR(dot(frame.z, rebuilt * frame.z) / moments.z, 1, 1e-5);
  }
}

}  // namespace
}  // namespace cairn::test
