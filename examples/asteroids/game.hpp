// A ship among asteroids, without gravity. Shots split the asteroids that they hit.
#pragma once

#include <array>
#include <cairn/cairn.hpp>
#include <map>

#include "../must.hpp"

/// What the player holds down during a frame.
struct Controls {
  bool thrust = false;
  float turn = 0;  ///< From -1 to 1, counter-clockwise.
  bool fire = false;
};

/// A body's user data.
enum Role : std::uint8_t { wall, ship, shot, asteroid };

class Game {
 public:
  static constexpr cairn::Vec2 half_field{30, 12};  // m

  cairn::Simulation2D simulation;
  cairn::BodyId player;
  std::map<cairn::BodyId, float> asteroids;  ///< With their radii.
  int score = 0;
  int bumps = 0;
  int touching = 0;  ///< Pairs that have begun and not ended.

  Game() {
    must(simulation.init());
    const auto [x, y] = half_field;
    const std::array<cairn::Vec2, 4> corners{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
    add({.kind = cairn::BodyKind::fixed, .user_data = wall}, must(cairn::make_chain(corners, {.loop = true})).value());

    const std::array<cairn::Vec2, 3> hull{{{1, 0}, {-0.6F, 0.6F}, {-0.6F, -0.6F}}};
    player =
        add({.mass = {.mass = 100}, .damping = {0.5F, 3}, .user_data = ship}, must(cairn::make_polygon(hull)).value());
    for (int i = 0; i < 8; ++i) {
      const cairn::Rot2 place = cairn::rotation_by(0.785F * static_cast<float>(i));
      add_asteroid({20 * place.cosine, 8 * place.sine}, {2 * place.sine, -3 * place.cosine}, 2);
    }
  }

  [[nodiscard]] cairn::World2D& world() { return *must(simulation.world()).value(); }

  void play_frame(double seconds, const Controls& controls) {
    // These last for the frame, whether it runs no step or six.
    if (controls.thrust) must(world().apply_force(player, ahead(800)));
    must(world().apply_torque(player, 120 * controls.turn));

    // The gun counts steps, so it fires as fast at any frame rate.
    must(simulation.step(seconds, [&] {
      if (controls.fire && world().step_count() % 15 == 0) fire();
    }));

    must(simulation.events()).value()->drain([&](const cairn::ContactEvent2D& event) {
      if (event.kind == cairn::ContactEventKind::end) --touching;
      if (event.kind != cairn::ContactEventKind::begin) return;
      ++touching;
      meet(event.a, event.b);
      meet(event.b, event.a);
    });
  }

 private:
  cairn::BodyId add(const cairn::BodyDef2D& body, const cairn::Shape2D& shape) {
    const cairn::Material stone{.friction = 0.2F, .restitution = 0.9F};
    return must(world().add_body(body, {.shape = shape, .density = 50, .material = stone})).value();
  }

  void add_asteroid(cairn::Position2D position, cairn::Vec2 velocity, float radius) {
    const float r = 0.8F * radius;
    const std::array<cairn::Vec2, 5> outline{{{r, 0}, {r / 3, r}, {-r, r / 2}, {-r / 2, -r}, {r / 2, -r}}};
    const cairn::BodyId body =
        add({.position = position, .linear_velocity = velocity, .angular_velocity = 1 / radius, .user_data = asteroid},
            must(cairn::make_polygon(outline, {.radius = radius - r})).value());
    asteroids[body] = radius;
  }

  cairn::Vec2 ahead(float length) {
    const cairn::Rot2 heading = must(world().pose(player)).value().rotation;
    return {length * heading.cosine, length * heading.sine};
  }

  /// From inside the ship, so that a shot never starts beyond a wall.
  void fire() {
    const cairn::BodyId body =
        add({.position = must(world().pose(player)).value().position, .linear_velocity = ahead(25), .user_data = shot},
            cairn::Circle{0.15F});
    must(world().set_pair_rule(body, player, cairn::PairRule::ignore));
  }

  /// An earlier event of the frame may have removed either body. The event still says what they were.
  void meet(const cairn::ContactSide& self, const cairn::ContactSide& other) {
    if (self.body_user_data == ship) ++bumps;
    if (self.body_user_data != shot || !world().contains(self.body)) return;
    must(world().remove_body(self.body));
    if (asteroids.contains(other.body)) split(other.body);
  }

  void split(cairn::BodyId body) {
    const float radius = asteroids.extract(body).mapped() / 2;
    const cairn::BodyDef2D whole = must(world().body_def(body)).value();
    must(world().remove_body(body));
    ++score;
    if (radius < 0.5F) return;
    for (const float side : {-radius, radius}) {
      add_asteroid({whole.position.x + 0.6F * side, whole.position.y + 0.6F * side},
                   {whole.linear_velocity.x + side, whole.linear_velocity.y + side}, radius);
    }
  }
};
