// One player's machine. It guesses the other player's input so as never to wait for it, and when a guess turns out
// wrong, goes back to that frame and plays on again.
//
// Frames before `settled_` are final. Each frame from there up to `frame_` has a live checkpoint in the ring.
#pragma once

#include <array>
#include <iterator>
#include <map>
#include <utility>

#include "game.hpp"

struct Packet {
  int frame = 0;
  Input input;
};

class Peer {
 public:
  explicit Peer(int player) : me_(player), them_(1 - player) {}

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] int frame() const { return frame_; }
  [[nodiscard]] int settled() const { return settled_; }
  [[nodiscard]] int rollbacks() const { return rollbacks_; }

  /// A peer that is a whole ring ahead of what it knows must wait.
  [[nodiscard]] bool can_play() const { return frame_ - settled_ < ring_size; }

  /// Plays one frame, and returns what to tell the other peer.
  Packet play(Input input) {
    const Packet packet{frame_, input};
    slot(frame_).inputs[me_] = input;
    simulate();
    return packet;
  }

  void receive(const Packet& packet) { received_[packet.frame] = packet.input; }

  /// Corrects wrong guesses, and lets go of the frames that can no longer change.
  void reconcile() {
    for (int frame = settled_; frame < frame_; ++frame) {
      if (slot(frame).inputs[them_] != their_input(frame)) replay_from(frame);
    }
    for (; settled_ < frame_ && received_.contains(settled_); ++settled_) {
      must(game_.world.release(slot(settled_).checkpoint));
      received_.erase(settled_ - 1);
    }
  }

 private:
  static constexpr int ring_size = 8;

  /// The game at the start of a frame, and the inputs that the frame was played with.
  struct Slot {
    cairn::Checkpoint checkpoint;
    Match match;
    Inputs inputs;
  };

  Slot& slot(int frame) { return ring_[frame % ring_size]; }

  /// What they did, if that has arrived. Otherwise a guess: they kept their last heading and held their fire.
  [[nodiscard]] Input their_input(int frame) const {
    const auto& [latest, input] = *std::prev(received_.upper_bound(frame));
    return {.heading = input.heading, .fire = input.fire && latest == frame};
  }

  void simulate() {
    Slot& now = slot(frame_);
    now.checkpoint = must(game_.world.checkpoint()).value();
    now.match = game_.match;
    now.inputs[them_] = their_input(frame_);
    game_.advance(now.inputs);
    ++frame_;
  }

  void replay_from(int frame) {
    const Slot& then = slot(frame);
    must(game_.world.restore(then.checkpoint));  // frees the later checkpoints
    must(game_.world.release(then.checkpoint));  // `simulate` takes this one again
    game_.match = then.match;
    for (const int present = std::exchange(frame_, frame); frame_ < present;) simulate();
    ++rollbacks_;
  }

  int me_;
  int them_;
  Game game_;
  std::array<Slot, ring_size> ring_{};
  std::map<int, Input> received_{{-1, {}}};  ///< By frame, from the last settled one on.
  int frame_ = 0;
  int settled_ = 0;
  int rollbacks_ = 0;
};
