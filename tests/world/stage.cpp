#include "stage.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace cairn::test {

Quat turn_about(const Vec3& axis, float angle) {
  const Vec3 part = std::sin(angle / 2) * normalize(axis);
  return {part.x, part.y, part.z, std::cos(angle / 2)};
}

float angle_between(const Quat& a, const Quat& b) {
  const Quat turn = inverse(a) * b;
  return 2 * std::atan2(length(vector_part(turn)), abs(turn.w));
}

Stage::Stage(const WorldDef& def) : World(def) {}

BodyId Stage::add(const BodyDef& body, const ColliderDef& collider) { return must(add_body(body, collider)); }

BodyId Stage::add_floor(const ColliderDef& collider) { return add({.kind = BodyKind::fixed}, collider); }

std::vector<BodyId> Stage::add_column(int count, BodyDef body) {
  std::vector<BodyId> column;
  for (int i = 0; i < count; ++i, body.position.y += 1) column.push_back(add(body));
  return column;
}

std::vector<BodyId> Stage::add_pyramid(int base, BodyDef body) {
  std::vector<BodyId> blocks;
  const Position start = body.position;
  for (int row = 0; row < base; ++row) {
    for (int i = 0; i < base - row; ++i) {
      body.position = start + Position{i + row / 2.0, static_cast<double>(row), 0};
      blocks.push_back(add(body));
    }
  }
  return blocks;
}

void Stage::run(int steps) {
  for (int i = 0; i < steps; ++i) {
    must(step(dt));
    log_events();
  }
}

bool Stage::sleeps_within(float seconds) {
  for (long steps = std::lround(seconds / dt); steps > 0; --steps) {
    run();
    if (awake_count() == 0) return true;
  }
  return false;
}

void Stage::log_events() {
  for (const ContactEvent& event : contact_events()) {
    EXPECT_EQ(event.step, step_count());
    const std::pair<ColliderId, ColliderId> pair = std::minmax(event.a.collider, event.b.collider);
    if (event.kind == ContactEventKind::begin) {
      EXPECT_TRUE(touching_.insert(pair).second) << "a second begin, in step " << event.step;
    } else if (event.kind == ContactEventKind::end) {
      EXPECT_EQ(touching_.erase(pair), 1U) << "an end without a begin, in step " << event.step;
    }
    contact_log_.push_back(event);
  }
  std::ranges::copy(sleep_events(), std::back_inserter(sleep_log_));
}

ColliderId Stage::first_collider(BodyId body) const {
  ColliderId first;
  must(colliders(body, {&first, 1}));
  return first;
}

std::vector<BodyId> Stage::all_bodies() const {
  std::vector<BodyId> all(body_count());
  EXPECT_EQ(bodies(all), all.size());
  return all;
}

std::vector<ContactPoint> Stage::contact_points(BodyId body) const {
  std::vector<ContactPoint> points(must(contacts(body, {})));
  EXPECT_EQ(must(contacts(body, points)), points.size());
  return points;
}

std::vector<ContactEvent> Stage::logged(ContactEventKind kind) const {
  std::vector<ContactEvent> events = contact_log_;
  std::erase_if(events, [&](const ContactEvent& event) { return event.kind != kind; });
  return events;
}

std::size_t Stage::count(SleepEventKind kind) const {
  return static_cast<std::size_t>(std::ranges::count(sleep_log_, kind, &SleepEvent::kind));
}

ContactSide side_of(const ContactEvent& event, BodyId body) {
  EXPECT_TRUE(event.a.body == body || event.b.body == body);
  return event.a.body == body ? event.a : event.b;
}

}  // namespace cairn::test
