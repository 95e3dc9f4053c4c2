// Writes a recording: its number of steps, a keyframe with the whole state, and then each call that succeeded. An entry
// is the numbers of a system and of its call, and the arguments. The gate writes those of the systems.
#pragma once

#include "pipeline/core.hpp"
#include "store/container.hpp"
#include "world/motion_sketch.hpp"

namespace cairn {

/// In place of a system's number, for the world's own entries.
inline constexpr std::uint8_t of_the_world = 0;

/// Their numbers are in files.
enum class WorldEntry : std::uint8_t { step, checkpoint, restore, release, contact_filter, keyframe, sketch };

template <class Space, class... Arguments>
void record_entry(Core<Space>& core, WorldEntry entry, const Arguments&... arguments) {
  if (core.recording) core.recording->file.put(of_the_world, entry, arguments...);
}

template <class Space>
void record_keyframe(const Core<Space>& core, Recording& recording) {
  recording.first_serial = core.store.next_serial;
  recording.file.geometries.clear();
  recording.file.put(of_the_world, WorldEntry::keyframe, core.store.next_serial, core.contact_filter.decide != nullptr);
  core.store.save(recording.file);
}

template <class Space>
void record_step(Core<Space>& core, float seconds, Status outcome) {
  if (!core.recording) return;
  Recording& recording = *core.recording;
  // A step that has put off some of its work, such as a soft body's dents, would replay otherwise too.
  if (outcome.code() == ErrorCode::out_of_memory || (!lean_build && core.ran_out_of_memory)) recording.file.fail();
  if (!outcome.ok()) return;
  record_entry(core, WorldEntry::sketch);
  recording.file.put_list(MotionSketch(core.template get<Bodies<Space>>()).cells());
  record_entry(core, WorldEntry::step, seconds);
  recording.file.put_list(std::as_const(recording.verdicts).span());
  recording.file.put(core.store.hash());
  recording.verdicts.clear();
  recording.file.overwrite(header_size, ++recording.step_count);
}

/// For a restore or a release. A replay lacks the checkpoints from before the recording, so it is shown the outcome
/// instead.
template <class Space>
void record_history(Core<Space>& core, WorldEntry entry, Checkpoint checkpoint) {
  if (!core.recording) return;
  if (checkpoint.serial >= core.recording->first_serial) {
    record_entry(core, entry, checkpoint.serial);
  } else if (entry == WorldEntry::restore) {
    record_keyframe(core, *core.recording);
  }
}

template <class Space>
Status start_recording(Core<Space>& core) {
  Recording recording(core.allocator);
  write_header(recording.file, FileKind::recording, Space::dimensions);
  recording.file.put(recording.step_count);
  record_keyframe(core, recording);
  if (!recording.file.is_complete()) return out_of_memory;
  core.recording = std::move(recording);
  return {};
}

inline constexpr Status not_recording{ErrorCode::not_recording,
                                      "the world is not recording: call start_recording first"};

template <class Space>
Result<Bytes> copy_recording(const Core<Space>& core) {
  if (!core.recording) return not_recording;
  if (!core.recording->file.is_complete()) return Status{ErrorCode::out_of_memory, "memory ran out while recording"};
  ByteWriter copy(core.allocator);
  copy.append(core.recording->file.bytes());
  return seal(copy, core.allocator);
}

/// Goes on with the recording of the world that this one replaces.
template <class Space>
void continue_recording(Core<Space>& core, const Recording& earlier) {
  Recording& recording = core.recording.emplace(core.allocator);
  recording.file.append(earlier.file.bytes());
  recording.step_count = earlier.step_count;
  if (!earlier.file.is_complete()) recording.file.fail();
  record_keyframe(core, recording);
}

}  // namespace cairn
