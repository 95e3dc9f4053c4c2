#include "math/lanes/scalar.hpp"

#include "solver/isa/make_tables.hpp"

constinit const cairn::KernelTables cairn::scalar::tables = make_tables<Lanes>(Simd::scalar);
