#include "cli/run.hpp"

#include <iostream>

#include "cli/numbers.hpp"
#include "cli/outputs.hpp"
#include "cli/summary.hpp"
#include "cli/terminal.hpp"

namespace cairn::cli {
namespace {

Tally simulate(LoadedScene& scene, std::uint32_t steps, float seconds,
               std::span<const std::unique_ptr<Output>> outputs) {
  Tally tally;
  Progress progress(scene.name, steps);
  while (tally.steps < steps) {
    stop_if_asked();
    std::visit([&](auto& play) { tally.add_step(play.world, play.timed_step(seconds)); }, scene.play);
    if (!outputs.empty()) scene.follow_replacements();
    for (const auto& output : outputs) output->after_step(scene);
    progress.show(tally.steps);
  }
  scene.follow_replacements();
  return tally;
}

}  // namespace

void run(const RunOptions& options) {
  const float seconds = options.dt ? parse_step_length(*options.dt) : scenes::step_seconds;
  const auto gravity = options.gravity ? std::optional(parse_gravity(*options.gravity)) : std::nullopt;
  LoadedScene scene = load_scene(options.scene, options.host, {gravity, options.meshes, seconds});
  const std::uint32_t steps = options.steps.value_or(scene.steps);

  defer_signals();
  const auto outputs = open_outputs(options, scene, steps, seconds);
  const Tally tally = simulate(scene, steps, seconds, outputs);
  for (const auto& output : outputs) {
    output->finish(scene);
    output->file().close();
  }
  (options.json ? print_json : print_text)(options, scene, tally);
  flush_results();

  stop_if_asked();
  for (const auto& output : outputs) output->file().commit();
  for (const auto& path : {options.out, options.trace, options.record}) {
    if (path && !options.json) std::cout << "Wrote " << *path << '\n';
  }
}

}  // namespace cairn::cli
