// What a game can lend the engine: its memory, its threads and its choice of instruction set.
// While memory lasts, none of these changes a single bit of a simulation.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cairn {

/// Set both functions or neither; the default is the C++ heap. They may be called from several threads at once.
struct Allocator {
  /// Returns null when there is no memory.
  void* (*allocate)(void* context, std::size_t size, std::size_t alignment) = nullptr;
  void (*release)(void* context, void* memory, std::size_t size, std::size_t alignment) = nullptr;
  void* context = nullptr;
};

/// Runs a world's work on the game's threads. By default a world starts threads of its own.
struct JobSystem {
  using Job = void (*)(void* data, std::uint32_t index);

  /// Calls `job(data, i)` once for each i below `count`, and returns when all have returned. The calls may run at
  /// once or one after another, on any threads: none waits for one that has not started.
  void (*run)(void* context, Job job, void* data, std::uint32_t count) = nullptr;
  void* context = nullptr;
};

/// The instruction set of the solver's kernels.
enum class Simd : std::uint8_t { automatic, scalar, sse2, avx2, avx512, neon, wasm };

/// Whether this build, on this processor, can run `simd`.
[[nodiscard]] bool is_supported(Simd simd);

}  // namespace cairn
