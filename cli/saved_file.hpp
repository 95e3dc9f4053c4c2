// A save or a recording, read whole and known to be undamaged. Every error names the file.
#pragma once

#include <string>

#include "cairn/replay.hpp"

namespace cairn::cli {

class SavedFile {
 public:
  explicit SavedFile(std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const FileInfo& info() const { return info_; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(bytes_)); }

  /// Refuses a file of another kind, and warns of one from another version of the simulation.
  void expect(FileKind kind) const;
  /// Throws if `status` is a failure.
  void require(const Status& status) const;
  /// The world of a save.
  template <class Space>
  [[nodiscard]] BasicWorld<Space> load(const BasicWorldDef<Space>& host) const {
    expect(FileKind::save);
    BasicWorld<Space> world(host);
    require(world.load(bytes()));
    return world;
  }

  /// Calls `use` with a default definition of the kind of world that the file is for.
  template <class Use>
  auto in_its_space(Use use) const {
    return info_.dimensions == 2 ? use(WorldDef2D{}) : use(WorldDef{});
  }

 private:
  std::string name_;
  std::string bytes_;
  FileInfo info_;
};

/// Plays a recording, which must outlive it, and checks each step against its recorded hash.
template <class Space>
class Playback {
 public:
  Playback(const SavedFile& file, const BasicWorldDef<Space>& host) : file_(&file), replay_(file.bytes(), host) {
    file.expect(FileKind::recording);
    file.require(replay_.status());
    hash_ = recorded_hash_ = world().hash();
  }

  [[nodiscard]] bool is_finished() const { return replay_.is_finished(); }

  void step() {
    const Result<ReplayStep> played = replay_.next();
    file_->require(played);
    ++steps_played_;
    hash_ = world().hash();
    recorded_hash_ = played.value().recorded_hash;
  }

  [[nodiscard]] const std::string& name() const { return file_->name(); }
  [[nodiscard]] const BasicWorld<Space>& world() const { return replay_.world(); }
  [[nodiscard]] std::uint64_t steps_played() const { return steps_played_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  [[nodiscard]] std::uint64_t recorded_hash() const { return recorded_hash_; }
  [[nodiscard]] bool has_diverged() const { return hash_ != recorded_hash_; }

 private:
  const SavedFile* file_;
  BasicReplay<Space> replay_;
  std::uint64_t steps_played_ = 0;
  std::uint64_t hash_ = 0;
  std::uint64_t recorded_hash_ = 0;
};

}  // namespace cairn::cli
