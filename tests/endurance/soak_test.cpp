// A game that never ends.
#include <deque>
#include <thread>

#include "cairn/cairn.hpp"
#include "effort.hpp"
#include "support/random.hpp"
#include "support/test_allocator.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

/// Bodies rain into a pit and are removed in turn. Its own state is its list of bodies, which it rolls back too.
template <class Space>
class Downpour {
 public:
  explicit Downpour(const BasicWorldDef<Space>& def) : world(def), allocator_(def.allocator) {
    must(world.add_body({.kind = BodyKind::fixed}, ground<Space>()));
  }

  void step() {
    Random random(static_cast<std::uint32_t>(world.step_count()));
    if (bodies_.size() == most_bodies) {
      must(world.remove_body(bodies_.front()));
      bodies_.pop_front();
    }
    BasicColliderDef<Space> collider = random.below(2) == 0 ? cube<Space>() : ball<Space>();
    if (random.below(4) == 0) collider.shape = make_rock(random);
    collider.sensor = random.below(20) == 0;
    const Vec3 offset = random.in_cube(Space::dimensions == 3 ? 4 : 20);
    const auto place = project<Space>(Position{offset.x, 8, offset.z});
    const BodyId body = must(world.add_body({.position = place}, collider));
    if (!bodies_.empty() && random.below(5) == 0) {
      must(world.add_joint(rope_joint<Space>({{bodies_.back()}, {body}}, 50)));
    }
    bodies_.push_back(body);
    must(world.step(dt));
  }

  /// Keeps a ring of checkpoints, and now and then goes back and plays the same steps again.
  void step_with_rollback() {
    past_.push_back({must(world.checkpoint()), bodies_});
    step();
    if (world.step_count() % 50 == 0) {
      const std::uint64_t hash = world.hash();
      must(world.restore(past_.front().checkpoint));
      bodies_ = past_.front().bodies;
      for (std::size_t i = 0; i < past_.size(); ++i) step();
      ASSERT_EQ(world.hash(), hash);
      past_.resize(1);
    }
    if (past_.size() < 8 && world.step_count() % 50 != 0) return;
    must(world.release(past_.front().checkpoint));
    past_.pop_front();
  }

  BasicWorld<Space> world;

 private:
  static constexpr std::size_t most_bodies = 200;

  struct Moment {
    Checkpoint checkpoint;
    std::deque<BodyId> bodies;
  };

  typename Space::Shape make_rock(Random& random) const {
    std::array<VectorIn<Space>, 12> points{};
    for (VectorIn<Space>& point : points) point = project<Space>(random.in_cube(0.6F));
    if constexpr (Space::dimensions == 3) {
      return must(make_hull(points, {.allocator = allocator_}));
    } else {
      return must(make_polygon(points, {.allocator = allocator_}));
    }
  }

  std::deque<BodyId> bodies_;
  std::deque<Moment> past_;
  Allocator allocator_;
};

/// Each must end on the floor or on something above it.
template <class Space>
void cast_down(const BasicWorld<Space>& world, std::uint32_t seed) {
  Random random(seed);
  for (int i = 0; i < 20; ++i) {
    const auto hit = must(world.cast_ray({{random.between(-5, 5), 100}, {0, -200}}));
    ASSERT_TRUE(hit && hit->point.y > -1e-3);
  }
  std::array<BasicQueryHit<Space>, 8> hits;
  EXPECT_GT(must(world.overlap_shape(scenes::ball<Space>(2), {}, hits)), 0U);
}

template <class Space>
using Soak = InSpace<Space>;
TYPED_TEST_SUITE(Soak, Spaces);

TYPED_TEST(Soak, CreationRemovalRollbackAndQueriesOnThreadsKeepMemoryFlat) {
  const int steps = is_soaking() ? 100'000 : 1500;
  TestAllocator memory;
  Downpour<TypeParam> game({.threads = 2, .allocator = memory.get()});
  std::array<std::size_t, 3> peaks{};
  for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
    game.step_with_rollback();
    std::array<std::jthread, 3> readers;
    for (std::uint32_t i = 0; i < readers.size(); ++i) {
      readers[i] = std::jthread([&, i] { cast_down(game.world, 3 * step + i); });
    }
    std::size_t& peak = peaks[peaks.size() * step / steps];
    peak = std::max(peak, memory.bytes_in_use());
  }
  std::printf("Peak bytes in each third of %d steps: %zu, %zu, %zu\n", steps, peaks[0], peaks[1], peaks[2]);
  // An array grows by half when a step sets a new record.
  EXPECT_LT(peaks[2], peaks[1] + peaks[1] / 8);
}

TYPED_TEST(Soak, ManyWorldsOnThreadsOfTheirOwnEndAsOneAloneDoes) {
  const auto play = [](std::uint32_t threads) {
    Downpour<TypeParam> game({.threads = threads});
    for (int step = 0; step < 150; ++step) game.step_with_rollback();
    return game.world.hash();
  };
  std::array<std::uint64_t, 8> hashes{};
  {
    std::array<std::jthread, 8> games;
    for (std::uint32_t i = 0; i < games.size(); ++i) games[i] = std::jthread([&, i] { hashes[i] = play(1 + i % 2); });
  }
  const std::uint64_t alone = play(1);
  for (const std::uint64_t hash : hashes) EXPECT_EQ(hash, alone);
}

}  // namespace
}  // namespace cairn::test
