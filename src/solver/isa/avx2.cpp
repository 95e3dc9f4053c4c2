#include "math/lanes/avx2.hpp"

#include "solver/isa/make_tables.hpp"

constinit const cairn::KernelTables cairn::avx2::tables = make_tables<Lanes>(Simd::avx2);
