// A small ball game that knows nothing of networks. The same inputs give the same game on every machine.
#pragma once

#include <array>
#include <cairn/cairn.hpp>
#include <cstdint>

#include "../must.hpp"

/// What one player does in one frame.
struct Input {
  std::uint8_t heading = 0;  ///< In sixteenths of a turn.
  bool fire = false;

  friend bool operator==(const Input&, const Input&) = default;
};

using Inputs = std::array<Input, 2>;

/// What changes outside the world. It must be rolled back with the world, handles and all.
struct Match {
  std::array<int, 2> hits{};             ///< How often each player's shots have struck the other.
  std::array<cairn::BodyId, 2> shots{};  ///< Each player has one in play at most.

  friend bool operator==(const Match&, const Match&) = default;
};

class Game {
 public:
  cairn::World world;
  Match match;

  Game() {
    add({.kind = cairn::BodyKind::fixed, .position = {0, -1, 0}}, cairn::Box{{6, 1, 6}});
    for (const double side : {-6.0, 6.0}) {
      add({.kind = cairn::BodyKind::fixed, .position = {side, 4, 0}}, cairn::Box{{1, 4, 6}});
      add({.kind = cairn::BodyKind::fixed, .position = {0, 4, side}}, cairn::Box{{6, 4, 1}});
    }
    for (const double z : {-3.0, -1.0, 1.0, 3.0}) {
      for (const double y : {0.25, 0.75, 1.25}) add({.position = {0, y, z}}, cairn::Box{{0.25F, 0.25F, 0.25F}});
    }
    players_ = {add({.position = {-3, 0.5, 0}}, cairn::Sphere{}), add({.position = {3, 0.5, 0}}, cairn::Sphere{})};
  }

  void advance(const Inputs& inputs) {
    for (const int player : {0, 1}) {
      steer(player, inputs[player].heading);
      if (inputs[player].fire) fire(player);
    }
    must(world.step(1.0F / 60));
    for (const cairn::ContactEvent& event : world.contact_events()) {
      if (event.kind != cairn::ContactEventKind::hit) continue;
      score(event.a.body, event.b.body);
      score(event.b.body, event.a.body);
    }
  }

 private:
  cairn::BodyId add(const cairn::BodyDef& body, const cairn::Shape& shape) {
    return must(world.add_body(body, {.shape = shape})).value();
  }

  /// With the engine's trigonometry, since that of the standard library differs between platforms.
  void steer(int player, int heading) {
    constexpr float newtons = 4000;
    const float angle = static_cast<float>(heading) * (6.2831853F / 16);
    must(world.apply_force(players_[player], {newtons * cairn::cosine(angle), 0, newtons * cairn::sine(angle)}));
  }

  /// Lobs a shot that lands, a second later, where the opponent now is.
  void fire(int player) {
    cairn::BodyId& shot = match.shots[player];
    if (world.contains(shot)) must(world.remove_body(shot));
    const cairn::Position from = must(world.pose(players_[player])).value().position;
    const cairn::Position to = must(world.pose(players_[1 - player])).value().position;
    shot = add({.position = {from.x, from.y + 1, from.z},
                .linear_velocity = {static_cast<float>(to.x - from.x), 4, static_cast<float>(to.z - from.z)}},
               cairn::Sphere{0.3F});
  }

  void score(cairn::BodyId striker, cairn::BodyId struck) {
    for (const int player : {0, 1}) {
      if (striker == match.shots[player] && struck == players_[1 - player]) ++match.hits[player];
    }
  }

  std::array<cairn::BodyId, 2> players_{};
};
