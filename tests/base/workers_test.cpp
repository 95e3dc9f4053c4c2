#include "base/workers.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace cairn {
namespace {

const Allocator memory;

void run_backwards(void* /*context*/, JobSystem::Job job, void* data, std::uint32_t count) {
  while (count > 0) job(data, --count);
}

class WorkersTest : public ::testing::TestWithParam<std::tuple<Index, bool>> {
 protected:
  void SetUp() override {
    const auto [count, serial_host] = GetParam();
    ASSERT_TRUE(workers.start(count, serial_host ? JobSystem{run_backwards} : JobSystem{}));
  }

  Workers workers{memory};
};

TEST_P(WorkersTest, EachItemIsVisitedOnce) {
  for (const Index items : {0U, 1U, 15U, 16U, 1000U, 4097U}) {
    std::vector<int> visits(items);
    workers.for_each(items, 8, [&](Index begin, Index end, Index /*worker*/) {
      for (Index i = begin; i < end; ++i) ++visits[i];
    });
    EXPECT_EQ(visits, std::vector<int>(items, 1));
  }
}

TEST_P(WorkersTest, EachStageSeesAllOfTheOneBefore) {
  constexpr Index items = 101;
  constexpr Index stages = 200;
  std::array<std::vector<Index>, 2> values{std::vector<Index>(items), std::vector<Index>(items)};
  CrewBoard board;
  workers.run(workers.count(), [&](Index worker) {
    CrewMember crew(board, workers.count(), worker);
    for (Index stage = 0; stage < stages; ++stage) {
      crew.stage(0, items, 1 + stage % 120, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) values[(stage + 1) % 2][i] = values[stage % 2][(i + 50) % items] + 1;
      });
    }
  });
  EXPECT_EQ(values[stages % 2], std::vector<Index>(items, stages));
}

INSTANTIATE_TEST_SUITE_P(Threads, WorkersTest, ::testing::Combine(::testing::Values(1, 2, 5, 64), ::testing::Bool()));

}  // namespace
}  // namespace cairn
