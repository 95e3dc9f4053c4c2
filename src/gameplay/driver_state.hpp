// What a driver holds while it has a world. It comes from that world's allocator, and goes when the world does.
#pragma once

#include "gameplay/accumulator.hpp"
#include "gameplay/backlog.hpp"
#include "gameplay/blending.hpp"
#include "gameplay/frame_forces.hpp"
#include "gameplay/interpolation.hpp"

namespace cairn {

template <class Space>
class detail::DriverState final : public Watcher<Space> {
 public:
  /// Replaces the state that `owner` has, if there is memory.
  [[nodiscard]] static bool create(BasicWorld<Space>& driven, DriverState*& owner) {
    void* memory = allocate(Core<Space>::of(driven)->allocator, sizeof(DriverState));
    if (memory == nullptr) return false;
    if (owner != nullptr) owner->detach();
    owner = std::construct_at(static_cast<DriverState*>(memory), driven, owner);
    return true;
  }

  DriverState(BasicWorld<Space>& driven, DriverState*& owner)
      : owner_(&owner), world_(&driven), allocator_(core().allocator) {
    core().watcher = this;
  }

  /// Leaves the world to itself, and destroys this state.
  void detach() {
    core().watcher = nullptr;
    before_destruction();
  }

  [[nodiscard]] BasicWorld<Space>& world() const { return *world_; }
  [[nodiscard]] Core<Space>& core() const { return *Core<Space>::of(*world_); }
  [[nodiscard]] const Bodies<Space>& bodies() const { return core().template get<Bodies<Space>>(); }

  bool before_step() override { return moves.reserve(bodies()) && backlog.copy_unread(world()); }

  void after_step() override {
    moves.update(bodies());
    blending.after_step(bodies());
    backlog.add_step(world());
  }

  void before_restore() override { blending.before_restore(bodies(), accumulator.alpha()); }

  void after_restore() override {
    moves.update(bodies());
    blending.after_restore(bodies());
    backlog.drop_after(core().globals.step_count);
    forces.clear();
  }

  void after_add(Index body) override { blending.after_add(bodies(), body); }
  void after_teleport(Index body) override { blending.after_teleport(bodies(), body); }
  void before_correction(Index body) override { blending.before_correction(bodies(), body, accumulator.alpha()); }
  void after_correction(Index body) override { blending.after_correction(bodies(), body); }

  void after_load() override {
    blending.after_load();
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
  Blending<Space> blending{allocator_, moves};
};

}  // namespace cairn
