// Allocation through a game's allocator. Failure is a null pointer, which every caller handles.
#pragma once

#include <cstddef>

#include "cairn/host.hpp"
#include "cairn/result.hpp"

namespace cairn {

[[nodiscard]] Status check(const Allocator& allocator);

/// The memory is aligned to a cache line.
[[nodiscard]] void* allocate(const Allocator& allocator, std::size_t size);
void release(const Allocator& allocator, void* memory, std::size_t size);

}  // namespace cairn
