#include "cli/summary.hpp"

#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/numbers.hpp"
#include "io/error.hpp"

namespace cairn::cli {
namespace {

struct Ending {
  std::string hash;
  std::string_view simd;
  std::size_t awake = 0;
};

Ending ending_of(const LoadedScene& scene) {
  return scene.with_world(
      [](const auto& world) { return Ending{hash_text(world.hash()), name_of(world.simd()), world.awake_count()}; });
}

/// Written by hand so that its numbers have the same digits as a trace's.
std::string body_json(const LoadedScene& scene, std::size_t i) {
  const BodyId body = scene.cast.bodies[i];
  const auto [pose, velocity] = scene.motion_of(body);
  // The world calls a kinematic body awake only while it moves, but it never falls asleep.
  const bool asleep = scene.with_world([&](const auto& world) {
    return !io::value_of(world.is_awake(body)) && io::value_of(world.body_def(body)).kind == BodyKind::dynamic;
  });

  std::string text = R"({"node":)" + std::to_string(scene.cast.nodes[i]);
  text += R"(,"name":)" + nlohmann::json(scene.cast.names[i]).dump();
  const auto add = [&](const char* key, const auto& value) {
    text.append(",\"").append(key).append("\":[");
    append_components(text, value);
    text += ']';
  };
  add("position", pose.position);
  add("rotation", pose.rotation);
  add("linear_velocity", velocity.linear);
  add("angular_velocity", velocity.angular);
  return text + R"(,"asleep":)" + (asleep ? "true}" : "false}");
}

}  // namespace

void print_json(const RunOptions& options, const LoadedScene& scene, const Tally& tally) {
  const Ending ending = ending_of(scene);
  const auto [begin, end, hit, stay] = tally.contact_events;
  const auto [sleep, wake, overflow] = tally.sleep_events;
  const auto [broken, body_removed] = tally.joint_events;
  const nlohmann::ordered_json head{{"steps", tally.steps},
                                    {"hash", ending.hash},
                                    {"simd", ending.simd},
                                    {"threads", options.host.threads},
                                    {"ms_per_step", tally.ms_per_step()},
                                    {"awake", ending.awake},
                                    {"events",
                                     {{"begin", begin},
                                      {"end", end},
                                      {"hit", hit},
                                      {"stay", stay},
                                      {"sleep", sleep},
                                      {"wake", wake},
                                      {"overflow", overflow},
                                      {"broken", broken},
                                      {"body_removed", body_removed}}}};

  // The bodies follow one at a time, as there may be millions.
  std::string open = head.dump();
  open.pop_back();
  std::cout << open << R"(,"bodies":[)";
  for (std::size_t i = 0; i < scene.cast.bodies.size(); ++i) std::cout << (i == 0 ? "" : ",") << body_json(scene, i);
  std::cout << "]}\n";
}

void print_text(const RunOptions& options, const LoadedScene& scene, const Tally& tally) {
  const Ending ending = ending_of(scene);
  std::cout << scene.name << ": " << counted(tally.steps, "step", "steps") << " at " << std::fixed
            << std::setprecision(3) << tally.ms_per_step() << " ms (" << ending.simd << ", "
            << counted(options.host.threads, "thread", "threads") << ")\n"
            << counted(scene.cast.bodies.size(), "moving body", "moving bodies") << ", " << ending.awake
            << " awake at the end; hash " << ending.hash << '\n';
}

}  // namespace cairn::cli
