// The impulses of one impact: a few bodies that meet at one moment, with their true arms and inertias. By Poisson's
// rule for many points at once, each part by projected Gauss-Seidel:
//
//   compression   Ċᵢ ≥ 0,   λᵢ ≥ 0,               which gives the impulses Pᵢ
//   expansion     Ċᵢ ≥ 0,   λᵢ ≥ (1 + eᵢ) Pᵢ
//
// Friction is at most μ λᵢ in both. A point that does not bounce has e = 0, and so still bears a body that is struck
// against it. Without friction and with one e, the kinetic energy that compression took is given back times e². In
// other cases the rule could give back more than it took, so the expansion is cut to the share s that does no work:
//
//   W(s) = P · (u₀ + u₁) / 2 + s R · u₁ + s² R · (u₂ - u₁) / 2 ≤ 0,
//
// where R is the impulse of the expansion, and u₀, u₁ and u₂ are the points' velocities before, between and after.
#pragma once

#include "solver/common/records.hpp"
#include "systems/bodies/collider_pair.hpp"
#include "systems/bodies/inertia.hpp"

namespace cairn {

/// It is kept in its principal axes. In the world's, rounding would swamp all but the largest part of a needle's.
template <class Space>
struct InverseInertia {
  using Angular = typename Space::Angular;

  static InverseInertia of(MassRow<Space, float> mass, const typename Space::Rotation& rotation, const Angular& free) {
    if constexpr (Space::dimensions == 3) {
      if (min_component(free) > 0) {
        const Quat axes = rotation * std::exchange(mass.axes, {});
        return {axes, inverse_inertia_of(mass, Quat{}, free)};
      }
    }
    return {{}, inverse_inertia_of(mass, rotation, free)};
  }

  [[nodiscard]] Angular operator*(const Angular& moment) const {
    if constexpr (Space::dimensions == 3) {
      return rotate(axes, matrix * unrotate(axes, moment));
    } else {
      return matrix * moment;
    }
  }

  typename Space::Rotation axes{};
  InertiaOf<Space, float> matrix{};
};

/// One that impulses do not move has no inverse mass or inertia.
template <class Space>
struct ImpactBody {
  BasicVelocity<Space> velocity{};
  typename Space::Vector inverse_mass{};  ///< Along each world axis.
  InverseInertia<Space> inverse_inertia{};
  BasicVelocity<Space> earlier{};
};

template <class Space>
struct ImpactPoint {
  using Vector = typename Space::Vector;

  std::array<Index, 2> bodies;
  std::array<Vector, 2> arms;
  Vector normal;
  Vector surface_velocity;
  Surface surface;
  float effective_mass = 0;
  float least = 0;  ///< The bound on its normal impulse.
  float impulse = 0;
  Vector friction{};
  typename Space::Angular rolling{};
  Vector earlier{};  ///< Its whole impulse, after the compression.

  [[nodiscard]] Vector whole() const { return impulse * normal + friction; }
};

template <class Space>
class ImpactSolver {
 public:
  using Vector = typename Space::Vector;
  using Point = ImpactPoint<Space>;

  ImpactSolver(std::span<ImpactBody<Space>> bodies, std::span<Point> points) : bodies_(bodies), points_(points) {}

  /// The velocity of the second body's surface against the first's.
  [[nodiscard]] Vector velocity_at(const Point& point) const {
    const BasicVelocity<Space>& a = bodies_[point.bodies[0]].velocity;
    const BasicVelocity<Space>& b = bodies_[point.bodies[1]].velocity;
    return (b.linear + cross(b.angular, point.arms[1])) - (a.linear + cross(a.angular, point.arms[0])) +
           point.surface_velocity;
  }

  /// Gives the least impulses, from none, that leave no point closing.
  void compress() {
    for (Point& point : points_) {
      point.effective_mass = effective_mass(point, point.normal);
      point.least = point.impulse = 0;
      point.friction = {};
      point.rolling = {};
    }
    converge();
  }

  void bounce() {
    remember_velocities();
    compress();
    for (Point& point : points_) point.earlier = point.whole();
    const float compression = power(true) + power_before(true);
    remember_velocities();
    for (Point& point : points_) point.least = (1 + point.surface.restitution) * point.impulse;
    converge();

    const float linear = 2 * (power_before(false) - power_before(true));
    const float quadratic = power(false) - power(true) - 0.5F * linear;
    if (compression + linear + quadratic <= 0 || quadratic <= 0) return;
    const float root = sqrt(max(square(linear) - 4 * quadratic * compression, 0.0F));
    const float share = clamp((root - linear) / (2 * quadratic), 0.0F, 1.0F);
    for (ImpactBody<Space>& body : bodies_) {
      body.velocity = {body.earlier.linear + share * (body.velocity.linear - body.earlier.linear),
                       body.earlier.angular + share * (body.velocity.angular - body.earlier.angular)};
    }
  }

 private:
  using Angular = typename Space::Angular;

  void remember_velocities() {
    for (ImpactBody<Space>& body : bodies_) body.earlier = body.velocity;
  }

  /// The sum over the points of velocity times impulse: that of the compression, or else the whole.
  [[nodiscard]] float power(bool of_compression) const {
    float total = 0;
    for (const Point& point : points_) total += dot(of_compression ? point.earlier : point.whole(), velocity_at(point));
    return total;
  }

  /// The same at the velocities that were remembered.
  [[nodiscard]] float power_before(bool of_compression) {
    for (ImpactBody<Space>& body : bodies_) std::swap(body.velocity, body.earlier);
    const float total = power(of_compression);
    for (ImpactBody<Space>& body : bodies_) std::swap(body.velocity, body.earlier);
    return total;
  }

  /// Zero where locks leave no more response than rounding would.
  [[nodiscard]] float effective_mass(const Point& point, const Vector& direction) const {
    float response = 0;
    float least = largest_float;
    for (const int side : {0, 1}) {
      const ImpactBody<Space>& body = bodies_[point.bodies[side]];
      const Angular moment = cross(point.arms[side], direction);
      response += dot(scale(body.inverse_mass, direction), direction) + dot(body.inverse_inertia * moment, moment);
      if (max_component(body.inverse_mass) > 0) least = min(least, 1e-4F * max_component(body.inverse_mass));
    }
    return least == largest_float || response > least ? reciprocal_or_zero(response) : 0;
  }

  void apply(const Point& point, const Vector& impulse, const Angular& turn = {}) {
    for (const int side : {0, 1}) {
      ImpactBody<Space>& body = bodies_[point.bodies[side]];
      const float sign = side == 0 ? -1 : 1;
      body.velocity.linear += sign * scale(body.inverse_mass, impulse);
      body.velocity.angular += sign * (body.inverse_inertia * (cross(point.arms[side], impulse) + turn));
    }
  }

  /// Returns the square of the change, as an energy.
  float push(Point& point) {
    const float next = max(point.impulse - point.effective_mass * dot(velocity_at(point), point.normal), point.least);
    const float change = next - std::exchange(point.impulse, next);
    apply(point, change * point.normal);
    return change * (change * reciprocal_or_zero(point.effective_mass));
  }

  /// Each turn takes the best step against the slip, so that sliding friction comes to oppose it exactly.
  float rub(Point& point) {
    const Vector velocity = velocity_at(point);
    const Vector slip = velocity - dot(velocity, point.normal) * point.normal;
    const float mass = effective_mass(point, reciprocal_or_zero(length(slip)) * slip);
    const Vector next = no_longer_than(point.friction - mass * slip, point.surface.sliding_friction * point.impulse);
    const Vector change = next - std::exchange(point.friction, next);

    const ImpactBody<Space>& a = bodies_[point.bodies[0]];
    const ImpactBody<Space>& b = bodies_[point.bodies[1]];
    Angular turn{};
    if (point.surface.rolling_arm > 0) {
      const Angular spin = b.velocity.angular - a.velocity.angular;
      const float inertia =
          dot(spin, spin) * reciprocal_or_zero(dot(spin, a.inverse_inertia * spin + b.inverse_inertia * spin));
      const Angular rolling = no_longer_than(point.rolling - inertia * spin, point.surface.rolling_arm * point.impulse);
      turn = rolling - std::exchange(point.rolling, rolling);
    }
    apply(point, change, turn);
    return dot(change, reciprocal_or_zero(mass) * change);
  }

  void converge() {
    constexpr int max_passes = 48;
    float first = 0;
    for (int pass = 0; pass < max_passes; ++pass) {
      float change = 0;
      for (Point& point : points_) change += push(point);
      for (Point& point : points_) change += point.impulse > 0 || point.friction != Vector{} ? rub(point) : 0;
      first = max(first, change);
      if (change <= 1e-8F * first) return;
    }
  }

  std::span<ImpactBody<Space>> bodies_;
  std::span<Point> points_;
};

}  // namespace cairn
