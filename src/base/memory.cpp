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

void* allocate(const Allocator& allocator, std::size_t size, std::size_t alignment) {
  if (allocator.allocate != nullptr) return allocator.allocate(allocator.context, size, alignment);
  return ::operator new(size, std::align_val_t{alignment}, std::nothrow);
}

void release(const Allocator& allocator, void* memory, std::size_t size, std::size_t alignment) {
  if (memory == nullptr) return;
  if (allocator.release != nullptr) {
    allocator.release(allocator.context, memory, size, alignment);
  } else {
    ::operator delete(memory, std::align_val_t{alignment});
  }
}

}  // namespace cairn
