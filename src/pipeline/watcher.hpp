// How the fixed-step driver follows a world, whoever makes the calls. A watcher only reads.
#pragma once

#include "cairn/world.hpp"

namespace cairn {

template <class Space>
class Watcher {
 public:
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  /// The step is about to replace the report. False has it refused, for want of memory.
  [[nodiscard]] virtual bool before_step() = 0;
  virtual void after_step() = 0;
  /// The restore can no longer fail.
  virtual void before_restore() = 0;
  virtual void after_restore() = 0;
  virtual void after_add(std::uint32_t body) = 0;
  virtual void after_teleport(std::uint32_t body) = 0;
  /// These come in pairs.
  virtual void before_correction(std::uint32_t body) = 0;
  virtual void after_correction(std::uint32_t body) = 0;
  virtual void after_load() = 0;
  virtual void after_move(BasicWorld<Space>& world) = 0;
  virtual void before_destruction() = 0;

 protected:
  Watcher() = default;
  ~Watcher() = default;
};

}  // namespace cairn
