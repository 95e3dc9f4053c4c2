// Cairn on a game's own job system and allocator. It starts no thread, and gives the same bits as on its defaults.
#include <atomic>
#include <cairn/cairn.hpp>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <functional>
#include <latch>
#include <mutex>
#include <new>
#include <thread>
#include <vector>

#include "../must.hpp"

namespace {

/// Stands in for the game's scheduler.
class Scheduler {
 public:
  explicit Scheduler(int threads) {
    for (int i = 0; i < threads; ++i) threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }

  void submit(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    ++submitted;
    has_task_.notify_one();
  }

  int submitted = 0;

 private:
  void serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (has_task_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any has_task_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::jthread> threads_;
};

/// The calling thread takes the first job. Jobs share their work, so one that starts late finds none left and returns.
void run_jobs(void* scheduler, cairn::JobSystem::Job job, void* data, std::uint32_t count) {
  const auto done = std::make_shared<std::latch>(count - 1);
  for (std::uint32_t i = 1; i < count; ++i) {
    static_cast<Scheduler*>(scheduler)->submit([=] {
      job(data, i);
      done->count_down();
    });
  }
  job(data, 0);
  done->wait();
}

/// Any thread may allocate.
using Ledger = std::atomic<std::size_t>;

void* allocate(void* ledger, std::size_t size, std::size_t alignment) {
  void* const memory = ::operator new(size, std::align_val_t{alignment}, std::nothrow);
  if (memory != nullptr) *static_cast<Ledger*>(ledger) += size;
  return memory;
}

void release(void* ledger, void* memory, std::size_t size, std::size_t alignment) {
  *static_cast<Ledger*>(ledger) -= size;
  ::operator delete(memory, std::align_val_t{alignment});
}

void drop_crates(cairn::World& world) {
  must(world.add_body({.kind = cairn::BodyKind::fixed}, {.shape = cairn::Plane{}}));
  for (int x = 0; x < 30; ++x) {
    for (int z = 0; z < 30; ++z) must(world.add_body({.position = {2.0 * x, 1, 2.0 * z}}, {.shape = cairn::Box{}}));
  }
  for (int step = 0; step < 30; ++step) must(world.step(1.0F / 60));
}

}  // namespace

int main() {
  cairn::World usual;
  drop_crates(usual);

  Scheduler scheduler(3);
  Ledger bytes = 0;
  {
    cairn::World world({.threads = 4, .jobs = {run_jobs, &scheduler}, .allocator = {allocate, release, &bytes}});
    drop_crates(world);
    std::printf("%d jobs ran, and the world holds %zu bytes\n", scheduler.submitted, bytes.load());
    if (world.hash() != usual.hash() || scheduler.submitted == 0 || bytes == 0) return 1;
  }
  return bytes == 0 ? 0 : 1;
}
