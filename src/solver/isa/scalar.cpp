#include "math/lanes/scalar.hpp"

#include "solver/isa/make_tables.hpp"

namespace cairn {

template <>
struct LanesOf<Simd::scalar> {
  using Type = scalar::Lanes;
};

template const Kernels<Space2>& kernels_of<Space2, Simd::scalar>();
template const Kernels<Space3>& kernels_of<Space3, Simd::scalar>();

}  // namespace cairn
