#include "cli/terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <new>

namespace cairn::cli {
namespace {

constexpr const char* clear_line = "\r\x1B[K";

std::atomic<int> deferred_signal;

void defer(int number) {
  deferred_signal = number;
  std::signal(number, SIG_DFL);
}

int report(const char* message, int code) {
  std::cerr << "cairn: " << message << '\n';
  return code;
}

/// The JSON library allocates while it frees a document, where nothing can catch a failure.
[[noreturn]] void give_up() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::bad_alloc&) {
    std::_Exit(report("out of memory", failure));
  }
  std::abort();
}

}  // namespace

int exit_code_of(const std::function<int()>& work, int failure_code) {
  std::set_terminate(give_up);
  try {
    return work();
  } catch (const UsageError& error) {
    return report(error.what(), usage_failure);
  } catch (const std::bad_alloc&) {
    return report("out of memory", failure_code);
  } catch (const std::exception& error) {
    report(error.what(), failure_code);
    // Dying of the signal is what stops a shell's loop too.
    if (deferred_signal != 0) std::raise(deferred_signal);
    return failure_code;
  }
}

void warn(const std::string& message) { std::cerr << "cairn: warning: " << message << '\n'; }

void flush_results() {
  if (!std::cout.flush()) throw io::Error("standard output cannot be written");
}

Progress::Progress(std::string label, std::uint64_t steps)
    : label_(std::move(label)), steps_(steps), watched_(isatty(STDERR_FILENO) == 1) {}

Progress::~Progress() {
  if (shown_) std::cerr << clear_line;
}

void Progress::show(std::uint64_t step) {
  using namespace std::chrono_literals;
  if (!watched_ || Clock::now() - last_ < 250ms) return;
  last_ = Clock::now();
  shown_ = true;
  const double left = (last_ - start_) / 1.0s * static_cast<double>(steps_ - step) / static_cast<double>(step);
  std::cerr << clear_line << label_ << ": step " << step << " of " << steps_ << ", "
            << static_cast<std::uint64_t>(left) + 1 << " s left";
}

void defer_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(number, defer) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

void stop_if_asked() {
  if (deferred_signal != 0) throw io::Error("stopped; no file was changed");
}

}  // namespace cairn::cli
