// A server that never stops: it rolls back, keeps a client up to date, and records itself.
#include "effort.hpp"
#include "funfair.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

template <class Space>
class Server {
 public:
  using Game = Funfair<Space>;

  explicit Server(const Allocator& allocator)
      : game(allocator), client_({.allocator = allocator}), allocator_(allocator) {
    must(client_.load(must(game.world.save())));
  }

  /// Through every kind of soft body, as one recording.
  void play_match() {
    must(game.world.start_recording());
    hashes_ = {game.world.hash()};
    for (std::uint32_t tick = 0; tick < Game::soft_kinds * Game::round_steps / tick_steps; ++tick) {
      const Checkpoint before = must(game.world.checkpoint());
      play_tick();
      if (tick % 7 == 0) {
        const std::uint64_t hash = game.world.hash();
        must(game.world.restore(before));
        play_tick();
        ASSERT_EQ(game.world.hash(), hash);
      }
      update_client(before);
      must(game.world.release(before));
    }
    watch_again();
  }

  Game game;

 private:
  static constexpr std::uint32_t tick_steps = 4;

  void play_tick() {
    for (std::uint32_t i = 0; i < tick_steps; ++i) {
      game.step();
      hashes_.push_back(game.world.hash());
    }
  }

  /// It predicts a step, and is then corrected. What it lacks or has wrong, it gets anew.
  void update_client(Checkpoint since) {
    must(client_.step(dt));
    for (const BodyId body : scenes::bodies_of(client_)) {
      if (must(client_.user_data(body)) == 0) must(client_.remove_body(body));
    }
    const std::array names{Game::pit, Game::car, Game::train, Game::flag, Game::wall, Game::shot, Game::toy};
    std::vector<BodyId> cast;
    for (const auto name : names) cast.push_back(game.named(name));
    const AppliedChanges applied = must(client_.apply_changes(must(game.world.changes_of(cast, since))));
    for (const BodyRef& corrected : applied.bodies) {
      const BodyId own = game.named(static_cast<typename Game::Name>(corrected.user_data));
      // The precision of a packet.
      ASSERT_TRUE(is_near(must(client_.pose(corrected.body)).position, must(game.world.pose(own)).position, 2.1e-3))
          << corrected.user_data;
    }
    for (const std::uint64_t name : applied.missing) {
      if (const std::optional<BodyId> wrong = must(client_.find_body(name))) must(client_.remove_body(*wrong));
      const std::array own{game.named(static_cast<typename Game::Name>(name))};
      must(client_.add_bodies(must(game.world.save_bodies(own))));
    }
  }

  void watch_again() const {
    const Bytes recording = must(game.world.recording());
    BasicReplay<Space> replay(recording, {.allocator = allocator_});
    Random random(game.world.step_count());
    const std::uint32_t length = replay.steps_left();
    for (const std::uint32_t steps : {length, length - 1, random.below(length), random.below(length)}) {
      must(replay.seek(steps));
      ASSERT_EQ(replay.world().hash(), hashes_.at(steps)) << steps;
    }
    EXPECT_FALSE(replay.divergence());
  }

  BasicWorld<Space> client_;
  Allocator allocator_;
  std::vector<std::uint64_t> hashes_;
};

template <class Space>
using ServerSoak = InSpace<Space>;
TYPED_TEST_SUITE(ServerSoak, Spaces);

TYPED_TEST(ServerSoak, DestructionVehiclesPacketsAndSeekingKeepMemoryFlat) {
  const std::size_t matches = is_soaking() ? 150 : 3;
  TestAllocator memory;
  Server<TypeParam> server(memory.get());
  std::array<std::size_t, 3> peaks{};
  for (std::size_t match = 0; match < matches && !testing::Test::HasFailure(); ++match) {
    SCOPED_TRACE(testing::Message() << "match " << match);
    server.play_match();
    std::size_t& peak = peaks[peaks.size() * match / matches];
    peak = std::max(peak, memory.bytes_in_use());
  }
  std::printf("Peak bytes in each third of %zu matches: %zu, %zu, %zu\n", matches, peaks[0], peaks[1], peaks[2]);
  EXPECT_LT(peaks[2], peaks[1] + peaks[1] / 8);
  for (const std::size_t count : {server.game.points_cut, server.game.clods, server.game.shards})
    EXPECT_GE(count, matches);
}

}  // namespace
}  // namespace cairn::test
