#include "cli/bench_rollback.hpp"

#include <deque>

namespace cairn::cli {
namespace {

class Mean {
 public:
  template <class Work>
  void time(Work work) {
    total_ += milliseconds_of(work);
    ++count_;
  }

  [[nodiscard]] double milliseconds() const { return total_ / count_; }

 private:
  double total_ = 0;
  int count_ = 0;
};

template <class Space>
std::vector<Figure> time_rollback(Play<Space>& play) {
  BasicWorld<Space>& world = play.world;
  constexpr std::size_t ring_size = 8;
  constexpr int rounds = 12;
  Mean checkpoints;
  Mean restores;
  Mean steps_after;
  Mean hashes;
  std::deque<Checkpoint> ring;
  std::uint64_t hash = world.hash();

  const auto step = [&] { play.timed_step(scenes::step_seconds); };
  const auto take_hash = [&] { hashes.time([&] { hash = world.hash(); }); };
  const auto play_on = [&](std::size_t frames) {
    for (std::size_t frame = 0; frame < frames; ++frame) {
      checkpoints.time([&] {
        ring.push_back(io::value_of(world.checkpoint()));
        if (ring.size() <= ring_size) return;
        io::require(world.release(ring.front()));
        ring.pop_front();
      });
      step();
      take_hash();
    }
  };

  for (int round = 0; round < rounds; ++round) {
    play_on(ring_size);
    const std::uint64_t first_time = hash;
    restores.time([&] { io::require(world.restore(ring.front())); });
    ring.resize(1);
    steps_after.time(step);
    take_hash();
    play_on(ring_size - 1);
    if (hash != first_time) throw io::Error("step " + std::to_string(world.step_count()) + " differs after a restore");
  }
  for (const Checkpoint checkpoint : ring) io::require(world.release(checkpoint));
  return {{"checkpoint_ms", checkpoints.milliseconds()},
          {"restore_ms", restores.milliseconds()},
          {"step_after_restore_ms", steps_after.milliseconds()},
          {"hash_ms", hashes.milliseconds()}};
}

}  // namespace

template <class Space>
std::vector<Figure> time_rollback_and_streaming(Play<Space>& play, const scenes::BasicScene<Space>& scene) {
  std::vector<Figure> figures = time_rollback(play);
  // Each includes the next step, so that work which the calls put off is counted too.
  const auto time_frame = [&](std::string_view key, auto calls) {
    const double taken = milliseconds_of(calls);
    figures.push_back({key, taken + play.timed_step(scenes::step_seconds)});
  };
  std::vector<BodyId> props;
  time_frame("stream_in_ms", [&] { props = io::value_of(scene.stream_in(play.world)); });
  time_frame("stream_out_ms", [&] {
    for (const BodyId prop : props) io::require(play.world.remove_body(prop));
  });
  return figures;
}

template std::vector<Figure> time_rollback_and_streaming(Play<Space3>&, const scenes::Scene&);
template std::vector<Figure> time_rollback_and_streaming(Play<Space2>&, const scenes::Scene2D&);

}  // namespace cairn::cli
