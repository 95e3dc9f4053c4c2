// What a world's queries promise, case by case, and its explosions.
#include <algorithm>
#include <cmath>
#include <thread>

#include "cairn/cairn.hpp"
#include "queries/models.hpp"
#include "support/shapes.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

template <class Space>
class Queries : public testing::Test {
 protected:
  using Hit = BasicQueryHit<Space>;

  /// A cube of 1 m and 1 kg.
  BodyId add(double x, double y, BasicBodyDef<Space> def = {.kind = BodyKind::fixed}) {
    def.position = {x, y};
    return must(stage.add_body(def, {.shape = cube, .density = 1}));
  }

  /// The first body under (x, 10), and a default handle for none.
  BodyId under(double x) { return must(stage.cast_ray({{x, 10}, {0, -20}})).value_or(Hit{}).body; }

  typename Space::Shape cube = box<Space>({0.5F, 0.5F, 0.5F});
  BasicWorld<Space> stage{{.gravity = {}, .threads = 3}};
};
TYPED_TEST_SUITE(Queries, Spaces);

TYPED_TEST(Queries, BeforeAnyStepARaySeesEveryEdit) {
  auto& world = this->stage;
  EXPECT_FALSE(must(world.cast_ray({{0, 10}, {0, -20}})));
  using Def = BasicBodyDef<TypeParam>;
  for (const Def& def : {Def{.kind = BodyKind::fixed}, Def{.kind = BodyKind::kinematic}, Def{}, Def{.asleep = true}}) {
    const BodyId body = this->add(0, 0, def);
    EXPECT_EQ(this->under(0), body);
    const Checkpoint checkpoint = must(world.checkpoint());
    must(world.teleport(body, {{5, 0}}));
    EXPECT_EQ(std::pair(this->under(0), this->under(5)), std::pair(BodyId{}, body));
    must(world.restore(checkpoint));
    EXPECT_EQ(std::pair(this->under(0), this->under(5)), std::pair(body, BodyId{}));
    must(world.set_enabled(body, false));
    EXPECT_EQ(this->under(0), BodyId{});
    must(world.restore(checkpoint));
    EXPECT_EQ(must(world.overlap_point({}, {})), 1);
    must(world.remove_body(body));
    EXPECT_EQ(this->under(0), BodyId{});
  }
}

TYPED_TEST(Queries, ASleeperThatWakesAndLeavesIsAlwaysFoundOnce) {
  const BodyId body = this->add(0, 0, {.asleep = true});
  must(this->stage.set_linear_velocity(body, {6, 0}));
  for (int i = 0; i < 30; ++i) {
    EXPECT_EQ(must(this->stage.cast_ray_all({{-10, 0}, {20, 0}}, {})), 1);
    EXPECT_NEAR(must(this->stage.cast_ray({{-10, 0}, {20, 0}})).value().point.x, 0.1 * i - 0.5, 1e-5);
    must(this->stage.step(1.0F / 60));
  }
}

TYPED_TEST(Queries, RaysAtEveryGridLineHit) {
  const auto level = ground(TypeParam{}, std::vector<float>(9, 0));
  const std::array grounds{level, choose<TypeParam>(Shape{flat_terrain(16, 1).mesh()}, level)};
  std::vector<float> lines;
  for (int i = 1; i < 16; ++i) {
    const float line = 0.5F * static_cast<float>(i);
    lines.insert(lines.end(), {std::nextafter(line, 0.0F), line, std::nextafter(line, 9.0F)});
  }
  for (const auto& shape : grounds) {
    const BodyId body = must(this->stage.add_body({.kind = BodyKind::fixed}, {.shape = shape}));
    for (std::size_t i = 0; i < square(lines.size()); ++i) {
      const Position origin{lines[i % lines.size()], 30, lines[i / lines.size()]};
      const auto hit = must(this->stage.cast_ray({project<TypeParam>(origin), {0, -60}}));
      ASSERT_TRUE(hit) << origin;
      ASSERT_EQ(std::pair(hit->fraction, hit->normal.y), std::pair(0.5F, 1.0F)) << origin;
    }
    must(this->stage.remove_body(body));
  }
}

TYPED_TEST(Queries, WhatStartsInASolidHitsAtOnceButAClosedSurfaceHoldsOnlyPoints) {
  auto& world = this->stage;
  this->add(0, 0);
  const auto ray = must(world.cast_ray({{0.1, 0.2}, {3, 4}})).value();
  EXPECT_EQ(ray.fraction, 0);
  EXPECT_TRUE(is_near(lift(ray.point), {0.1, 0.2, 0}, 0));
  EXPECT_TRUE(is_near(lift(ray.normal), {-0.6F, -0.8F, 0}, 1e-6));
  EXPECT_TRUE(must(world.cast_ray_any({{0.1, 0.2}, {}})));
  const auto cast = must(world.cast_shape(this->cube, {{0, 0.75}}, {0, 1})).value();
  EXPECT_EQ(cast.fraction, 0);
  EXPECT_NEAR(cast.separation, -0.25, 1e-6);

  must(world.add_body({.kind = BodyKind::fixed, .position = {20, 0}}, {.shape = hollow_box(TypeParam{}, {3, 3, 3})}));
  EXPECT_FALSE(must(world.cast_ray_any({{20, 0}, {1, 1}})));
  EXPECT_EQ(must(world.overlap_shape(this->cube, {{20, 0}}, {})), 0);
  std::array<BasicQueryHit<TypeParam>, 1> held;
  EXPECT_EQ(must(world.overlap_point({20, 1}, held)), 1);
  EXPECT_NEAR(held[0].separation, -2, 1e-6);
}

TYPED_TEST(Queries, AShapeThatHasLandedCanSlideOnOrLeave) {
  must(this->stage.add_body({.kind = BodyKind::fixed}, {.shape = ground(TypeParam{}, std::vector<float>(9, 0))}));
  for (const auto& shape : {this->cube, scenes::ball<TypeParam>(0.5F)}) {
    BasicPose<TypeParam> pose{project<TypeParam>(Position{2.01, 7, 3})};
    const auto landing = must(this->stage.cast_shape(shape, pose, {0, -9})).value();
    EXPECT_NEAR(landing.normal.y, 1, 1e-5);
    pose.position.y -= 9 * landing.fraction;
    EXPECT_NEAR(pose.position.y, 0.5, 1e-4);
    EXPECT_FALSE(must(this->stage.cast_shape(shape, pose, {0, 1})));
    EXPECT_FALSE(must(this->stage.cast_shape(shape, pose, {4, 0})));
  }
}

TYPED_TEST(Queries, ARayFromAThousandKilometresFindsACentimetreBall) {
  must(this->stage.add_body({.kind = BodyKind::fixed, .position = {6e5, 8e5}},
                            {.shape = scenes::ball<TypeParam>(0.01F)}));
  const auto hit = must(this->stage.cast_ray({{0.0064, -0.0048}, {6e8F, 8e8F}})).value();
  EXPECT_TRUE(is_near(lift(hit.point), {6e5 + 0.0064 - 0.0036, 8e5 - 0.0048 - 0.0048, 0}, 1e-6));
  EXPECT_FALSE(must(this->stage.cast_ray({{0.0081, -0.0061}, {6e8F, 8e8F}})));
}

TYPED_TEST(Queries, TiesGoToTheLowestIndexAndAFullBufferKeepsTheFirst) {
  auto& world = this->stage;
  std::vector<BodyId> bodies(40);
  for (int i = 0; i < 40; ++i)
    bodies[i] = this->add(0, 0, {.kind = i % 3 == 2 ? BodyKind::fixed : BodyKind::dynamic, .asleep = i % 3 == 1});
  EXPECT_EQ(this->under(0), bodies[0]);
  EXPECT_EQ(must(world.cast_shape(this->cube, {{0, 5}}, {0, -9})).value().body, bodies[0]);
  EXPECT_EQ(must(world.closest_point({0, 5}, 9)).value().body, bodies[0]);

  std::array<BasicQueryHit<TypeParam>, 3> hits;
  const auto kept = [&] { return std::array{hits[0].body, hits[1].body, hits[2].body}; };
  EXPECT_EQ(must(world.overlap_box({0.5, 0}, {2, 0}, hits)), 40);
  EXPECT_EQ(kept(), (std::array{bodies[0], bodies[1], bodies[2]}));
  const BodyId top = this->add(0, 3);
  EXPECT_EQ(must(world.cast_ray_all({{0, 10}, {0, -20}}, hits)), 41);
  EXPECT_EQ(kept(), (std::array{top, bodies[0], bodies[1]}));
}

TYPED_TEST(Queries, ACallbackMayDoAnythingAndAPredicateMayOnlyRead) {
  auto& world = this->stage;
  for (int i = 0; i < 20; ++i) this->add(2 * i, 0, {.asleep = true});
  const Bytes save = must(world.save());
  const auto all = [&](const BasicHitSink<TypeParam>& sink, const QueryFilter& filter = {}) {
    return must(world.overlap_box({-1, -1}, {99, 1}, sink, filter));
  };

  const QueryFilter meddling{.accept = [&](const ContactSide& side) {
    EXPECT_TRUE(refused(world.remove_body(side.body), ErrorCode::world_locked, "predicate"));
    EXPECT_TRUE(refused(world.load(save), ErrorCode::world_locked, "predicate"));
    return this->under(must(world.pose(side.body)).position.x) == side.body && side.body.index < 5;
  }};
  EXPECT_EQ(all([&](const auto& hit) { must(world.apply_impulse(hit.body, {0, 1})); }, meddling), 5);
  EXPECT_EQ(world.awake_count(), 5);

  std::uint32_t next = 0;
  EXPECT_EQ(all([&](const auto& hit) {
              EXPECT_EQ(hit.body.index, next++);
              must(world.remove_body(hit.body));
              this->add(hit.point.x, 0);
              must(world.step(0.01F));
              if (next == 10) must(world.load(save));
            }),
            20);
  EXPECT_EQ(next, 20);
}

TYPED_TEST(Queries, BatchesFromSeveralThreadsAtOnceEqualSingleRays) {
  Random random(5);
  std::vector<BasicRay<TypeParam>> rays(1000);
  for (auto& ray : rays)
    ray = {to_double(project<TypeParam>(random.in_cube(10))), project<TypeParam>(random.in_cube(20))};
  for (int i = 0; i < 100; ++i) this->add(rays[i].origin.x, rays[i + 1].origin.y);
  const QueryFilter odd{.accept = [](const ContactSide& side) { return side.body.index % 2 == 1; }};
  std::vector<std::optional<BasicQueryHit<TypeParam>>> expected(rays.size());
  std::ranges::transform(rays, expected.begin(), [&](const auto& ray) { return must(this->stage.cast_ray(ray, odd)); });
  EXPECT_GT(std::ranges::count_if(expected, [](const auto& hit) { return hit.has_value(); }), 10);
  std::array<std::jthread, 3> readers;
  for (std::jthread& thread : readers) {
    thread = std::jthread([&] {
      std::vector<std::optional<BasicQueryHit<TypeParam>>> found(rays.size());
      must(this->stage.cast_rays(rays, found, odd));
      EXPECT_EQ(found, expected);
    });
  }
}

TYPED_TEST(Queries, BadInputIsRefusedAndWritesNothing) {
  auto& world = this->stage;
  this->add(0, 0);
  constexpr auto invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(refused(world.cast_ray({{NAN, 0}, {1, 0}}), invalid, "position"));
  EXPECT_TRUE(refused(world.cast_ray_any({{}, {INFINITY, 0}}), invalid, "travel"));
  EXPECT_TRUE(refused(world.cast_shape(scenes::ball<TypeParam>(NAN), {}, {}), invalid, "radius"));
  EXPECT_TRUE(refused(world.overlap_shape(hollow_box(TypeParam{}, {1, 1, 1}), {}, {}), invalid, "convex"));
  EXPECT_TRUE(refused(world.overlap_box({1, 0}, {0, 1}, {}), invalid, "box"));
  EXPECT_TRUE(refused(world.overlap_point({2e12, 0}, {}), invalid, "position"));
  EXPECT_TRUE(refused(world.closest_point({}, -1), invalid, "distance"));
  const std::array<BasicRay<TypeParam>, 2> rays{{{{0, 5}, {0, -9}}, {{}, {NAN, 0}}}};
  std::array<std::optional<BasicQueryHit<TypeParam>>, 2> out;
  EXPECT_TRUE(refused(world.cast_rays(rays, out), invalid, "travel"));
  EXPECT_TRUE(refused(world.cast_rays(std::span(rays).first(1), {}), invalid, "buffer"));
  EXPECT_FALSE(out[0]);
  const BasicWorld<TypeParam> unmade({.threads = 0});
  EXPECT_TRUE(refused(unmade.cast_ray({}), invalid, "threads"));
  EXPECT_TRUE(refused(unmade.overlap_point({}, {}), invalid, "threads"));
}

TYPED_TEST(Queries, OnlyACallbackNeedsMemoryAndWithoutItIsNeverCalled) {
  TestAllocator memory;
  BasicWorld<TypeParam> world({.allocator = memory.get()});
  for (int i = 0; i < 20; ++i) must(world.add_body({.asleep = true}, {.shape = this->cube}));
  memory.fail_after(1);
  std::array<BasicQueryHit<TypeParam>, 5> hits;
  EXPECT_EQ(must(world.overlap_point({}, hits)), 20);
  EXPECT_TRUE(refused(world.overlap_point({}, [](const auto& /*hit*/) { ADD_FAILURE(); }), ErrorCode::out_of_memory));
  memory.fail_after(0);
  EXPECT_TRUE(refused(world.explode({.impulse = 1}), ErrorCode::out_of_memory));
  EXPECT_EQ(world.awake_count(), 0);
}

TYPED_TEST(Queries, AnExplosionPushesEachBodyOnceAtItsNearestPoint) {
  auto& world = this->stage;
  const BodyId close = this->add(1.5, 0, {.asleep = true});
  must(world.add_collider(close, {.shape = this->cube, .position = {1, 0}, .density = 1}));
  const BodyId half_way = this->add(0, -4.5, {.asleep = true});
  const BodyId cornered = this->add(-2.5, 1.5, {});
  const BodyId around = this->add(-0.2, 0, {});
  const BodyId beyond = this->add(5, 5, {.asleep = true});
  this->add(0, 2);
  must(world.start_recording());
  const Checkpoint checkpoint = must(world.checkpoint());
  const std::uint64_t before = world.hash();

  EXPECT_EQ(must(world.explode({.impulse = 10, .radius = 6, .mask = 2})), 0);
  EXPECT_TRUE(refused(world.explode({.impulse = 1.5e9F, .radius = 6}), ErrorCode::invalid_argument, "velocity"));
  EXPECT_TRUE(refused(world.explode({.impulse = NAN}), ErrorCode::invalid_argument, "impulse"));
  EXPECT_TRUE(refused(world.explode({.impulse = 1, .inner_radius = 2}), ErrorCode::invalid_argument, "inner"));
  EXPECT_EQ(world.hash(), before);

  EXPECT_EQ(must(world.explode({.impulse = 10, .radius = 6, .inner_radius = 2})), 4);
  const auto velocity = [&](BodyId body) { return lift(must(world.velocity(body))); };
  EXPECT_TRUE(is_near(velocity(close).linear, {5, 0, 0}, 1e-5));
  EXPECT_TRUE(is_near(velocity(half_way).linear, {0, -5, 0}, 1e-5));
  EXPECT_TRUE(is_near(velocity(around).linear, {-10, 0, 0}, 1e-5));
  const float push = 10 * (6 - sqrt(5.0F)) / 4 / sqrt(5.0F);
  EXPECT_TRUE(is_near(velocity(cornered).linear, {-2 * push, push, 0}, 1e-4));
  EXPECT_TRUE(is_near(velocity(cornered).angular, {0, 0, -3 * push}, 1e-3));
  EXPECT_FALSE(must(world.is_awake(beyond)));

  must(world.step(0.01F));
  const Bytes recording = must(world.recording());
  BasicReplay<TypeParam> replay(recording);
  must(replay.next());
  EXPECT_EQ(replay.world().hash(), world.hash());
  must(world.restore(checkpoint));
  EXPECT_EQ(world.hash(), before);
}

TEST(Queries3D, AHitHasItsTrianglesMaterialAndAPlaneHasNoEnd) {
  const std::array materials{Material{.id = 7}, Material{.id = 8}};
  const std::array<std::uint8_t, 2> chosen{1, 0};
  const Triangles square = flat_terrain(1, 2);
  World world;
  must(world.add_body({.kind = BodyKind::fixed},
                      {.shape = must(make_mesh(square.vertices, square.indices, {materials, chosen}))}));
  must(world.add_body({.kind = BodyKind::fixed, .position = {0, -1, 0}}, {.shape = Plane{}, .material = {.id = 9}}));
  const auto found_at = [&](double x) {
    const QueryHit hit = must(world.cast_ray({{x, 1, 0}, {0, -4, 0}})).value();
    return std::tuple(hit.triangle, hit.material_id, hit.fraction);
  };
  EXPECT_EQ(found_at(-0.5), std::tuple(0U, 8U, 0.25F));
  EXPECT_EQ(found_at(0.5), std::tuple(1U, 7U, 0.25F));
  EXPECT_EQ(found_at(5e6), std::tuple(no_triangle, 9U, 0.5F));
}

}  // namespace
}  // namespace cairn::test
