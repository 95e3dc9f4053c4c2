// A body's response to an angular impulse, for floats or lanes.
#pragma once

#include "math/matrix3.hpp"
#include "solver/3d/records.hpp"

namespace cairn::space3 {

template <class T>
CAIRN_INLINE Symmetric3<T> world_inverse_inertia(const Quaternion<T>& rotation, const MassRow<T>& mass) {
  return from_principal(to_matrix(rotation * mass.axes), mass.inverse_moments);
}

/// The response when the body may only turn about the world axes whose part of `free` is one rather than zero.
/// Each lock takes out what the torque that holds it would cause.
template <class T>
CAIRN_INLINE Symmetric3<T> with_locks(Symmetric3<T> m, const Vector3<T>& free) {
  const T one(1.0F);
  m = m + outer((free.x - one) * reciprocal_or_zero(m.xx), Vector3<T>{m.xx, m.xy, m.xz});
  m = m + outer((free.y - one) * reciprocal_or_zero(m.yy), Vector3<T>{m.xy, m.yy, m.yz});
  m = m + outer((free.z - one) * reciprocal_or_zero(m.zz), Vector3<T>{m.xz, m.yz, m.zz});
  return {free.x * m.xx,          free.y * m.yy,          free.z * m.zz,
          free.x * free.y * m.xy, free.x * free.z * m.xz, free.y * free.z * m.yz};
}

}  // namespace cairn::space3
