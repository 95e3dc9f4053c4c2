// A joint as bounded rows. It has a batch of one lane to itself, for the Jacobians and impulses of
// wide/joint_batch.hpp. A lock is one row. Any other coordinate has one for each thing that acts on it, by the laws of
// wide/joint_drive.hpp.
//
// Before the bodies move, a lock or a limit aims at -δ / h, and closes at -β C / h besides. δ is how far C would drift
// in the substep although Ċ were zero, since the bodies move on arcs. That is RATTLE's condition, without which a rotor
// would stretch.
#pragma once

#include "math/lanes/scalar.hpp"
#include "solver/direct/row_writer.hpp"
#include "solver/wide/fast_rotation.hpp"
#include "solver/wide/joint_solve.hpp"

namespace cairn {

/// The floats in a value of one lane.
template <class Plain, class Value>
CAIRN_INLINE Plain plain(const Value& value) {
  return std::bit_cast<Plain>(value);
}

template <class Space>
class DirectJoint {
 public:
  using One = scalar::Lanes;
  using Row = BoundedRow<freedoms<Space>>;
  using Jacobian = JacobianRow<Space, float>;

  static Index most_rows(const JointLayout& layout) {
    return std::popcount(layout.locked) + term_count * std::popcount(layout.driven);
  }

  /// `group` lists the direct joints as its own, and this is the one at `place`.
  void load(const GroupContext<Space>& group, const JointLayout& layout, Index place) {
    const wide::Workspace<Space, One> space(group);
    wide::list_rows(batch, layout);
    batch.shares_anchor = layout.pinned;
    batch.bend = group.step->joint_specs[group.joints[place]]->bend;
    wide::load_rows(group, space, batch, wide::JointSource<Space, One>(group, place),
                    wide::JointBodies<Space, One>(group, space, place));
    terms_ = {};
    is_split_ = false;
  }

  /// After the bodies have moved.
  void update(const GroupContext<Space>& group, Index place) {
    const wide::Workspace<Space, One> space(group);
    wide::follow_bodies(group, batch, wide::JointBodies<Space, One>(group, space, place));
  }

  void begin_substep(const GroupContext<Space>& group, Index place) {
    const wide::Workspace<Space, One> space(group);
    const wide::JointBodies<Space, One> bodies(group, space, place);
    PairVelocity<Space, One> velocity = bodies.read(space.velocities);
    wide::begin_substep(batch, velocity, group.substep);
    bodies.write_velocities(velocity);
  }

  /// Finds δ = C(x + h V) - C(x) - h J V for the present velocities, and has its rows aim at it. Returns the greatest
  /// change in a length.
  float find_drifts(const GroupContext<Space>& group, Index place, Row* rows) {
    const wide::Workspace<Space, One> space(group);
    const wide::JointBodies<Space, One> bodies(group, space, place);
    const PairVelocity<Space, One> velocity = bodies.read(space.velocities);
    const std::array<Twist<Space, One>, 2> twists{
        {{velocity.linear_a, velocity.angular_a}, {velocity.linear_b, velocity.angular_b}}};
    const float h = group.substep;
    const float spin_squared = max(length_squared(velocity.angular_a), length_squared(velocity.angular_b)).native;
    const float orbit_squared = length_squared(velocity.linear_b - velocity.linear_a).native /
                                max(length_squared(batch.anchors.offset).native, square(group.step->tolerances.slop));
    const float path_squared =
        length_squared(velocity.linear_b - velocity.linear_a).native * length_squared(batch.bend);
    turn_squared = h * h * max(max(spin_squared, orbit_squared), path_squared);
    // Below 0.3 mrad in a substep, δ is only rounding.
    if (!(turn_squared > 1e-7F)) return 0;

    std::array poses{bodies.pose(0), bodies.pose(1)};
    std::array<std::array<ConstraintValue<Space, One>, Coordinates<Space>::count>, 2> values;
    for (auto& at_one_time : values) {
      One twist = batch.anchors.twist;
      wide::evaluate_at(batch, poses[0], poses[1], twist, at_one_time.data());
      for (const int side : {0, 1}) {
        poses[side] = {wide::after_turn<Space, One>(poses[side].rotation, One(h) * twists[side].angular),
                       poses[side].travel + One(h) * twists[side].linear};
      }
    }
    // Where a substep turns a body far, the solve would chase its own effect on δ. And a joint that bends follows a
    // little less than all of it, so that what error is left takes energy and never gives it.
    const float apart = path_squared > 0 ? 0
                                         : length_squared(velocity.angular_b - velocity.angular_a).native *
                                               reciprocal_or_zero(spin_squared);
    const float trust = (1 - 0.06F * min(apart, 1.0F)) / (1 + square(h * h * spin_squared));
    float greatest = 1e-30F;
    for (int i = 0; i < batch.count; ++i) {
      const int coordinate = batch.coordinate[i];
      if (coordinate == Coordinates<Space>::coupling && batch.layout.coupling < CouplingKind::pulley) continue;
      const float drift = trust * (values[1][coordinate].position - values[0][coordinate].position -
                                   h * batch.shared.rows[i].jacobian.times(velocity))
                                      .native;
      const float change = drift - std::exchange(drifts_[i], drift);
      if (!batch.is_angle(i)) greatest = max(greatest, abs(change));
      for (Row& row : std::span(rows + holding_rows_[i], rows + ends_[i])) row.offset -= row.gain * change / h;
    }
    return greatest;
  }

  [[nodiscard]] Jacobian jacobian(int i) const { return plain<Jacobian>(batch.shared.rows[i].jacobian); }
  [[nodiscard]] float impulse(int i) const { return batch.shared.rows[i].impulse.native; }

  void write(RowWriter<Space>& out, bool pushes) {
    first_row = out.count;
    drifts_ = {};
    for (int i = 0; i < batch.count; ++i) {
      const Row row = out.rigid(jacobian(i), i < batch.locks ? lock_rigidity : drive_rigidity);
      if (i < batch.locks) {
        holding_rows_[i] = out.count;
        Row& lock = out.add(row);
        out.aim(lock, 0, impulse(i), pushes);
        const float error = batch.shared.rows[i].position.native;
        const float rounding = batch.is_angle(i) ? clamp(error, -angle_rounding, angle_rounding) : 0;
        lock.closing = -baumgarte_factor / out.group->substep * (error - rounding);
      } else {
        write_drive(out, row, i, pushes);
      }
      ends_[i] = out.count;
    }
  }

  /// At which its rows would close its gap.
  [[nodiscard]] double closing_speed(const Row* rows) const {
    double sum = 0;
    for (int i = 0; i < batch.count; ++i) {
      if (!batch.is_angle(i) && holding_rows_[i] < ends_[i]) sum += square(rows[holding_rows_[i]].closing);
    }
    return sqrt(sum);
  }

  /// The row of a coordinate's motor.
  [[nodiscard]] Index motor_row(int i) const { return motor_rows_[i]; }

  /// If the rows have found more than the joint can bear, bounds each by that share of itself, and returns true. They
  /// may then give less, so they only ever resist, and a joint is spared if a weaker one gives way first.
  bool bound_by_strength(Row* rows, float seconds) const {
    const float share = bearable_share(rows, seconds, 1);
    if (!(share < 0.999F)) return false;
    for (Row& row : std::span(rows + first_row, rows + ends_[batch.count - 1])) {
      row.low = max(row.low, -share * abs(row.next));
      row.high = min(row.high, share * abs(row.next));
      row.is_free = false;
    }
    return true;
  }

  /// After a rigid iteration in which some joint was bounded.
  void break_at_strength(const Row* rows, float seconds) {
    if (bearable_share(rows, seconds, 1.02F) < 1) batch.is_broken = {true};
  }

  /// Returns the row after its own.
  const Row* read(const Row* rows) {
    const PerCoordinate<Space, One> sums = sums_of(rows);
    is_split_ = true;
    for (int i = 0; i < batch.count; ++i) {
      batch.shared.rows[i].impulse = sums[i];
      for (Index r = i > 0 ? ends_[i - 1] : first_row, term = 0; i >= batch.locks && r < ends_[i]; ++r)
        terms_[i][term++] = rows[r].next;
    }
    return rows + (batch.count > 0 ? ends_[batch.count - 1] : first_row);
  }

  wide::JointBatch<Space, One> batch;
  Index first_row;
  float turn_squared;  ///< (h ω)², for the fastest of its bodies and of the line between them.

 private:
  /// A spring, a soft limit, friction, a motor and two stops.
  static constexpr Index term_count = 6;
  /// What a lock gives damps the vibrations of a taut chain. A stop and the stiffest spring have a hundredth of the
  /// second.
  static constexpr Rigidity lock_rigidity{3e3, 3};
  static constexpr Rigidity drive_rigidity{3e4, 100};
  /// rad. Closing an error as small as this would only keep a taut loop of hinges humming.
  static constexpr float angle_rounding = 2e-6F;
  /// β, the share of a position error that a substep corrects.
  static constexpr float baumgarte_factor = 0.25F;

  [[nodiscard]] PerCoordinate<Space, One> sums_of(const Row* rows) const {
    PerCoordinate<Space, One> sums{};
    for (Index r = first_row, i = 0; static_cast<int>(i) < batch.count; ++i) {
      double total = 0;
      for (; r < ends_[i]; ++r) total += rows[r].next;
      sums[i] = static_cast<float>(total);
    }
    return sums;
  }

  [[nodiscard]] float bearable_share(const Row* rows, float seconds, float factor) const {
    if (!batch.may_break) return 1;
    PerCoordinate<Space, One> sums = sums_of(rows);
    for (One& sum : sums) sum = factor * sum;
    return wide::bearable_share(batch, sums.data(), seconds).native;
  }

  /// A motor need be no stiffer than gives its whole force at a speed too small to see.
  static double gain_within_bounds(const Row& row) {
    if (row.low == -row.high) return min(row.gain, max(row.high / (5 * row.tolerance), row.own_mass));
    return max(row.gain * 0.01, min(row.gain, 10 * row.own_mass));
  }

  /// At which a coordinate would just reach the `end` of its travel in a substep.
  static float stop_speed(float position, float end, float inward, float h) {
    if (abs(end) == unlimited) return -inward * largest_float;
    return -inward * max(inward * (position - end), 0.0F) / h;
  }

  void write_drive(RowWriter<Space>& out, const Row& rigid, int i, bool pushes) {
    const float h = out.group->substep;
    const wide::Drive<One>& drive = batch.drives[i];
    const auto axis = plain<AxisRow<float>>(drive.axis);
    const bool is_soft = (static_cast<int>(axis.flags) & axis_flag::soft_limit) != 0;
    const float position = batch.shared.rows[i].position.native;
    // As a step begins only the sum of the impulses is known, and each term takes what it can of that.
    double unshared = impulse(i);
    Index term = 0;
    Row* last = nullptr;
    const auto add = [&](double low, double high, double likely) -> Row& {
      Row& row = *(last = &out.add(rigid));
      row.low = low;
      row.high = high;
      row.impulse = is_split_ ? terms_[i][term++] : clamp(likely, low, high);
      unshared -= row.impulse;
      return row;
    };
    const auto add_spring = [&](const wide::SpringStep<One>& spring, double low, double high) {
      // It must be no stiffer than the locks and stops that it pulls against.
      const double share = min(0.01 * rigid.gain / max(double{spring.drag.native}, 1e-300), 1.0);
      Row& row = add(low, high, share * (spring.pull.native - spring.drag.native * rigid.speed));
      row.gain = share * spring.drag.native;
      row.offset = share * spring.pull.native;
    };
    const auto add_rigid = [&](double low, double high, float speed, bool yields) {
      Row& row = add(low, high, unshared);
      row.gain = gain_within_bounds(row);
      out.aim(row, speed, row.impulse, yields);
      if (!is_soft) row.closing = baumgarte_factor / h * (clamp(position, axis.low, axis.high) - position);
    };

    constexpr double any = largest_float;
    const float least = stop_speed(position, is_soft ? -unlimited : axis.low, 1, h);
    const float most = stop_speed(position, is_soft ? unlimited : axis.high, -1, h);

    if (axis.stiffness > 0 || axis.damping > 0)
      add_spring(drive.spring, -h * double{axis.max_spring_force}, h * double{axis.max_spring_force});
    if (is_soft) {
      const bool both_ways = axis.high <= axis.low;
      add_spring(drive.limit_spring, both_ways || drive.overshoot.native > 0 ? -any : 0,
                 both_ways || drive.overshoot.native < 0 ? any : 0);
    }
    if (axis.friction > 0) add_rigid(-h * axis.friction, h * axis.friction, min(max(0.0F, least), most), false);
    motor_rows_[i] = out.count;
    if (axis.max_motor_force > 0)
      add_rigid(-h * axis.max_motor_force, h * axis.max_motor_force, min(max(drive.wanted_speed().native, least), most),
                false);
    holding_rows_[i] = out.count;
    if (!is_soft && axis.low > -unlimited) add_rigid(0, any, least, pushes);
    if (!is_soft && axis.high < unlimited) add_rigid(-any, 0, most, pushes);
    if (last == nullptr) add(0, 0, 0);  // As along a closed path. It takes back any warm start.
    last->impulse += is_split_ ? 0 : unshared;
  }

  PerCoordinate<Space, std::array<double, term_count>> terms_;  ///< The impulses that add up to each coordinate's.
  PerCoordinate<Space, float> drifts_;
  PerCoordinate<Space, Index> ends_;  ///< Of each coordinate's rows.
  PerCoordinate<Space, Index> motor_rows_;
  PerCoordinate<Space, Index> holding_rows_;  ///< The first of each coordinate's lock or stops.
  bool is_split_;
};

}  // namespace cairn
