#include "base/memory.hpp"

#include <new>

#include "base/basics.hpp"

namespace cairn {

Status check(const Allocator& allocator) {
  if ((allocator.allocate == nullptr) != (allocator.release == nullptr)) {
    return invalid("an allocator needs both its functions, or neither");
  }
  return {};
}

void* allocate(const Allocator& allocator, std::size_t size) {
  if (allocator.allocate != nullptr) return allocator.allocate(allocator.context, size, cache_line);
  return ::operator new(size, std::align_val_t{cache_line}, std::nothrow);
}

void release(const Allocator& allocator, void* memory, std::size_t size) {
  if (memory == nullptr) return;
  if (allocator.release != nullptr) {
    allocator.release(allocator.context, memory, size, cache_line);
  } else {
    ::operator delete(memory, std::align_val_t{cache_line});
  }
}

}  // namespace cairn
