// The command line's grammar. Each subcommand is a struct of options and one function that throws when it fails.
#include <CLI/CLI.hpp>
#include <charconv>
#include <iomanip>
#include <iostream>

#include "cairn/version.hpp"
#include "cli/bench.hpp"
#include "cli/diff.hpp"
#include "cli/info.hpp"
#include "cli/replay.hpp"
#include "cli/run.hpp"
#include "cli/terminal.hpp"
#include "scenes/scenes.hpp"

namespace cairn::cli {
namespace {

/// The parser alone would read 010 as eight, and let -1 wrap round.
CLI::Validator count_between(std::uint32_t low, std::uint32_t high) {
  const std::string range = std::to_string(low) + " to " + std::to_string(high);
  const auto check = [=](std::string& text) {
    std::uint32_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc{} || end != text.data() + text.size() || count < low || count > high) {
      return text + " is not a whole number from " + range;
    }
    text = std::to_string(count);
    return std::string();
  };
  return {check, ""};
}

/// An empty value, as from an unset shell variable, would otherwise count as not given.
std::string is_given(const std::string& text) { return text.empty() ? "the value is empty" : ""; }

/// An option that takes one value.
template <class Value>
CLI::Option* add_value(CLI::App& command, const char* flag, const char* kind, Value& value, const char* help) {
  return command.add_option(flag, value, help)->type_name(kind)->check(is_given);
}

void add_host_options(CLI::App& command, HostOptions& host) {
  add_value(command, "--threads", "N", host.threads, "Threads, from 1 to 64 [1]")->transform(count_between(1, 64));
  command
      .add_option_function<std::string>(
          "--simd", [&host](const std::string& name) { host.simd = simd_named(name); },
          "Instruction set: scalar, sse2, avx2, avx512 or neon [the best there is]")
      ->type_name("NAME")
      ->check(is_given);
}

void add_meshes_option(CLI::App& command, std::optional<BodyKind>& meshes) {
  command
      .add_option_function<std::string>(
          "--meshes",
          [&meshes](const std::string& kind) { meshes = kind == "fixed" ? BodyKind::fixed : BodyKind::dynamic; },
          "Make bodies of the glTF meshes that have no physics")
      ->type_name("")
      ->check(CLI::IsMember({"fixed", "dynamic"}));
}

void add_info(CLI::App& app, InfoOptions& options) {
  CLI::App& command = *app.add_subcommand("info", "Say what a file holds, and warn of likely mistakes");
  command.add_option("FILE", options.file, "A .gltf or .glb file, a save, a prefab or a recording")
      ->required()
      ->type_name("");
  add_meshes_option(command, options.meshes);
  command.add_flag("--json", options.json, "Print the result as one JSON object");
  command.callback([&options] { info(options); });
}

void add_run(CLI::App& app, RunOptions& options) {
  CLI::App& command = *app.add_subcommand("run", "Simulate a scene");
  command
      .add_option("SCENE", options.scene,
                  "A built-in scene's name, a .gltf or .glb file with physics, or a .cairn save")
      ->required()
      ->type_name("");
  add_value(command, "--steps", "N", options.steps, "Steps to take [the built-in scene's own, or 600]")
      ->transform(count_between(0, std::numeric_limits<std::uint32_t>::max()));
  add_value(command, "--dt", "SECONDS", options.dt, "Length of a step, as in 0.01 or 1/120 [1/60]");
  add_value(command, "--gravity", "X,Y,Z", options.gravity, "In m/s^2 [the scene's own, or 0,-9.81,0]");
  add_meshes_option(command, options.meshes);
  add_host_options(command, options.host);
  add_value(command, "--out", "FILE", options.out, "Bake the motion as animation (.glb), or save the world (.cairn)");
  add_value(command, "--record", "FILE", options.record, "Write a recording of the run, for replay and diff");
  add_value(command, "--trace", "FILE.csv", options.trace, "Write every moving body after every step");
  command.add_flag("--json", options.json, "Print the result as one JSON object");
  command.callback([&options] { run(options); });
}

void add_bench(CLI::App& app, BenchOptions& options) {
  CLI::App& command = *app.add_subcommand("bench", "Time built-in scenes");
  command.add_option("NAME", options.scenes, "Scenes to time [those marked *]")->type_name("");
  add_host_options(command, options.host);
  add_value(command, "--scale", "N", options.scale, "Build each with this many times its bodies [1]")
      ->transform(count_between(1, 100));
  command.add_flag("--json", options.json, "Print one JSON object a line");
  command.callback([&options] { bench(options); });
}

void add_replay(CLI::App& app, ReplayOptions& options) {
  CLI::App& command = *app.add_subcommand("replay", "Play a recording, and check the hash of every step");
  command.add_option("FILE", options.file, "A recording")->required()->type_name("");
  add_host_options(command, options.host);
  command.add_flag("--json", options.json, "Print the result as one JSON object");
  command.callback([&options] { replay(options); });
}

void add_diff(CLI::App& app, DiffOptions& options, int& exit_code) {
  CLI::App& command = *app.add_subcommand("diff", "Name the step, body and field at which two files part");
  command.add_option("A", options.first, "A save or a recording")->required()->type_name("");
  command.add_option("B", options.second, "Another of the same kind")->required()->type_name("");
  command.callback([&options, &exit_code] { exit_code = diff(options); });
}

std::string scene_list() {
  std::ostringstream text;
  text << "Built-in scenes (* is a benchmark):" << std::left;
  const auto describe = [&](const auto& scene) {
    text << "\n  " << std::setw(28) << std::string(scene.name) + (scene.benchmark ? " *" : "") << scene.description;
  };
  for (const scenes::AnyScene& scene : scenes::all()) std::visit(describe, scene);
  return text.str();
}

int dispatch(int argc, char** argv) {
  CLI::App app("Cairn, a rigid-body physics engine for games", "cairn");
  app.set_version_flag("--version", std::string("cairn ") + cairn::version());
  app.footer(scene_list());
  app.require_subcommand(0, 1);
  RunOptions run_options;
  InfoOptions info_options;
  BenchOptions bench_options;
  ReplayOptions replay_options;
  DiffOptions diff_options;
  int exit_code = 0;
  add_run(app, run_options);
  add_info(app, info_options);
  add_replay(app, replay_options);
  add_diff(app, diff_options, exit_code);
  add_bench(app, bench_options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_failure;
  }
  if (!app.get_subcommands().empty()) return exit_code;
  std::cerr << app.help();
  return usage_failure;
}

}  // namespace
}  // namespace cairn::cli

int main(int argc, char** argv) {
  return cairn::cli::exit_code_of([&] { return cairn::cli::dispatch(argc, argv); });
}
