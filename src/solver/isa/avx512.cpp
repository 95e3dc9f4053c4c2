#include "math/lanes/avx512.hpp"

#include "solver/isa/make_tables.hpp"

constinit const cairn::KernelTables cairn::avx512::tables = make_tables<Lanes>(Simd::avx512);
