// A new version of a height field or a chain disturbs only what is near the change.
#include "math/transform.hpp"
#include "stage.hpp"

namespace cairn::test {
namespace {

constexpr std::uint32_t samples_across = 41;

/// Level ground from the origin to x = 40, but for some columns of samples.
template <class Space>
typename Space::Shape ground_with(const std::vector<std::pair<int, float>>& changes, std::uint32_t subdivisions = 1) {
  std::vector<float> row(samples_across);
  for (const auto& [column, height] : changes) row[column] = height;
  if constexpr (Space::dimensions == 3) {
    std::vector<float> heights;
    for (int i = 0; i < 3; ++i) heights.insert(heights.end(), row.begin(), row.end());
    return must(make_height_field(heights, samples_across, {.subdivisions = subdivisions}));
  } else {
    std::vector<Vec2> points;
    for (std::uint32_t i = 0; i < samples_across; ++i) points.push_back({static_cast<float>(i), row[i]});
    return must(make_chain(points));
  }
}

/// A small cube asleep on each sample but the last, which is the edge of the ground.
template <class Space>
struct Field : BasicStage<Space> {
  explicit Field(bool created_asleep = false, std::uint32_t subdivisions = 1, const BasicPose<Space>& pose = {}) {
    const BodyId body = this->add({.kind = BodyKind::fixed, .position = pose.position, .rotation = pose.rotation},
                                  {.shape = ground_with<Space>({}, subdivisions)});
    terrain = this->first_collider(body);
    for (std::uint32_t i = 0; i + 1 < samples_across; ++i) {
      const auto place = to_world(pose, project<Space>(Vec3{max(static_cast<float>(i), 0.3F), 0.2F, 1}));
      cubes.push_back(this->add({.position = place, .rotation = pose.rotation, .asleep = created_asleep},
                                {.shape = box<Space>({0.2F, 0.2F, 0.2F})}));
    }
    EXPECT_TRUE(this->sleeps_within(2));
  }

  [[nodiscard]] std::vector<int> awake_cubes() const {
    std::vector<int> found;
    for (std::size_t i = 0; i < cubes.size(); ++i) {
      if (this->awake(cubes[i])) found.push_back(static_cast<int>(i));
    }
    return found;
  }

  ColliderId terrain;
  std::vector<BodyId> cubes;
};

template <class Space>
using TerrainEdits = InSpace<Space>;
TYPED_TEST_SUITE(TerrainEdits, Spaces);

// A height field's tiles meet at 16.
TYPED_TEST(TerrainEdits, WakeWhatIsOnTheChangedCellsAlone) {
  const BasicPose<TypeParam> elsewhere{{300, -20}, turn_about<TypeParam>({0, 1, 0}, 2)};
  for (const bool created_asleep : {false, true}) {
    for (const int column : {3, 15, 16, 17}) {
      Field<TypeParam> field(created_asleep, 1, column == 15 ? elsewhere : BasicPose<TypeParam>{});
      const double height = field.place(field.cubes[column]).y;
      must(field.set_shape(field.terrain, ground_with<TypeParam>({{column, -0.5F}, {30, -0.5F}})));
      field.run();
      EXPECT_EQ(field.awake_cubes(), (std::vector{column - 1, column, column + 1, 29, 30, 31}));
      EXPECT_LE(field.profile().counts.pairs, 6U);
      field.run(60);
      EXPECT_NEAR(field.place(field.cubes[column]).y, height - 0.4, 0.01);
    }
  }
}

TEST(TerrainEdits, OfASmoothedFieldReachAsFarAsItsSplines) {
  Field<Space3> field(false, 4);
  must(field.set_shape(field.terrain, ground_with<Space3>({{20, -0.5F}}, 4)));
  EXPECT_EQ(field.awake_cubes(), (std::vector{18, 19, 20, 21, 22}));
}

TEST(TerrainEdits, ThatMakeAHoleDropWhatLayOnIt) {
  Field<Space3> field;
  const auto whole = std::get<HeightField>(must(field.collider_def(field.terrain)).shape);
  const std::vector holes(8, HeightField::hole);
  must(field.set_shape(field.terrain, must(with_triangle_materials(whole, {9, 0, 2, 2}, holes))));
  EXPECT_EQ(field.awake_cubes(), (std::vector{9, 10, 11}));
  field.run(60);
  EXPECT_NEAR(field.linear(field.cubes[10]).y, -g, 0.02);
}

TYPED_TEST(TerrainEdits, ThatWakeNothingStillEndTouches) {
  Field<TypeParam> field;
  must(field.set_shape(field.terrain, ground_with<TypeParam>({{5, -1}}), Wake::no));
  field.run();
  EXPECT_EQ(field.awake_count(), 0U);
  EXPECT_EQ(field.count(ContactEventKind::end), 1U);
}

TYPED_TEST(TerrainEdits, InEveryStepLetTheRestFallAsleep) {
  Field<TypeParam> field;
  must(field.wake(field.cubes[30]));
  for (int i = 1; i < 40; ++i) {
    must(field.set_shape(field.terrain, ground_with<TypeParam>({{5, -0.01F * i}})));
    field.run();
  }
  EXPECT_FALSE(field.awake(field.cubes[30]));
  EXPECT_TRUE(field.awake(field.cubes[5]));
}

TYPED_TEST(TerrainEdits, ThatRiseAreMetByWhatFallsAndSeenBySensors) {
  Field<TypeParam> field;
  for (const int i : {4, 5, 6, 7}) must(field.remove_body(field.cubes[i]));
  const BodyId faller =
      field.add({.position = project<TypeParam>(Position{5.5, 6, 1})}, {.shape = box<TypeParam>({0.2F, 0.2F, 0.2F})});
  const BodyId sensor =
      field.add({.kind = BodyKind::fixed, .position = project<TypeParam>(Position{5.5, 3, 1})},
                {.shape = scenes::ball<TypeParam>(0.1F), .reporting = {.non_dynamic = true}, .sensor = true});
  for (const float height : {3.0F, 1.0F, 3.0F}) {
    must(field.set_shape(field.terrain, ground_with<TypeParam>({{5, height}, {6, height}})));
    field.run(3);
    EXPECT_EQ(must(field.colliders_touching(field.first_collider(sensor), {})), height == 3 ? 1U : 0U);
  }
  field.run(90);
  EXPECT_NEAR(field.place(faller).y, 3.2, 0.01);
}

TEST(TerrainEdits, ThatAddAPointToAChainLeaveTheRestAsleep) {
  Field<Space2> field;
  std::vector<Vec2> points;
  for (std::uint32_t i = 0; i < samples_across; ++i) points.push_back({static_cast<float>(i), 0});
  points.insert(points.begin() + 8, {7.5F, -1});
  must(field.set_shape(field.terrain, must(make_chain(points))));
  EXPECT_EQ(field.awake_cubes(), (std::vector{7, 8}));
}

TEST(TerrainEdits, ThatRenumberAChainsSegmentsLeaveTheRestAsleep) {
  Field<Space2> field;
  std::vector<Vec2> points;
  for (std::uint32_t i = 1; i <= samples_across; ++i) points.push_back({static_cast<float>(i), i == 30 ? -1.0F : 0});
  must(field.set_shape(field.terrain, must(make_chain(points))));
  EXPECT_EQ(field.awake_cubes(), (std::vector{0, 1, 29, 30, 31}));
}

TEST(ConcavePairs, NameTheMaterialOfEachSidesOwnTriangle) {
  constexpr std::uint32_t columns = 200;
  const std::array<Material, 2> of_ground{{{.id = 7}, {.id = 8}}};
  const std::array<Material, 2> of_door{{{.id = 1}, {.id = 2}}};
  std::vector<std::uint8_t> halves(2 * (columns - 1) * (columns - 1));
  for (std::size_t i = 0; i < halves.size(); ++i) halves[i] = i / 2 % (columns - 1) < 100 ? 0 : 1;
  const HeightField field = must(make_height_field(std::vector<float>(columns * columns), columns,
                                                   {.materials = of_ground, .triangle_materials = halves}));
  // Only its second triangle reaches the ground.
  const std::array<Vec3, 4> corners{{{-1, 1, 0}, {1, 1, 0}, {0, 2, 0}, {0, -0.2F, 0}}};
  const Mesh door = must(make_mesh(corners, std::array{0U, 1U, 2U, 0U, 3U, 1U},
                                   {.materials = of_door, .triangle_materials = std::array<std::uint8_t, 2>{0, 1}}));
  // The larger of two colliders is the first of their pair.
  for (const float size : {1.0F, 300.0F}) {
    for (const double at : {50.3, 150.3}) {
      Stage stage;
      stage.add_floor({.shape = field});
      const BodyId body = stage.add({.kind = BodyKind::kinematic, .position = {at, 0, at}},
                                    {.shape = Mesh{door.geometry, {1, size, 1}}, .reporting = {.non_dynamic = true}});
      stage.run();
      const std::vector<ContactPoint> points = stage.contact_points(body);
      ASSERT_EQ(points.size(), 1U);
      EXPECT_EQ(points[0].self.material_id, 2U);
      EXPECT_EQ(points[0].other.material_id, at < 100 ? 7U : 8U);
      ASSERT_EQ(stage.logged().size(), 1U);
      EXPECT_EQ(stage.logged()[0].a.material_id + stage.logged()[0].b.material_id, at < 100 ? 9U : 10U);
    }
  }
}

}  // namespace
}  // namespace cairn::test
