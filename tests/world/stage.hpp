// A world with short ways to fill, run and read it. It logs every event, and holds each test to their rules.
#pragma once

#include <array>
#include <set>
#include <utility>
#include <vector>

#include "cairn/world.hpp"
#include "math/quaternion.hpp"
#include "support/checks.hpp"

namespace cairn::test {

inline constexpr float g = 9.81F;
inline constexpr float dt = 1.0F / 60;
inline constexpr float degree = pi / 180;
inline constexpr WorldDef weightless{.gravity = {}};
/// Shares of a step's travel, or of a tile, by which to shift a start: one lucky phase can hide a fault.
inline constexpr std::array phases{0.0F, 0.13F, 0.29F, 0.41F, 0.5F, 0.67F, 0.83F, 0.97F};

/// Both are 1 m across and weigh 1 kg.
inline ColliderDef cube(const Material& material = {}) { return {.shape = Box{}, .density = 1, .material = material}; }
inline ColliderDef ball(const Material& material = {}) {
  return {.shape = Sphere{}, .density = 6 / pi, .material = material};
}

/// Its top is at the body's origin.
inline ColliderDef ground(const Material& material = {}) {
  return {.shape = Box{{50, 0.5F, 50}}, .position = {0, -0.5F, 0}, .material = material};
}

Quat turn_about(const Vec3& axis, float angle);
float angle_between(const Quat& a, const Quat& b);

class Stage : public World {
 public:
  using Pairs = std::set<std::pair<ColliderId, ColliderId>>;

  explicit Stage(const WorldDef& def = {});

  BodyId add(const BodyDef& body, const ColliderDef& collider = cube());
  BodyId add_floor(const ColliderDef& collider = ground());
  /// Unit cubes on a floor at zero, lowest first. `body` gives the place of the first and all else.
  std::vector<BodyId> add_column(int count, BodyDef body = {.position = {0, 0.5, 0}});
  std::vector<BodyId> add_pyramid(int base, BodyDef body = {.position = {0, 0.5, 0}});

  void run(int steps = 1);
  /// Whether every body fell asleep in that time.
  [[nodiscard]] bool sleeps_within(float seconds);

  [[nodiscard]] Position place(BodyId body) const { return must(pose(body)).position; }
  [[nodiscard]] Vec3 linear(BodyId body) const { return must(velocity(body)).linear; }
  [[nodiscard]] Vec3 angular(BodyId body) const { return must(velocity(body)).angular; }
  [[nodiscard]] bool awake(BodyId body) const { return must(is_awake(body)); }
  [[nodiscard]] ColliderId first_collider(BodyId body) const;
  [[nodiscard]] std::vector<BodyId> all_bodies() const;
  [[nodiscard]] std::vector<ContactPoint> contact_points(BodyId body) const;

  /// Every event since the start.
  [[nodiscard]] const std::vector<ContactEvent>& logged() const { return contact_log_; }
  [[nodiscard]] std::vector<ContactEvent> logged(ContactEventKind kind) const;
  [[nodiscard]] std::size_t count(ContactEventKind kind) const { return logged(kind).size(); }
  [[nodiscard]] std::size_t count(SleepEventKind kind) const;
  /// The pairs that have begun and not ended, lower handle first.
  [[nodiscard]] const Pairs& touching() const { return touching_; }
  /// Logs the step that has just been made.
  void log_events();

 private:
  std::vector<ContactEvent> contact_log_;
  std::vector<SleepEvent> sleep_log_;
  Pairs touching_;
};

/// One cube, asleep on a floor.
struct RestingCube : Stage {
  explicit RestingCube(const ColliderDef& collider = cube()) : body(add({.position = {0, 0.5, 0}}, collider)) {
    EXPECT_TRUE(sleeps_within(1));
  }

  BodyId floor = add_floor();
  BodyId body;
};

/// The side of the event that is `body`.
ContactSide side_of(const ContactEvent& event, BodyId body);

/// A row in a table of cases.
template <class Signature>
struct Named {
  const char* name;
  Signature* act;
};

}  // namespace cairn::test
