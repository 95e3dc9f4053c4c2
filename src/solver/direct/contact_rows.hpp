// A contact as bounded rows: one for each point, and then friction along each tangent and about the normal. They are
// those of wide/contact_solve.hpp and 3d/friction.hpp, but rigid, and they keep their impulses in its lane.
//
// Friction's disc becomes a square whose first axis points along the slip, or along the impulse while it sticks. A
// contact that slides resists across that axis as Coulomb's law does to first order, with D = μ N / |slip|.
#pragma once

#include <algorithm>

#include "solver/direct/row_writer.hpp"
#include "solver/joints/jacobians.hpp"

namespace cairn {

template <class Space>
class DirectContact {
 public:
  static constexpr Index most_rows = max_points<Space> + Coordinates<Space>::angular_count;

  void write(RowWriter<Space>& out, const DirectLink& link, bool pushes) {
    const GroupContext<Space>& group = *out.group;
    out.begin(link, lane.numbers, lane.moves);
    const Index first = out.count;
    for (int i = 0; i < max_points<Space>; ++i) {
      if (!lane.can_push[i]) continue;
      auto jacobian = along(lane.basis.normal);
      jacobian.angular_a -= lane.basis.turn(lane.places[i]);
      jacobian.angular_b += lane.basis.turn(lane.places[i]);
      auto& row = out.add(rigid(out, jacobian));
      const float gap = lane.separations[i];
      const float depth = max(-gap - rest_depth * group.step->tolerances.slop, 0.0F);
      out.aim(row, -max(gap, 0.0F) / group.substep - lane.turning_speed, lane.impulses.normal[i], pushes);
      row.closing = min(baumgarte_factor / group.substep * depth, group.step->tolerances.push_speed);
      row.low = 0;
      // As in the lanes, an impact lies within one substep.
      if (!pushes && gap > 0 && row.impulse == 0) row.high = 0;
    }
    write_friction(out, {first, out.count});
  }

  /// Returns the row after its own.
  const BoundedRow<freedoms<Space>>* read(const BoundedRow<freedoms<Space>>* row) {
    const auto next = [&] { return static_cast<float>(row++->next); };
    for (int i = 0; i < max_points<Space>; ++i) {
      if (lane.can_push[i]) lane.impulses.normal[i] = next();
    }
    if (!rubs()) return row;
    lane.impulses.friction = next() * direction_;
    if constexpr (Space::dimensions == 3) {
      lane.impulses.friction += next() * perpendicular(direction_);
      if (twist_friction_ > 0) lane.impulses.twist = next();
    }
    return row;
  }

  /// Jᵀ λ
  [[nodiscard]] JacobianRow<Space, float> impulse() const {
    PlanarOf<Space, float> tilt{};
    for (int i = 0; i < max_points<Space>; ++i) tilt += lane.impulses.normal[i] * lane.places[i];
    auto total = along(sum(lane.impulses.normal) * lane.basis.normal + lane.basis.spatial(lane.impulses.friction));
    auto turn = lane.basis.turn(tilt);
    if constexpr (Space::dimensions == 3) turn += lane.impulses.twist * lane.basis.normal;
    total.angular_a -= turn;
    total.angular_b += turn;
    return total;
  }

  ContactLane<Space> lane;
  bool meshes;  ///< Both of its bodies have joints.

 private:
  static constexpr Rigidity rigidity{10, 1};
  /// Over the mass of the system. Parts that mesh, such as a track and its wheels, seldom fit to a hair, and would jam
  /// if they could not give by a few millimetres.
  static constexpr double meshing_rigidity = 0.1;
  /// The share of a depth that a substep corrects.
  static constexpr float baumgarte_factor = 0.1F;
  /// The share of the slop that is left, so that a face at rest keeps all its points.
  static constexpr float rest_depth = 0.02F;

  [[nodiscard]] JacobianRow<Space, float> along(const typename Space::Vector& direction) const {
    return linear_jacobian<Space, float>(lane.arms[0], lane.arms[1], direction);
  }

  /// It is no stiffer than its load needs, which makes the rows of a heap far easier to sort into free and held. In a
  /// blow that load grows a hundredfold with each solve.
  [[nodiscard]] BoundedRow<freedoms<Space>> rigid(const RowWriter<Space>& out,
                                                  const JacobianRow<Space, float>& jacobian) const {
    auto row = out.rigid(jacobian, rigidity);
    const bool turns = jacobian.linear_b == typename Space::Vector{};
    const double carried = sum(lane.impulses.normal) / (9.81 * out.group->step->tolerances.meter * out.group->substep);
    row.gain = min(row.gain,
                   max(100 * row.own_mass, out.size().bodies * carried * (turns ? length_squared(lane.places[0]) : 1)));
    const double whole = turns ? out.size().inertia : out.size().mass;
    if (meshes) row.gain = min(row.gain, max(rigidity.over_own * row.own_mass, meshing_rigidity * whole));
    return row;
  }

  [[nodiscard]] bool rubs() const { return lane.friction > 0 && std::ranges::count(lane.can_push, true) > 0; }

  void write_friction(RowWriter<Space>& out, Range normals) {
    if (!rubs()) return;
    const auto add = [&](const JacobianRow<Space, float>& jacobian, float speed, float impulse,
                         float coefficient) -> auto& {
      auto& row = out.add(rigid(out, jacobian));
      out.aim(row, speed, impulse, false);
      row.normals = normals;
      row.friction = coefficient;
      return row;
    };
    const auto add_tangent = [&](const PlanarOf<Space, float>& way) -> auto& {
      return add(along(lane.basis.spatial(way)), -dot(way, lane.surface_velocity), dot(way, lane.impulses.friction),
                 lane.friction);
    };
    if constexpr (Space::dimensions == 2) {
      add_tangent(direction_ = 1);
    } else {
      const Vec3 sliding = (out.velocity.linear_b + cross(out.velocity.angular_b, lane.arms[1])) -
                           (out.velocity.linear_a + cross(out.velocity.angular_a, lane.arms[0]));
      const Vec2 slip = lane.basis.planar(sliding) + lane.surface_velocity;
      const float most = lane.friction * sum(lane.impulses.normal);
      const float size = length(lane.impulses.friction);
      const bool slides =
          length(slip) > 0.1F * out.group->step->tolerances.slip_speed && size >= 0.98F * most && most > 0;
      const Vec2 way = slides || size == 0 ? -slip : lane.impulses.friction;
      direction_ = length_squared(way) > 1e-30F ? normalize(way) : Vec2{1, 0};
      auto& first = add_tangent(direction_);
      auto& across = add_tangent(perpendicular(direction_));
      across.gain = first.gain;
      out.aim(across, -dot(perpendicular(direction_), lane.surface_velocity), across.impulse, false);
      if (slides) {
        across.gain = min(across.gain, double{most / length(slip)});
        out.aim(across, -dot(perpendicular(direction_), lane.surface_velocity), across.impulse, true);
      }
      twist_friction_ = lane.rolling_arm;
      for (int i = 0; i < max_points<Space>; ++i) {
        if (lane.can_push[i])
          twist_friction_ += lane.friction * length(lane.places[i]) / static_cast<float>(normals.size());
      }
      const Vec3& normal = lane.basis.normal;
      if (twist_friction_ > 0) add({{}, -normal, {}, normal}, 0, lane.impulses.twist, twist_friction_);
    }
  }

  PlanarOf<Space, float> direction_;
  float twist_friction_;  ///< The most torque for each unit of load.
};

}  // namespace cairn
