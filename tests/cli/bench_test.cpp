#include "cli/command.hpp"

namespace cairn::cli {
namespace {

using Bench = Command;

TEST_F(Bench, PrintsThePromisedKeysAndTheHashOfARun) {
  const json line = report_of("bench mixed_pile --threads 2");
  EXPECT_EQ(keys_of(line), (std::set<std::string>{"scene", "bodies", "ms_per_step", "p99_ms", "peak_rss_mb", "threads",
                                                  "simd", "hash", "quality", "quality_name"}));
  EXPECT_EQ(line["scene"], "mixed_pile");
  EXPECT_EQ(line["bodies"], 514);
  EXPECT_EQ(line["threads"], 2);
  EXPECT_GT(line["peak_rss_mb"], 1);
  EXPECT_EQ(line["hash"], report_of("run mixed_pile")["hash"]);
}

TEST_F(Bench, AnUnknownNameIsRefusedBeforeAnythingRuns) {
  const Outcome outcome = cairn("bench mixed_pile pyramid");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(mentions(outcome.errors, {"pyramid: there is no such scene"}));
}

}  // namespace
}  // namespace cairn::cli
