#include "io/importing.hpp"

namespace cairn::io {
namespace {

class Surfaces : public Importing {
 protected:
  /// A file with one collider for each item of `list`, which it names by `key`.
  static Json one_collider_each(const char* list, const char* key, const Json& items) {
    Json nodes;
    for (std::size_t i = 0; i < items.size(); ++i)
      nodes.push_back({{"collider", {{"geometry", {{"shape", 0}}}, {key, i}}}});
    return gltf(R"("nodes": )" + nodes.dump() + ", \"" + list + "\": " + items.dump());
  }

  static Json with_materials(const char* items) {
    return one_collider_each("physicsMaterials", "physicsMaterial", Json::parse(items));
  }
  static Json with_filters(const Json& items) {
    return one_collider_each("collisionFilters", "collisionFilter", items);
  }

  static bool meet(const ImportedBody& a, const ImportedBody& b) {
    const Filter& first = a.colliders.at(0).filter;
    const Filter& second = b.colliders.at(0).filter;
    return (first.category & second.mask) != 0 && (second.category & first.mask) != 0;
  }
};

TEST_F(Surfaces, MaterialsKeepTheirPlacesAfterAnEmptyOne) {
  const auto bodies = bodies_of(with_materials(R"([{}, {"staticFriction": 0.9, "dynamicFriction": 0.25,
      "restitution": 0.5, "frictionCombine": "multiply", "restitutionCombine": "minimum"},
      {"dynamicFriction": 0.125, "frictionCombine": "average", "restitutionCombine": "maximum"}])"));
  EXPECT_EQ(bodies.at(0).colliders.at(0).material, Material{.friction = 0.6F});
  EXPECT_EQ(bodies.at(1).colliders.at(0).material,
            (Material{0.25F, 0.9F, 0.5F, 0, Combine::multiply, Combine::minimum}));
  EXPECT_EQ(bodies.at(2).colliders.at(0).material, (Material{0.125F, 0.6F, 0, 0, Combine::average, Combine::maximum}));
}

TEST_F(Surfaces, ARestitutionAboveOneCountsAsOne) {
  EXPECT_EQ(collider_of(with_materials(R"([{"restitution": 1.5}])")).material.restitution, 1);
  EXPECT_TRUE(mentions(warnings.at(0), {"physicsMaterials[0]", "counts as 1"}));
}

TEST_F(Surfaces, BadMaterialsAreRefused) {
  EXPECT_TRUE(mentions(refusal_of(with_materials(R"([{"frictionCombine": "max"}])")), {"node 0", "\"max\""}));
  EXPECT_TRUE(mentions(refusal_of(with_materials(R"([{"restitution": -0.5}])")), {"node 0", "negative"}));
  EXPECT_TRUE(mentions(refusal_of(with_materials(R"([{"staticFriction": -1}])")), {"node 0", "negative"}));
}

Json systems(unsigned bits) {
  Json names = Json::array();
  for (unsigned bit = 0; bit < 3; ++bit) {
    if ((bits >> bit & 1) != 0) names.push_back("system " + std::to_string(bit));
  }
  return names;
}

TEST_F(Surfaces, EveryFilterOverThreeSystemsFollowsTheSpecificationsFormula) {
  struct Rule {
    unsigned member;
    unsigned listed;
    bool avoids;
  };
  std::vector<Rule> rules;
  Json filters;
  for (unsigned i = 0; i < 7 * 8 * 2; ++i) {
    const Rule rule = rules.emplace_back(Rule{i / 16 + 1, i % 8, i / 8 % 2 == 1});
    filters.push_back({{"collisionSystems", systems(rule.member)},
                       {rule.avoids ? "notCollideWithSystems" : "collideWithSystems", systems(rule.listed)}});
  }
  const auto accepts = [](const Rule& b, const Rule& a) { return ((a.member & ~b.listed) == 0) != b.avoids; };
  const auto bodies = bodies_of(with_filters(filters));
  for (std::size_t a = 0; a < rules.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      ASSERT_EQ(meet(bodies[a], bodies[b]), accepts(rules[a], rules[b]) && accepts(rules[b], rules[a]))
          << filters[a] << filters[b];
    }
  }
}

TEST_F(Surfaces, AColliderWithoutAFilterMeetsEverything) {
  Json file = with_filters(Json::parse(R"([{"collisionSystems": ["a"], "collideWithSystems": ["a"]},
                                           {"collisionSystems": ["b"], "notCollideWithSystems": ["a"]}, {}])"));
  file["nodes"][2]["extensions"]["KHR_physics_rigid_bodies"]["collider"].erase("collisionFilter");
  const auto bodies = bodies_of(file);
  EXPECT_TRUE(meet(bodies.at(2), bodies[0]));
  EXPECT_TRUE(meet(bodies[2], bodies[1]));
  EXPECT_FALSE(meet(bodies[0], bodies[1]));
}

TEST_F(Surfaces, SixtyFourSetsOfSystemsFitAndOneMoreIsRefused) {
  Json filters;
  const auto add = [&] {
    const Json own = Json::array({std::to_string(filters.size())});
    filters.push_back({{"collisionSystems", own}, {"collideWithSystems", own}});
  };
  while (filters.size() < 64) add();
  const auto bodies = bodies_of(with_filters(filters));
  for (const ImportedBody& body : bodies) EXPECT_EQ(meet(body, bodies.at(63)), body.node == 63);
  add();
  EXPECT_TRUE(mentions(refusal_of(with_filters(filters)), {"node 64", "more than 64"}));
}

}  // namespace
}  // namespace cairn::io
