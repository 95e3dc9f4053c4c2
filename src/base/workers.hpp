// A world's threads, or the game's job system in their place.
//
// Every job is shared work that any one worker could finish alone, and a worker only ever waits for work that another
// has already begun. So a worker that starts late, or never, costs nothing.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "base/array.hpp"
#include "base/thread.hpp"

namespace cairn {

inline constexpr Index max_workers = 64;

class Workers {
 public:
  explicit Workers(const Allocator& allocator) : threads_(allocator) {}
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] Status start(Index count, const JobSystem& jobs);
  [[nodiscard]] Index count() const { return count_; }

  /// How long all jobs so far have taken. No result depends on it.
  [[nodiscard]] double shared_seconds() const { return shared_seconds_; }

  /// Calls `job(worker)` on up to `count` workers, and returns when those that joined have left.
  template <class Job>
  void run(Index count, Job job) {
    run(count, [](void* data, Index worker) { (*static_cast<Job*>(data))(worker); }, &job);
  }

  /// Calls `work(begin, end, worker)` over all of [0, items), `grain` at a time. Small jobs stay on this thread.
  template <class Work>
  void for_each(Index items, Index grain, Work work) {
    CAIRN_ASSERT(grain > 0);
    const Index helpers = std::min(count_, items / grain);
    if (helpers <= 1) {
      if (items > 0) work(Index{0}, items, Index{0});
      return;
    }
    std::atomic<Index> next{0};
    run(helpers, [&](Index worker) {
      for (Index begin = 0; (begin = next.fetch_add(grain, std::memory_order_relaxed)) < items;) {
        work(begin, std::min(begin + grain, items), worker);
      }
    });
  }

  /// Calls `work()`, and has one worker of its first job do `task()` before it joins in. The two must share nothing
  /// that either changes.
  template <class SerialTask, class Work>
  void with_serial_task(SerialTask task, Work work) {
    CAIRN_ASSERT(serial_task_ == nullptr);
    serial_task_data_ = &task;
    serial_task_ = [](void* data) { (*static_cast<SerialTask*>(data))(); };
    work();
    run_serial_task();
  }

 private:
  struct OwnThread {
    Workers* owner;
    Index worker;
    Thread thread;
  };

  [[nodiscard]] bool has_lost_threads() const;
  void run_serial_task();
  void take_part(Index worker);
  void run(Index count, JobSystem::Job job, void* data);
  void run_on_threads(Index count);
  void serve(Index worker);
  [[nodiscard]] bool await_invitation(std::uint64_t bit);

  Index count_ = 1;
  JobSystem host_jobs_;
  Array<OwnThread> threads_;
  JobSystem::Job job_ = nullptr;
  void* data_ = nullptr;
  std::atomic<void (*)(void*)> serial_task_{nullptr};
  void* serial_task_data_ = nullptr;
  double shared_seconds_ = 0;
  alignas(cache_line) std::atomic<std::uint64_t> invited_{0};  ///< A bit for each thread that may join the job.
  std::atomic<bool> stopping_{false};
  alignas(cache_line) std::atomic<Index> finished_{0};
  std::atomic<std::uint64_t> parked_{0};  ///< A bit for each thread, as above.
  std::mutex mutex_;
  std::condition_variable wake_;
};

/// What the workers on one sequence of stages share.
struct StageProgress {
  struct alignas(cache_line) Counter {
    std::atomic<std::uint64_t> value{0};
  };

  Counter done;  ///< Blocks finished, over all stages so far.
  /// For each worker's share of a stage, the next block to take, counted over all stages so far.
  std::array<Counter, max_workers> next;
};

/// One worker's part in a sequence of stages, each of which must end before the next begins. All workers make the
/// same calls. Each takes its own share of a stage first, which is still in its cache, and then helps the others.
class StageWorker {
 public:
  /// A worker alone, which shares nothing.
  StageWorker() = default;
  StageWorker(StageProgress& progress, Index size, Index worker) : progress_(&progress), size_(size), worker_(worker) {}

  [[nodiscard]] Index index() const { return worker_; }

  /// Calls `work(begin, end)` over [first, last), in blocks of at least `grain`.
  template <class Work>
  void stage(Index first, Index last, Index grain, Work work) {
    CAIRN_ASSERT(first <= last && grain > 0);
    if (first == last) return;
    if (progress_ == nullptr) {
      work(first, last);
      return;
    }
    const std::uint64_t items = last - first;
    const Index blocks = std::clamp<Index>((last - first) / grain, 1, blocks_per_worker * size_);
    const auto boundary = [&](Index block) { return first + static_cast<Index>(items * block / blocks); };
    Index completed = 0;
    for (Index turn = 0; turn < size_; ++turn) {
      const Index owner = (worker_ + turn) % size_;
      for (Index block = 0; (block = claim(owner, blocks)) != none; ++completed) {
        work(boundary(block), boundary(block + 1));
      }
    }
    finish_stage(completed, blocks);
  }

 private:
  static constexpr Index blocks_per_worker = 4;

  [[nodiscard]] Index claim(Index owner, Index blocks);
  void finish_stage(Index completed, Index blocks);

  StageProgress* progress_ = nullptr;
  Index size_ = 1;
  Index worker_ = 0;
  std::uint64_t earlier_blocks_ = 0;
};

}  // namespace cairn
