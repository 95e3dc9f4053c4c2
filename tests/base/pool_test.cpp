#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "base/links.hpp"

namespace cairn {
namespace {

const Allocator heap;

TEST(BitSet, FindsTheLowestMemberAcrossEveryLevel) {
  BitSet bits(heap);
  ASSERT_TRUE(bits.reserve(1'000'000));
  std::set<Index> model;
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    if (model.empty() || random() % 2 == 0) {
      const auto index = static_cast<Index>(random() % 1'000'000);
      bits.insert(index);
      model.insert(index);
    } else {
      bits.erase(*model.begin());
      model.erase(model.begin());
    }
    ASSERT_EQ(bits.lowest(), model.empty() ? none : *model.begin());
  }
}

TEST(Pool, UsesTheLowestFreeIndexAndNeverMovesARecord) {
  Pool<int> pool(heap);
  ASSERT_TRUE(pool.reserve_more(1));
  const int* first = &pool[pool.add(-1)];
  ASSERT_TRUE(pool.reserve_more(2000));
  for (int i = 1; i <= 2000; ++i) ASSERT_EQ(pool.add(i), i);
  for (const Index i : {1500U, 7U, 300U}) pool.remove(i);
  for (const Index i : {7U, 300U, 1500U, 2001U}) EXPECT_EQ(pool.add(0), i);
  EXPECT_EQ(first, &pool[0]);
}

struct Node {
  Index first = none;
};

struct Link {
  Edge edge;
};

TEST(Graph, AgreesWithAMapThroughRandomChanges) {
  constexpr Index node_count = 12;
  Pool<Node> nodes(heap);
  Graph<Link, Node> graph(heap, nodes, &Node::first);
  ASSERT_TRUE(nodes.reserve_more(node_count) && graph.reserve_more(std::uint64_t{node_count} * node_count));
  for (Index i = 0; i < node_count; ++i) nodes.add({});
  std::map<std::pair<Index, Index>, Index> model;
  std::mt19937 random(2);
  for (int i = 0; i < 5000; ++i) {
    const auto a = static_cast<Index>(random() % node_count);
    const auto b = static_cast<Index>((a + 1 + random() % (node_count - 1)) % node_count);
    const auto found = model.find(std::minmax(a, b));
    ASSERT_EQ(graph.find(a, b), found == model.end() ? none : found->second);
    if (found == model.end()) {
      model[std::minmax(a, b)] = graph.connect(a, b, {});
    } else {
      graph.disconnect(found->second);
      model.erase(found);
    }
    int degree = 0;
    graph.for_each_at(a, [&](Index /*edge*/) { ++degree; });
    ASSERT_EQ(degree,
              std::ranges::count_if(model, [&](const auto& e) { return e.first.first == a || e.first.second == a; }));
  }
}

}  // namespace
}  // namespace cairn
