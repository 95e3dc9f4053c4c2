// Ways to copy, compare and follow worlds.
#pragma once

#include <map>
#include <vector>

#include "cairn/replay.hpp"
#include "scenes/scenes.hpp"
#include "store/container.hpp"
#include "structure.hpp"
#include "support/checks.hpp"

namespace cairn::test {

using File = std::vector<std::byte>;

using scenes::bodies_of;
using scenes::colliders_of;

template <class Space>
struct Drawn {
  BasicPose<Space> pose;
  std::uint64_t user_data = 0;
};

template <class Space>
using Picture = std::map<BodyId, Drawn<Space>>;

template <class Space>
Picture<Space> picture_of(const BasicWorld<Space>& world) {
  Picture<Space> picture;
  for (const BodyId body : bodies_of(world)) picture[body] = {must(world.pose(body)), must(world.user_data(body))};
  return picture;
}

/// `listed` has each body of `picture` that `other` lacks, once. They are then taken out of `picture`.
template <class Space>
void take_out(std::span<const BodyRef> listed, Picture<Space>& picture, const Picture<Space>& other) {
  for (const BodyRef& entry : listed) {
    ASSERT_TRUE(picture.contains(entry.body) && !other.contains(entry.body)) << entry.body.index;
    EXPECT_EQ(entry.user_data, picture[entry.body].user_data);
    picture.erase(entry.body);
  }
}

inline File file_of(const Result<Bytes>& bytes) {
  EXPECT_TRUE(bytes.ok()) << bytes.message();
  return {bytes.value().begin(), bytes.value().end()};
}

/// With the size and the checksum made right.
inline File resealed(const File& file) {
  const Allocator allocator;
  ByteWriter writer(allocator);
  writer.append(std::span(file).first(file.size() - sizeof(std::uint32_t)));
  return file_of(seal(writer, allocator));
}

/// A new world, loaded from a save of `world`.
template <class Space>
BasicWorld<Space> copy_of(const BasicWorld<Space>& world, const BasicWorldDef<Space>& def = {}) {
  BasicWorld<Space> copy(def);
  must(copy.load(file_of(world.save())));
  return copy;
}

/// By both `hash` and `first_difference`.
template <class Space>
testing::AssertionResult are_same(const BasicWorld<Space>& a, const BasicWorld<Space>& b) {
  const Difference difference = must(a.first_difference(b));
  if (difference.field != nullptr) {
    return testing::AssertionFailure() << difference.field << " differs, in body " << difference.body.index;
  }
  if (a.hash() != b.hash()) return testing::AssertionFailure() << "the hashes differ, but no field does";
  return testing::AssertionSuccess();
}

/// Restores, and checks the report against the bodies before and after.
template <class Space>
void restore_and_check_report(BasicWorld<Space>& world, Checkpoint checkpoint) {
  auto before = picture_of(world);
  const BasicRestoreReport<Space> report = must(world.restore(checkpoint));
  ASSERT_TRUE(is_sound(world)) << "after a restore";
  auto after = picture_of(world);
  take_out(report.removed, before, after);
  take_out(report.returned, after, before);
  for (const BasicBodyMove<Space>& move : report.moved) {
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

/// The world's step count and hash after a step.
using StepMark = std::pair<std::uint64_t, std::uint64_t>;

/// The recording plays to its end, and both it and the replayed world show these steps.
template <class Space>
void expect_replays(std::span<const std::byte> recording, const std::vector<StepMark>& steps,
                    const BasicWorldDef<Space>& host = {}) {
  BasicReplay<Space> replay(recording, host);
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
