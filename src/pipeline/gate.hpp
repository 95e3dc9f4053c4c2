// The one way into a world. It refuses a world that failed or is locked and any stale handle, sets the floating-point
// mode, records, and reports refusals.
//
// A call that changes a world is a function of one system and of arguments whose handles have been checked.
#pragma once

#include <tuple>

#include "base/platform.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/pipeline.hpp"

namespace cairn {

/// Compiles, for both spaces, those members of a world that the file has defined.
#define CAIRN_WORLD_MEMBERS          \
  template class BasicWorld<Space2>; \
  template class BasicWorld<Space3>

/// A public call on its way in. It is made from the status of its world, and takes the name of the function it is in.
struct Caller {
  Caller(const Status& of_world, const char* function = __builtin_FUNCTION()) : status(&of_world), name(function) {}

  const Status* status;  ///< Why there is no world, if there is none.
  const char* name;
};

template <class Space, class Argument>
Status check_handle(const Core<Space>& core, const Argument& argument) {
  if constexpr (is_a<Argument, Handle>) {
    if (core.template get<Pipeline<Space>>().contains(argument)) return {};
    if constexpr (std::is_same_v<Argument, BodyId>) return stale_body;
    return std::is_same_v<Argument, ColliderId> ? stale_collider : stale_joint;
  }
  return {};
}

/// `status` says why there is no world, if there is none.
template <class Space>
Status check_unlocked(const Core<Space>* core, Status status) {
  if (core == nullptr) return status;
  return core->locked ? Status{ErrorCode::world_locked, "the world cannot be changed or saved from its contact filter"}
                      : Status{};
}

template <class Space>
Status check_changeable(const Core<Space>* core, Status status) {
  if (core == nullptr || core->open_predicates == 0) return check_unlocked(core, status);
  return {ErrorCode::world_locked, "the world cannot be changed from a query's predicate or a drawing's sink"};
}

/// A system specialises this as a `CallList`.
template <class System>
struct CallTable;

template <auto Call>
struct CallTag {};

/// A call's place in its system's list is its number in recordings, so new ones go last.
template <auto... Calls>
struct CallList {
  template <auto Call>
  static consteval std::uint8_t number_of() {
    constexpr std::array matches{std::is_same_v<CallTag<Call>, CallTag<Calls>>...};
    static_assert(std::ranges::count(matches, true) == 1, "the call must be in its system's table once");
    return static_cast<std::uint8_t>(std::ranges::find(matches, true) - matches.begin());
  }

  /// Reads a call's arguments from a recording, and makes it. Returns whether there is one of this number.
  template <class System>
  static bool play(System& system, std::uint8_t number, FileReader& file) {
    std::size_t place = 0;
    return ((place++ == number && (play_one(Calls, system, file), true)) || ...);
  }

 private:
  template <class T>
  struct Recorded {
    explicit Recorded(FileReader& file) : value(file.get<T>()) {}

    T value;
  };

  template <class T>
  struct Recorded<std::span<const T>> {
    explicit Recorded(FileReader& file) : items(*file.allocator) {
      file.get_list(items);
      value = items.span();
    }

    Array<T> items;
    std::span<const T> value;
  };

  /// A call that is refused now has diverged, which the next hash shows. Calls of one signature share this code.
  template <class Outcome, class System, class... Parameters>
  static void play_one(Outcome (*call)(System&, Parameters...), System& system, FileReader& file) {
    const auto make = [&](const auto&... arguments) {
      if (!file.ok() || !first_failure({check_handle(system.core, arguments.value)...}).ok()) return;
      file.have_memory(call(system, arguments.value...).code() != ErrorCode::out_of_memory);
    };
    // Braces have them read in order.
    std::apply(make, std::tuple<Recorded<std::decay_t<Parameters>>...>{Recorded<std::decay_t<Parameters>>(file)...});
  }
};

template <class Argument>
void record_argument(FileWriter& file, const Argument& argument) {
  if constexpr (requires { argument.subspan(0); }) {
    file.put_list(argument);
  } else {
    file.put(argument);
  }
}

/// Calls of one signature share this code.
template <class Outcome, class System, class... Parameters, class Space, class... Arguments>
Outcome pass_gate(Outcome (*call)(System&, Parameters...), std::uint8_t number, Core<Space>* core, Caller caller,
                  const Arguments&... arguments) {
  const Status status =
      core == nullptr ? *caller.status : first_failure({check_changeable(core, {}), check_handle(*core, arguments)...});
  if (!status.ok()) return reported(status, caller.name);
  Outcome outcome = [&] {
    const StandardFloats floats;
    return call(core->template get<System>(), arguments...);
  }();
  if (core->recording && outcome.ok()) {
    core->recording->file.put(System::chunk.system, number);
    (record_argument(core->recording->file, arguments), ...);
  }
  return reported(std::move(outcome), caller.name);
}

template <class Outcome, class System, class... Parameters>
System* system_of_call(Outcome (*call)(System&, Parameters...));

/// Makes a call of the game's that changes the world.
template <auto Call, class Space, class... Arguments>
auto change(Core<Space>* core, Caller caller, const Arguments&... arguments) {
  using System = std::remove_pointer_t<decltype(system_of_call(Call))>;
  return pass_gate(Call, CallTable<System>::template number_of<Call>(), core, caller, arguments...);
}

/// Reads a `Value` about a body, a collider or a joint, by `reading(system, index)`.
template <class Value, class System, class Space, class Id, class Read>
Result<Value> read(const Core<Space>* core, Caller caller, Id id, Read reading) {
  const Status status = core != nullptr ? check_handle(*core, id) : *caller.status;
  if (!status.ok()) return reported(status, caller.name);
  const StandardFloats floats;
  return reported<Result<Value>>(reading(std::as_const(core->template get<System>()), id.index), caller.name);
}

/// For a call that fills the game's buffer. It counts every item, and keeps the first that fit.
template <class T>
struct Listing {
  std::span<T> out;
  std::size_t count = 0;

  void add(const T& item) {
    if (count < out.size()) out[count] = item;
    ++count;
  }
};

}  // namespace cairn
