#include "math/lanes/neon.hpp"

#include "solver/isa/make_tables.hpp"

constinit const cairn::KernelTables cairn::neon::tables = make_tables<Lanes>(Simd::neon);
