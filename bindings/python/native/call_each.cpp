#include <algorithm>
#include <array>
#include <atomic>
#include <forward_list>
#include <memory>
#include <optional>
#include <vector>

#include "base/workers.hpp"
#include "calls.hpp"
#include "objects.hpp"
#include "vetting.hpp"

namespace cairn::python {
namespace {

constexpr const char* pool_name = "cairn.pool";
/// Each thread takes about this many runs of worlds, so that slow worlds even out.
constexpr Index runs_per_thread = 16;

struct Pool {
  Allocator heap;
  Workers workers{heap};
  std::atomic<bool> in_use = false;
};

/// Calls `work(begin, end, worker)` over all of [0, count), without the interpreter.
template <class Work>
void share_out(PyObject* capsule, Index count, Work work) {
  auto* const pool = static_cast<Pool*>(PyCapsule_GetPointer(capsule, pool_name));
  if (pool == nullptr) throw Raised{};
  const Unlocked unlocked;
  // Another part of the batch may have the threads, or this may be a callback on one of them.
  if (!pool->in_use.exchange(true)) {
    pool->workers.for_each(count, count / (runs_per_thread * pool->workers.count()) + 1, work);
    pool->in_use = false;
  } else {
    work(0, count, 0);
  }
}

/// An array for each argument after the world. An axis that is missing, or of length 1, serves all.
class Arguments {
 public:
  explicit Arguments(std::span<PyObject* const> arrays) : columns_(arrays.size()) {
    for (std::size_t i = 0; i < arrays.size(); ++i) {
      if (arrays[i] == Py_None) continue;
      const Buffer& view = buffers_.emplace_front(arrays[i], PyBUF_STRIDES);
      const auto stride = [&](int axis) {
        return axis < view->ndim && view->shape[axis] > 1 ? view->strides[axis] : 0;
      };
      columns_[i] = {static_cast<char*>(view->buf), stride(0), stride(1)};
    }
  }

  [[nodiscard]] std::array<void*, max_arguments> at(const Object& object, Py_ssize_t world, Py_ssize_t row) const {
    std::array<void*, max_arguments> found{object.pointer};
    for (std::size_t i = 1; const auto& [first, world_stride, row_stride] : columns_)
      found[i++] = first + world * world_stride + row * row_stride;
    return found;
  }

 private:
  struct Column {
    char* first = nullptr;
    Py_ssize_t world_stride = 0;
    Py_ssize_t row_stride = 0;
  };

  std::forward_list<Buffer> buffers_;
  std::vector<Column> columns_;
};

/// Keeps other threads from a tuple of worlds while it lasts.
class Claim {
 public:
  Claim(PyObject* worlds, const Field& owner) {
    const Py_ssize_t count = PyTuple_Size(worlds);
    if (count < 0) throw Raised{};
    worlds_.reserve(count);
    for (Py_ssize_t i = 0; i < count; ++i) {
      worlds_.push_back(&object_of(PyTuple_GetItem(worlds, i), *owner.type));
      check_access(*worlds_.back(), owner.extra != 0);
    }
    for (Object* each : worlds_) ++each->root().calls;
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() {
    for (Object* each : worlds_) --each->root().calls;
  }

  [[nodiscard]] const std::vector<Object*>& worlds() const { return worlds_; }

 private:
  std::vector<Object*> worlds_;
};

/// A world's first refusal, if it has one.
struct Outcome {
  CairnStatus status{};
  std::size_t row = 0;

  [[nodiscard]] bool is_refusal() const { return status.code != CAIRN_ERROR_CODE_NONE; }
};

Ref list_refusals(std::span<const Outcome> outcomes) {
  Ref list(PyList_New(0));
  for (std::size_t world = 0; world < outcomes.size(); ++world) {
    if (!outcomes[world].is_refusal()) continue;
    const auto& [status, row] = outcomes[world];
    const Ref refusal(Py_BuildValue("nnis", world, row, status.code, status.message));
    if (PyList_Append(list.get(), refusal.get()) != 0) throw Raised{};
  }
  return list;
}

/// It may run on any thread, and so throws nothing.
CairnStatus try_vet(Vet vet, void* const* arguments, Pushed& pushed) {
  try {
    const Status status = vet(arguments, pushed);
    return {static_cast<std::int32_t>(status.code()), status.message()};
  } catch (const std::bad_alloc&) {
    return {CAIRN_ERROR_CODE_OUT_OF_MEMORY, out_of_memory.message()};
  }
}

/// Raises the first error of all the contact filters, and drops the others.
void raise_from_filters(const std::vector<Object*>& worlds) {
  Ref first;
  for (Object* each : worlds) {
    Callback& filter = each->root().filter;
    if (filter.error == nullptr || filter.running > 0) continue;
    Ref error(std::exchange(filter.error, nullptr));
    if (first.get() == nullptr) first = std::move(error);
  }
  if (first.get() != nullptr) raise(first);
}

}  // namespace

Ref make_pool(std::uint32_t threads) {
  auto pool = std::make_unique<Pool>();
  const Status status = pool->workers.start(threads, {});
  if (!status.ok()) refuse(static_cast<std::int32_t>(status.code()), status.message());
  const auto destroy = [](PyObject* capsule) { delete static_cast<Pool*>(PyCapsule_GetPointer(capsule, pool_name)); };
  return Ref(PyCapsule_New(pool.release(), pool_name, destroy));
}

Ref call_each(const Function& function, PyObject* worlds, PyObject* pool, std::size_t rows,
              std::span<PyObject* const> arrays) {
  const Arguments arguments(arrays);
  const Field& owner = function.parameters[0];
  const Claim claim(worlds, owner);
  const auto count = static_cast<Index>(claim.worlds().size());
  std::vector<Outcome> outcomes(count);

  const auto pass = [&](auto act) {
    const auto work = [&](Index begin, Index end, Index /*worker*/) {
      for (Index world = begin; world < end; ++world) {
        Pushed pushed;
        for (std::size_t row = 0; row < rows && !outcomes[world].is_refusal(); ++row)
          outcomes[world] = {act(arguments.at(*claim.worlds()[world], world, row).data(), pushed), row};
      }
    };
    if (pool != Py_None) {
      share_out(pool, count, work);
    } else {
      std::optional<Unlocked> unlocked;
      if (function.is_slow) unlocked.emplace();
      work(0, count, 0);
    }
  };

  if (!function.can_repeat) {
    const Vet vet = vet_for(function.name, std::string_view(owner.type->name).ends_with("2D"));
    pass([&](void* const* values, Pushed& pushed) { return try_vet(vet, values, pushed); });
  }
  if (std::ranges::none_of(outcomes, &Outcome::is_refusal))
    pass([&](void* const* values, Pushed& /*pushed*/) { return function.invoke(values); });
  raise_from_filters(claim.worlds());
  return list_refusals(outcomes);
}

}  // namespace cairn::python
