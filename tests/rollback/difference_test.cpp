#include "world/stage.hpp"
#include "worlds.hpp"

namespace cairn::test {
namespace {

struct Pair : Stage {
  BodyId first = add({.position = {0, 9, 0}});
  BodyId body = add({.position = {5, 9, 0}});
  ColliderId collider = first_collider(body);
};

using Change = Named<Status(Pair&)>;

void expect_found(const Change& change, bool names_body, bool names_collider) {
  SCOPED_TRACE(change.name);
  const Pair plain;
  Pair changed;
  must(change.act(changed));
  EXPECT_NE(plain.hash(), changed.hash());
  for (const Difference& found : {must(plain.first_difference(changed)), must(changed.first_difference(plain))}) {
    EXPECT_STREQ(found.field, change.name);
    EXPECT_EQ(found.body, names_body ? plain.body : BodyId{});
    EXPECT_EQ(found.collider, names_collider ? plain.collider : ColliderId{});
  }
}

TEST(FirstDifference, NamesTheBodyAndItsField) {
  const Change changes[] = {
      {"position", [](Pair& w) { return w.teleport(w.body, {{5, 9 + 1e-12, 0}}); }},
      {"rotation", [](Pair& w) { return w.teleport(w.body, {{5, 9, 0}, {1, 0, 0, 0}}); }},
      {"linear_velocity", [](Pair& w) { return w.set_linear_velocity(w.body, {0, 0, 1e-9F}); }},
      {"angular_velocity", [](Pair& w) { return w.set_angular_velocity(w.body, {1, 0, 0}); }},
      {"force", [](Pair& w) { return w.apply_force(w.body, {1, 0, 0}); }},
      {"damping", [](Pair& w) { return w.set_damping(w.body, {0, 1}); }},
      {"kind", [](Pair& w) { return w.set_kind(w.body, BodyKind::kinematic); }},
      {"asleep", [](Pair& w) { return w.sleep(w.body); }},
      {"existence", [](Pair& w) { return w.remove_body(w.body); }},
  };
  for (const Change& change : changes) expect_found(change, true, false);
}

TEST(FirstDifference, NamesTheColliderAndItsField) {
  const Change changes[] = {
      {"shape", [](Pair& w) { return w.set_shape(w.collider, Sphere{}); }},
      {"friction", [](Pair& w) { return w.set_material(w.collider, {.friction = 0}); }},
      {"mask", [](Pair& w) { return w.set_filter(w.collider, {.mask = 1}); }},
  };
  for (const Change& change : changes) expect_found(change, true, true);
}

TEST(FirstDifference, NamesAFieldOfTheWorld) {
  expect_found({"gravity", [](Pair& w) { return w.set_gravity({}); }}, false, false);
  expect_found({"substeps", [](Pair& w) { return w.set_settings({.substeps = 5}); }}, false, false);
}

TEST(FirstDifference, TakesTheLowestBodyAndPassesOverUserData) {
  const Pair plain;
  Pair changed;
  must(changed.set_user_data(changed.body, 1));
  must(changed.set_user_data(changed.collider, 2));
  EXPECT_TRUE(are_same(plain, changed));
  must(changed.teleport(changed.body, {}));
  must(changed.set_gravity_scale(changed.first, 2));
  EXPECT_EQ(must(plain.first_difference(changed)).body, plain.first);
}

}  // namespace
}  // namespace cairn::test
