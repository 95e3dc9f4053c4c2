// Allocation through a game's allocator. Failure is a null pointer, which every caller handles.
#pragma once

#include <cstddef>

#include "base/basics.hpp"
#include "cairn/host.hpp"
#include "cairn/result.hpp"

namespace cairn {

[[nodiscard]] Status check(const Allocator& allocator);

[[nodiscard]] void* allocate(const Allocator& allocator, std::size_t size, std::size_t alignment = cache_line);
void release(const Allocator& allocator, void* memory, std::size_t size, std::size_t alignment = cache_line);

}  // namespace cairn
