#include <algorithm>
#include <numeric>
#include <vector>

#include "cli/command.hpp"
#include "scenes/scenes.hpp"

namespace cairn::cli {
namespace {

using Bench = Command;

TEST_F(Bench, PrintsThePromisedKeysAndTheHashOfARun) {
  const json line = report_of("bench mixed_pile --threads 2");
  EXPECT_EQ(keys_of(line),
            (std::set<std::string>{"scene",        "bodies",      "joints",    "ms_per_step",   "p99_ms",
                                   "peak_rss_mb",  "threads",     "simd",      "hash",          "quality",
                                   "quality_name", "build_ms",    "worst_ms",  "lost",          "bounds_ms",
                                   "collision_ms", "planning_ms", "solver_ms", "continuous_ms", "characters_ms",
                                   "events_ms",    "sleep_ms",    "serial_ms", "quality_mean",  "quality_worst"}));
  EXPECT_EQ(line["scene"], "mixed_pile");
  EXPECT_EQ(line["bodies"], 514);
  EXPECT_EQ(line["joints"], 0);
  EXPECT_EQ(line["threads"], 2);
  EXPECT_GT(line["peak_rss_mb"], 1);
  EXPECT_EQ(line["hash"], report_of("run mixed_pile")["hash"]);
}

TEST_F(Bench, TimesA2DSceneAsItDoesA3DOne) {
  const json line = report_of("bench mixed_pile_2d");
  EXPECT_EQ(line["bodies"], 302);
  EXPECT_EQ(line["hash"], report_of("run mixed_pile_2d --threads 2")["hash"]);
}

TEST_F(Bench, SamplesTheQualityAfterEachTwentiethOfTheRun) {
  const scenes::Scene2D& scene = *scenes::find<Space2>("mixed_pile_2d");
  World2D world(scene.world);
  const scenes::Script2D script = scene.build(world).value();
  std::vector<double> samples;
  while (world.step_count() < scene.steps) {
    ASSERT_TRUE(script.step(world).ok());
    if (world.step_count() % (scene.steps / 20) == 0) samples.push_back(script.quality(world));
  }
  ASSERT_EQ(samples.size(), 20);

  const json line = report_of("bench mixed_pile_2d");
  EXPECT_EQ(line["quality"], samples.back());
  EXPECT_DOUBLE_EQ(line["quality_mean"].get<double>(), std::accumulate(samples.begin(), samples.end(), 0.0) / 20);
  EXPECT_EQ(line["quality_worst"], std::ranges::max(samples));
  EXPECT_TRUE(mentions(cairn("bench mixed_pile_2d").out, {"quality_mean ", "quality_worst "}));
}

TEST_F(Bench, SleepersAreAlsoTimedWithRollbackWhichLeavesTheReportedStateAlone) {
  const json line = report_of("bench sleepers_churn_10k");
  for (const char* key :
       {"checkpoint_ms", "restore_ms", "step_after_restore_ms", "hash_ms", "stream_in_ms", "stream_out_ms"}) {
    EXPECT_TRUE(line.at(key).is_number()) << key;
  }
  EXPECT_EQ(line["bodies"], 11001);
  EXPECT_EQ(line["hash"], report_of("run sleepers_churn_10k")["hash"]);
}

TEST_F(Bench, ASceneOfOneSizeIsNotScaled) {
  const Outcome outcome = cairn("bench demo --scale 2");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(mentions(outcome.errors, {"--scale: demo has only one size"}));
}

TEST_F(Bench, AnUnknownNameIsRefusedBeforeAnythingRuns) {
  const Outcome outcome = cairn("bench mixed_pile pyramid");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(mentions(outcome.errors, {"pyramid: there is no such scene"}));
}

}  // namespace
}  // namespace cairn::cli
