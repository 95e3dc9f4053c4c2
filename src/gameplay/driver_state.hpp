// What a driver holds while it has a world. It comes from that world's allocator, and goes when the world does.
#pragma once

#include "gameplay/accumulator.hpp"
#include "gameplay/backlog.hpp"
#include "gameplay/frame_forces.hpp"
#include "gameplay/interpolation.hpp"

namespace cairn {

template <class Space>
class detail::DriverState final : public Watcher<Space> {
 public:
  /// Replaces the state that `owner` has, if there is memory.
  [[nodiscard]] static bool create(BasicWorld<Space>& driven, DriverState*& owner) {
    void* memory = allocate(WorldState<Space>::of(driven)->allocator, sizeof(DriverState));
    if (memory == nullptr) return false;
    if (owner != nullptr) owner->detach();
    owner = std::construct_at(static_cast<DriverState*>(memory), driven, owner);
    return true;
  }

  DriverState(BasicWorld<Space>& driven, DriverState*& owner)
      : owner_(&owner), world_(&driven), allocator_(state().allocator) {
    state().watcher = this;
  }

  /// Leaves the world to itself, and destroys this state.
  void detach() {
    state().watcher = nullptr;
    before_destruction();
  }

  [[nodiscard]] BasicWorld<Space>& world() const { return *world_; }
  [[nodiscard]] WorldState<Space>& state() const { return *WorldState<Space>::of(*world_); }

  bool before_step() override { return moves.reserve(state()) && backlog.copy_unread(state().report); }

  void after_step() override {
    moves.update(state().report);
    backlog.add_report(state());
  }

  void after_restore() override {
    moves.update(state().report);
    backlog.drop_after(state().hot.globals.step_count);
    forces.clear();
  }

  void after_load() override {
    backlog.clear();
    forces.clear();
  }

  void after_move(BasicWorld<Space>& moved) override { world_ = &moved; }

  void before_destruction() override {
    *owner_ = nullptr;
    const Allocator allocator = allocator_;
    std::destroy_at(this);
    release(allocator, this, sizeof(DriverState));
  }

 private:
  DriverState** owner_;
  BasicWorld<Space>* world_;
  const Allocator allocator_;

 public:
  Accumulator accumulator;
  float step_seconds = 0;  ///< Of the frame in hand.
  std::uint32_t steps_taken = 0;
  FrameForces<Space> forces{allocator_};
  Backlog<Space> backlog{allocator_};
  MoveIndex<Space> moves{allocator_};
};

}  // namespace cairn
