// A stage with a character on it, and short ways to build what it walks on.
#pragma once

#include <cmath>

#include "math/transform.hpp"
#include "world/stage.hpp"
#include "world/terrain.hpp"

namespace cairn::test {

enum class Build : std::uint8_t { boxes, mesh };

template <class Space>
class Yard : public BasicStage<Space> {
 public:
  using Vector = typename Space::Vector;
  using Position = typename Space::Position;

  explicit Yard(const Position& start = {}, const BasicCharacterDef<Space>& def = {})
      : hero(must(this->add_character(start, def))) {}

  /// Between two corners.
  BodyId add_block(const Vec3& low, const Vec3& high, BodyKind kind = BodyKind::fixed, const Position& origin = {}) {
    return this->add({.kind = kind, .position = origin + to_double(project<Space>(0.5F * (low + high)))},
                     {.shape = box<Space>(0.5F * (high - low))});
  }

  /// Ten, that go up along X from the origin, with a floor before them and a landing after.
  void add_stairs(Build build, float rise, float tread, const Position& origin = {}) {
    std::vector<Vec2> outline{{-40, 0}};
    for (int i = 0; i < 10; ++i) {
      const auto n = static_cast<float>(i);
      outline.insert(outline.end(), {{n * tread, n * rise}, {n * tread, (n + 1) * rise}});
      if (build == Build::boxes)
        add_block({n * tread, n * rise, -40}, {40, (n + 1) * rise, 40}, BodyKind::fixed, origin);
    }
    outline.push_back({40, 10 * rise});
    if (build == Build::boxes) {
      add_block({-40, -1, -40}, {40, 0, 40}, BodyKind::fixed, origin);
    } else {
      this->add({.kind = BodyKind::fixed, .position = origin}, {.shape = profile<Space>(outline)});
    }
  }

  /// A floor, and from the origin on a ramp 40 m long.
  void add_ramp(float angle) {
    this->add_floor({.shape = profile<Space>({{-40, 0}, {0, 0}, {40 * std::cos(angle), 40 * std::sin(angle)}})});
  }

  void go(const Vec3& velocity) { must(this->walk(hero, project<Space>(velocity))); }
  /// Returns the velocity that it had over the step.
  Vector stride() {
    const Position before = feet();
    this->run();
    return (1 / dt) * to_float(feet() - before);
  }

  template <class Change>
  Status change(Change edit) {
    BasicCharacterDef<Space> def = must(this->character_def(hero));
    edit(def);
    return this->set_character(hero, def);
  }

  [[nodiscard]] Position feet() const { return this->place(hero); }
  [[nodiscard]] std::optional<BasicGround<Space>> footing() const { return must(this->ground(hero)); }
  [[nodiscard]] bool grounded() const { return footing().has_value(); }
  [[nodiscard]] BasicGround<Space> stands_on() const { return footing().value_or(BasicGround<Space>{}); }

  BodyId hero;
};

template <class Vector>
float level_speed(Vector velocity) {
  velocity.y = 0;
  return length(velocity);
}

inline constexpr std::array both_shapes{CharacterShape::capsule, CharacterShape::box};
inline constexpr std::array both_builds{Build::boxes, Build::mesh};

}  // namespace cairn::test
