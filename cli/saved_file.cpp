#include "cli/saved_file.hpp"

#include "cli/terminal.hpp"
#include "io/files.hpp"

namespace cairn::cli {
namespace {

const char* kind_name(FileKind kind) {
  if (kind == FileKind::save) return "a save";
  if (kind == FileKind::bodies) return "a set of bodies";
  return kind == FileKind::recording ? "a recording" : "a prefab";
}

}  // namespace

SavedFile::SavedFile(std::string name)
    : name_(std::move(name)),
      bytes_(io::within(name_, [&] { return io::read_file(name_); })),
      info_(io::within(name_, [&] { return io::value_of(inspect(bytes())); })) {}

void SavedFile::expect(FileKind kind) const {
  if (info_.kind != kind) throw io::Error(name_ + ": is " + kind_name(info_.kind) + ", not " + kind_name(kind));
  if (!info_.same_simulation) warn(name_ + ": is from another version of the simulation, so it may go on differently");
}

void SavedFile::require(const Status& status) const {
  io::within(name_, [&] { io::require(status); });
}

}  // namespace cairn::cli
