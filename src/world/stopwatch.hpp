// Times the phases of a step. No result depends on it.
#pragma once

#include <chrono>
#include <utility>

#include "cairn/profile.hpp"

namespace cairn {

class Stopwatch {
 public:
  /// Adds the time since the last lap to this phase.
  void lap(double StepTimes::* phase) {
    const Clock::time_point now = Clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last_, now)).count();
    times.*phase += seconds;
    times.total += seconds;
  }

  StepTimes times;

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point last_ = Clock::now();
};

}  // namespace cairn
