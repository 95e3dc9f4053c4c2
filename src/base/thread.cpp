#include "base/thread.hpp"

#if defined(_WIN32)
#if !defined(NOMINMAX)
#define NOMINMAX
#endif
#include <process.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace cairn {

#if defined(_WIN32)

bool Thread::start(Work work, void* context) {
  work_ = work;
  context_ = context;
  const auto enter = [](void* self) -> unsigned {
    static_cast<Thread*>(self)->work_(static_cast<Thread*>(self)->context_);
    return 0;
  };
  handle_ = reinterpret_cast<void*>(_beginthreadex(nullptr, 0, enter, this, 0, nullptr));
  return handle_ != nullptr;
}

void Thread::join() const {
  WaitForSingleObject(handle_, INFINITE);
  CloseHandle(handle_);
}

bool Thread::is_left_behind() const { return false; }

#else

bool Thread::start(Work work, void* context) {
  work_ = work;
  context_ = context;
  const auto enter = [](void* self) -> void* {
    static_cast<Thread*>(self)->work_(static_cast<Thread*>(self)->context_);
    return nullptr;
  };
  process_ = getpid();
  return pthread_create(&handle_, nullptr, enter, this) == 0;
}

void Thread::join() const { pthread_join(handle_, nullptr); }

bool Thread::is_left_behind() const { return process_ != getpid(); }

#endif

}  // namespace cairn
