#include "geometry/3d/hull.hpp"
#include "geometry/3d/mesh.hpp"
#include "io/importing.hpp"
#include "io/triangles.hpp"

namespace cairn::io {
namespace {

/// The area of each triangle, along its normal.
Position facing_area(const Shape& shape) {
  const MeshData& mesh = data_of(std::get<Mesh>(shape));
  Position sum;
  for (Index i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = corners_of(mesh, i);
    sum += 0.5 * to_double(cross(b - a, c - a));
  }
  return sum;
}

Bounds3 bounds_in(const ColliderDef& collider) { return data_of(std::get<Mesh>(collider.shape)).bounds; }

class Meshes : public Importing {
 protected:
  /// A square of 4 m² that faces +Z, counter-clockwise.
  std::vector<Vec3> square{{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
  std::vector<Index> halves{0, 1, 2, 0, 2, 3};
  Triangles cube = triangulate(Box{});
  Json fixed = gltf(R"("nodes": [{"collider": {"geometry": {"mesh": 0}}}])");
  Json moving = gltf(R"("nodes": [{"motion": {}, "collider": {"geometry": {"mesh": 0}}}])");
};

TEST_F(Meshes, EveryIndexTypeIsRead) {
  add_mesh(fixed, square);
  for (const std::size_t accessor : {add_accessor<std::uint8_t>(fixed, {0, 1, 2, 0, 2, 3}, 5121, "SCALAR"),
                                     add_accessor<std::uint16_t>(fixed, {0, 1, 2, 0, 2, 3}, 5123, "SCALAR"),
                                     add_accessor(fixed, halves, 5125, "SCALAR")}) {
    fixed["meshes"][0]["primitives"][0]["indices"] = accessor;
    EXPECT_TRUE(is_near(facing_area(collider_of(fixed).shape), {0, 0, 4}));
  }
}

TEST_F(Meshes, StripsAndFansKeepTheirWindingAndPrimitivesAddUp) {
  Json fan = add_mesh(fixed, square);
  Json strip = add_mesh(fixed, {{0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}, {0, 2, 1}});
  fan["mode"] = 6;
  strip["mode"] = 5;
  fixed["meshes"][0]["primitives"] = {fan, strip};
  EXPECT_TRUE(is_near(facing_area(collider_of(fixed).shape), {0, 0, 5.5}));
}

TEST_F(Meshes, InterleavedPositionsAreRead) {
  const Vec3 other{9, 9, 9};
  add_mesh(fixed, {other, square[0], other, square[1], other, square[2]});
  fixed["bufferViews"][0]["byteStride"] = 24;
  fixed["accessors"][0].update({{"byteOffset", 12}, {"count", 3}});
  EXPECT_EQ(bounds_in(collider_of(fixed)), (Bounds3{{0, 0, 0}, {2, 2, 0}}));
}

TEST_F(Meshes, QuantisedPositionsAreRead) {
  add_mesh(fixed, square)["attributes"]["POSITION"] = 1;
  add_accessor<std::array<std::int8_t, 4>>(fixed, {{-128, 0, 0, 9}, {127, 0, 0, 9}, {0, 127, 0, 9}}, 5120, "VEC3");
  fixed["bufferViews"][1]["byteStride"] = 4;
  EXPECT_EQ(bounds_in(collider_of(fixed)), (Bounds3{{-128, 0, 0}, {127, 127, 0}}));
  fixed["accessors"][1]["normalized"] = true;
  EXPECT_EQ(bounds_in(collider_of(fixed)), (Bounds3{{-1, 0, 0}, {1, 1, 0}}));
}

TEST_F(Meshes, SparseValuesReplaceTheViewsOrZeros) {
  add_mesh(fixed, square, halves);
  const std::size_t places = add_view<std::uint16_t>(fixed, {1, 2});
  const std::size_t values = add_view<Vec3>(fixed, {{5, 0, 0}, {5, 2, 0}});
  fixed["accessors"][0]["sparse"] = {{"count", 2},
                                     {"indices", {{"bufferView", places}, {"componentType", 5123}}},
                                     {"values", {{"bufferView", values}}}};
  EXPECT_TRUE(is_near(facing_area(collider_of(fixed).shape), {0, 0, 10}));
  fixed["accessors"][0].erase("bufferView");
  EXPECT_TRUE(is_near(facing_area(collider_of(fixed).shape), {0, 0, 5}));
  fixed["accessors"][0]["count"] = 2;
  EXPECT_TRUE(mentions(refusal_of(fixed), {"sparse.indices", "past"}));
}

TEST_F(Meshes, MorphTargetsAreAppliedByTheNodesWeightsBeforeTheMeshes) {
  Json file = gltf(R"("nodes": [{"mesh": 0, "collider": {"geometry": {"node": 0}}}])");
  add_mesh(file, square, halves)["targets"] = {{{"POSITION", 2}}};
  add_accessor(file, std::vector<Vec3>(4, {0, 0, 8}), 5126, "VEC3");
  file["meshes"][0]["weights"] = {0.5};
  EXPECT_EQ(bounds_in(collider_of(file)).high.z, 4);
  file["nodes"][0]["weights"] = {0.25};
  EXPECT_EQ(bounds_in(collider_of(file)).high.z, 2);
}

TEST_F(Meshes, BrokenMeshesAreRefusedWithTheirNode) {
  add_mesh(fixed, square, halves);
  const std::vector<std::tuple<std::string, Json, std::string>> cases{
      {"/accessors/0/count", 5, "past the end of its view"},
      {"/accessors/0/count", 3, "names vertex 3 of only 3"},
      {"/accessors/0/count", 0, "must be from 1"},
      {"/accessors/0/count", 4000000000, "limit"},
      {"/accessors/0/byteOffset", 4294967295, "past the end of its view"},
      {"/accessors/0/byteOffset", -4, "whole number"},
      {"/accessors/0/type", "VEC2", "must be VEC3"},
      {"/accessors/0/componentType", 5124, "not a component type"},
      {"/accessors/1/componentType", 5126, "must be unsigned"},
      {"/accessors/1/count", 5, "three corners"},
      {"/bufferViews/0/byteStride", 4, "less than an element"},
      {"/bufferViews/0/byteStride", 4294967295, "past the end of its view"},
      {"/meshes/0/primitives/0/mode", 1, "not made of triangles"},
      {"/meshes/0/primitives/0/indices", 2, "accessors has only 2"},
  };
  for (const auto& [pointer, value, cause] : cases) {
    Json broken = fixed;
    broken[Json::json_pointer(pointer)] = value;
    EXPECT_TRUE(mentions(refusal_of(broken), {"node 0: ", cause})) << pointer;
  }
  fixed["bufferViews"][1]["byteLength"] = 25;
  EXPECT_EQ(refusal_of(fixed), "bufferViews[1] runs past the end of its buffer");
}

TEST_F(Meshes, ANanIsRefused) {
  square[1].y = std::numeric_limits<float>::quiet_NaN();
  add_mesh(fixed, square, halves);
  EXPECT_TRUE(mentions(refusal_of(fixed), {"node 0: ", "not finite"}));
}

TEST_F(Meshes, AGeometryNodeBringsItsChildrenButNotItsOwnPlaceOrOtherBodies) {
  Json file = gltf(R"("nodes": [{"scale": [-2, 1, 1], "collider": {"geometry": {"node": 1}}},
      {"mesh": 0, "translation": [50, 0, 0], "children": [2, 3]}, {"mesh": 0, "translation": [3, 0, 1]},
      {"mesh": 0, "translation": [0, 50, 0], "motion": {}}])");
  add_mesh(file, square, halves);
  EXPECT_EQ(bounds_in(collider_of(file)), (Bounds3{{-10, 0, 0}, {0, 2, 1}}));
  EXPECT_TRUE(is_near(facing_area(collider_of(file).shape), {0, 0, 16}));

  file["animations"] = Json::parse(R"([{"channels": [{"target": {"node": 1, "path": "weights"}}]}])");
  EXPECT_TRUE(mentions(refusal_of(file), {"node 0: ", "node 1, is animated"}));
}

TEST_F(Meshes, InstancesAtOneScaleShareTheirGeometry) {
  Json file = gltf(R"("nodes": [
      {"mesh": 0, "scale": [2, 2, 2], "collider": {"geometry": {"node": 0, "convexHull": true}}},
      {"scale": [2, 2, 2], "rotation": [0.6, 0, 0, 0.8], "collider": {"geometry": {"mesh": 0, "convexHull": true}}},
      {"collider": {"geometry": {"mesh": 0, "convexHull": true}}}])");
  cube.vertices.push_back({90, 0, 0});  // No triangle uses it.
  add_mesh(file, cube.vertices, cube.indices);
  const auto bodies = bodies_of(file);
  const auto hull = [&](int body) { return &data_of(std::get<Hull>(bodies.at(body).colliders.at(0).shape)); };
  EXPECT_EQ(hull(0), hull(1));
  EXPECT_NEAR(hull(0)->volume, 8, 1e-5);
  EXPECT_NEAR(hull(2)->volume, 1, 1e-5);
}

TEST_F(Meshes, AMovingConvexMeshIsItsOwnHull) {
  const Triangles pill = triangulate(Capsule{1, 0.5F});
  add_mesh(moving, pill.vertices, pill.indices);
  EXPECT_TRUE(is_near(data_of(std::get<Hull>(collider_of(moving).shape)).bounds.high, {0.5, 1.5, 0.5}));
}

TEST_F(Meshes, AMovingMeshWithADentIsRefused) {
  cube.vertices[7] = {0.1F, 0.1F, 0.1F};
  add_mesh(moving, cube.vertices, cube.indices);
  EXPECT_TRUE(mentions(refusal_of(moving), {"node 0: ", "concave", "convexHull"}));
}

TEST_F(Meshes, AMovingBoxWithoutALidIsRefused) {
  cube.indices.resize(30);
  add_mesh(moving, cube.vertices, cube.indices);
  EXPECT_TRUE(mentions(refusal_of(moving), {"node 0: ", "concave", "convexHull"}));
}

TEST(Triangulation, EnclosesTheShapesVolumeFacingOutwards) {
  const auto volume_of = [](const Shape& shape) {
    const Triangles surface = triangulate(shape);
    double volume = 0;
    for (std::size_t i = 0; i < surface.count(); ++i) {
      const auto [a, b, c] = surface.corners(i);
      volume += dot(a, cross(b, c)) / 6;
    }
    return volume;
  };
  EXPECT_NEAR(volume_of(Box{{1, 2, 3}}), 48, 1e-4);
  EXPECT_NEAR(volume_of(make_hull(triangulate(Box{{1, 2, 3}}).vertices).value()), 48, 1e-4);
  EXPECT_NEAR(volume_of(Sphere{1}) / (4 * pi / 3), 0.98, 0.02);
  EXPECT_NEAR(volume_of(Capsule{1, 1}) / (10 * pi / 3), 0.98, 0.02);
}

}  // namespace
}  // namespace cairn::io
