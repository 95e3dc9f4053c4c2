// The whole C API, in C11. Link `cairn::c`, or load the shared library `cairn_c`.
#pragma once

#include "cairn/c/2d.h"
#include "cairn/c/3d.h"
