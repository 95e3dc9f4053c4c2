// What `cairn run` prints.
#pragma once

#include <array>
#include <cstdint>

#include "cli/loading.hpp"
#include "cli/run.hpp"

namespace cairn::cli {

/// Sums over a run.
struct Tally {
  std::uint64_t steps = 0;
  double milliseconds = 0;
  std::array<std::uint64_t, 4> contact_events{};  ///< By `ContactEventKind`.
  std::array<std::uint64_t, 3> sleep_events{};    ///< By `SleepEventKind`.
  std::array<std::uint64_t, 2> joint_events{};    ///< By `JointEventKind`.

  template <class Space>
  void add_step(const BasicWorld<Space>& world, double step_milliseconds) {
    ++steps;
    milliseconds += step_milliseconds;
    for (const auto& event : world.contact_events()) ++contact_events[static_cast<std::size_t>(event.kind)];
    for (const SleepEvent& event : world.sleep_events()) ++sleep_events[static_cast<std::size_t>(event.kind)];
    for (const JointEvent& event : world.joint_events()) ++joint_events[static_cast<std::size_t>(event.kind)];
  }

  [[nodiscard]] double ms_per_step() const { return steps == 0 ? 0 : milliseconds / static_cast<double>(steps); }
};

void print_json(const RunOptions& options, const LoadedScene& scene, const Tally& tally);
void print_text(const RunOptions& options, const LoadedScene& scene, const Tally& tally);

}  // namespace cairn::cli
