// Random calls from the whole API, and all that a game can see of them.
#pragma once

#include <ostream>
#include <string_view>
#include <tuple>
#include <vector>

#include "dice.hpp"

namespace cairn::test {

struct Outcome {
  Outcome() = default;
  Outcome(const Status& status) : code(status.code()) {}
  Outcome(const Result<BodyId>& added) : code(added.code()), body(added.value()) {}
  Outcome(const Result<ColliderId>& added) : code(added.code()), collider(added.value()) {}

  friend bool operator==(const Outcome&, const Outcome&) = default;

  std::string_view call;
  ErrorCode code = ErrorCode::none;
  BodyId body;
  ColliderId collider;
  std::vector<ContactEvent> contact_events;
  std::vector<SleepEvent> sleep_events;
  std::vector<std::tuple<BodyId, std::uint64_t, Pose, Pose>> moves;
};

std::ostream& operator<<(std::ostream& out, const Outcome& outcome);

Outcome take_step(World& world, float seconds = 1.0F / 60);

/// About one call in three is a step. Many are refused.
Outcome make_random_call(World& world, std::uint32_t seed, Side side = Side::inside_rollback);

/// A floor outside rollback, and a heap of random bodies. They soon sleep, and are often woken.
void fill_at_random(World& world, std::uint32_t seed);

/// Gives all three verdicts, by user data alone.
ContactFilter choosy_filter();

}  // namespace cairn::test
