// Seeded calls of every kind on a crowd of balls, whose pairs are checked against plain distances.
#include <algorithm>

#include "math/transform.hpp"
#include "stage.hpp"
#include "support/random.hpp"

namespace cairn::test {
namespace {

class Churn : public Stage {
 public:
  explicit Churn(std::uint32_t seed) : Stage(weightless), random_(seed) {
    for (int i = 0; i < 12; ++i) add_ball();
  }

  void edit() {
    const std::vector<BodyId> all = all_bodies();
    const BodyId body = all[random_.below(static_cast<std::uint32_t>(all.size()))];
    const Wake wake = random_.below(3) == 0 ? Wake::no : Wake::yes;
    const Status status = random_.below(2) == 0 ? edit_body(body, wake) : edit_collider(body, wake);
    EXPECT_NE(status.code(), ErrorCode::out_of_memory);
  }

  /// Steps, and expects a pair that began deep in overlap and is still so to touch, and one that is far apart not to.
  void step_and_check() {
    const std::vector<Ball> before = balls();
    run();
    const std::vector<Ball> after = balls();
    std::size_t explained = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const bool touches = touching().contains(std::minmax(after[i].id, after[j].id));
        const double first = gap(before[i], before[j]);
        const double last = gap(after[i], after[j]);
        const bool meet = may_meet(after[i], after[j]);
        if (touches && meet && min(first, last) < 0.1) ++explained;
        const bool simulated = is_simulated(before[i]) || is_simulated(before[j]);
        EXPECT_FALSE(!touches && meet && simulated && max(first, last) < -0.02) << "missed a pair " << last << " apart";
      }
    }
    EXPECT_EQ(explained, touching().size());
  }

 private:
  struct Ball {
    ColliderId id;
    BodyId owner;
    BodyDef body;
    ColliderDef collider;
  };

  static double gap(const Ball& a, const Ball& b) {
    const auto center = [](const Ball& ball) {
      return to_world(Pose{ball.body.position, ball.body.rotation}, ball.collider.position);
    };
    return length(center(a) - center(b)) - std::get<Sphere>(a.collider.shape).radius -
           std::get<Sphere>(b.collider.shape).radius;
  }

  static bool is_simulated(const Ball& ball) { return ball.body.kind == BodyKind::dynamic && !ball.body.asleep; }

  static bool may_meet(const Ball& a, const Ball& b) {
    const auto is_on = [](const Ball& ball) { return ball.body.enabled && ball.collider.enabled; };
    const auto asks = [](const Ball& ball) {
      return ball.body.kind == BodyKind::dynamic || ball.collider.reporting.non_dynamic;
    };
    return a.owner != b.owner && is_on(a) && is_on(b) && (asks(a) || asks(b)) &&
           (a.collider.filter.group == 0 || b.collider.filter.group == 0);
  }

  [[nodiscard]] std::vector<Ball> balls() const {
    std::vector<Ball> result;
    for (const BodyId body : all_bodies()) {
      std::vector<ColliderId> ids(must(colliders(body, {})));
      must(colliders(body, ids));
      for (const ColliderId id : ids) result.push_back({id, body, must(body_def(body)), must(collider_def(id))});
    }
    return result;
  }

  BodyKind random_kind() { return static_cast<BodyKind>(min(random_.below(5), 2U)); }
  ColliderDef random_ball() {
    return {.shape = Sphere{random_.between(0.3F, 0.7F)}, .position = random_.in_cube(0.2F)};
  }
  Pose random_pose() { return {to_double(random_.in_cube(1.5F)), random_.rotation()}; }

  Status add_ball(Wake wake = Wake::yes) {
    BodyDef body{.kind = random_kind(), .position = random_pose().position, .damping = {5, 5}, .speed_limits = {3, 3}};
    body.asleep = body.kind == BodyKind::dynamic && random_.below(2) == 0;
    return add_body(body, random_ball(), wake);
  }

  Status edit_body(BodyId body, Wake wake) {
    switch (random_.below(12)) {
      case 0:
        return add_ball(wake);
      case 1:
        return body_count() > 6 ? remove_body(body, wake) : Status{};
      case 2:
        return teleport(body, random_pose(), wake);
      case 3:
        return move_to(body, {place(body) + to_double(random_.in_cube(0.03F)), must(pose(body)).rotation});
      case 4:
        return set_linear_velocity(body, random_.in_cube(0.5F));
      case 5:
        return set_kind(body, random_kind(), wake);
      case 6:
        return set_enabled(body, random_.below(3) > 0, wake);
      case 7:
        return set_dominance(body, static_cast<std::int8_t>(random_.below(2)), wake);
      case 8:
        return set_min_substeps(body, static_cast<std::uint8_t>(random_.below(8)));
      case 9:
        return World::wake(body);
      default:
        return sleep(body);
    }
  }

  Status edit_collider(BodyId body, Wake wake) {
    const ColliderId collider = first_collider(body);
    switch (random_.below(9)) {
      case 0:
        return add_collider(body, random_ball(), wake);
      case 1:
        return remove_collider(collider, wake);
      case 2:
        return set_shape(collider, random_ball().shape, wake);
      case 3:
        return set_local_pose(collider, {random_.in_cube(0.3F)}, wake);
      case 4:
        return set_filter(collider, {.group = random_.below(3) == 0 ? -1 : 0}, wake);
      case 5:
        return set_enabled(collider, random_.below(3) > 0, wake);
      case 6:
        return set_reporting(collider, {.stays = true, .non_dynamic = random_.below(2) == 0});
      case 7:
        return set_pair_rule(body, all_bodies()[0], static_cast<PairRule>(random_.below(2)), wake);
      default:
        return refilter(collider, wake);
    }
  }

  Random random_;
};

TEST(Churn, LeavesExactlyThePairsThatTouchAndEndsThemAll) {
  for (std::uint32_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    Churn churn(seed);
    for (std::uint32_t step = 0; step < 200 && !HasFailure(); ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
      for (std::uint32_t i = 0; i < (step + seed) % 4; ++i) churn.edit();
      churn.step_and_check();
    }
    for (const BodyId body : churn.all_bodies()) must(churn.remove_body(body));
    churn.run();
    EXPECT_GT(churn.count(ContactEventKind::begin), 0U);
    EXPECT_EQ(churn.count(ContactEventKind::begin), churn.count(ContactEventKind::end));
    EXPECT_EQ(churn.awake_count(), 0U);
  }
}

}  // namespace
}  // namespace cairn::test
