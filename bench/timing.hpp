#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "cairn/result.hpp"

namespace cairn::bench {

template <class Work>
double milliseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Ends the program if a call failed.
inline void require(const Status& status) {
  if (status.ok()) return;
  std::fprintf(stderr, "%s\n", status.message());
  std::exit(1);
}

}  // namespace cairn::bench
