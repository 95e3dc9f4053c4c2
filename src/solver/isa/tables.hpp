// Each instruction set's kernels. Only those of the target processor are built.
#pragma once

#include <tuple>

#include "solver/kernels.hpp"

namespace cairn {

using KernelTables = std::tuple<Kernels<Space2>, Kernels<Space3>>;

namespace scalar {
extern const KernelTables tables;
}
namespace sse2 {
extern const KernelTables tables;
}
namespace avx2 {
extern const KernelTables tables;
}
namespace avx512 {
extern const KernelTables tables;
}
namespace neon {
extern const KernelTables tables;
}
namespace wasm {
extern const KernelTables tables;
}

}  // namespace cairn
