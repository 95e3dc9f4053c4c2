// Joints, laid out as rows of floats that kernels transpose into lanes.
#pragma once

#include "solver/common/algebra.hpp"
#include "solver/common/joint_layout.hpp"

namespace cairn {

/// The numbers of a joint's coordinates.
template <class S>
struct Coordinates {
  static constexpr int linear_count = S::dimensions;
  static constexpr int angular_count = 2 * S::dimensions - 3;
  static constexpr int first_angular = linear_count;
  static constexpr int distance = linear_count + angular_count;
  static constexpr int cone = distance + 1;
  static constexpr int coupling = distance + 2;
  static constexpr int count = distance + 3;

  static constexpr unsigned linear_bits = (1U << linear_count) - 1;
  static constexpr unsigned angular_bits = ((1U << angular_count) - 1) << first_angular;
};

template <class S, class T>
using PerCoordinate = std::array<T, Coordinates<S>::count>;

/// A `JointAxis` as floats.
template <class T>
struct AxisRow {
  T low{};
  T high{};
  T limit_stiffness{};
  T limit_damping{};
  T stiffness{};
  T damping{};
  T rest{};
  T rest_speed{};
  T max_spring_force{};
  T max_motor_force{};
  T motor_speed{};
  T motor_position{};
  T friction{};
  T flags{};
};

template <class S, class T>
struct JointFrameRow {
  RotationOf<S, T> rotation;
  VectorOf<S, T> position;                    ///< In the body's frame. Zero for the world.
  std::array<T, S::dimensions - 2> unused{};  ///< Pads the 3D row to eight.
};

template <class S, class T>
struct JointBreakRow {
  T force{};
  T torque{};
};

template <class S, class T>
struct JointWeightRow {
  std::array<T, Coordinates<S>::distance> weights{};  ///< Of the linear coordinates, and then of the angular ones.
  T ratio{};
};

/// What the solver needs of every joint.
template <class S>
struct JointAttachment {
  std::array<JointFrameRow<S, float>, 2> frames;
  std::array<typename S::Position, 2> origins;  ///< Of an end in the world, and otherwise zero.
  JointBreakRow<S, float> breaks;
};

/// What a joint is. The solver reads the axes that it uses where they lie, in the joint's cold record.
template <class S>
struct JointSpec : JointAttachment<S> {
  JointWeightRow<S, float> measures;
  PerCoordinate<S, AxisRow<float>> axes;
  std::array<typename S::Position, 2> pulleys;
  typename S::Angular bend{};  ///< Of a path in this step: how frame a turns for each unit of length, in its own axes.
};

/// What a joint takes from one step to the next.
template <class S, class T>
struct JointStateRow {
  PerCoordinate<S, T> forces{};  ///< In the last substep, for the warm start.
  T twist{};                     ///< With its whole turns.
  T coupled{};                   ///< The coordinate of a gear or a rack, which only its history gives.
  VectorOf<S, T> force;
  AngularOf<S, T> torque{};
};

template <class S>
struct JointMemory : JointStateRow<S, float> {
  PerCoordinate<S, float> motor_forces{};  ///< In the last substep.
};

template <class S>
struct AwakeJoint {
  JointAttachment<S> attachment;
  JointMemory<S> state;
  Index id = none;
  std::array<Index, 2> body{none, none};
};

/// A row of a Jacobian: a number for each way in which two bodies can move. Jᵀ λ and M⁻¹ Jᵀ have the same shape.
template <class S, class T>
struct JacobianRow {
  VectorOf<S, T> linear_a{};
  AngularOf<S, T> angular_a{};
  VectorOf<S, T> linear_b{};
  AngularOf<S, T> angular_b{};

  CAIRN_INLINE void add(const T& amount, const JacobianRow& unit) {
    linear_a += amount * unit.linear_a;
    angular_a += amount * unit.angular_a;
    linear_b += amount * unit.linear_b;
    angular_b += amount * unit.angular_b;
  }
  [[nodiscard]] CAIRN_INLINE T times(const JacobianRow& other) const {
    return (dot(linear_a, other.linear_a) + dot(angular_a, other.angular_a)) +
           (dot(linear_b, other.linear_b) + dot(angular_b, other.angular_b));
  }
};

/// V, the velocities of two bodies, which has the shape of a row.
template <class S, class T>
using PairVelocity = JacobianRow<S, T>;

/// One coordinate of a joint: its value C, as `position`, and its Jacobian.
template <class S, class T>
struct ConstraintValue {
  JacobianRow<S, T> jacobian;
  T position{};
};

template <class S, class T>
struct JointRow {
  JacobianRow<S, T> jacobian;
  T position;  ///< For a lock, from where it should be.
  T impulse;   ///< In this substep.
};

/// The locks come first.
template <class S, class T>
struct JointRows {
  std::array<VectorOf<S, T>, 2> arms;  ///< From each centre of mass to its frame.
  PerCoordinate<S, JointRow<S, T>> rows;
};

}  // namespace cairn
