#include "cli/diff.hpp"

#include <iostream>
#include <optional>
#include <utility>

#include "cli/saved_file.hpp"
#include "cli/terminal.hpp"

namespace cairn::cli {
namespace {

/// Where and how two things part, if they do.
using Parting = std::optional<std::string>;

template <class Space>
std::string moment_of(const BasicWorld<Space>& a, const BasicWorld<Space>& b) {
  const std::string first = std::to_string(a.step_count());
  return a.step_count() == b.step_count() ? "step " + first
                                          : "steps " + first + " and " + std::to_string(b.step_count());
}

template <class Space>
Parting compare_worlds(const BasicWorld<Space>& a, const BasicWorld<Space>& b) {
  const Difference found = io::value_of(a.first_difference(b));
  if (found.field == nullptr) return {};
  std::string owner = found.body == BodyId{} ? "world" : "body " + std::to_string(found.body.index);
  if (found.joint != JointId{}) owner = "joint " + std::to_string(found.joint.index);
  if (found.collider != ColliderId{}) owner += ", collider " + std::to_string(found.collider.index);
  return moment_of(a, b) + ", " + owner + ": " + found.field;
}

/// For a step at which the recorded hashes part, though both recordings lead to one state here.
template <class Space>
std::string blame(const Playback<Space>& a, const Playback<Space>& b) {
  const std::string text = moment_of(a.world(), b.world()) + ": the recorded hashes part, but the replays here agree";
  if (a.has_diverged() && b.has_diverged()) return text + ", and match neither";
  return text + ", and match " + (a.has_diverged() ? b : a).name();
}

template <class Space>
Parting compare_recordings(const SavedFile& first, const SavedFile& second, const BasicWorldDef<Space>& host) {
  Playback a(first, host);
  Playback b(second, host);
  for (bool warned = false;; a.step(), b.step()) {
    if (a.hash() != b.hash()) {
      return compare_worlds(a.world(), b.world()).value_or(moment_of(a.world(), b.world()) + ", world: hash");
    }
    if (a.recorded_hash() != b.recorded_hash()) return blame(a, b);
    if (a.has_diverged() && !std::exchange(warned, true)) {
      warn(moment_of(a.world(), b.world()) + ": the replays here leave the hash that both recordings hold");
    }
    if (a.is_finished() || b.is_finished()) break;
  }
  if (a.is_finished() && b.is_finished()) return {};
  return moment_of(a.world(), b.world()) + ": " + (a.is_finished() ? a : b).name() + " ends, and the other goes on";
}

template <class Space>
Parting compare_files(const SavedFile& first, const SavedFile& second, const BasicWorldDef<Space>& host) {
  if (first.info().kind == FileKind::recording) return compare_recordings(first, second, host);
  const BasicWorld<Space> a = first.load(host);
  return compare_worlds(a, second.load(host));
}

}  // namespace

int diff(const DiffOptions& options) {
  constexpr int trouble = 2;
  const auto compare = [&] {
    const SavedFile first(options.first);
    const SavedFile second(options.second);
    const Parting parting = first.in_its_space([&](const auto& host) { return compare_files(first, second, host); });
    std::cout << options.first << " and " << options.second << (parting ? " differ at " + *parting : " are the same")
              << '\n';
    flush_results();
    return parting ? 1 : 0;
  };
  return exit_code_of(compare, trouble);
}

}  // namespace cairn::cli
