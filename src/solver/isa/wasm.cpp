#include "math/lanes/wasm.hpp"

#include "solver/isa/make_tables.hpp"

constinit const cairn::KernelTables cairn::wasm::tables = make_tables<Lanes>(Simd::wasm);
