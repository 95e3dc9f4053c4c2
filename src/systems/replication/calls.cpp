// The members of a world that replicate its bodies.
#include "pipeline/gate.hpp"
#include "systems/replication/replication.hpp"

namespace cairn {

template <class V, class Space>
// NOLINTNEXTLINE(misc-use-anonymous-namespace): lookup by argument would not find it there.
static void fields(V& v, BasicPlacement<Space>& x) {
  v(1, "pose", x.pose);
  v.user_data(2, x.user_data_offset);
}

namespace {

/// The way in for a call that only reads.
template <class Value, class Space, class Read>
Result<Value> read_replicas(const Core<Space>* core, Caller caller, Read reading) {
  if (const Status status = check_unlocked(core, *caller.status); !status.ok()) return reported(status, caller.name);
  const StandardFloats floats;
  return reported<Result<Value>>(reading(core->template get<Replication<Space>>()), caller.name);
}

}  // namespace

template <class S>
struct CallTable<Replication<S>> : CallList<add_bodies<S>, apply_changes<S>> {};

template <class Space>
bool play_call(Replication<Space>& replication, std::uint8_t number, FileReader& file) {
  if constexpr (lean_build) return !file.require(not_in_lean_build);
  return CallTable<Replication<Space>>::play(replication, number, file);
}

template <class Space>
Result<std::optional<BodyId>> BasicWorld<Space>::find_body(std::uint64_t user_data) const {
  if (core_ == nullptr) return reported(status_);
  if (user_data == 0) return reported(invalid("user data of zero names no body"));
  const auto& replication = core_->template get<Replication<Space>>();
  const Result<Index> found = replication.names.find(user_data);
  if (!found.ok()) return reported<Status>(found);
  return found.value() == none ? std::nullopt : std::optional(replication.pipeline.node_id(found.value()));
}

template <class Space>
Result<Bytes> BasicWorld<Space>::save_bodies(std::span<const BodyId> bodies) const {
  return read_replicas<Bytes>(core_, status_,
                              [&](const Replication<Space>& all) { return cairn::save_bodies(all, bodies); });
}

template <class Space>
Result<AddedBodies> BasicWorld<Space>::add_bodies(std::span<const std::byte> saved, const Placement& placement,
                                                  Wake wake) {
  return change<cairn::add_bodies<Space>>(core_, status_, saved, placement, wake);
}

template <class Space>
Result<Bytes> BasicWorld<Space>::changes_of(std::span<const BodyId> bodies, std::optional<Checkpoint> since) const {
  return read_replicas<Bytes>(core_, status_,
                              [&](const Replication<Space>& all) { return write_changes(all, {bodies, {}}, since); });
}

template <class Space>
Result<Bytes> BasicWorld<Space>::changes_in(Position low, Position high, std::optional<Checkpoint> since) const {
  return read_replicas<Bytes>(core_, status_, [&](const Replication<Space>& all) {
    return write_changes(all, {{}, std::array{low, high}}, since);
  });
}

template <class Space>
Result<AppliedChanges> BasicWorld<Space>::apply_changes(std::span<const std::byte> packet) {
  return change<cairn::apply_changes<Space>>(core_, status_, packet);
}

template bool play_call(Replication<Space2>&, std::uint8_t, FileReader&);
template bool play_call(Replication<Space3>&, std::uint8_t, FileReader&);
CAIRN_WORLD_MEMBERS;

}  // namespace cairn
