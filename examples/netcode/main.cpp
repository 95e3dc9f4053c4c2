// A server and two clients, one of which joins late, over links that lose a fifth of their packets. It fails unless the
// clients follow the server. See docs/netcode.md.
#include <memory>

#include "../link.hpp"
#include "client.hpp"
#include "server.hpp"

namespace {

constexpr int ticks = 1200;
constexpr unsigned percent_lost = 20;
/// A client runs so far ahead that its inputs reach the server in time.
constexpr int lead = Link<Command>::longest_delay + 2;

/// Where the server had each body, by tick. Only the scorekeeper sees it.
using Truth = std::map<int, std::map<Name, cairn::Position>>;

double distance(const cairn::Position& a, const cairn::Position& b) {
  return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

std::map<Name, cairn::Position> positions_in(const cairn::World& world) {
  std::vector<cairn::BodyId> bodies(world.body_count());
  world.bodies(bodies);
  std::map<Name, cairn::Position> positions;
  for (const cairn::BodyId body : bodies)
    positions[must(world.user_data(body)).value()] = must(world.pose(body)).value().position;
  positions.erase(0);
  return positions;
}

/// Stands in for a person at the controls.
Input controls(Name player, int tick) {
  const int whim = tick / (37 + 6 * static_cast<int>(player));
  return {{5, 0, static_cast<float>(whim % 3 - 1) * 1.5F}, tick % 110 == 50};
}

struct Score {
  bool joined_exactly = false;
  std::size_t most_bodies = 0;
  double worst_after_update = 0;  ///< m, of any body that the update named.
  double worst_correction = 0;    ///< m, by which an update moved the other player.
  double worst_drawn_jump = 0;    ///< m, by which it moved where that player is drawn.
  std::map<int, cairn::Position> predicted;
  std::size_t packet_bytes = 0;
  std::size_t packets = 0;
};

/// One client, with its links and its score.
class Seat {
 public:
  Seat(Name player, Server& server) : player_(player), client_(player, server.tick, server.join(player)) {
    score.joined_exactly = client_.world.hash() == server.world.hash();
  }

  void run_server_side(Server& server) {
    while (const auto command = up_.receive(server.tick)) server.receive(player_, *command);
    if (server.tick % 3 != 0 || server.tick == client_.confirmed) return;
    Update update = server.update_for(player_);
    score.packet_bytes += update.changes.size();
    ++score.packets;
    down_.send(server.tick, std::move(update));
  }

  void run_client_side(int now, const Truth& truth) {
    while (const auto update = down_.receive(now)) take(*update, truth);
    while (client_.tick < now + lead) {
      must(client_.driver.step(1.0 / 60, [&] { client_.begin_tick(controls(player_, client_.tick)); }));
      score.predicted[client_.tick] = present(place_of(player_));
    }
    Command command = client_.command();
    if (now % 20 == 0) command.shot = aim();
    up_.send(now, command);
  }

  Score score;

 private:
  [[nodiscard]] std::optional<cairn::Position> place_of(Name name, bool drawn = false) const {
    const auto body = named(client_.world, name);
    if (!body) return std::nullopt;
    return must(drawn ? client_.driver.interpolated_pose(*body) : client_.world.pose(*body)).value().position;
  }

  void take(const Update& update, const Truth& truth) {
    const Name other = 3 - player_;
    const auto was = place_of(other);
    const auto was_drawn = place_of(other, true);
    const auto look = [&] {
      const auto positions = positions_in(client_.world);
      score.most_bodies = std::max(score.most_bodies, positions.size());
      for (const cairn::BodyRef& moved : must(client_.world.apply_changes(update.changes)).value().bodies) {
        const double error = distance(positions.at(moved.user_data), truth.at(update.tick).at(moved.user_data));
        score.worst_after_update = std::max(score.worst_after_update, error);
      }
      if (positions.contains(drone)) sightings_[update.tick] = positions.at(drone);
    };
    if (!client_.reconcile(update, look) || !was || !was_drawn || std::ranges::count(update.dropped, other) > 0) return;
    score.worst_correction = std::max(score.worst_correction, distance(*was, present(place_of(other))));
    score.worst_drawn_jump = std::max(score.worst_drawn_jump, distance(*was_drawn, present(place_of(other, true))));
  }

  /// Nobody can predict the drone, so the player sees it in the past, between the last two updates.
  [[nodiscard]] std::optional<Shot> aim() const {
    if (sightings_.size() < 2 || sightings_.rbegin()->first != client_.confirmed) return std::nullopt;
    const auto& [last_tick, last] = *sightings_.rbegin();
    const auto& [first_tick, first] = *std::next(sightings_.rbegin());
    const int twice_then = first_tick + last_tick;
    const cairn::Position feet = present(place_of(player_));
    const auto towards = [](double a, double b, double from) { return static_cast<float>(a + b - 2 * from); };
    const cairn::Position eye{feet.x, feet.y + 2.5, feet.z};
    return Shot{
        {eye, {towards(first.x, last.x, eye.x), towards(first.y, last.y, eye.y), towards(first.z, last.z, eye.z)}},
        twice_then / 2,
        twice_then % 2 == 0 ? 0 : 0.5F};
  }

  Name player_;
  Client client_;
  Link<Command> up_{static_cast<unsigned>(player_), percent_lost};
  Link<Update> down_{static_cast<unsigned>(10 + player_), percent_lost};
  std::map<int, cairn::Position> sightings_;
};

bool report(Name player, const Score& score, const Truth& truth) {
  double total = 0;
  int count = 0;
  for (const auto& [tick, position] : score.predicted) {
    if (!truth.contains(tick)) break;
    total += distance(position, truth.at(tick).at(player));
    ++count;
  }
  const double mean_prediction = total / count;
  std::printf("player %d: joined %s, held up to %zu of %zu bodies, in packets of %zu bytes\n", static_cast<int>(player),
              score.joined_exactly ? "with the server's hash" : "with ANOTHER hash", score.most_bodies,
              truth.at(ticks).size(), score.packet_bytes / score.packets);
  std::printf("  after an update, off by at most %.1f mm; its own prediction, by %.1f mm as a mean\n",
              1000 * score.worst_after_update, 1000 * mean_prediction);
  std::printf("  the other player was corrected by up to %.0f mm, and jumped on screen by %.1f mm\n",
              1000 * score.worst_correction, 1000 * score.worst_drawn_jump);
  return score.joined_exactly && score.most_bodies < truth.at(ticks).size() / 3 && score.worst_after_update < 0.002 &&
         mean_prediction < 0.02 && score.worst_correction > 0.3 && score.worst_drawn_jump < 0.001;
}

}  // namespace

int main() {
  Server server;
  Truth truth;
  std::map<Name, std::unique_ptr<Seat>> seats;
  for (; server.tick < ticks; truth[server.tick] = positions_in(server.world)) {
    for (const Name player : {1, 2}) {
      if (server.tick == (player == 1 ? 0 : 120)) seats[player] = std::make_unique<Seat>(player, server);
    }
    for (const auto& [player, seat] : seats) {
      seat->run_client_side(server.tick, truth);
      seat->run_server_side(server);
    }
    server.advance();
  }

  bool passed = server.shots > 50 && server.hits == server.shots && server.hits_in_the_present < server.shots / 4;
  for (const auto& [player, seat] : seats) passed = report(player, seat->score, truth) && passed;
  std::printf("%d of %d shots hit the drone in the past, and %d would have in the present\n", server.hits, server.shots,
              server.hits_in_the_present);
  return passed ? 0 : 1;
}
