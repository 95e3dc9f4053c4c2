#include "base/sorting.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace cairn {
namespace {

TEST(Sorting, GivesWhatASetHoldsAtAnySizeAndForAnyBytes) {
  const Allocator allocator;
  for (const Index count : {0U, 1U, 255U, 256U, 5000U}) {
    for (const std::uint64_t bytes : {0xFFULL, 0xFF00000FFFULL, ~0ULL}) {
      std::mt19937_64 engine(count);
      Array<std::uint64_t> items(allocator);
      for (Index i = 0; i < count; ++i) ASSERT_TRUE(items.try_push(engine() & bytes));
      const std::set<std::uint64_t> expected(items.begin(), items.end());
      sort_unique(items);
      EXPECT_TRUE(std::ranges::equal(items, expected)) << count << ' ' << bytes;
    }
  }
}

}  // namespace
}  // namespace cairn
