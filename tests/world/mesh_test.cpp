#include <cmath>

#include "stage.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

TEST(OnAMesh, BodiesSlideOverInnerEdgesWithoutABump) {
  const Material ice{.friction = 0};
  Triangles tiles = flat_terrain(40, 1);
  for (std::size_t i = 0; i < tiles.indices.size(); i += 9) std::swap(tiles.indices[i], tiles.indices[i + 1]);
  const Mesh mesh = tiles.mesh();
  const Vec3 half{0.4F, 0.4F, 0.4F};
  for (const Shape& shape :
       std::vector<Shape>{Box{half}, Sphere{0.4F}, Capsule{0.5F, 0.4F}, must(make_hull(box_corners(half)))}) {
    for (const float phase : phases) {
      SCOPED_TRACE(testing::Message() << "shape " << shape.index() << " at " << phase);
      Stage stage;
      stage.add_floor({.shape = mesh, .material = ice});
      const Position start{phase - 7, 0.4, phase};
      const BodyId body =
          stage.add({.position = start, .rotation = turn_about({0, 0, 1}, pi / 2)}, {.shape = shape, .material = ice});
      stage.run(20);
      const Vec3 velocity{4.7F * std::cos(phase), 0, 4.7F * std::sin(phase)};
      must(stage.set_linear_velocity(body, velocity));
      for (int i = 0; i < 180; ++i) {
        stage.run();
        ASSERT_NEAR(stage.linear(body).y, 0, 0.02) << "step " << i;
      }
      EXPECT_TRUE(is_near(stage.place(body), start + to_double(3 * velocity), 0.141));
      EXPECT_EQ(stage.logged().size(), 1U);
    }
  }
}

TEST(OnAMesh, FrictionStopsABoxAsOnASolidFloor) {
  for (const float phase : phases) {
    Stage stage;
    stage.add_floor({.shape = flat_terrain(40, 0.3F).mesh()});
    const BodyId box = stage.add({.position = {phase, 0.5, 0}, .linear_velocity = {6, 0, 0}});
    EXPECT_TRUE(stage.sleeps_within(2));
    EXPECT_TRUE(is_near(stage.place(box), {phase + 36 / (1.2 * g), 0.5, 0}, 0.06));
  }
}

TEST(OnAMesh, TheBackIsAsSolidAsTheFront) {
  Stage stage;
  stage.add({.kind = BodyKind::fixed, .position = {3, 2, 1}, .rotation = turn_about({1, 0, 0}, pi)},
            {.shape = flat_terrain(4, 1).mesh(), .position = {0, 1, 0}});
  const BodyId box = stage.add({.position = {3, 3, 1}});
  EXPECT_TRUE(stage.sleeps_within(2));
  EXPECT_TRUE(is_near(stage.place(box), {3, 1.5, 1}, 0.005));
}

TEST(OnAMesh, ABallRestsAgainstBothSidesOfAValley) {
  for (const float phase : phases) {
    Stage stage;
    stage.add_floor({.shape = terrain(6, 1, [](float x, float) { return abs(x); }).mesh()});
    const BodyId body = stage.add({.position = {phase / 10, 1, phase}}, ball());
    EXPECT_TRUE(stage.sleeps_within(3));
    EXPECT_TRUE(is_near(stage.place(body), {0, 0.5 * std::sqrt(2), phase}, 0.01));
    EXPECT_EQ(stage.count(ContactEventKind::begin), stage.count(ContactEventKind::end) + 1);
    Vec3 support;
    for (const ContactPoint& point : stage.contact_points(body)) support += point.normal;
    EXPECT_TRUE(is_near(normalize(support), {0, 1, 0}, 1e-3));
  }
}

TEST(OnAMesh, ABoxBalancesAcrossARidge) {
  Stage stage;
  stage.add_floor({.shape = terrain(6, 1, [](float x, float) { return 1 - abs(abs(x) - 1); }).mesh()});
  const BodyId plank = stage.add({.position = {0.2, 1.3, 0.3}}, {.shape = Box{{2, 0.1F, 0.4F}}});
  EXPECT_TRUE(stage.sleeps_within(2));
  EXPECT_TRUE(is_near(stage.place(plank), {0.2, 1.1, 0.3}, 0.005));
}

TEST(OnAMesh, NothingDroppedOnHillsFallsThrough) {
  const auto height = [](float x, float z) { return 0.02F * (x * x + z * z) + 0.3F * std::sin(x) * std::cos(z); };
  Stage stage;
  stage.add_floor({.shape = terrain(50, 0.6F, height).mesh()});
  const std::vector<Shape> shapes{Box{}, Sphere{}, Capsule{}, must(make_hull(box_corners({0.3F, 0.4F, 0.6F})))};
  std::vector<BodyId> bodies;
  for (std::size_t i = 0; i < 40; ++i) {
    const auto t = static_cast<float>(i);
    bodies.push_back(stage.add(
        {.position = {6 * std::cos(t), 3 + t / 10, 6 * std::sin(t) * t / 40}, .rotation = turn_about({1, 2, 3}, t)},
        {.shape = shapes[i % 4]}));
  }
  stage.run(300);
  for (const BodyId body : bodies) {
    const Vec3 at = to_float(stage.place(body));
    EXPECT_GT(at.y, height(at.x, at.z) + 0.2);
  }
}

TEST(OnAMesh, NoDynamicBodyMayCarryIt) {
  Stage stage;
  const ColliderDef mesh{.shape = flat_terrain(1, 1).mesh()};
  const BodyId floor = stage.add_floor(mesh);
  const BodyId box = stage.add({});
  const std::uint64_t before = stage.hash();
  for (const Status& status : std::array<Status, 4>{stage.add_body({}, mesh), stage.add_collider(box, mesh),
                                                    stage.set_shape(stage.first_collider(box), mesh.shape),
                                                    stage.set_kind(floor, BodyKind::dynamic)}) {
    EXPECT_TRUE(refused(status, ErrorCode::wrong_body_kind, "mesh"));
  }
  EXPECT_EQ(stage.hash(), before);
}

}  // namespace
}  // namespace cairn::test
