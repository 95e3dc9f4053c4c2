// Predicts the part of the world that it is told of, some ticks ahead of the server, and is corrected by it.
#pragma once

#include <utility>

#include "game.hpp"

class Client {
 public:
  /// `save` is the server's at that tick. The client loads its own terrain first.
  Client(Name player, int first_tick, const cairn::Bytes& save)
      : tick(first_tick), confirmed(first_tick), player_(player) {
    terrain_.stream(world, 20, terrain_reach);
    must(world.load_keeping_terrain(save));
  }

  /// Goes back to the update's tick, takes it in, and plays its own inputs up to the present again. Returns whether
  /// the update was news. `look()` is called while the world is as the server had it.
  template <class Look>
  bool reconcile(const Update& update, Look look) {
    if (update.tick <= confirmed || update.tick >= tick) return false;
    must(world.restore(frames_.at(update.tick).checkpoint));
    for (; confirmed < update.tick; ++confirmed) must(world.release(frames_.extract(confirmed).mapped().checkpoint));
    must(world.release(frames_.at(confirmed).checkpoint));

    for (const Name name : update.dropped) {
      if (const auto body = named(world, name)) must(world.remove_body(*body, cairn::Wake::no));
    }
    if (update.entered) must(world.add_bodies(*update.entered, {}, cairn::Wake::no));
    must(world.apply_changes(update.changes));
    look();

    for (const int present = std::exchange(tick, confirmed); tick < present; must(world.step(tick_seconds)))
      begin_tick(frames_.at(tick).input);
    return true;
  }

  /// What comes before each step.
  void begin_tick(Input input) {
    frames_[tick] = {must(world.checkpoint()).value(), input};
    const cairn::BodyId self = present(named(world, player_));
    terrain_.stream(world, must(world.pose(self)).value().position.x, terrain_reach);
    apply(world, self, input);
    ++tick;
  }

  [[nodiscard]] Command command() const {
    Command command{confirmed, {}, std::nullopt};
    for (auto frame = frames_.lower_bound(tick - repeated_inputs); frame != frames_.end(); ++frame)
      command.inputs[frame->first] = frame->second.input;
    return command;
  }

  cairn::World world;
  cairn::Driver driver{world};
  int tick;
  int confirmed;  ///< The tick of the last update.

 private:
  static constexpr double terrain_reach = 80;  ///< m. Well beyond its view.
  static constexpr int repeated_inputs = 12;

  struct Frame {
    cairn::Checkpoint checkpoint;
    Input input;
  };

  Name player_;
  Terrain terrain_;
  std::map<int, Frame> frames_;  ///< By tick, from the confirmed one on.
};
