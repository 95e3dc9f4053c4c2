// Writes a recording: its number of steps, a keyframe with the whole state, then each call that succeeded, by number
// and arguments.
#pragma once

#include "world/api/call_table.hpp"
#include "world/files/save.hpp"

namespace cairn {

template <class Space>
void record_keyframe(const WorldState<Space>& world, Recording& recording) {
  recording.first_serial = world.history.next_serial;
  recording.file.geometries.clear();
  recording.file.put(keyframe_number, world.history.next_serial, world.contact_filter.decide != nullptr);
  WorldSaver<Space>(world, recording.file).save();
}

template <class Argument>
void record_argument(FileWriter& file, const Argument& argument) {
  if constexpr (std::is_same_v<Argument, ContactFilter>) {
    file.put(argument.decide != nullptr);
  } else if constexpr (std::is_same_v<Argument, Checkpoint>) {
    file.put(argument.serial);
  } else if constexpr (requires { argument.subspan(0); }) {
    file.put_list(argument);
  } else {
    file.put(argument);
  }
}

template <auto Call, class Space, class... Arguments>
void record_call(const WorldState<Space>& world, Recording& recording, const Arguments&... arguments) {
  if constexpr ((std::is_same_v<Arguments, Checkpoint> || ...)) {
    if (((arguments.serial < recording.first_serial) || ...)) {
      // A replay does not have this checkpoint, so it is shown the outcome instead.
      if (is_same_call<Call, restore_checkpoint<Space>>) record_keyframe(world, recording);
      return;
    }
  }
  recording.file.put(CallTable<Space>::template number_of<Call>());
  (record_argument(recording.file, arguments), ...);
  if constexpr (is_same_call<Call, calls::step<Space>>) {
    recording.file.put_list(std::as_const(recording.verdicts).span());
    recording.file.put(hash_of_state(world));
    recording.verdicts.clear();
    recording.file.overwrite(header_size, ++recording.step_count);
  }
}

template <class Space>
Status start_recording(WorldState<Space>& world) {
  Recording recording(world.allocator);
  write_header(recording.file, FileKind::recording, Space::dimensions);
  recording.file.put(recording.step_count);
  record_keyframe(world, recording);
  if (!recording.file.is_complete()) return out_of_memory;
  world.recording = std::move(recording);
  return {};
}

inline constexpr Status not_recording{ErrorCode::not_recording,
                                      "the world is not recording: call start_recording first"};

template <class Space>
Result<Bytes> copy_recording(const WorldState<Space>& world) {
  if (!world.recording) return not_recording;
  if (!world.recording->file.is_complete()) return Status{ErrorCode::out_of_memory, "memory ran out while recording"};
  ByteWriter copy(world.allocator);
  copy.append(world.recording->file.bytes());
  return seal(copy, world.allocator);
}

/// Goes on with the recording of the state that `world` replaces.
template <class Space>
void continue_recording(WorldState<Space>& world, const Recording& earlier) {
  Recording& recording = world.recording.emplace(world.allocator);
  recording.file.append(earlier.file.bytes());
  recording.step_count = earlier.step_count;
  if (!earlier.file.is_complete()) recording.file.fail();
  record_keyframe(world, recording);
}

}  // namespace cairn
