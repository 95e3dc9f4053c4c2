// What the server and its clients agree on: the terrain, what an input does, and the messages.
#pragma once

#include <cairn/cairn.hpp>
#include <cmath>
#include <cstdlib>
#include <map>
#include <optional>
#include <vector>

#include "../must.hpp"

constexpr float tick_seconds = 1.0F / 60;

/// A body's user data. The players are 1 and 2.
using Name = std::uint64_t;
constexpr Name drone = 3;

/// Ends the program if what the game counts on is missing.
template <class Value>
Value present(const std::optional<Value>& value) {
  if (!value) std::abort();
  return *value;
}

inline std::optional<cairn::BodyId> named(const cairn::World& world, Name name) {
  return must(world.find_body(name)).value();
}

/// A road of tiles along x.
class Terrain {
 public:
  /// Loads the tiles that are within `reach` of `x`, and unloads the rest.
  void stream(cairn::World& world, double x, double reach) {
    for (int i = -3; i < 20; ++i) {
      const double center = 20.0 * i;
      const bool wanted = std::abs(center - x) < reach;
      if (wanted == tiles_.contains(i)) continue;
      if (wanted) {
        const cairn::BodyDef tile{
            .kind = cairn::BodyKind::fixed, .position = {center, -1, 0}, .outside_rollback = true};
        tiles_[i] = must(world.add_body(tile, {.shape = cairn::Box{{10, 1, 30}}}, cairn::Wake::no)).value();
      } else {
        must(world.remove_body(tiles_.extract(i).mapped(), cairn::Wake::no));
      }
    }
  }

 private:
  std::map<int, cairn::BodyId> tiles_;
};

struct Input {
  cairn::Vec3 walk{};
  bool jump = false;
};

inline void apply(cairn::World& world, cairn::BodyId player, const Input& input) {
  must(world.walk(player, input.walk));
  if (input.jump && must(world.ground(player)).value()) must(world.jump(player, 4));
}

/// A hit scan, at the time that its player saw.
struct Shot {
  cairn::Ray ray;
  int tick = 0;
  float fraction = 0;  ///< Of the way to the next.
};

/// From a client, in every tick. It repeats the latest inputs, in case some were lost.
struct Command {
  int acknowledged = 0;  ///< The tick of the last update that it has applied.
  std::map<int, Input> inputs;
  std::optional<Shot> shot;
};

/// From the server: all that differs from the update that the client last acknowledged.
struct Update {
  int tick = 0;
  std::vector<Name> dropped;
  std::optional<cairn::Bytes> entered;
  cairn::Bytes changes;
};
