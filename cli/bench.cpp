#include "cli/bench.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/bench_rollback.hpp"
#include "cli/loading.hpp"
#include "cli/numbers.hpp"
#include "cli/terminal.hpp"
#include "scenes/quality.hpp"

namespace cairn::cli {
namespace {

/// In units of 2²⁰ bytes.
double peak_rss_mb() {
#if defined(__APPLE__)
  constexpr double units_per_mb = 1 << 20;
#else
  constexpr double units_per_mb = 1 << 10;
#endif
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / units_per_mb;
}

struct Timings {
  std::vector<double> steps;  ///< ms, of those after the warm-up, fastest first.
  std::vector<Figure> phases;
  std::vector<double> qualities;  ///< Sampled between steps, in order.
};

/// Whether this step, counted from one, ends a twentieth of the run. The last one does.
bool is_sampled(std::uint32_t step, std::uint32_t steps) {
  constexpr std::uint32_t samples = 20;
  return step * samples / steps != (step - 1) * samples / steps;
}

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

constexpr std::array<std::pair<const char*, double StepTimes::*>, 9> phases{{{"bounds_ms", &StepTimes::bounds},
                                                                             {"collision_ms", &StepTimes::collision},
                                                                             {"planning_ms", &StepTimes::planning},
                                                                             {"solver_ms", &StepTimes::solver},
                                                                             {"continuous_ms", &StepTimes::continuous},
                                                                             {"characters_ms", &StepTimes::characters},
                                                                             {"events_ms", &StepTimes::events},
                                                                             {"sleep_ms", &StepTimes::sleep},
                                                                             {"serial_ms", &StepTimes::serial}}};

template <class Space>
Timings time_steps(Play<Space>& play, const scenes::BasicScene<Space>& scene) {
  Progress progress(std::string(scene.name), scene.steps);
  Timings timings;
  StepTimes sum;
  for (std::uint32_t step = 1; step <= scene.steps; ++step) {
    const double taken = play.timed_step(scenes::step_seconds);
    progress.show(step);
    if (is_sampled(step, scene.steps)) timings.qualities.push_back(play.script.quality(play.world));
    if (step <= scene.warm_up_steps) continue;
    timings.steps.push_back(taken);
    const StepTimes times = play.world.profile().times;
    for (const auto& [key, phase] : phases) sum.*phase += times.*phase;
  }
  std::ranges::sort(timings.steps);
  for (const auto& [key, phase] : phases) timings.phases.push_back({key, 1000 * sum.*phase / timings.steps.size()});
  return timings;
}

template <class Space>
void measure(const scenes::BasicScene<Space>& scene, const BenchOptions& options) {
  Play<Space> play{BasicWorld<Space>(options.host.applied_to(scene.world))};
  BasicWorld<Space>& world = play.world;
  const double build_ms = milliseconds_of([&] {
    play.script = io::value_of(options.scale == 1 ? scene.build(world) : scene.build_scaled(world, options.scale));
  });
  const auto [times, phase_figures, qualities] = time_steps(play, scene);
  const double mean = mean_of(times);
  const double p99 = times[(99 * times.size() + 99) / 100 - 1];
  const double peak = peak_rss_mb();
  const double quality = qualities.back();
  const double quality_mean = mean_of(qualities);
  const double quality_worst = std::ranges::max(qualities);
  const std::size_t lost = scenes::count_lost(world);
  const std::string hash = hash_text(world.hash());
  std::vector<Figure> figures{{"build_ms", build_ms}};
  if (scene.stream_in != nullptr) {
    std::ranges::copy(time_rollback_and_streaming(play, scene), std::back_inserter(figures));
  }

  if (options.json) {
    nlohmann::ordered_json line{{"scene", scene.name},
                                {"bodies", world.body_count()},
                                {"joints", world.joint_count()},
                                {"ms_per_step", mean},
                                {"p99_ms", p99},
                                {"worst_ms", times.back()},
                                {"peak_rss_mb", peak},
                                {"threads", options.host.threads},
                                {"simd", name_of(world.simd())},
                                {"hash", hash},
                                {"lost", lost},
                                {"quality", quality},
                                {"quality_mean", quality_mean},
                                {"quality_worst", quality_worst},
                                {"quality_name", scene.quality_name}};
    std::ranges::copy(phase_figures, std::back_inserter(figures));
    for (const auto& [key, milliseconds] : figures) line[std::string(key)] = milliseconds;
    std::cout << line;
  } else {
    std::cout << std::fixed << std::left << std::setw(20) << scene.name << std::right << std::setw(8)
              << world.body_count() << std::setprecision(3) << std::setw(10) << mean << std::setw(10) << p99
              << std::setprecision(1) << std::setw(9) << peak << std::setw(9) << options.host.threads << std::setw(8)
              << name_of(world.simd()) << "  " << hash << "  " << std::setprecision(4) << quality << ' '
              << scene.quality_name << "\n  quality_mean " << quality_mean << "  quality_worst " << quality_worst
              << std::setprecision(3);
    for (const auto& [key, milliseconds] : figures) std::cout << "  " << key << ' ' << milliseconds;
  }
  std::cout << '\n';
  flush_results();
}

/// A process of its own gives each scene its own peak of memory, and a heap that no other has shaped.
void measure_in_child(const scenes::AnyScene& scene, const BenchOptions& options) {
  flush_results();
  const pid_t child = fork();
  if (child == 0) {
    _exit(exit_code_of([&] {
      std::visit([&](const auto& known) { measure(known, options); }, scene);
      return 0;
    }));
  }
  const std::string name(scenes::name_of(scene));
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0)
    throw io::Error(name + ": cannot be started: " + std::strerror(errno));
  if (WIFSIGNALED(status)) throw io::Error(name + ": ended by a signal: " + strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0) throw io::Error(name + ": was not timed");
}

}  // namespace

void bench(const BenchOptions& options) {
  std::vector<const scenes::AnyScene*> chosen;
  chosen.reserve(options.scenes.size());
  for (const std::string& name : options.scenes) chosen.push_back(&built_in_scene(name));
  const auto can_scale = [&](const auto& scene) { return options.scale == 1 || scene.build_scaled != nullptr; };
  for (const scenes::AnyScene* scene : chosen) {
    if (!std::visit(can_scale, *scene))
      throw UsageError("--scale: " + std::string(scenes::name_of(*scene)) + " has only one size");
  }
  const auto is_benchmark = [&](const auto& scene) { return scene.benchmark && can_scale(scene); };
  for (const scenes::AnyScene& scene : scenes::all()) {
    if (options.scenes.empty() && std::visit(is_benchmark, scene)) chosen.push_back(&scene);
  }

  if (!options.json) {
    std::cout
        << "scene                 bodies   ms/step    p99 ms  peak MB  threads    simd  hash              quality\n";
  }
  for (const scenes::AnyScene* scene : chosen) measure_in_child(*scene, options);
}

}  // namespace cairn::cli
