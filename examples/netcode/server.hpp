// Runs the world, tells each client of the part around its player, and judges shots as their players saw them.
#pragma once

#include <algorithm>
#include <set>

#include "level.hpp"

class Server {
 public:
  Server() {
    terrain_.stream(world, 0, 1000);
    build_level(world);
    checkpoints_[0] = must(world.checkpoint()).value();
  }

  /// The client starts from the save that this returns, and so with every body.
  cairn::Bytes join(Name player) {
    Client& client = clients_[player];
    client.acknowledged = tick;
    std::vector<cairn::BodyId> all(world.body_count());
    world.bodies(all);
    for (const cairn::BodyId body : all) client.views[tick].insert(must(world.user_data(body)).value());
    client.views[tick].erase(0);
    return must(world.save_without_terrain()).value();
  }

  void receive(Name player, const Command& command) {
    Client& client = clients_.at(player);
    client.acknowledged = std::max(client.acknowledged, command.acknowledged);
    client.views.erase(client.views.begin(), client.views.find(client.acknowledged));
    client.inputs.insert(command.inputs.lower_bound(tick), command.inputs.end());
    if (command.shot) judge(player, *command.shot);
  }

  /// A player whose input has not come carries on.
  void advance() {
    for (auto& [player, client] : clients_) {
      if (const auto input = client.inputs.extract(tick)) apply(world, present(named(world, player)), input.mapped());
    }
    steer_drone(world, tick);
    must(world.step(tick_seconds));
    checkpoints_[++tick] = must(world.checkpoint()).value();
    if (const auto oldest = checkpoints_.extract(tick - history)) must(world.release(oldest.mapped()));
  }

  /// The client may have had any of the updates since the one that it acknowledged. It keeps the bodies that were in
  /// all of them, and is sent the rest of its view whole.
  Update update_for(Name player) {
    Client& client = clients_.at(player);
    const std::set<Name> view = client.views[tick] = view_of(player);
    std::set<Name> unsure;
    for (const auto& [then, earlier] : client.views)
      std::ranges::set_symmetric_difference(earlier, view, std::inserter(unsure, unsure.end()));
    std::vector<cairn::BodyId> kept;
    std::vector<cairn::BodyId> entered;
    for (const Name name : view) (unsure.contains(name) ? entered : kept).push_back(present(named(world, name)));

    // Now and then it is sent the sleepers too, which it may have knocked over by a wrong guess.
    std::optional<cairn::Checkpoint> since;
    if (tick % history != 0 && checkpoints_.contains(client.acknowledged)) since = checkpoints_.at(client.acknowledged);
    Update update{tick, {unsure.begin(), unsure.end()}, std::nullopt, must(world.changes_of(kept, since)).value()};
    if (!entered.empty()) update.entered = must(world.save_bodies(entered)).value();
    return update;
  }

  cairn::World world;
  int tick = 0;
  int shots = 0;
  int hits = 0;
  int hits_in_the_present = 0;  ///< For comparison.

 private:
  static constexpr int history = 60;  ///< ticks

  struct Client {
    int acknowledged = 0;
    std::map<int, std::set<Name>> views;  ///< By tick, from that one on.
    std::map<int, Input> inputs;
  };

  [[nodiscard]] std::set<Name> view_of(Name player) const {
    const cairn::Pose pose = must(world.pose(present(named(world, player)))).value();
    std::set<Name> view;
    must(world.overlap_shape(cairn::Sphere{30}, pose,
                             [&](const cairn::QueryHit& hit) { view.insert(hit.body_user_data); }));
    view.erase(0);
    return view;
  }

  void judge(Name player, const Shot& shot) {
    if (!checkpoints_.contains(shot.tick) || !checkpoints_.contains(shot.tick + 1)) return;
    const auto hits_drone = [&](std::optional<cairn::Moment> past) {
      const auto hit = must(world.cast_ray(shot.ray, {.ignore = present(named(world, player)), .past = past})).value();
      return hit && hit->body_user_data == drone ? 1 : 0;
    };
    ++shots;
    hits += hits_drone(cairn::Moment{checkpoints_.at(shot.tick), checkpoints_.at(shot.tick + 1), shot.fraction});
    hits_in_the_present += hits_drone(std::nullopt);
  }

  Terrain terrain_;
  std::map<int, cairn::Checkpoint> checkpoints_;  ///< By tick.
  std::map<Name, Client> clients_;
};
