#include "base/workers.hpp"

#include <bit>
#include <chrono>
#include <memory>
#include <thread>

#include "base/platform.hpp"

namespace cairn {
namespace {

constexpr int spins_per_yield = 256;
constexpr int yields_before_parking = 64;

/// Spins for a few microseconds. Between spins a waiter yields, so that more threads than cores still make progress.
template <class Condition>
bool spin_for(const Condition& holds) {
  for (int i = 0; i < spins_per_yield; ++i) {
    if (holds()) return true;
    spin_pause();
  }
  return false;
}

template <class Condition>
void wait_until(const Condition& holds) {
  while (!spin_for(holds)) std::this_thread::yield();
}

}  // namespace

Workers::~Workers() {
  if (!can_start_threads) return;
  if (has_lost_threads()) {
    // They may have held the one or waited on the other, and will never let go.
    std::construct_at(&mutex_);
    std::construct_at(&wake_);
    return;
  }
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (const OwnThread& own : threads_) own.thread.join();
}

Status Workers::start(Index count, const JobSystem& jobs) {
  CAIRN_ASSERT(count >= 1 && count <= max_workers && threads_.empty());
  host_jobs_ = jobs;
  if (can_start_threads && jobs.run == nullptr) {
    if (!threads_.reserve(count - 1)) return out_of_memory;
    const auto enter = [](void* context) {
      const OwnThread& own = *static_cast<OwnThread*>(context);
      own.owner->serve(own.worker);
    };
    for (Index worker = 1; worker < count; ++worker) {
      OwnThread& own = threads_.push({this, worker, {}});
      if (own.thread.start(enter, &own)) continue;
      threads_.pop();
      return {ErrorCode::unsupported, "the system refused to start a thread: ask for fewer, or give a job system"};
    }
  }
  count_ = count;
  return {};
}

bool Workers::has_lost_threads() const { return !threads_.empty() && threads_[0].thread.is_left_behind(); }

void Workers::run_serial_task() {
  if (serial_task_ == nullptr) return;
  if (const auto task = serial_task_.exchange(nullptr)) task(serial_task_data_);
}

void Workers::take_part(Index worker) {
  run_serial_task();
  job_(data_, worker);
}

void Workers::run(Index count, JobSystem::Job job, void* data) {
  CAIRN_ASSERT(count >= 1 && count <= count_);
  const auto start = std::chrono::steady_clock::now();
  job_ = job;
  data_ = data;
  if (host_jobs_.run != nullptr) {
    const auto guarded = [](void* self, Index worker) {
      const StandardFloats floats;
      static_cast<Workers*>(self)->take_part(worker);
    };
    host_jobs_.run(host_jobs_.context, guarded, this, count);
  } else if (can_start_threads) {
    run_on_threads(count);
  } else {
    take_part(0);
  }
  shared_seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Workers::run_on_threads(Index count) {
  finished_.store(0, std::memory_order_relaxed);
  const std::uint64_t wanted = (~std::uint64_t{0} >> (max_workers - count)) & ~std::uint64_t{1};
  invited_ = wanted;
  if ((parked_ & wanted) != 0 && !has_lost_threads()) {
    const std::scoped_lock lock(mutex_);
    wake_.notify_all();
  }
  take_part(0);
  const Index joined = count - 1 - static_cast<Index>(std::popcount(invited_.exchange(0)));
  wait_until([&] { return finished_.load(std::memory_order_acquire) == joined; });
}

void Workers::serve(Index worker) {
  const StandardFloats floats;
  const std::uint64_t bit = std::uint64_t{1} << worker;
  while (await_invitation(bit)) {
    if ((invited_.fetch_and(~bit) & bit) == 0) continue;
    take_part(worker);
    finished_.fetch_add(1, std::memory_order_release);
  }
}

bool Workers::await_invitation(std::uint64_t bit) {
  const auto called = [&] { return (invited_ & bit) != 0 || stopping_; };
  for (int i = 0; i < yields_before_parking; ++i) {
    if (spin_for(called)) return !stopping_;
    std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  parked_ |= bit;
  wake_.wait(lock, called);
  parked_ &= ~bit;
  return !stopping_;
}

Index StageWorker::claim(Index owner, Index blocks) {
  const auto share_start = [&](Index worker) { return earlier_blocks_ + (worker * blocks + size_ - 1) / size_; };
  const std::uint64_t begin = share_start(owner);
  const std::uint64_t end = share_start(owner + 1);
  std::atomic<std::uint64_t>& next = progress_->next[owner].value;
  std::uint64_t seen = next.load(std::memory_order_relaxed);
  while (true) {
    const std::uint64_t block = std::max(seen, begin);
    if (block >= end) return none;
    if (next.compare_exchange_weak(seen, block + 1, std::memory_order_relaxed)) {
      return static_cast<Index>(block - earlier_blocks_);
    }
  }
}

void StageWorker::finish_stage(Index completed, Index blocks) {
  earlier_blocks_ += blocks;
  std::atomic<std::uint64_t>& done = progress_->done.value;
  if (completed > 0) done.fetch_add(completed, std::memory_order_release);
  wait_until([&] { return done.load(std::memory_order_acquire) >= earlier_blocks_; });
}

}  // namespace cairn
