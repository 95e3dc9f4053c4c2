// The tables of bodies. Nothing in a save is trusted: definitions pass the checks that a game's calls do, and every
// link is rebuilt by the code that maintains it.
#include "pipeline/proxies.hpp"
#include "pipeline/saving.hpp"
#include "store/table_list.hpp"
#include "systems/bodies/changes.hpp"

namespace cairn {

template <class V, class Space>
// NOLINTNEXTLINE(misc-use-anonymous-namespace): lookup by argument would not find it there.
static void fields(V& v, Target<Space>& x) {
  v(1, "target", x.pose);
  v(2, "target", x.reached);
}

namespace {

template <class Space>
struct SavedBody {
  Index index = none;
  BasicBodyDef<Space> def{};
  Index neighbor = none;  ///< An earlier body of its sleeping island.
  bool has_mass = false;
};

template <class V, class Space>
void fields(V& v, SavedBody<Space>& x) {
  v(1, "body", x.index);
  v(2, "body", x.def);
  v(3, "island", x.neighbor);
  v(4, "character", x.has_mass);
}

template <class Space>
struct SavedCollider {
  Index index = none;
  BasicColliderDef<Space> def{};
};

template <class V, class Space>
void fields(V& v, SavedCollider<Space>& x) {
  v(1, "collider", x.index);
  v(2, "collider", x.def);
}

/// Each body is saved with its colliders, in their order.
template <class Space>
struct BodyTable {
  static constexpr std::uint8_t id = 1;

  static RecordKey key(const Bodies<Space>& /*bodies*/, Index i) { return {Subject::node, i}; }
  static void describe(auto& v, const Bodies<Space>& bodies, Index i) {
    v.look("", to_def({}, bodies.records[i], bodies.rest_pose(i), i));
  }

  static void save(FileWriter& file, const Bodies<Space>& bodies) {
    file.put(file.leaves_out_terrain ? bodies.records.size(Zone::low) : bodies.records.size());
    bodies.records.for_each([&](Index i, const BodyRecord<Space>& /*record*/) {
      if (!is_saved(file, i)) return;
      // A sleeping island's ring runs in the order of ids, so each body but the first can name an earlier one.
      const Index previous = bodies.node(i).island.previous;
      file.put(SavedBody<Space>{i, bodies.def_at_rest(i), previous < i ? previous : none, bodies.node(i).has_mass});
      Index count = 0;
      bodies.pipeline.for_each_proxy(i, [&](Index /*collider*/) { ++count; });
      file.put(count);
      bodies.pipeline.for_each_proxy(
          i, [&](Index collider) { file.put(SavedCollider<Space>{collider, bodies.collider_def(collider)}); });
    });
  }

  static void load(FileReader& file, Bodies<Space>& bodies) {
    if (!file.have_memory(reserve_records(bodies, Zone::low, 0, 0) && reserve_records(bodies, Zone::high, 0, 0)))
      return;
    file.repeat([&] {
      const auto body = file.get<SavedBody<Space>>();
      if (!load_body(file, bodies, body)) return;
      file.repeat([&] { load_collider(file, bodies, body.index, file.get<SavedCollider<Space>>()); });
      update_mass(bodies, body.index);
    });
  }

  static bool load_body(FileReader& file, Bodies<Space>& bodies, const SavedBody<Space>& body) {
    Pool<Node>& nodes = bodies.pipeline.nodes;
    const auto& [i, def, neighbor, has_mass] = body;
    file.expect(def.outside_rollback == is_terrain(i) && !(is_terrain(i) && file.own_terrain),
                "the data gives a body an index of the wrong range");
    if (!file.accept(check_stored(def)) || !expect_free(file, nodes, i) || !file.have_memory(bodies.reserve_change()))
      return false;
    Node node = to_node(def);
    node.generation = nodes[i].generation;
    node.has_mass = has_mass && def.kind == BodyKind::kinematic;
    put_body(bodies, i, node, def);
    if (!node.is_sleeper() || !def.asleep) return true;
    const bool joins = nodes.contains(neighbor) && nodes[neighbor].island.next != none;
    if (!file.expect(joins || neighbor == none, "the data puts a body in an island that it does not hold"))
      return false;
    join_ring(nodes, &Node::island, joins ? nodes[neighbor].island.next : none, i);
    return true;
  }

  static void load_collider(FileReader& file, Bodies<Space>& bodies, Index body, const SavedCollider<Space>& saved) {
    Pipeline<Space>& pipeline = bodies.pipeline;
    file.expect(zone_of(saved.index) == zone_of(body), "the data gives a collider an index of the wrong range");
    if (!file.ok() || !file.accept(check(saved.def, bodies.node(body).kind)) ||
        !expect_free(file, pipeline.proxies, saved.index) || !file.have_memory(bodies.colliders.reserve_values(1)))
      return;
    const Collider<Space> collider = to_collider(saved.def, body);
    add_proxy(pipeline, saved.index, pipeline.proxies[saved.index].generation, body, collider);
    bodies.colliders.share(saved.index, collider);
  }
};

template <class Space>
struct ColliderTable {
  static RecordKey key(const Bodies<Space>& /*bodies*/, Index i) { return {Subject::proxy, i}; }
  static void describe(auto& v, const Bodies<Space>& bodies, Index i) { v.look("", to_def({}, bodies.colliders[i])); }
};

template <class Space>
struct SavedMotion {
  Index body = none;
  BasicVelocity<Space> velocity{};
  typename Space::Vector force{};
  typename Space::Angular torque{};
  float rest_time = 0;
  std::optional<Target<Space>> target{};
};

template <class V, class Space>
void fields(V& v, SavedMotion<Space>& x) {
  v(1, "body", x.body);
  v(2, "linear_velocity", x.velocity.linear);
  v(3, "angular_velocity", x.velocity.angular);
  v(4, "force", x.force);
  v(5, "torque", x.torque);
  v(6, "rest_time", x.rest_time);
  v(7, "target", x.target);
}

/// It covers their traits and targets too.
template <class Space>
struct AwakeBodyTable {
  static constexpr std::uint8_t id = 3;

  static SavedMotion<Space> saved(const Bodies<Space>& bodies, Index slot) {
    const AwakeBody<Space>& body = bodies.awake[slot];
    return {body.index,
            {body.motion.linear, body.motion.angular},
            body.load.force,
            body.load.torque,
            body.motion.rest_time,
            bodies.target_at(slot)};
  }

  static RecordKey key(const Bodies<Space>& bodies, Index slot) { return {Subject::node, bodies.awake[slot].index}; }

  static void describe(auto& v, const Bodies<Space>& bodies, Index slot) {
    v.look("", bodies.pose_at(slot));
    v.look("", saved(bodies, slot));
    v.begin_caches();
    v.look("fat_aabb", bodies.awake[slot].motion.clearance);
  }

  static void save(FileWriter& file, const Bodies<Space>& bodies) {
    file.put(bodies.awake.size());
    for (Index slot = 0; slot < bodies.awake.size(); ++slot) file.put(saved(bodies, slot));
  }

  static void load(FileReader& file, Bodies<Space>& bodies) {
    file.repeat([&] { load_motion(file, bodies, file.get<SavedMotion<Space>>()); });
  }

  static void load_motion(FileReader& file, Bodies<Space>& bodies, const SavedMotion<Space>& motion) {
    const auto can_move = [](const Node& node) {
      return node.enabled && node.kind != BodyKind::fixed && !node.is_awake() && node.island.next == none;
    };
    if (!file.expect(bodies.records.contains(motion.body) && can_move(bodies.node(motion.body)),
                     "the data moves a body that cannot be awake") ||
        !file.have_memory(reserve_room(bodies.pipeline, {.nodes = 1}))) {
      return;
    }
    occupy_slot(bodies.pipeline, motion.body);
    AwakeBody<Space>& body = bodies.awake.back();
    body.motion = {motion.velocity.linear, motion.velocity.angular, motion.rest_time};
    body.load.force = motion.force;
    body.load.torque = motion.torque;
    if (!motion.target) return;
    file.accept(check(motion.target->pose));
    file.expect(!bodies.node(motion.body).is_dynamic(), "the data gives a dynamic body a target");
    bodies.traits.back().target = bodies.targets.size();
    file.have_memory(bodies.targets.try_push({motion.target->pose, motion.body, motion.target->reached}));
  }

  static void save_cache(FileWriter& file, const Bodies<Space>& bodies) {
    file.put(bodies.flags.needs_refit);
    for (const AwakeBody<Space>& body : bodies.awake) file.put(body.motion.clearance);
  }

  static void load_cache(FileReader& file, Bodies<Space>& bodies) {
    file.fill(bodies.flags.needs_refit);
    for (AwakeBody<Space>& body : bodies.awake) file.fill(body.motion.clearance);
  }
};

}  // namespace

template <class Space>
void list_tables(Bodies<Space>& bodies) {
  TableList<Bodies<Space>> list(bodies.core.store, bodies);
  list.template add<BodyTable<Space>>(bodies.records);
  list.template add<ColliderTable<Space>>(bodies.colliders);
  list.template add<AwakeBodyTable<Space>>(bodies.awake);
  list.template add_list<4, LoadPass::caches>(bodies.corrected);
  list.add(bodies.traits);
  list.add(bodies.targets);
  list.add(bodies.flags);
  list.add(bodies.moves);
}

template void list_tables(Bodies<Space2>&);
template void list_tables(Bodies<Space3>&);

}  // namespace cairn
