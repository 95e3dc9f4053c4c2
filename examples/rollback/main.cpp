// Two peers play over a laggy link, and must end exactly where a game without lag does. See docs/rollback.md.
#include <cinttypes>

#include "../link.hpp"
#include "peer.hpp"

namespace {

constexpr int frames = 1200;

/// Stands in for a person at the controls.
Input controls(int player, int frame) {
  const int whim = frame / (23 + 8 * player);
  return {.heading = static_cast<std::uint8_t>((7 * whim + 8 * player) % 16), .fire = frame % (70 + 9 * player) == 30};
}

Game play_without_lag() {
  Game game;
  for (int frame = 0; frame < frames; ++frame) game.advance({controls(0, frame), controls(1, frame)});
  return game;
}

std::array<Peer, 2> play_with_lag() {
  std::array peers{Peer(0), Peer(1)};
  std::array links_to{Link<Packet>(1), Link<Packet>(2)};
  for (int tick = 0; peers[0].settled() < frames || peers[1].settled() < frames; ++tick) {
    for (const int player : {0, 1}) {
      Peer& peer = peers[player];
      while (const auto packet = links_to[player].receive(tick)) peer.receive(*packet);
      peer.reconcile();
      if (peer.frame() < frames && peer.can_play()) {
        links_to[1 - player].send(tick, peer.play(controls(player, peer.frame())));
      }
    }
  }
  return peers;
}

void print(const char* name, const Game& game, int rollbacks) {
  std::printf("%-7s hits %d:%d  hash %016" PRIx64 "  rollbacks %d\n", name, game.match.hits[0], game.match.hits[1],
              game.world.hash(), rollbacks);
}

}  // namespace

int main() {
  const Game truth = play_without_lag();
  print("no lag", truth, 0);

  bool passed = true;
  for (const Peer& peer : play_with_lag()) {
    const Game& game = peer.game();
    print("peer", game, peer.rollbacks());
    passed = passed && peer.rollbacks() > 0 && game.world.hash() == truth.world.hash() && game.match == truth.match;
  }
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
