// Mass, centre and inertia of a set of shapes.
#pragma once

#include "cairn/body.hpp"
#include "math/matrix3.hpp"

namespace cairn {

/// Sums in double, so that parts far from the body's origin lose nothing.
class MassSum3 {
 public:
  void add(const Shape& shape, const Transform& pose, float density);

  /// The properties of the sum, with the parts given in `def` put in their place as `BasicMassDef` describes. With a
  /// given centre the computed inertia keeps its value, as if the mass had been shifted there whole. Moments that are
  /// equal by symmetry, as a cube's, come out exactly equal, and a diagonal tensor keeps the body's own axes.
  [[nodiscard]] MassProperties resolve(const MassDef& def, float units_per_meter) const;

 private:
  double mass_ = 0;
  Vector3<double> moment_;      ///< Mass times centre.
  Symmetric3<double> inertia_;  ///< About the body's origin.
};

}  // namespace cairn
