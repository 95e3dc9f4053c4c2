// A bond as an elastic patch between two rigid pieces, as in Kawai's rigid-body-spring model. Everything is in double,
// and in the body's frame.
//
// Each piece has a small motion (u, θ). With the arms r_a and r_b to the patch, b pulls on a with
//
//   F = k A ((u_b + θ_b × r_b) - (u_a + θ_a × r_a)),   M = k I (θ_b - θ_a),   k = E / (|r_a| + |r_b|),
//
// where A and I are the patch's area and second moments. Its stresses are those of a beam with that section,
//
//   σ = F·n / A ± (|M·t| / W_t + |M·b| / W_b),   τ = |F - (F·n) n| / A + |M·n| / W_n,
//
// so neither the stiffness of a body nor its strength depends on how finely it is cut.
#pragma once

#include "cairn/breakables.hpp"
#include "solver/common/algebra.hpp"

namespace cairn {

/// A small motion or a velocity, or a force or an impulse with its moment.
template <class Space>
struct Screw {
  using Vector = typename Space::Position;

  Vector linear{};
  AngularOf<Space, double> angular{};

  /// A motion's, at this arm.
  [[nodiscard]] CAIRN_INLINE Vector at(const Vector& arm) const { return linear + cross(angular, arm); }
  /// A force, about a point from which its own lies at `arm`.
  [[nodiscard]] CAIRN_INLINE Screw from(const Vector& arm) const { return {linear, angular + cross(arm, linear)}; }
  [[nodiscard]] CAIRN_INLINE double work(const Screw& other) const {
    return dot(linear, other.linear) + dot(angular, other.angular);
  }

  CAIRN_INLINE void add(double amount, const Screw& other) {
    linear += amount * other.linear;
    angular += amount * other.angular;
  }
};

inline double widened(float angular) { return angular; }
inline Position widened(const Vec3& angular) { return to_double(angular); }
inline float narrowed(double angular) { return static_cast<float>(angular); }
inline Vec3 narrowed(const Position& angular) { return to_float(angular); }

template <class Space>
class BondSpring {
 public:
  using Vector = typename Space::Position;

  /// `pascal` is one Pa in the world's units.
  BondSpring(const BasicBond<Space>& bond, const std::array<Index, 2>& ends, const std::array<Vector, 2>& to_patch,
             double pascal)
      : pieces(ends), arms(to_patch), normal_(normalize(to_double(bond.normal))), per_area_(1.0 / bond.area) {
    const Strength& strength = bond.strength;
    per_strength_ = {1 / (pascal * strength.tension), 1 / (pascal * strength.compression),
                     1 / (pascal * strength.shear)};
    const double area = bond.area;
    const double size = Space::dimensions == 3 ? sqrt(area) : area;
    const double k = pascal * strength.tension / strength.strain / max(length(arms[0]) + length(arms[1]), 0.1 * size);
    stiffness = k * area;
    // Tension and bending both ways share the energy as 1 : 3 : 3 where it is least.
    least_energy = area / (14 * k * square(std::ranges::max(per_strength_)));
    if constexpr (Space::dimensions == 3) {
      const Vector side = to_double(bond.side) - dot(to_double(bond.side), normal_) * normal_;
      const bool is_square = length(side) < 1e-4 * size;
      const double along = is_square ? size : length(side);
      const double across = area / along;
      tangent_ = normalize(is_square ? cross(normal_, to_double(perpendicular(to_float(normal_)))) : side);
      const double diagonal_squared = square(along) + square(across);
      bending = (stiffness / 12) * from_principal<double>({tangent_, cross(normal_, tangent_), normal_},
                                                          {square(across), square(along), diagonal_squared});
      per_modulus_ = (6 / area) * Vector{1 / across, 1 / along, 1 / sqrt(diagonal_squared)};
    } else {
      bending = stiffness * square(area) / 12;
      per_modulus_ = 6 / square(area);
    }
  }

  [[nodiscard]] const Vector& normal() const { return normal_; }
  [[nodiscard]] double area() const { return 1 / per_area_; }

  /// How far b has moved from a, at the patch.
  [[nodiscard]] CAIRN_INLINE Screw<Space> stretch(const Screw<Space>* motions) const {
    const Screw<Space>& a = motions[pieces[0]];
    const Screw<Space>& b = motions[pieces[1]];
    return {b.at(arms[1]) - a.at(arms[0]), b.angular - a.angular};
  }

  [[nodiscard]] CAIRN_INLINE Screw<Space> pull(const Screw<Space>& stretch) const {
    return {stiffness * stretch.linear, bending * stretch.angular};
  }

  /// Adds so much of a pull to the forces on its pieces.
  CAIRN_INLINE void apply(double amount, const Screw<Space>& pull, Screw<Space>* forces) const {
    forces[pieces[0]].add(amount, pull.from(arms[0]));
    forces[pieces[1]].add(-amount, pull.from(arms[1]));
  }

  /// The share of its strength that a pull takes.
  [[nodiscard]] CAIRN_INLINE double load(const Screw<Space>& pull) const {
    const double along = dot(pull.linear, normal_);
    const double sideways = per_area_ * length(pull.linear - along * normal_);
    double shear = 0;
    double bend = 0;
    if constexpr (Space::dimensions == 3) {
      bend = per_modulus_.x * abs(dot(pull.angular, tangent_)) +
             per_modulus_.y * abs(dot(pull.angular, cross(normal_, tangent_)));
      shear = sideways + per_modulus_.z * abs(dot(pull.angular, normal_));
    } else {
      bend = per_modulus_ * abs(pull.angular);
      shear = sideways;
    }
    const double tension = per_area_ * along;
    return max(max(per_strength_[0] * (bend + tension), per_strength_[1] * (bend - tension)), per_strength_[2] * shear);
  }

  std::array<Index, 2> pieces;
  std::array<Vector, 2> arms;
  double stiffness = 0;                ///< k A
  InertiaOf<Space, double> bending{};  ///< k I
  double least_energy = 0;             ///< It cannot fail while it holds less.
  double softening = 1;                ///< The share of its stiffness that it has in a blow.

 private:
  Vector normal_;
  Vector tangent_{};
  double per_area_;
  AngularOf<Space, double> per_modulus_{};  ///< 1 / W
  std::array<double, 3> per_strength_{};    ///< In tension, compression and shear.
};

}  // namespace cairn
