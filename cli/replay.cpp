#include "cli/replay.hpp"

#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/numbers.hpp"
#include "cli/saved_file.hpp"
#include "cli/terminal.hpp"

namespace cairn::cli {
namespace {

template <class Space>
void play(const SavedFile& file, const BasicWorldDef<Space>& host, bool json) {
  Playback playback(file, host);
  while (!playback.is_finished() && !playback.has_diverged()) playback.step();

  const std::uint64_t step = playback.world().step_count();
  const std::string hash = hash_text(playback.hash());
  const std::string recorded_hash = hash_text(playback.recorded_hash());
  if (json) {
    using Json = nlohmann::ordered_json;
    std::cout << Json{{"steps", playback.steps_played()},
                      {"diverged_at", playback.has_diverged() ? Json(step) : Json()},
                      {"hash", hash},
                      {"recorded_hash", recorded_hash},
                      {"same_simulation", file.info().same_simulation},
                      {"simd", name_of(playback.world().simd())},
                      {"threads", host.threads}}
              << '\n';
  } else if (!playback.has_diverged()) {
    std::cout << file.name() << ": " << counted(playback.steps_played(), "step", "steps") << " as recorded; hash "
              << hash << '\n';
  }
  flush_results();
  if (playback.has_diverged()) {
    throw io::Error(file.name() + ": diverges at step " + std::to_string(step) + ": the hash is " + hash + ", and " +
                    recorded_hash + " was recorded");
  }
}

}  // namespace

void replay(const ReplayOptions& options) {
  const SavedFile file(options.file);
  file.in_its_space([&](const auto& def) { play(file, options.host.applied_to(def), options.json); });
}

}  // namespace cairn::cli
