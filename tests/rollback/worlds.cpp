#include "worlds.hpp"

#include "cairn/replay.hpp"
#include "structure.hpp"

namespace cairn::test {
namespace {

struct Drawn {
  Pose pose;
  std::uint64_t user_data = 0;
};

std::map<BodyId, Drawn> picture_of(const World& world) {
  std::vector<BodyId> bodies(world.body_count());
  world.bodies(bodies);
  std::map<BodyId, Drawn> picture;
  for (const BodyId body : bodies) picture[body] = {must(world.pose(body)), must(world.user_data(body))};
  return picture;
}

/// `listed` has each body of `picture` that `other` lacks, once. They are then taken out of `picture`.
void take_out(std::span<const BodyRef> listed, std::map<BodyId, Drawn>& picture, const std::map<BodyId, Drawn>& other) {
  for (const BodyRef& entry : listed) {
    ASSERT_TRUE(picture.contains(entry.body) && !other.contains(entry.body)) << entry.body.index;
    EXPECT_EQ(entry.user_data, picture[entry.body].user_data);
    picture.erase(entry.body);
  }
}

}  // namespace

File file_of(const Result<Bytes>& bytes) {
  EXPECT_TRUE(bytes.ok()) << bytes.message();
  return {bytes.value().begin(), bytes.value().end()};
}

World copy_of(const World& world, const WorldDef& def) {
  World copy(def);
  must(copy.load(file_of(world.save())));
  return copy;
}

testing::AssertionResult are_same(const World& a, const World& b) {
  const Difference difference = must(a.first_difference(b));
  if (difference.field != nullptr) {
    return testing::AssertionFailure() << difference.field << " differs, in body " << difference.body.index;
  }
  if (a.hash() != b.hash()) return testing::AssertionFailure() << "the hashes differ, but no field does";
  return testing::AssertionSuccess();
}

void restore_and_check_report(World& world, Checkpoint checkpoint) {
  auto before = picture_of(world);
  const RestoreReport report = must(world.restore(checkpoint));
  ASSERT_TRUE(is_sound(world)) << "after a restore";
  auto after = picture_of(world);
  take_out(report.removed, before, after);
  take_out(report.returned, after, before);
  for (const BodyMove& move : report.moved) {
    ASSERT_TRUE(before.contains(move.body) && after.contains(move.body)) << move.body.index;
    EXPECT_TRUE(move.previous == before[move.body].pose && move.previous != move.pose) << move.body.index;
    EXPECT_EQ(move.user_data, after[move.body].user_data);
    before[move.body].pose = move.pose;
  }
  ASSERT_EQ(before.size(), after.size());
  for (const auto& [body, drawn] : after) {
    EXPECT_TRUE(before.contains(body) && before[body].pose == drawn.pose) << "not reported: " << body.index;
  }
}

void expect_replays(std::span<const std::byte> recording, const std::vector<StepMark>& steps, const WorldDef& host) {
  Replay replay(recording, host);
  for (const StepMark& mark : steps) {
    ASSERT_FALSE(replay.is_finished()) << replay.status().message();
    const ReplayStep step = must(replay.next());
    ASSERT_EQ(StepMark(step.step, step.recorded_hash), mark);
    ASSERT_EQ(StepMark(replay.world().step_count(), replay.world().hash()), mark);
  }
  EXPECT_TRUE(replay.is_finished());
  must(replay.status());
}

}  // namespace cairn::test
