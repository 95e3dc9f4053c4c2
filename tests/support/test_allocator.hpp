// An allocator that counts, fails on demand, and expects everything back.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>

#include "cairn/host.hpp"

namespace cairn::test {

class TestAllocator {
 public:
  TestAllocator() = default;
  TestAllocator(const TestAllocator&) = delete;
  TestAllocator& operator=(const TestAllocator&) = delete;
  ~TestAllocator() { EXPECT_EQ(bytes_in_use(), 0U) << "memory leaked"; }

  [[nodiscard]] Allocator get() { return {allocate, release, this}; }

  /// Refuses one request, the one that follows `count` more.
  void fail_after(std::uint64_t count) { failing_ = requests_ + count; }
  [[nodiscard]] bool has_failed() const { return requests_ > failing_; }
  [[nodiscard]] std::uint64_t requests() const { return requests_; }
  [[nodiscard]] std::size_t bytes_in_use() const { return bytes_; }

 private:
  static void* allocate(void* context, std::size_t size, std::size_t alignment) {
    auto& self = *static_cast<TestAllocator*>(context);
    if (self.requests_++ == self.failing_) return nullptr;
    self.bytes_ += size;
    return ::operator new(size, std::align_val_t{alignment});
  }

  static void release(void* context, void* memory, std::size_t size, std::size_t alignment) {
    static_cast<TestAllocator*>(context)->bytes_ -= size;
    ::operator delete(memory, std::align_val_t{alignment});
  }

  std::atomic<std::uint64_t> requests_ = 0;
  std::atomic<std::size_t> bytes_ = 0;
  std::uint64_t failing_ = UINT64_MAX;
};

/// Calls `attempt(memory)` with the first request failing, then the second, until one call sees no failure.
/// Returns how many calls did.
template <class Attempt>
std::uint64_t fail_each_allocation(Attempt attempt) {
  for (std::uint64_t request = 0;; ++request) {
    SCOPED_TRACE(testing::Message() << "failing request " << request);
    TestAllocator memory;
    memory.fail_after(request);
    attempt(memory);
    if (!memory.has_failed() || testing::Test::HasFailure()) return request;
  }
}

}  // namespace cairn::test
