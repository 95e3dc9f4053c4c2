// The members of a world that read its bodies and colliders. One that could not be made reads as empty.
#pragma once

#include "pipeline/gate.hpp"
#include "systems/bodies/prefab.hpp"
#include "systems/bodies/state_calls.hpp"

namespace cairn {

template <class Space>
auto BasicWorld<Space>::moves() const -> std::span<const BodyMove> {
  if (core_ == nullptr) return {};
  return core_->template get<Bodies<Space>>().moves.span();
}

template <class Space>
std::size_t BasicWorld<Space>::body_count() const {
  return core_ != nullptr ? core_->template get<Bodies<Space>>().records.size() : 0;
}

template <class Space>
std::size_t BasicWorld<Space>::awake_count() const {
  return core_ != nullptr ? core_->template get<Bodies<Space>>().awake.size() : 0;
}

template <class Space>
std::size_t BasicWorld<Space>::bodies(std::span<BodyId> out) const {
  if (core_ == nullptr) return 0;
  const auto& all = core_->template get<Bodies<Space>>();
  Listing<BodyId> listing{out};
  all.records.for_each([&](Index id, const BodyRecord<Space>& /*body*/) { listing.add(all.pipeline.node_id(id)); });
  return listing.count;
}

template <class Space>
bool BasicWorld<Space>::contains(BodyId body) const {
  return core_ != nullptr && check_handle(*core_, body).ok();
}

template <class Space>
bool BasicWorld<Space>::contains(ColliderId collider) const {
  return core_ != nullptr && check_handle(*core_, collider).ok();
}

template <class Space>
auto BasicWorld<Space>::body_def(BodyId body) const -> Result<BodyDef> {
  return read<BodyDef, Bodies<Space>>(core_, status_, body, [](const Bodies<Space>& all, Index id) {
    BodyDef def = all.def_at_rest(id);
    def.linear_velocity = all.velocity_of(id).linear;
    def.angular_velocity = all.velocity_of(id).angular;
    return def;
  });
}

template <class Space>
auto BasicWorld<Space>::pose(BodyId body) const -> Result<Pose> {
  return read<Pose, Bodies<Space>>(core_, status_, body,
                                   [](const Bodies<Space>& all, Index id) { return all.pose_of(id); });
}

template <class Space>
Status BasicWorld<Space>::poses(std::span<const BodyId> bodies, std::span<Pose> out) const {
  if (core_ == nullptr) return reported(status_);
  const auto& all = core_->template get<Bodies<Space>>();
  if (const Status status = check_bulk_read(all.pipeline, bodies, out.size()); !status.ok()) return reported(status);
  std::ranges::transform(bodies, out.begin(), [&](BodyId body) { return all.pose_of(body.index); });
  return {};
}

template <class Space>
auto BasicWorld<Space>::velocity(BodyId body) const -> Result<Velocity> {
  return read<Velocity, Bodies<Space>>(core_, status_, body,
                                       [](const Bodies<Space>& all, Index id) { return all.velocity_of(id); });
}

template <class Space>
auto BasicWorld<Space>::mass_properties(BodyId body) const -> Result<MassProperties> {
  return read<MassProperties, Bodies<Space>>(core_, status_, body, [](const Bodies<Space>& all, Index id) {
    return all.node(id).kind == BodyKind::fixed ? compute_mass(all, id) : all.records[id].mass;
  });
}

template <class Space>
Result<bool> BasicWorld<Space>::is_awake(BodyId body) const {
  return read<bool, Bodies<Space>>(core_, status_, body,
                                   [](const Bodies<Space>& all, Index id) { return all.node(id).is_awake(); });
}

template <class Space>
Result<std::uint64_t> BasicWorld<Space>::user_data(BodyId body) const {
  return read<std::uint64_t, Bodies<Space>>(core_, status_, body,
                                            [](const Bodies<Space>& all, Index id) { return all.node(id).user_data; });
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::colliders(BodyId body, std::span<ColliderId> out) const {
  return read<std::size_t, Bodies<Space>>(core_, status_, body, [&](const Bodies<Space>& all, Index id) {
    Listing<ColliderId> listing{out};
    all.pipeline.for_each_proxy(id, [&](Index collider) { listing.add(all.pipeline.proxy_id(collider)); });
    return listing.count;
  });
}

template <class Space>
auto BasicWorld<Space>::state(BodyId body) const -> Result<BodyState> {
  return read<BodyState, Bodies<Space>>(core_, status_, body, calls::state_of<Space>);
}

template <class Space>
Result<Bytes> BasicWorld<Space>::save_body(BodyId body) const {
  return read<Bytes, Bodies<Space>>(core_, status_, body, save_prefab<Space>);
}

template <class Space>
auto BasicWorld<Space>::collider_def(ColliderId collider) const -> Result<ColliderDef> {
  return read<ColliderDef, Bodies<Space>>(core_, status_, collider,
                                          [](const Bodies<Space>& all, Index id) { return all.collider_def(id); });
}

template <class Space>
Result<BodyId> BasicWorld<Space>::body_of(ColliderId collider) const {
  return read<BodyId, Bodies<Space>>(core_, status_, collider, [](const Bodies<Space>& all, Index id) {
    return all.pipeline.node_id(all.body_of(id));
  });
}

template <class Space>
Result<std::uint64_t> BasicWorld<Space>::user_data(ColliderId collider) const {
  return read<std::uint64_t, Bodies<Space>>(
      core_, status_, collider, [](const Bodies<Space>& all, Index id) { return all.pipeline.proxies[id].user_data; });
}

}  // namespace cairn
