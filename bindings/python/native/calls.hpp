// The two ways in which Python calls a function of the tables.
#pragma once

#include "tables.hpp"

namespace cairn::python {

/// Once, with a value for each parameter. That of a buffer is its capacity, or None to have that found. A function
/// that makes an object fills in `blank`, unless that is null.
Ref call(const Function& function, std::span<PyObject* const> values, PyObject* blank = nullptr);

/// `rows` times on each world of a tuple, on the threads of a pool or of None. Each argument after the world is None
/// or an array of C's values, with an axis for the worlds and one for the rows. The arrays are trusted. It gives
/// each world's first refusal, as in _native.pyi. A call that changes worlds is vetted whole before any of it is made.
Ref call_each(const Function& function, PyObject* worlds, PyObject* pool, std::size_t rows,
              std::span<PyObject* const> arrays);

Ref make_pool(std::uint32_t threads);

}  // namespace cairn::python
