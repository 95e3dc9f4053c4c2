// Seeking in a replay, against the world that was recorded.
#include "calls.hpp"
#include "support/test_allocator.hpp"
#include "worlds.hpp"

namespace cairn::test {
namespace {

/// A world that is recorded, and what it showed at the start and after each step.
template <class Space>
struct Take {
  struct Frame {
    StepMark mark;
    float seconds = 0;
    Outcome<Space> outcome;
    File save;  ///< It has the terrain and the user data, which the hash leaves out.
  };

  void start() {
    must(world.start_recording());
    note({}, 0);
  }

  void step(float seconds = 1.0F / 60) { note(take_step(world, seconds), seconds); }

  void note(Outcome<Space> outcome, float seconds) {
    frames.push_back({{world.step_count(), world.hash()}, seconds, std::move(outcome), file_of(world.save())});
  }

  [[nodiscard]] std::uint32_t length() const { return static_cast<std::uint32_t>(frames.size() - 1); }

  void expect_at(const BasicReplay<Space>& replay, std::uint32_t steps) const {
    const Frame& frame = frames[steps];
    const BasicWorld<Space>& played = replay.world();
    ASSERT_EQ(replay.steps_played(), steps);
    ASSERT_EQ(replay.steps_left(), length() - steps);
    ASSERT_EQ(StepMark(played.step_count(), played.hash()), frame.mark) << "after " << steps << " steps";
    ASSERT_TRUE(file_of(played.save()) == frame.save) << "after " << steps << " steps";
    ASSERT_TRUE(std::ranges::equal(played.contact_events(), frame.outcome.contact_events));
    ASSERT_EQ(played.moves().size(), frame.outcome.moves.size());
    ASSERT_TRUE(is_sound(played));
  }

  void expect_next(BasicReplay<Space>& replay) const {
    const std::uint32_t steps = replay.steps_played() + 1;
    const ReplayStep step = must(replay.next());
    ASSERT_EQ(StepMark(step.step, step.recorded_hash), frames[steps].mark);
    ASSERT_TRUE(frames[steps].seconds == 0 || step.seconds == frames[steps].seconds);
    expect_at(replay, steps);
  }

  BasicWorld<Space> world;
  std::vector<Frame> frames;
};

/// Random calls on both sides of rollback, with restores of every depth, releases, loads and changes of the filter.
template <class Space>
void play_at_random(Take<Space>& take, std::uint32_t seed) {
  Random random(seed);
  BasicWorld<Space>& world = take.world;
  fill_at_random(world, seed);
  std::vector<Checkpoint> live{must(world.checkpoint())};
  const File save = file_of(world.save());
  take.start();
  const auto any_live = [&] { return random.below(static_cast<std::uint32_t>(live.size())); };
  const std::uint32_t restore_period = seed % 3 == 0 ? 8 : 60;
  while (take.length() < 300) {
    const Side side = seed % 2 == 0 && random.below(4) == 0 ? Side::outside_rollback : Side::inside_rollback;
    const Outcome<Space> outcome = make_random_call(world, random.below(UINT32_MAX), side);
    if (outcome.call == "step" && outcome.code == ErrorCode::none) take.note(outcome, 0);
    if (random.below(3) == 0) take.step(0.01F + 0.001F * static_cast<float>(random.below(10)));
    if (random.below(10) == 0) live.push_back(must(world.checkpoint()));
    if (live.size() > 5) {
      const auto chosen = live.begin() + any_live();
      must(world.release(*chosen));
      live.erase(chosen);
    }
    if (random.below(restore_period) == 0 && !live.empty()) {
      live.resize(1 + std::max(any_live(), any_live()));
      must(world.restore(live.back()));
    }
    if (random.below(50) == 0) must(world.set_contact_filter(random.below(2) == 0 ? choosy_filter() : ContactFilter{}));
    if (random.below(300) == 0) {
      must(world.load(save));
      live.clear();
    }
  }
}

template <class Space>
struct Seeking : testing::Test {};

TYPED_TEST_SUITE(Seeking, Spaces);

TYPED_TEST(Seeking, GivesWhatPlayingStraightThroughGives) {
  for (std::uint32_t seed = 0; seed <= CAIRN_TEST_SEEDS / 4 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Take<TypeParam> take;
    play_at_random(take, seed);
    const File recording = file_of(take.world.recording());
    BasicReplay<TypeParam> replay(recording);
    Random random(seed);
    for (int turn = 0; turn < 30 && !testing::Test::HasFailure(); ++turn) {
      const std::uint32_t now = replay.steps_played();
      const std::uint32_t target =
          turn % 2 == 0 ? random.below(std::min(now + 100, take.length()) + 1) : now - std::min(now, random.below(10));
      must(replay.seek(target));
      take.expect_at(replay, target);
      for (std::uint32_t more = random.below(5); more > 0 && !replay.is_finished(); --more) take.expect_next(replay);
    }
    for (const std::uint32_t end : {take.length(), 0U}) {
      must(replay.seek(end));
      take.expect_at(replay, end);
    }
    EXPECT_FALSE(replay.divergence());
  }
}

/// Balls in free flight, whose recordings are cheap to make long.
template <class Space>
struct Flight {
  explicit Flight(std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
      BasicBodyDef<Space> def;
      def.position.x = 3.0 * i;
      def.linear_velocity.y = 1e-3F;  // They stay in their fat AABBs, so every step is the same work.
      def.can_sleep = false;
      balls.push_back(must(world.add_body(def, BasicColliderDef<Space>{})));
    }
    must(world.start_recording());
  }

  void fly(std::uint32_t steps) {
    for (; steps > 0; --steps) must(world.step(0.01F));
  }

  [[nodiscard]] File recording() const { return file_of(world.recording()); }

  BasicWorld<Space> world{{.gravity = {}}};
  std::vector<BodyId> balls;
};

TYPED_TEST(Seeking, BeyondTheEndIsRefusedAndChangesNothing) {
  Flight<TypeParam> flight(1);
  flight.fly(10);
  const File recording = flight.recording();
  BasicReplay<TypeParam> replay(recording);
  must(replay.seek(4));
  for (const std::uint32_t steps : {11U, UINT32_MAX})
    EXPECT_TRUE(refused(replay.seek(steps), ErrorCode::invalid_argument, "fewer steps"));
  EXPECT_EQ(replay.steps_played(), 4U);
  EXPECT_EQ(must(replay.next()).step, 5U);
  EXPECT_TRUE(refused(BasicReplay<TypeParam>(File{}).seek(0), ErrorCode::damaged_data));
}

TEST(Seeking, AndPlayingAreRefusedInAQueryOfTheReplaysWorld) {
  Flight<Space3> flight(1);
  flight.fly(10);
  const File recording = flight.recording();
  Replay replay(recording);
  const auto accept = [&](const ContactSide& /*side*/) {
    EXPECT_TRUE(refused(replay.seek(5), ErrorCode::world_locked));
    EXPECT_TRUE(refused(replay.next(), ErrorCode::world_locked));
    return false;
  };
  EXPECT_FALSE(must(replay.world().cast_ray({{-5, 0, 0}, {10, 0, 0}}, {.accept = accept})));
  must(replay.seek(5));
}

/// A replay that counts the steps that it takes, by the work that each hands to a job system.
class CountedReplay {
 public:
  explicit CountedReplay(File recording) : recording_(std::move(recording)) {
    must(replay_.seek(1));
    jobs_per_step_ = cost_in_jobs(2);
    EXPECT_GT(jobs_per_step_, 0);
  }

  [[nodiscard]] double cost_of_seeking(std::uint32_t steps) { return cost_in_jobs(steps) / jobs_per_step_; }

 private:
  double cost_in_jobs(std::uint32_t steps) {
    jobs_ = 0;
    must(replay_.seek(steps));
    return jobs_;
  }

  static void run(void* own, JobSystem::Job job, void* data, std::uint32_t count) {
    ++static_cast<CountedReplay*>(own)->jobs_;
    for (std::uint32_t i = 0; i < count; ++i) job(data, i);
  }

  File recording_;
  Replay2D replay_{recording_, {.threads = 2, .jobs = {run, this}}};
  double jobs_ = 0;
  double jobs_per_step_ = 0;
};

constexpr std::uint32_t crowd = 600;  // Enough for a step to be shared out.

TEST(SeekingCosts, AFewStepsForAStepBack) {
  constexpr std::uint32_t length = 1000;
  Flight<Space2> flight(crowd);
  flight.fly(length);
  CountedReplay replay(flight.recording());
  EXPECT_NEAR(replay.cost_of_seeking(length), length - 2, 10);
  double total = 0;
  for (std::uint32_t back = 1; back < length; ++back) {
    const double cost = replay.cost_of_seeking(length - back);
    ASSERT_LE(cost, back < 20 ? 4 : 64) << back;
    total += cost;
  }
  EXPECT_LT(total / length, 4);
  EXPECT_LE(replay.cost_of_seeking(length), 32);
}

TEST(SeekingCosts, LittleAcrossALongRestoreOrALoad) {
  Flight<Space2> flight(crowd);
  const File save = file_of(flight.world.save());
  const Checkpoint start = must(flight.world.checkpoint());
  for (int attempt = 0; attempt < 3; ++attempt) {
    flight.fly(200);
    must(attempt < 2 ? Status(flight.world.restore(start)) : flight.world.load(save));
  }
  flight.fly(1);
  CountedReplay replay(flight.recording());
  for (const std::uint32_t cut : {200U, 400U, 600U}) {
    EXPECT_LE(replay.cost_of_seeking(cut + 1), 210) << cut;
    EXPECT_LE(replay.cost_of_seeking(cut), 64) << cut;
    EXPECT_LE(replay.cost_of_seeking(cut + 1), 4) << cut;
  }
}

TEST(SeekingCosts, LittleInAGameThatRollsBackInEveryFrame) {
  constexpr std::uint32_t depth = 8;
  constexpr std::uint32_t length = 100 * depth;
  Flight<Space2> flight(crowd);
  Checkpoint settled = must(flight.world.checkpoint());
  for (std::uint32_t frame = 0; frame < length / depth; ++frame) {
    must(flight.world.restore(settled));
    flight.fly(1);
    must(flight.world.release(std::exchange(settled, must(flight.world.checkpoint()))));
    flight.fly(depth - 1);
  }
  CountedReplay replay(flight.recording());
  EXPECT_NEAR(replay.cost_of_seeking(length), length - 2, 10);
  for (std::uint32_t back = 1; back < 20; ++back) EXPECT_LE(replay.cost_of_seeking(length - back), depth + 4) << back;
  for (const std::uint32_t steps : {100U, 700U, 300U, 790U}) EXPECT_LE(replay.cost_of_seeking(steps), 80) << steps;
}

TEST(SeekingCosts, NoMoreMemoryForALongerRecording) {
  constexpr std::uint32_t third = 20000;
  Flight<Space2> flight(1);
  flight.fly(3 * third);
  const File recording = flight.recording();
  TestAllocator memory;
  Replay2D replay(recording, {.allocator = memory.get()});
  std::array<std::size_t, 3> peaks{};
  while (!replay.is_finished()) {
    std::size_t& peak = peaks[replay.steps_played() / third];
    must(replay.next());
    peak = std::max(peak, memory.bytes_in_use());
  }
  EXPECT_LT(peaks[2], peaks[0] + peaks[0] / 20);
}

TEST(Seeking, WithoutMemoryFailsOrIsRight) {
  Flight<Space2> flight(2);
  flight.fly(10);
  const Checkpoint early = must(flight.world.checkpoint());
  flight.fly(70);
  must(flight.world.restore(early));
  flight.fly(10);
  const File recording = flight.recording();
  fail_each_allocation([&](TestAllocator& memory) {
    Replay2D replay(recording, {.allocator = memory.get()});
    for (const std::uint32_t steps : {90U, 85U, 70U, 89U}) replay.seek(steps);
    if (const Result<ReplayStep> last = replay.next(); last.ok()) {
      EXPECT_EQ(replay.world().hash(), flight.world.hash());
    } else {
      EXPECT_EQ(last.code(), ErrorCode::out_of_memory);
    }
  });
}

/// The recording of a flight in which these balls were pushed before step 6, and in which another push is written.
template <class Space>
File with_wrong_pushes(Flight<Space>& flight, std::span<const BodyId> pushed) {
  constexpr float push = 1.2345F;
  flight.fly(5);
  typename Space::Vector velocity{};
  velocity.y = push;
  for (const BodyId ball : pushed) must(flight.world.set_linear_velocity(ball, velocity));
  flight.fly(15);
  File recording = flight.recording();
  const auto bits = std::bit_cast<std::array<std::byte, sizeof push>>(push);
  for (auto at = recording.begin();
       (at = std::search(at, recording.end(), bits.begin(), bits.end())) != recording.end();)
    *at ^= std::byte{1};
  return resealed(recording);
}

TYPED_TEST(Seeking, NamesTheStepAndTheBodyThatDiverge) {
  for (const std::uint32_t count : {1U, 2U, 3U, 40U, 150U}) {
    Flight<TypeParam> flight(200);
    const std::span<const BodyId> pushed = std::span(flight.balls).subspan(37, count);
    const File recording = with_wrong_pushes(flight, pushed);
    BasicReplay<TypeParam> replay(recording);
    must(replay.seek(5));
    EXPECT_FALSE(replay.divergence());
    must(replay.seek(count == 1 ? 6 : 20));
    must(replay.seek(2));
    const ReplayDivergence found = replay.divergence().value_or(ReplayDivergence{});
    EXPECT_EQ(found.steps_played, 6U);
    EXPECT_EQ(found.step, 6U);
    EXPECT_EQ(std::ranges::count(pushed, found.body), 1) << count << " were pushed";
  }
}

}  // namespace
}  // namespace cairn::test
