// The members of a world that concern the whole of it: its life, the step, rollback, saves and recordings. One that
// could not be made reads as empty.
#include "pipeline/gate.hpp"
#include "world/callbacks.hpp"
#include "world/restore.hpp"
#include "world/saves.hpp"

namespace cairn {

// ---- Life

template <class Space>
bool is_in_callback(const BasicWorld<Space>& world) {
  const Core<Space>* core = Core<Space>::of(world);
  return core != nullptr && core->is_in_callback();
}

template <class Space>
BasicWorld<Space>::BasicWorld() : BasicWorld(WorldDef{}) {}

template <class Space>
BasicWorld<Space>::BasicWorld(const WorldDef& def) {
  const Result<Core<Space>*> made = reported(make_state(def), "World");
  core_ = made.value_or(nullptr);
  status_ = {made.code(), made.message()};
}

template <class Space>
BasicWorld<Space>::BasicWorld(BasicWorld&& other) noexcept {
  *this = std::move(other);
}

template <class Space>
BasicWorld<Space>& BasicWorld<Space>::operator=(BasicWorld&& other) noexcept {
  if (this == &other) return *this;
  destroy_state(std::exchange(core_, std::exchange(other.core_, nullptr)));
  status_ = std::exchange(other.status_, invalid("this world was moved from"));
  if (core_ != nullptr && core_->watcher != nullptr) core_->watcher->after_move(*this);
  return *this;
}

template <class Space>
BasicWorld<Space>::~BasicWorld() {
  destroy_state(core_);
}

// ---- Stepping

template <class Space>
Status BasicWorld<Space>::step(float seconds) {
  if (const Status status = check_changeable(core_, status_); !status.ok()) return reported(status);
  if (core_->watcher != nullptr && !core_->watcher->before_step()) return reported(out_of_memory);
  const Status status = take_step(WorldState<Space>::of(*core_), seconds);
  record_step(*core_, seconds, status);
  if (status.ok() && core_->watcher != nullptr) core_->watcher->after_step();
  return reported(status);
}

template <class Space>
std::uint64_t BasicWorld<Space>::step_count() const {
  return core_ != nullptr ? core_->globals.step_count : 0;
}

template <class Space>
auto BasicWorld<Space>::contact_events() const -> std::span<const ContactEvent> {
  if (core_ == nullptr) return {};
  return core_->template get<Pipeline<Space>>().contact_events.published.span();
}

template <class Space>
std::span<const SleepEvent> BasicWorld<Space>::sleep_events() const {
  if (core_ == nullptr) return {};
  return core_->template get<Pipeline<Space>>().sleep_events.published.span();
}

template <class Space>
StepProfile BasicWorld<Space>::profile() const {
  return core_ != nullptr ? core_->profile : StepProfile{};
}

template <class Space>
auto BasicWorld<Space>::gravity() const -> Vector {
  return core_ != nullptr ? core_->globals.gravity : Vector{};
}

template <class Space>
Settings BasicWorld<Space>::settings() const {
  return core_ != nullptr ? core_->globals.settings : Settings{};
}

template <class Space>
Simd BasicWorld<Space>::simd() const {
  return core_ != nullptr ? WorldState<Space>::of(*core_).solver.simd() : Simd::scalar;
}

template <class Space>
Status BasicWorld<Space>::set_contact_filter(ContactFilter filter) {
  if (const Status status = check_changeable(core_, status_); !status.ok()) return reported(status);
  core_->contact_filter = filter;
  record_entry(*core_, WorldEntry::contact_filter, filter.decide != nullptr);
  return {};
}

// ---- Rollback

template <class Space>
Result<Checkpoint> BasicWorld<Space>::checkpoint() {
  if (const Status status = check_changeable(core_, status_); !status.ok()) return reported(status);
  const Result<Checkpoint> taken = core_->store.take_checkpoint();
  if (taken.ok()) record_entry(*core_, WorldEntry::checkpoint);
  return reported(taken);
}

template <class Space>
auto BasicWorld<Space>::restore(Checkpoint checkpoint) -> Result<RestoreReport> {
  Status status = check_changeable(core_, status_);
  if (status.ok()) status = restore_checkpoint(WorldState<Space>::of(*core_), checkpoint);
  if (!status.ok()) return reported(status);
  record_history(*core_, WorldEntry::restore, checkpoint);
  if (core_->watcher != nullptr) core_->watcher->after_restore();
  const auto& all = core_->template get<Bodies<Space>>();
  return RestoreReport{all.restored_moves.span(), all.returned.span(), all.removed.span()};
}

template <class Space>
Status BasicWorld<Space>::release(Checkpoint checkpoint) {
  Status status = check_changeable(core_, status_);
  if (status.ok()) status = core_->store.release(checkpoint);
  if (status.ok()) record_history(*core_, WorldEntry::release, checkpoint);
  return reported(status);
}

template <class Space>
std::uint64_t BasicWorld<Space>::hash() const {
  return core_ != nullptr ? core_->store.hash() : 0;
}

template <class Space>
Result<Difference> BasicWorld<Space>::first_difference(const BasicWorld& other) const {
  if (core_ == nullptr || other.core_ == nullptr) return reported(first_failure({status_, other.status_}));
  const Result<FieldDifference> found = core_->store.first_difference(other.core_->store);
  if (!found.ok()) return reported<Status>(found);
  const auto& [field, key] = found.value();
  Difference difference{field};
  // Its handles are this world's, unless only the other has the thing.
  for (const Core<Space>* core : {other.core_, core_}) {
    const auto& pipeline = core->template get<Pipeline<Space>>();
    if (key.subject == Subject::node && pipeline.nodes.contains(key.index))
      difference.body = pipeline.node_id(key.index);
    if (key.subject == Subject::link && pipeline.links.contains(key.index))
      difference.joint = pipeline.link_id(key.index);
    if (key.subject == Subject::proxy && pipeline.proxies.contains(key.index)) {
      difference.collider = pipeline.proxy_id(key.index);
      difference.body = pipeline.node_id(pipeline.proxies[key.index].node);
    }
  }
  // Where neither has it any more, they differ in the generation of its index.
  if (key.subject == Subject::node) difference.body.index = key.index;
  if (key.subject == Subject::proxy) difference.collider.index = key.index;
  if (key.subject == Subject::link) difference.joint.index = key.index;
  return difference;
}

// ---- Saves and recordings

template <class Space>
Result<Bytes> BasicWorld<Space>::save() const {
  if (const Status status = check_unlocked(core_, status_); !status.ok()) return reported(status);
  return reported(write_save(*core_, Terrain::in_the_save));
}

template <class Space>
Result<Bytes> BasicWorld<Space>::save_without_terrain() const {
  if (const Status status = check_unlocked(core_, status_); !status.ok()) return reported(status);
  return reported(write_save(*core_, Terrain::apart));
}

template <class Space>
Status BasicWorld<Space>::load(std::span<const std::byte> save) {
  const Status status = check_changeable(core_, status_);
  return reported(status.ok() ? replace_state(core_, save, Terrain::in_the_save) : status);
}

template <class Space>
Status BasicWorld<Space>::load_keeping_terrain(std::span<const std::byte> save) {
  const Status status = check_changeable(core_, status_);
  return reported(status.ok() ? replace_state(core_, save, Terrain::apart) : status);
}

template <class Space>
Status BasicWorld<Space>::start_recording() {
  const Status status = check_changeable(core_, status_);
  return reported(status.ok() ? cairn::start_recording(*core_) : status);
}

template <class Space>
Result<Bytes> BasicWorld<Space>::recording() const {
  if (core_ == nullptr) return reported(status_);
  return reported(copy_recording(*core_));
}

template <class Space>
Status BasicWorld<Space>::stop_recording() {
  if (const Status status = check_changeable(core_, status_); !status.ok()) return reported(status);
  if (!core_->recording) return reported(not_recording);
  core_->recording.reset();
  return {};
}

CAIRN_FOR_BOTH_SPACES(is_in_callback);
CAIRN_WORLD_MEMBERS;

}  // namespace cairn
