#include "systems/breakables/breakables.hpp"

#include "systems/breakables/fracture.hpp"

namespace cairn {

template <class Space>
Breakables<Space>::Breakables(Core<Space>& world) : core(world) {
  list_tables(*this);
}

template <class Space>
Breakables<Space>::~Breakables() {
  trim();
}

template <class Space>
void Breakables<Space>::put(Index body, const BreakableRecord<Space>& record) {
  // A packet finds by its record that a body at rest has changed.
  if (!records.contains(body) || record.bonds.items().data() != records[body].bonds.items().data())
    bodies.records.edit(body);
  records.put(body, true, record);
  if (!bodies.node(body).has_bonds) pipeline.nodes.edit(body).has_bonds = true;
  set_due(body, record.is_due);
}

template <class Space>
void Breakables<Space>::set_bonds(Index body, const Bonds<Space>& bonds, bool is_anchored) {
  const Index first = bodies.node(body).first_proxy;
  const bool is_one_piece = first == none || pipeline.proxies[first].siblings.next == first;
  if (bonds.empty() && is_one_piece && !is_anchored) {
    forget(body);
  } else {
    put(body, {bonds, is_anchored, true, foundation_of(body)});
  }
}

template <class Space>
void Breakables<Space>::attach_bonds(Index body, const Bonds<Space>& bonds, std::span<const Index> colliders,
                                     bool is_anchored, Foundation foundation) {
  for (auto& [def, generations] : bonds.edit()) {
    def.a = colliders[def.a];
    if (def.b) def.b = colliders[*def.b];
    generations = {pipeline.proxies[def.a].generation, def.b ? pipeline.proxies[*def.b].generation : 0};
  }
  put(body, {bonds, is_anchored, true, foundation});
}

template <class Space>
void Breakables<Space>::forget(Index body) {
  if (!bodies.node(body).has_bonds) return;
  bodies.records.edit(body);
  due.erase(body);
  records.remove(body);
  pipeline.nodes.edit(body).has_bonds = false;
}

template <class Space>
void Breakables<Space>::set_due(Index body, bool is_due) {
  if (records[body].is_due != is_due) records.edit(body).is_due = is_due;
  if (is_due) {
    due.insert(body);
  } else {
    due.erase(body);
  }
}

template <class Space>
bool Breakables<Space>::list_bonds(Index body, Array<BasicBond<Space>>& out) const {
  if (!bodies.node(body).is_breakable()) return true;
  Numbering places(core.allocator);
  bool complete = out.reserve_more(records[body].bonds.size());
  pipeline.for_each_proxy(body, [&](Index id) { complete = complete && places.number_of(id) != none; });
  if (!complete) return false;
  for (const StoredBond<Space>& bond : records[body].bonds.items()) {
    if (!still_holds(bodies, body, bond)) continue;
    BasicBond<Space>& listed = out.push(bond.def);
    listed.a = places.find(listed.a);
    if (listed.b) listed.b = places.find(*listed.b);
  }
  return true;
}

template <class Space>
void Breakables<Space>::take_strike(Index collider, const typename Space::Vector& impulse,
                                    const typename Space::Position& point) {
  const BasicPose<Space> pose = bodies.pose_of(bodies.body_of(collider));
  const auto within = unrotate(pose.rotation, to_float(point - pose.position));
  strikes.push({pipeline.proxy_id(collider), unrotate(pose.rotation, impulse), within});
}

template <class Space>
void Breakables<Space>::pieces_changed(Index body) {
  BreakableRecord<Space>& record = records.edit(body);
  record.is_anchored = record.is_anchored && !bodies.node(body).is_dynamic();
  record.lattice = {};
  bodies.records.edit(body);
  set_due(body, true);
}

template <class Space>
bool Breakables<Space>::reserve_unbonding(Index collider) {
  const Index body = bodies.body_of(collider);
  Array<StoredBond<Space>> kept(core.allocator);
  if (!kept.reserve(records[body].bonds.size())) return false;
  for (const StoredBond<Space>& bond : records[body].bonds.items()) {
    if (bond.def.a != collider && bond.def.b != collider) kept.push(bond);
  }
  return spared_.make(core.allocator, kept.span());
}

template <class Space>
void Breakables<Space>::unbond(Index collider) {
  const Index body = bodies.body_of(collider);
  set_bonds(body, std::exchange(spared_, {}), records[body].is_anchored);
}

template <class Space>
void Breakables<Space>::doubt_ground(Index body) {
  const Foundation foundation = foundation_of(body);
  if (!foundation.is_found || foundation.is_undermined || bodies.node(body).kind != BodyKind::fixed) return;
  records.edit(body).foundation.is_undermined = true;
  set_due(body, true);
}

template <class Space>
void Breakables<Space>::undermine(Index ground, const Aabb<Space>& aabb) {
  if (records.size() == 0) return;
  const Aabb<Space> reach = inflate(aabb, options_for(core, {}).gap);
  pipeline.bvhs.fixed.query(reach, [&](Index id) {
    if (bodies.body_of(id) != ground && overlaps(reach, pipeline.proxies[id].fat_aabb))
      doubt_ground(bodies.body_of(id));
  });
}

/// Its weight may come to bear another way, and on other ground.
template <class Space>
void Breakables<Space>::teleporting_body(Index body, const BasicPose<Space>& /*to*/) {
  if (!bodies.node(body).is_breakable()) return;
  set_due(body, true);
  doubt_ground(body);
}

template <class Space>
void Breakables<Space>::trim() {
  if (fracture_ == nullptr) return;
  std::destroy_at(fracture_);
  release(core.allocator, std::exchange(fracture_, nullptr), sizeof(Fracture<Space>));
}

template <class Space>
bool Breakables<Space>::reserve_events() {
  return bodies.split_events.reserve() && bond_events.reserve() && piece_events.reserve();
}

template <class Space>
bool Breakables<Space>::begin_step(float seconds) {
  if (records.size() == 0 && debris.empty()) {
    trim();
    strikes.clear();
    return true;
  }
  if (fracture_ == nullptr) {
    void* const memory = allocate(core.allocator, sizeof(Fracture<Space>));
    if (memory == nullptr) return false;
    fracture_ = std::construct_at(static_cast<Fracture<Space>*>(memory), *this);
  }
  return fracture_->begin_step(seconds);
}

template <class Space>
bool Breakables<Space>::end_collision() {
  return fracture_ == nullptr || fracture_->crumbling.ease_flanks();
}

template <class Space>
bool Breakables<Space>::add_constraints(SolverInput<Space>& /*input*/, float /*seconds*/) {
  bool may_break = false;
  if (fracture_ != nullptr && !fracture_->list_loaded(may_break)) return false;
  welds.scratch.may_retry = welds.scratch.may_retry || may_break;
  return reserve_events();
}

template <class Space>
bool Breakables<Space>::break_bodies(float seconds, bool& has_split) {
  return fracture_ == nullptr || fracture_->judge_listed(seconds, has_split);
}

template <class Space>
void Breakables<Space>::after_solver() {
  bodies.split_events.publish();
  bond_events.publish();
  piece_events.publish();
}

template <class Space>
void Breakables<Space>::after_impacts(float seconds) {
  // s. Enough to leave a wall 75 cm thick, at the least speed that counts.
  constexpr float lifetime = 0.5F;
  if (fracture_ != nullptr) fracture_->crumbling.restore_flanks();
  Index kept = 0;
  for (Debris<Space> each : debris) {
    each.age = fracture_ != nullptr && fracture_->crumbling.is_rammed(each) ? seconds : each.age + seconds;
    if (each.age < lifetime) debris[kept++] = each;
  }
  debris.truncate(kept);
}

/// Characters move after the solver, so the bonds feel them in the next step. A walk strikes nothing.
template <class Space>
bool Breakables<Space>::end_step() {
  if (records.size() == 0) return true;
  return std::ranges::all_of(characters.scratch.moves, [&](const CharacterMove<Space>& move) {
    const CharacterRecord<Space>& character = characters.records[move.character];
    const float mass = character.def.mass;
    const auto strike = [&](const CharacterHit<Space>& hit, const typename Space::Vector& velocity) {
      if (hit.collider == none || !(mass * length(velocity) > 0) || !can_break(bodies.body_of(hit.collider)))
        return true;
      if (!reserve_strikes(1)) return false;
      take_strike(hit.collider, mass * velocity, hit.point);
      strikes.back().mass = mass;
      strikes.back().lander = pipeline.node_id(character.body);
      return true;
    };
    return strike(move.wall, move.stopped) && strike(move.landing, -move.landing.speed * up_of(bodies, character));
  });
}

template <class Space>
void Breakables<Space>::abandon_step() {
  if (fracture_ != nullptr) fracture_->crumbling.restore_flanks();
}

template <class Space>
void Breakables<Space>::after_restore() {
  for (const auto& future : records.undone()) set_due(future.index, records[future.index].is_due);
}

template struct Breakables<Space2>;
template struct Breakables<Space3>;

}  // namespace cairn
