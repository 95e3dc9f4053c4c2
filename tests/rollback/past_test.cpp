// Queries against the past see what a copy that was taken then does.
#include <deque>
#include <thread>

#include "calls.hpp"
#include "world/stage.hpp"
#include "worlds.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Hits = std::vector<BasicQueryHit<Space>>;

template <class Space>
Hits<Space> ask_at_random(const BasicWorld<Space>& world, std::uint32_t seed, std::optional<Moment> past) {
  const BasicWorld<Space> empty;
  Dice dice(empty, seed);
  QueryFilter filter = dice.query_filter();
  filter.past = past;
  filter.ignore = {dice.below(30), 1};
  if (dice.one_in(3)) filter.accept = [](const ContactSide& side) { return side.body_user_data % 3 != 0; };
  Hits<Space> hits;
  const auto keep = [&](const BasicQueryHit<Space>& hit) { hits.push_back(hit); };
  const auto keep_any = [&](const std::optional<BasicQueryHit<Space>>& hit) {
    hits.push_back(hit.value_or(BasicQueryHit<Space>{}));
  };
  const BasicRay<Space> ray = dice.ray();
  const BasicPose<Space> pose = dice.pose();
  must(world.cast_ray_all(ray, keep, filter));
  must(world.overlap_shape(scenes::ball<Space>(2), pose, keep, filter));
  must(world.overlap_point(pose.position, keep, filter));
  keep_any(must(world.cast_shape(box<Space>({0.2F, 0.3F, 0.1F}), pose, ray.travel, filter)));
  keep_any(must(world.closest_point(ray.origin, 3, filter)));
  std::optional<BasicQueryHit<Space>> first;
  must(world.cast_rays({&ray, 1}, {&first, 1}, filter));
  keep_any(first);
  return hits;
}

template <class Space>
using ThePast = InSpace<Space>;
TYPED_TEST_SUITE(ThePast, Spaces);

TYPED_TEST(ThePast, IsWhatACopyFromThenSeesAmidRandomCalls) {
  for (std::uint32_t seed = 0; seed < CAIRN_TEST_SEEDS && !this->HasFailure(); ++seed) {
    Random random(seed);
    BasicWorld<TypeParam> world;
    fill_at_random(world, seed);
    std::deque<std::pair<Checkpoint, BasicWorld<TypeParam>>> ring;
    const auto any = [&] { return ring.begin() + random.below(static_cast<std::uint32_t>(ring.size())); };
    for (std::uint32_t time = 0; time < 400 && !this->HasFailure(); ++time) {
      if (ring.empty() || random.below(10) == 0) ring.emplace_back(must(world.checkpoint()), copy_of(world));
      make_random_call(world, random.below(UINT32_MAX));
      const std::uint64_t hash = world.hash();
      const auto& [checkpoint, copy] = *any();
      EXPECT_TRUE(ask_at_random(world, time, Moment{checkpoint}) == ask_at_random(copy, time, std::nullopt))
          << seed << ' ' << time;
      EXPECT_EQ(world.hash(), hash);
      if (ring.size() > 5) {
        const auto oldest_or_any = random.below(2) == 0 ? ring.begin() : any();
        must(world.release(oldest_or_any->first));
        ring.erase(oldest_or_any);
      }
      if (random.below(60) == 0) {
        ring.erase(any() + 1, ring.end());
        must(world.restore(ring.back().first));
      }
    }
  }
}

TYPED_TEST(ThePast, HasABodyPartOfTheWayBetweenTwoCheckpoints) {
  BasicStage<TypeParam> stage({.gravity = {}});
  const BodyId runner = stage.add({.linear_velocity = {60, 0}}, ball<TypeParam>());
  const Checkpoint first = must(stage.checkpoint());
  stage.run(6);
  const Checkpoint second = must(stage.checkpoint());
  stage.run(6);
  must(stage.remove_body(runner));
  for (const float fraction : {0.0F, 0.01F, 0.3F, 0.99F, 1.0F}) {
    const QueryFilter then{.past = Moment{first, second, fraction}};
    const auto hit = must(stage.cast_ray({{6.0 * fraction, 5}, {0, -10}}, then));
    ASSERT_TRUE(hit) << fraction;
    EXPECT_EQ(hit->body, runner);
    EXPECT_NEAR(hit->point.y, 0.5, 1e-4);
    EXPECT_FALSE(must(stage.cast_ray_any({{6.0 * fraction + 0.51, 5}, {0, -10}}, then)));
  }
}

// Half way through a quarter turn it reaches beyond where it is at either end.
TYPED_TEST(ThePast, HasTheTipOfAPlankWhereItSwungThrough) {
  BasicStage<TypeParam> stage({.gravity = {}});
  const BodyId plank = stage.add({.kind = BodyKind::kinematic, .rotation = turn_by<TypeParam>(-pi / 4)},
                                 {.shape = box<TypeParam>({5, 0.1F, 0.1F})});
  const Checkpoint first = must(stage.checkpoint());
  must(stage.move_to(plank, {{}, turn_by<TypeParam>(pi / 4)}));
  stage.run();
  const Checkpoint second = must(stage.checkpoint());
  must(stage.teleport(plank, {{100, 0}}));
  EXPECT_EQ(must(stage.overlap_point({4.9, 0}, {}, {.past = Moment{first, second, 0.5F}})), 1U);
  EXPECT_EQ(must(stage.overlap_point({4.9, 0}, {}, {.past = Moment{first, second, 0.4F}})), 0U);
}

TYPED_TEST(ThePast, KeepsWhatWasRemovedBetweenTwoCheckpointsAllTheWay) {
  BasicStage<TypeParam> stage;
  const BodyId body = stage.add({});
  const Checkpoint first = must(stage.checkpoint());
  must(stage.remove_body(body));
  const Checkpoint second = must(stage.checkpoint());
  for (const float fraction : {0.999F, 1.0F})
    EXPECT_EQ(must(stage.overlap_point({}, {}, {.past = Moment{first, second, fraction}})), 1U);
}

TEST(AMoment, ThatNamesNoTimeIsRefused) {
  Stage stage;
  const Checkpoint first = must(stage.checkpoint());
  const Checkpoint second = must(stage.checkpoint());
  const auto ask = [&](const Moment& moment) { return Status(stage.cast_ray({{}, {1, 0, 0}}, {.past = moment})); };
  must(ask({first, second, 0.5F}));
  EXPECT_TRUE(refused(ask({second, first, 0.5F}), ErrorCode::invalid_argument, "before"));
  EXPECT_TRUE(refused(ask({first, second, 1.1F}), ErrorCode::invalid_argument, "fraction"));
  EXPECT_TRUE(refused(ask({first, {}, 0.5F}), ErrorCode::invalid_argument, "fraction"));
  must(stage.release(first));
  EXPECT_TRUE(refused(ask({first, second, 0.5F}), ErrorCode::stale_handle, "checkpoint"));
}

#if !defined(__EMSCRIPTEN__)
TEST(AMoment, MayBeAskedAboutFromManyThreads) {
  World world;
  fill_at_random(world, 1);
  std::vector<std::pair<Checkpoint, Hits<Space3>>> ring;
  for (std::uint32_t step = 0; step < 6; ++step) {
    ring.emplace_back(must(world.checkpoint()), ask_at_random(world, step, std::nullopt));
    must(world.step(dt));
  }
  std::array<std::jthread, 4> askers;
  for (std::jthread& asker : askers) {
    asker = std::jthread([&] {
      for (std::uint32_t step = 0; step < ring.size(); ++step)
        EXPECT_TRUE(ask_at_random(world, step, Moment{ring[step].first}) == ring[step].second);
    });
  }
}
#endif

}  // namespace
}  // namespace cairn::test
