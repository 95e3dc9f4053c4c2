// One body with its colliders, stored apart from any world.
#pragma once

#include <cstddef>
#include <span>

#include "cairn/body.hpp"
#include "cairn/collider.hpp"

namespace cairn {

/// What `save_body` wrote, as definitions to change at will and to give to `add_body` any number of times. The copies
/// share their hulls and meshes. Needs no world, and may be loaded on any thread.
template <class Space>
class BasicPrefab {
 public:
  [[nodiscard]] static Result<BasicPrefab> load(std::span<const std::byte> bytes, const Allocator& allocator = {});

  BasicPrefab() = default;
  BasicPrefab(BasicPrefab&& other) noexcept;
  BasicPrefab& operator=(BasicPrefab&& other) noexcept;
  BasicPrefab(const BasicPrefab&) = delete;
  BasicPrefab& operator=(const BasicPrefab&) = delete;
  ~BasicPrefab();

  /// At the pose at which it was saved, at rest, and not asleep.
  [[nodiscard]] const BasicBodyDef<Space>& body() const { return body_; }
  [[nodiscard]] BasicBodyDef<Space>& body() { return body_; }
  /// Those of the body, oldest first.
  [[nodiscard]] std::span<const BasicColliderDef<Space>> colliders() const { return colliders_; }
  [[nodiscard]] std::span<BasicColliderDef<Space>> colliders() { return colliders_; }

 private:
  BasicBodyDef<Space> body_;
  std::span<BasicColliderDef<Space>> colliders_;
  std::size_t capacity_ = 0;
  Allocator allocator_;
};

using Prefab = BasicPrefab<Space3>;
using Prefab2D = BasicPrefab<Space2>;

}  // namespace cairn
