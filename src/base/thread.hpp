// A thread of the operating system. `std::thread` can only throw when the system refuses to start one, and the core is
// built without exceptions.
#pragma once

#if !defined(_WIN32)
#include <pthread.h>
#include <sys/types.h>
#endif

namespace cairn {

/// It must stay where it is from `start` until `join`.
class Thread {
 public:
  using Work = void (*)(void* context);

  [[nodiscard]] bool start(Work work, void* context);
  /// Only after a `start` that succeeded.
  void join() const;
  /// Whether this process is a fork of the one that started it. A fork has the memory of a thread, but not the thread.
  [[nodiscard]] bool is_left_behind() const;

 private:
  Work work_ = nullptr;
  void* context_ = nullptr;
#if defined(_WIN32)
  void* handle_ = nullptr;
#else
  pthread_t handle_{};
  pid_t process_ = 0;
#endif
};

}  // namespace cairn
