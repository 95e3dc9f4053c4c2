// The lanes that every processor of the target has. Code that is compiled only once uses these.
#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#include "math/lanes/sse2.hpp"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "math/lanes/neon.hpp"
#elif defined(__wasm_simd128__)
#include "math/lanes/wasm.hpp"
#else
#include "math/lanes/scalar.hpp"
#endif

namespace cairn {

#if defined(__SSE2__) || defined(_M_X64)
using BaselineLanes = sse2::Lanes;
#elif defined(__aarch64__) || defined(_M_ARM64)
using BaselineLanes = neon::Lanes;
#elif defined(__wasm_simd128__)
using BaselineLanes = wasm::Lanes;
#else
using BaselineLanes = scalar::Lanes;
#endif

}  // namespace cairn
