// What the targets share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <new>

#include "cairn/cairn.hpp"
#include "scenes/scenes.hpp"

namespace cairn::fuzz {

inline void insist(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

/// The inputs are small, so none has reason to ask for much.
inline constexpr Allocator capped{[](void*, std::size_t size, std::size_t alignment) {
                                    insist(size < std::size_t{1} << 26, "memory grows no faster than the job needs");
                                    return ::operator new(size, std::align_val_t{alignment});
                                  },
                                  [](void*, void* memory, std::size_t, std::size_t alignment) {
                                    ::operator delete(memory, std::align_val_t{alignment});
                                  }};

/// As a game would go on with it.
template <class Space>
void exercise(BasicWorld<Space>& world) {
  const Checkpoint start = world.checkpoint().value();
  const std::uint64_t hash = world.hash();
  for (int i = 0; i < 2; ++i) world.step(1.0F / 60);
  static_cast<void>(world.cast_ray({{0.1, 20}, {0, -40}}));
  const Result<Bytes> save = world.save();
  BasicWorld<Space> copy({.allocator = capped});
  const Status loaded = save.ok() ? copy.load(save.value()) : Status(save);
  insist(loaded.ok(), loaded.message());
  for (const BodyId body : scenes::bodies_of(world)) {
    world.wake(body);
    if (body.index % 3 == 1 && !world.body_def(body).value().outside_rollback) world.remove_body(body);
  }
  world.step(1.0F / 60);
  insist(world.restore(start).ok() && world.hash() == hash, "a restore is exact");
}

}  // namespace cairn::fuzz
