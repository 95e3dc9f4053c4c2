// What slides, rolls, rests and lands on grids.
#include "scenes/quality.hpp"
#include "soft/loft.hpp"
#include "support/shapes.hpp"
#include "voxels/pit.hpp"

namespace cairn::test {
namespace {

template <class Space>
using GridContacts = InSpace<Space>;
TYPED_TEST_SUITE(GridContacts, Spaces);

constexpr Material ice{.friction = 0, .rolling_resistance = 0};

/// 32 m long and 4 m wide, with its top at zero. Holes under its top layer cut that into many small boxes.
template <class Space>
void add_road(Pit<Space>& pit, const Material& material = {}) {
  Random random(4);
  DenseGrid<Space> dense({128, 3, 16});
  dense.for_each(
      [&](const Cell& place) { dense[place] = static_cast<std::uint8_t>(place.y == 1 ? random.below(3) : 1); });
  const auto grid = must(make_grid<Space>(dense.size, dense.values, {vec<Space>({0.25F, 0.25F, 0.25F})}));
  pit.add_ground(grid, {-2, -0.75, -2}, material);
}

/// Each is 1 m high, about its origin.
template <class Space>
std::vector<BasicColliderDef<Space>> every_kind(const Material& material) {
  std::vector<BasicColliderDef<Space>> kinds{cube<Space>(material), ball<Space>(material)};
  kinds.push_back({.shape = grid_of_boxes<Space>({12, 12, 12}, 0.25F, {{{6, 6, 6}, {4, 4, 4}}}),
                   .position = vec<Space>({-2, -2, -2}),
                   .material = material});
  if constexpr (Space::dimensions == 3) {
    const Quat lying = turn_about({1, 0, 0}, pi / 2);
    kinds.push_back({.shape = Capsule{0.4F, 0.5F}, .rotation = lying, .material = material});
    kinds.push_back({.shape = Cylinder{0.5F, 0.5F}, .rotation = lying, .material = material});
    kinds.push_back({.shape = Cylinder{0.5F, 0.5F}, .material = material});
    kinds.push_back({.shape = Cone{0.5F, 0.5F}, .material = material});
    kinds.push_back({.shape = must(make_hull(box_corners({0.7F, 0.5F, 0.3F}))), .material = material});
  } else {
    kinds.push_back({.shape = Capsule2D{0.4F, 0.5F}, .rotation = rotation_by(pi / 2), .material = material});
  }
  return kinds;
}

TYPED_TEST(GridContacts, NothingCatchesOnTheEdgesBetweenCells) {
  using Space = TypeParam;
  int kind = 0;
  for (const auto& collider : every_kind<Space>(ice)) {
    for (const float speed : {0.7F, 6.0F, 25.0F}) {
      SCOPED_TRACE(testing::Message() << "kind " << kind << " at " << speed);
      Pit<Space> pit;
      add_road(pit, ice);
      const BodyId body = pit.add({.position = {0.07, 0.5}, .damping = {0, 0}}, collider);
      pit.run(10);
      const auto velocity = vec<Space>({speed, 0, 0.03F * speed});
      must(pit.set_linear_velocity(body, velocity));
      for (int step = 0; step < 60; ++step) {
        pit.run();
        ASSERT_TRUE(is_near(pit.linear(body), velocity, 0.02)) << step;
        ASSERT_NEAR(pit.place(body).y, 0.5, 0.005) << step;
      }
    }
    ++kind;
  }
}

TYPED_TEST(GridContacts, NothingCatchesBetweenGridsThatLieSideBySide) {
  using Space = TypeParam;
  for (const auto& collider : every_kind<Space>(ice)) {
    Pit<Space> pit;
    const auto chunk = grid_of_boxes<Space>({8, 8, 16}, 0.25F, {{{}, {8, 3, 16}}});
    for (int i = 0; i < 6; ++i) pit.add_ground(chunk, {2.0 * i - 2, -0.75, -2}, ice);
    const BodyId body = pit.add({.position = {-0.93, 0.5}, .damping = {0, 0}}, collider);
    pit.run(10);
    must(pit.set_linear_velocity(body, {6, 0}));
    for (int step = 0; step < 90; ++step) {
      pit.run();
      ASSERT_TRUE(is_near(pit.linear(body), {6, 0}, 0.02)) << collider.shape.index() << " in step " << step;
    }
  }
}

TYPED_TEST(GridContacts, ABoxSlidesDownAWallAndAlongItsFoot) {
  using Space = TypeParam;
  Pit<Space> pit({.gravity = {-5, -g}});
  pit.add_ground(grid_of_boxes<Space>({16, 40, 90}, 0.25F, {{{}, {16, 1, 90}}, {{}, {3, 40, 90}}}), {-0.75, -0.25, -2},
                 ice);
  const BodyId body =
      pit.add({.position = {0.5, 6}, .linear_velocity = vec<Space>({0, 0, 5}), .damping = {0, 0}}, cube<Space>(ice));
  pit.run(60);
  EXPECT_TRUE(is_near(pit.linear(body), vec<Space>({0, -g, 5}), 0.02));
  pit.run(120);
  EXPECT_TRUE(is_near(pit.linear(body), vec<Space>({0, 0, 5}), 0.02));
  EXPECT_NEAR(pit.place(body).y, 0.5, 0.005);
}

TYPED_TEST(GridContacts, EachCellGripsByItsOwnMaterial) {
  using Space = TypeParam;
  const std::array<Material, 2> materials{{ice, {.friction = 0.5F}}};
  auto grid = must(make_grid<Space>({60, 1, 4}, {}, {.materials = materials}));
  grid = must(with_box(must(with_box(grid, cells<Space>({}, {60, 1, 4}), 1)), cells<Space>({10, 0, 0}, {50, 1, 4}), 2));
  Pit<Space> pit;
  pit.add_ground(grid, {0, -1, -2});
  const BodyId puck = pit.add({.position = {2, 0.05}, .linear_velocity = {7, 0}, .damping = {0, 0}},
                              {.shape = box<Space>({0.2F, 0.05F, 0.2F}),
                               .material = {.friction = 0.5F, .friction_combine = Combine::multiply}});
  pit.run(60);
  EXPECT_NEAR(pit.linear(puck).x, 7, 0.01);
  EXPECT_TRUE(pit.sleeps_within(5));
  EXPECT_NEAR(pit.place(puck).x, 10 + 7 * 7 / (2 * 0.25 * g), 0.3);
}

TYPED_TEST(GridContacts, FastBodiesStopAtAWallOneCellThick) {
  using Space = TypeParam;
  for (const auto& collider : every_kind<Space>({})) {
    for (const float phase : phases) {
      Pit<Space> pit({.gravity = {}});
      pit.add_ground(grid_of_boxes<Space>({1, 100, 100}, 0.1F, {{{}, {1, 100, 100}}}), {0, -5, -5});
      const BodyId body = pit.add({.position = {-4 - 2 * phase, 0.3}, .linear_velocity = {120, 0}}, collider);
      pit.run(8);
      EXPECT_LT(pit.place(body).x, -0.25) << collider.shape.index() << " at phase " << phase;
    }
  }
}

TYPED_TEST(GridContacts, AHeapOfEveryKindComesToRestOnRoughGround) {
  using Space = TypeParam;
  Random random(6);
  DenseGrid<Space> dense({40, 24, 24});
  dense.roughen(random, Space::dimensions == 3 ? 100 : 15);
  dense.for_each([&](const Cell& place) {
    const bool is_rim = place.x % 39 == 0 || (Space::dimensions == 3 && place.z % 23 == 0);
    if (place.y == 0 || is_rim) dense[place] = 1;
  });
  Pit<Space> pit;
  pit.add_ground(must(make_grid<Space>(dense.size, dense.values, {vec<Space>({0.3F, 0.3F, 0.3F})})));
  const auto kinds = every_kind<Space>({.rolling_resistance = 0.05F});
  std::vector<BodyId> bodies;
  for (int i = 0; i < 12; ++i) {
    bodies.push_back(pit.add({.position = at<Space>({3 + 2.0 * (i % 4), 8.5 + 0.6 * i, 3.6}),
                              .rotation = turn_about<Space>(random.direction(), static_cast<float>(i))},
                             kinds[i % kinds.size()]));
  }
  EXPECT_TRUE(pit.sleeps_within(15));
  for (const BodyId body : bodies) {
    EXPECT_GT(pit.place(body).y, 0.3);
    must(pit.wake(body));
  }
  pit.run();
  EXPECT_LT(scenes::deepest_penetration(pit), 0.01);
}

TYPED_TEST(GridContacts, TheRubbleOfAHutThatIsShotToPiecesSleeps) {
  using Space = TypeParam;
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    Random random(seed);
    Pit<Space> pit;
    const auto hut = grid_of_boxes<Space>({400, 80, 400}, 0.1F, {{{}, {400, 10, 400}}, {{180, 10, 180}, {40, 62, 40}}});
    const ColliderId ground = pit.add_ground(hut, {-20, -1, -20});
    for (const int floor : {10, 40}) pit.dig(ground, {182, floor, 182}, {36, 28, 36});
    for (int shot = 0; shot < 100; ++shot) {
      const Vec3 from = random.in_cube(2.5F) + Vec3{shot % 2 == 0 ? -9.0F : 9.0F, 3, 0};
      if (const auto hit = must(pit.cast_ray({at<Space>(to_double(from)), {-2 * from.x, 0}})))
        must(pit.fill_sphere(hit->collider, hit->point, random.between(0.2F, Space::dimensions == 3 ? 0.75F : 0.35F),
                             0));
      for (const BodyId body : pit.all_bodies()) {
        if (must(summary_of(pit.grid(body))).count == 0) must(pit.remove_body(body));
      }
      pit.run(2);
    }
    EXPECT_GT(pit.body_count(), 4U) << seed;
    EXPECT_TRUE(pit.sleeps_within(10)) << seed;
  }
}

TYPED_TEST(GridContacts, ADynamicGridRestsOnEveryKindOfGround) {
  using Space = TypeParam;
  std::vector<BasicColliderDef<Space>> grounds{ground<Space>()};
  if constexpr (Space::dimensions == 3) {
    grounds.push_back({.shape = Plane{}});
    grounds.push_back({.shape = flat_terrain(20, 0.7F).mesh()});
    grounds.push_back({.shape = must(make_height_field(std::vector<float>(400), 20)), .position = {-9, 0, -9}});
  } else {
    grounds.push_back({.shape = must(make_chain(std::array<Vec2, 4>{{{-9, 0}, {0.3F, 0}, {1.1F, 0}, {9, 0}}}))});
  }
  const auto table =
      grid_of_boxes<Space>({10, 5, 10}, 0.2F, {{{0, 4, 0}, {10, 1, 10}}, {{}, {1, 4, 10}}, {{9, 0, 0}, {1, 4, 10}}});
  for (const auto& floor : grounds) {
    Pit<Space> pit;
    pit.add_floor(floor);
    const BodyId body = pit.add({.position = {0, 2}, .rotation = turn_by<Space>(0.1F)}, {.shape = table});
    EXPECT_TRUE(pit.sleeps_within(4)) << floor.shape.index();
    EXPECT_NEAR(pit.place(body).y, 0, 0.005) << floor.shape.index();
    EXPECT_LT(angle_between(must(pit.pose(body)).rotation, turn_by<Space>(0)), 0.05) << floor.shape.index();
  }
}

TYPED_TEST(GridContacts, ABodyThatIsBuriedComesOutByTheNearestFace) {
  using Space = TypeParam;
  Pit<Space> pit;
  const ColliderId ground =
      pit.add_ground(grid_of_boxes<Space>({64, 64, 64}, 0.5F, {{{}, {64, 20, 64}}}), {-16, -10, -16});
  const BodyId body = pit.add({.position = {0.2, 0.5}});
  EXPECT_TRUE(pit.sleeps_within(1));
  must(pit.fill_box(ground, cells<Space>({0, 20, 0}, {64, 5, 64}), 1));
  EXPECT_TRUE(pit.sleeps_within(6));
  EXPECT_TRUE(is_near(pit.place(body), {0.2, 3}, 0.02));
}

TYPED_TEST(GridContacts, EveryKindComesOutOfAMound) {
  using Space = TypeParam;
  Random random(7);
  // The higher ones overhang.
  for (const float height : {-0.5F, 0.5F, 1.5F, 2.25F}) {
    for (const auto& collider : every_kind<Space>({.rolling_resistance = 0.1F})) {
      Pit<Space> pit;
      const ColliderId ground =
          pit.add_ground(grid_of_boxes<Space>({200, 64, 200}, 0.25F, {{{}, {200, 40, 200}}}), {-25, -10, -25});
      const BodyId body = pit.add({.position = {0, 0.5}}, collider);
      pit.run(30);
      must(pit.fill_sphere(ground, at<Space>(to_double(random.in_cube(0.5F) + Vec3{0, height, 0})), 2.5F, 1));
      pit.run(300);
      std::array<BasicQueryHit<Space>, 2> hits;
      EXPECT_EQ(must(pit.overlap_point(pit.place(body), hits, {.ignore = body})), 0U)
          << collider.shape.index() << ' ' << height;
      EXPECT_LT(scenes::deepest_penetration(pit), 0.02) << collider.shape.index() << ' ' << height;
    }
  }
}

/// It tilts against both sides, and sinks into them for a moment.
TYPED_TEST(GridContacts, APostThatIsStruckStaysInItsSlot) {
  using Space = TypeParam;
  for (const float speed : {5.0F, 8.0F, 11.0F, 15.0F}) {
    Pit<Space> pit;
    pit.add_ground(grid_of_boxes<Space>({40, 32, 40}, 0.25F,
                                        {{{}, {40, 4, 40}}, {{8, 0, 12}, {10, 12, 16}}, {{20, 0, 12}, {10, 12, 16}}}),
                   {0, 0, -5});
    const BodyId post =
        pit.add({.position = {4.75, 2.5}, .mass = {.mass = 86}}, {.shape = box<Space>({0.12F, 1.5F, 0.12F})});
    pit.add({.position = {6, 3.8}, .linear_velocity = {-speed, 0}, .mass = {.mass = 1000}},
            {.shape = scenes::ball<Space>(0.3F)});
    for (int step = 0; step < 90; ++step) {
      pit.run();
      ASSERT_LT(pit.place(post).y, 2.8) << speed;
    }
  }
}

TYPED_TEST(GridContacts, ABlockDropsDownAShaftThatItFits) {
  using Space = TypeParam;
  for (const double height : {0.0, 0.1, 1.0, 5.0}) {
    Pit<Space> pit;
    pit.dig(pit.add_ground(grid_of_boxes<Space>({9, 9, 9}, 1, {{{}, {9, 9, 9}}}), {-4.5, -9, -4.5}), {4, 3, 4},
            {1, 6, 1});
    const BodyId block = pit.add({.position = {0, 0.5 + height}});
    EXPECT_TRUE(pit.sleeps_within(4));
    EXPECT_TRUE(is_near(pit.place(block), {0, -5.5}, 0.01)) << height;
  }
}

TYPED_TEST(GridContacts, ACharacterClimbsAHillOfSmallCellsButNoCliff) {
  using Space = TypeParam;
  for (const int rise : {2, 4, 9, 12, 24}) {
    Pit<Space> pit;
    const ColliderId hill =
        pit.add_ground(grid_of_boxes<Space>({120, 720, 20}, 0.1F, {{{}, {120, 1, 20}}}), {-1, -0.1, -1});
    for (int x = 0; x < 100; ++x) must(pit.fill_box(hill, cells<Space>({20 + x, 0, 0}, {1, 1 + x * rise / 4, 20}), 1));
    const BodyId walker = must(pit.add_character({}));
    must(pit.walk(walker, {3, 0}));
    pit.run(180);
    EXPECT_EQ(pit.place(walker).y > 0.7, rise <= 4) << rise << " in 4: " << pit.place(walker);
  }
}

TYPED_TEST(GridContacts, ACharacterWalksEvenlyClimbsAStepAndStopsAtAWall) {
  using Space = TypeParam;
  Pit<Space> pit;
  add_road(pit);
  const ColliderId steps = pit.add_ground(grid_of_boxes<Space>({20, 12, 16}, 0.25F, {{{}, {20, 1, 16}}}), {10, 0, -2});
  must(pit.fill_box(steps, cells<Space>({16, 0, 0}, {1, 12, 16}), 1));
  const BodyId walker = must(pit.add_character({}));
  must(pit.walk(walker, {3, 0}));
  pit.run(30);
  for (int step = 0; step < 120; ++step) {
    const double from = pit.place(walker).x;
    pit.run();
    ASSERT_NEAR(pit.place(walker).x - from, 3 * dt, 1e-4) << step;
    ASSERT_TRUE(must(pit.ground(walker))) << step;
  }
  pit.run(180);
  EXPECT_TRUE(is_near(pit.place(walker), {14 - must(pit.character_def(walker)).radius, 0.25}, 0.03));
  pit.dig(steps, {8, 0, 0}, {8, 1, 16});
  pit.run(60);
  EXPECT_NEAR(pit.place(walker).y, 0, 0.03);
}

TYPED_TEST(GridContacts, ACharacterThatIsBuriedComesOutByTheNearestFace) {
  using Space = TypeParam;
  for (const bool is_wall : {false, true}) {
    Pit<Space> pit;
    const ColliderId ground =
        pit.add_ground(grid_of_boxes<Space>({64, 64, 64}, 0.5F, {{{}, {64, 20, 64}}}), {-16, -10, -16});
    const BodyId walker = must(pit.add_character({}));
    pit.run(5);
    must(pit.fill_box(ground, cells<Space>({0, 20, 0}, {is_wall ? 33 : 64, 6, 64}), 1));
    pit.run(60);
    const Position out = is_wall ? Position{0.5 + must(pit.character_def(walker)).radius, 0, 0} : Position{0, 3, 0};
    EXPECT_TRUE(is_near(pit.place(walker), at<Space>(out), 0.03));
  }
}

TYPED_TEST(GridContacts, ACarDrivesAsOnOneBox) {
  using Space = TypeParam;
  const auto drive = [](bool on_cells) {
    Pit<Space> pit;
    if (on_cells) {
      pit.add_ground(grid_of_boxes<Space>({400, 3, 400}, 0.25F, {{{}, {400, 3, 400}}}), {-50, -0.75, -50});
    } else {
      pit.add_floor();
    }
    const BodyId car = must(pit.add_vehicle({}));
    must(pit.set_vehicle_input(car, {.throttle = 0.6F}));
    pit.run(180);
    return pit.place(car);
  };
  EXPECT_GT(length(drive(false)), 5);
  EXPECT_TRUE(is_near(drive(true), drive(false), 0.02));
}

TYPED_TEST(GridContacts, ClothLiesOnCellsAndSinksWhenTheyAreDug) {
  using Space = TypeParam;
  Loft<Space> loft;
  const ColliderId ground =
      loft.first_collider(loft.add({.kind = BodyKind::fixed, .position = at<Space>({-2, -1, -2})},
                                   {.shape = grid_of_boxes<Space>({16, 4, 16}, 0.25F, {{{}, {16, 4, 16}}})}));
  const BodyId cloth = loft.add_soft({.mesh = blanket<Space>(1.5F, 8), .position = {0, 0.5}});
  EXPECT_TRUE(loft.sleeps_within(4));
  for (const auto& point : loft.points(cloth)) EXPECT_NEAR(point.y, 0.02, 0.02);
  must(loft.fill_box(ground, cells<Space>({0, 2, 0}, {16, 2, 16}), 0));
  EXPECT_TRUE(loft.sleeps_within(4));
  for (const auto& point : loft.points(cloth)) EXPECT_NEAR(point.y, -0.48, 0.02);
}

TYPED_TEST(GridContacts, ARaftFloatsAsDeepAsItsMassHasItAfterEachEdit) {
  using Space = TypeParam;
  Pit<Space> pit;
  pit.add({.kind = BodyKind::fixed, .position = {0, -5}},
          {.shape = box<Space>({20, 5, 20}), .density = 1000, .sensor = true, .water = Water{}});
  const std::array densities{0.25F, 0.75F};
  auto grid =
      must(make_grid<Space>({12, 2, 12}, {}, {.cell_size = vec<Space>({0.5F, 0.5F, 0.5F}), .densities = densities}));
  grid = must(with_box(grid, cells<Space>({}, {12, 2, 12}), 1));
  const BodyId raft = pit.add({.damping = {2, 2}}, {.shape = grid, .density = 1000});
  EXPECT_TRUE(pit.sleeps_within(20));
  EXPECT_NEAR(pit.place(raft).y, -0.25, 0.01);
  must(pit.fill_box(pit.first_collider(raft), cells<Space>({}, {12, 1, 12}), 2));
  EXPECT_TRUE(pit.sleeps_within(20));
  EXPECT_NEAR(pit.place(raft).y, -0.5, 0.01);
}

}  // namespace
}  // namespace cairn::test
