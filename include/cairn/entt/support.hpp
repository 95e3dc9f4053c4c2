// The arithmetic and the checks that the ECS bridge leaves to the compiled library. They need no EnTT.
#pragma once

#include "cairn/body.hpp"
#include "cairn/collider.hpp"
#include "cairn/result.hpp"

namespace cairn::ecs::detail {

/// Where `inner` is, given that it lies in `outer`. Both are checked as a body's or a collider's pose would be.
template <class Space>
[[nodiscard]] Result<BasicTransform<Space>> nest(const BasicTransform<Space>& outer,
                                                 const BasicTransform<Space>& inner);
template <class Space>
[[nodiscard]] Result<BasicPose<Space>> nest(const BasicPose<Space>& outer, const BasicTransform<Space>& inner);
template <class Space>
[[nodiscard]] Result<BasicPose<Space>> nest(const BasicPose<Space>& outer, const BasicPose<Space>& inner);

/// Whether every field is in its range.
template <class Space>
[[nodiscard]] Status validate(const BasicBodyDef<Space>& def);
template <class Space>
[[nodiscard]] Status validate(const BasicColliderDef<Space>& def, BodyKind kind);

}  // namespace cairn::ecs::detail
