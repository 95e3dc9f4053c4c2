// A stage with short ways to join bodies and to read their joints. Hinges turn about z in both dimensions.
#pragma once

#include <algorithm>
#include <cmath>

#include "math/transform.hpp"
#include "world/stage.hpp"

namespace cairn::test {

inline constexpr std::nullopt_t the_world = std::nullopt;

template <class Space>
class BasicRig : public BasicStage<Space> {
 public:
  using Position = typename Space::Position;
  using Body = std::optional<BodyId>;

  explicit BasicRig(const BasicWorldDef<Space>& def = {}) : BasicStage<Space>(def) {}

  /// With the axes of the world.
  [[nodiscard]] BasicJointEnds<Space> at(Body a, Body b, const Position& place) const {
    return must(this->ends_at(a, b, {place}));
  }
  /// With an X axis along the world's z in 3D.
  [[nodiscard]] BasicJointEnds<Space> about_z(Body a, Body b, const Position& place) const {
    return must(this->ends_at(a, b, {place, turn_about<Space>({0, 1, 0}, -pi / 2)}));
  }
  JointId join(const BasicJointDef<Space>& def) { return must(this->add_joint(def)); }
  JointId hinge(Body a, Body b, const Position& place, const JointAxis& turn = {}) {
    return join(hinge_joint(about_z(a, b, place), turn));
  }

  /// A cube with this mass and width.
  BodyId block(const Position& place, float mass = 1, float width = 1) {
    return this->add({.position = place, .mass = {.mass = mass}},
                     {.shape = box<Space>({width / 2, width / 2, width / 2})});
  }

  template <class Change>
  void change(JointId joint, Change edit) {
    BasicJointDef<Space> def = must(this->joint_def(joint));
    edit(def);
    must(this->set_joint(joint, def));
  }

  [[nodiscard]] BasicJointReading<Space> read(JointId joint) const { return must(this->read_joint(joint)); }
  [[nodiscard]] float angle(JointId joint) const { return read(joint).angular[0]; }
  [[nodiscard]] float travel(JointId joint) const { return read(joint).linear[0]; }
  [[nodiscard]] float spin(BodyId body) const { return test::about_z(this->angular(body)); }

  /// Between the origins of its frames, from the bodies' poses alone.
  [[nodiscard]] double gap(JointId joint) const {
    const auto origin = [&](const BasicJointEnd<Space>& end) {
      return end.body ? to_world(must(this->pose(*end.body)), to_float(end.frame.position)) : end.frame.position;
    };
    const BasicJointEnds<Space> ends = must(this->joint_def(joint)).ends;
    return length(origin(ends.b) - origin(ends.a));
  }

  /// Kinetic and potential, of a body whose centre is at its origin.
  [[nodiscard]] double energy(BodyId body) const {
    const auto mass = must(this->mass_properties(body));
    const double turning = [&] {
      if constexpr (Space::dimensions == 3) {
        const Vec3 own = unrotate(must(this->pose(body)).rotation * mass.inertia.axes, this->angular(body));
        return dot(own, scale(mass.inertia.moments, own));
      } else {
        return mass.inertia * square(this->angular(body));
      }
    }();
    return 0.5 * (mass.mass * length_squared(this->linear(body)) + turning) -
           mass.mass * dot(to_double(this->gravity()), this->place(body));
  }
};

using Rig = BasicRig<Space3>;

template <class Space>
inline constexpr BasicWorldDef<Space> in_orbit{.gravity = {}};
template <class Space>
inline constexpr BasicWorldDef<Space> sleepless{.settings = {.allow_sleep = false}};

}  // namespace cairn::test
