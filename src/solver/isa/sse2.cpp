#include "math/lanes/sse2.hpp"

#include "solver/isa/make_tables.hpp"

constinit const cairn::KernelTables cairn::sse2::tables = make_tables<Lanes>(Simd::sse2);
