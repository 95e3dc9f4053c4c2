// How commands talk to people. Results go to standard output, and all else to standard error.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

#include "io/error.hpp"

namespace cairn::cli {

using Clock = std::chrono::steady_clock;

template <class Work>
double milliseconds_of(Work work) {
  const Clock::time_point start = Clock::now();
  work();
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

inline constexpr int failure = 1;
inline constexpr int usage_failure = 2;

/// The command line itself is wrong.
class UsageError : public io::Error {
 public:
  using io::Error::Error;
};

/// What `work` returns. If it throws, says why and returns the code for that.
[[nodiscard]] int exit_code_of(const std::function<int()>& work, int failure_code = failure);

void warn(const std::string& message);
/// Throws if what was printed could not be written.
void flush_results();

/// Shows how far a long run has come, if a terminal is watching, and leaves no trace of itself.
class Progress {
 public:
  Progress(std::string label, std::uint64_t steps);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::uint64_t step);

 private:
  std::string label_;
  std::uint64_t steps_;
  bool watched_;
  bool shown_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_ = start_;
};

/// Puts off the signals that ask a program to stop until the next `stop_if_asked`, which then throws, so that
/// unfinished outputs are cleared away. A second signal acts at once.
void defer_signals();
void stop_if_asked();

}  // namespace cairn::cli
