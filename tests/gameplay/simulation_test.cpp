#include <set>

#include "playground.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct OneObject : testing::Test {
  BasicWorld<Space>& world() { return *must(simulation.world()); }
  BasicEventQueue<Space>& events() { return *must(simulation.events()); }

  void expect_not_ready() {
    EXPECT_FALSE(simulation.is_ready());
    for (const Status& status :
         std::initializer_list<Status>{simulation.world(), simulation.events(), simulation.driver()}) {
      EXPECT_TRUE(refused(status, ErrorCode::not_ready, "call init first"));
    }
    EXPECT_EQ(must(simulation.step(1.5 * tick, [] { ADD_FAILURE(); })), 0);
  }

  /// By `rebuild`, or by `cleanup` and `init`.
  void renew(bool rebuilds) {
    must(rebuilds ? simulation.rebuild() : simulation.cleanup());
    must(simulation.init());
  }

  TestAllocator memory;
  BasicSimulation<Space> simulation;
};

TYPED_TEST_SUITE(OneObject, Spaces);

TYPED_TEST(OneObject, HasNothingBeforeInitOrAfterCleanup) {
  this->expect_not_ready();
  must(this->simulation.rebuild());
  must(this->simulation.cleanup());
  EXPECT_TRUE(refused(this->simulation.init({.threads = 0}), ErrorCode::invalid_argument));
  EXPECT_TRUE(refused(this->simulation.init({}, {.step_seconds = 0}), ErrorCode::invalid_argument));
  this->expect_not_ready();

  must(this->simulation.init({.allocator = this->memory.get()}));
  BasicWorld<TypeParam>& kept = this->world();
  EXPECT_EQ(kept.body_count(), 0U);
  add_rain(kept);
  must(this->simulation.init({.gravity = {1, 1}}));
  EXPECT_TRUE(this->simulation.is_ready() && kept.body_count() == 21 && kept.gravity().x == 0);
  EXPECT_FLOAT_EQ(must(this->simulation.step(1.5 * tick)), 0.5F);

  must(this->simulation.cleanup());
  this->expect_not_ready();
  EXPECT_TRUE(refused(kept.add_body({}), ErrorCode::not_ready, "call init first"));
  EXPECT_EQ(this->memory.bytes_in_use(), 0U);
}

TYPED_TEST(OneObject, HasNoGravityIn2DUnlessTold) {
  must(this->simulation.init({.units_per_meter = 1}));
  EXPECT_EQ(this->world().gravity().y, choose<TypeParam>(-9.81F, 0.0F));
  must(this->simulation.cleanup());
  must(this->simulation.init({.gravity = {0, -3}, .settings = {.substeps = 7}}, {.step_seconds = 0.01}));
  must(this->simulation.rebuild());
  EXPECT_TRUE(this->world().gravity().y == -3 && this->world().settings().substeps == 7);
  must(this->simulation.step(1));
  EXPECT_EQ(this->world().step_count(), 10U);
}

TYPED_TEST(OneObject, NeverLetsAnOldHandleNameANewBody) {
  must(this->simulation.init({.epoch = UINT32_MAX - 1}));
  std::set<BodyId> old;
  Checkpoint checkpoint;
  for (int round = 0; round < 8; ++round) {
    const BodyId body = add_probe(this->world());
    const Checkpoint newest = must(this->world().checkpoint());
    EXPECT_TRUE(refused(this->world().restore(std::exchange(checkpoint, newest)), ErrorCode::stale_handle));
    for (const BodyId stale : old) EXPECT_TRUE(refused(this->world().remove_body(stale), ErrorCode::stale_handle));
    EXPECT_TRUE(old.insert(body).second);
    this->renew(round % 3 != 0);
  }
}

TYPED_TEST(OneObject, StartsAfreshFromTheHookOrWhileDraining) {
  must(this->simulation.init());
  for (const bool rebuilds : {true, false}) {
    add_rain(this->world());
    int calls = 0;
    const auto hook = [&] {
      if (++calls == 3) this->renew(rebuilds);
    };
    EXPECT_EQ(must(this->simulation.step(5.5 * tick, hook)), 0);
    EXPECT_TRUE(calls == 3 && this->world().step_count() == 0 && this->events().empty());

    add_rain(this->world());
    must(this->simulation.step(0.1));
    ASSERT_GT(this->events().size(), 1U);
    calls = 0;
    this->events().drain([&](const BasicContactEvent<TypeParam>& event) {
      ++calls;
      this->renew(rebuilds);
      EXPECT_TRUE(refused(this->world().remove_body(event.a.body), ErrorCode::stale_handle));
    });
    EXPECT_TRUE(calls == 1 && this->world().body_count() == 0);
  }
  EXPECT_EQ(must(this->simulation.step(0.1, [&] { must(this->simulation.cleanup()); })), 0);
  this->expect_not_ready();
}

TYPED_TEST(OneObject, IsNotReplacedOrSteppedFromTheContactFilter) {
  must(this->simulation.init());
  add_rain(this->world());
  const auto meddle = [](void* context, const ContactSide&, const ContactSide&) {
    auto& meddled = *static_cast<BasicSimulation<TypeParam>*>(context);
    for (const Status& status : std::initializer_list<Status>{meddled.cleanup(), meddled.rebuild(), meddled.step(1)}) {
      EXPECT_TRUE(refused(status, ErrorCode::world_locked, "contact filter"));
    }
    return PairRule::ignore;
  };
  must(this->world().set_contact_filter({meddle, &this->simulation}));
  must(this->world().step(0.01F));
  must(this->simulation.step(0.1));
  EXPECT_TRUE(this->world().step_count() == 7 && this->events().empty());
}

TYPED_TEST(OneObject, KeepsItsWorldIfARebuildRunsOutOfMemory) {
  must(this->simulation.init({.allocator = this->memory.get()}));
  add_rain(this->world());
  std::uint64_t request = 0;
  for (;; ++request) {
    must(this->simulation.step(tick));
    this->memory.fail_after(request);
    const Status status = this->simulation.rebuild();
    if (status.ok()) break;
    EXPECT_TRUE(refused(status, ErrorCode::out_of_memory));
    EXPECT_TRUE(this->world().step_count() == request + 1 && !this->events().empty());
  }
  EXPECT_TRUE(request > 1 && this->world().body_count() == 0);
}

}  // namespace
}  // namespace cairn::test
