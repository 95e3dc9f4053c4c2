// How the examples handle errors.
#pragma once

#include <cstdio>
#include <cstdlib>

/// Ends the program if a call failed, and otherwise passes its result on.
template <class Result>
Result must(Result result) {
  if (result.ok()) return result;
  std::fprintf(stderr, "%s\n", result.message());
  std::abort();
}
