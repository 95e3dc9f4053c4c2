#include "support/spaces.hpp"
#include "world/stage.hpp"
#include "worlds.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct Pair : BasicStage<Space> {
  BodyId first = this->add({.position = {0, 9}});
  BodyId body = this->add({.position = {5, 9}});
  ColliderId collider = this->first_collider(body);
};

template <class Space>
using Change = Named<Status(Pair<Space>&)>;

template <class Space>
void expect_found(const Change<Space>& change, bool names_body, bool names_collider) {
  SCOPED_TRACE(change.name);
  const Pair<Space> plain;
  Pair<Space> changed;  // NOLINT(misc-const-correctness): the change takes it by reference.
  must(change.act(changed));
  EXPECT_NE(plain.hash(), changed.hash());
  for (const Difference& found : {must(plain.first_difference(changed)), must(changed.first_difference(plain))}) {
    EXPECT_STREQ(found.field, change.name);
    EXPECT_EQ(found.body, names_body ? plain.body : BodyId{});
    EXPECT_EQ(found.collider, names_collider ? plain.collider : ColliderId{});
  }
}

template <class Space>
using FirstDifference = InSpace<Space>;
TYPED_TEST_SUITE(FirstDifference, Spaces);

TYPED_TEST(FirstDifference, NamesTheBodyAndItsField) {
  const Change<TypeParam> changes[] = {
      {"position", [](Pair<TypeParam>& w) { return w.teleport(w.body, {{5, 9 + 1e-12}}); }},
      {"rotation", [](Pair<TypeParam>& w) { return w.teleport(w.body, {{5, 9}, {0, 1}}); }},
      {"linear_velocity", [](Pair<TypeParam>& w) { return w.set_linear_velocity(w.body, {0, 1e-9F}); }},
      {"angular_velocity",
       [](Pair<TypeParam>& w) { return w.set_angular_velocity(w.body, project_spin<TypeParam>({0, 0, 1})); }},
      {"force", [](Pair<TypeParam>& w) { return w.apply_force(w.body, {1, 0}); }},
      {"damping", [](Pair<TypeParam>& w) { return w.set_damping(w.body, {0, 1}); }},
      {"kind", [](Pair<TypeParam>& w) { return w.set_kind(w.body, BodyKind::kinematic); }},
      {"asleep", [](Pair<TypeParam>& w) { return w.sleep(w.body); }},
      {"existence", [](Pair<TypeParam>& w) { return w.remove_body(w.body); }},
  };
  for (const Change<TypeParam>& change : changes) expect_found<TypeParam>(change, true, false);
}

TYPED_TEST(FirstDifference, NamesTheColliderAndItsField) {
  const Change<TypeParam> changes[] = {
      {"shape", [](Pair<TypeParam>& w) { return w.set_shape(w.collider, ball<TypeParam>().shape); }},
      {"friction", [](Pair<TypeParam>& w) { return w.set_material(w.collider, {.friction = 0}); }},
      {"mask", [](Pair<TypeParam>& w) { return w.set_filter(w.collider, {.mask = 1}); }},
  };
  for (const Change<TypeParam>& change : changes) expect_found<TypeParam>(change, true, true);
}

TYPED_TEST(FirstDifference, NamesAFieldOfTheWorld) {
  expect_found<TypeParam>({"gravity", [](Pair<TypeParam>& w) { return w.set_gravity({}); }}, false, false);
  expect_found<TypeParam>({"substeps", [](Pair<TypeParam>& w) { return w.set_settings({.substeps = 5}); }}, false,
                          false);
}

TYPED_TEST(FirstDifference, TakesTheLowestBodyAndPassesOverUserData) {
  const Pair<TypeParam> plain;
  Pair<TypeParam> changed;
  must(changed.set_user_data(changed.body, 1));
  must(changed.set_user_data(changed.collider, 2));
  EXPECT_TRUE(are_same(plain, changed));
  must(changed.teleport(changed.body, {}));
  must(changed.set_gravity_scale(changed.first, 2));
  EXPECT_EQ(must(plain.first_difference(changed)).body, plain.first);
}

}  // namespace
}  // namespace cairn::test
