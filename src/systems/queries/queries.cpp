// The members of a world that query it.
#include "systems/queries/queries.hpp"

#include "pipeline/gate.hpp"
#include "systems/queries/explosion.hpp"
#include "systems/queries/search.hpp"

namespace cairn {
namespace queries {
namespace {

/// Null for the present.
template <class Space>
Result<const PastView<Space>*> view_for(const Core<Space>& world, const QueryFilter& filter) {
  if (!filter.past && filter.only != BodyId{} && !world.template get<Pipeline<Space>>().contains(filter.only))
    return stale_body;
  if (!filter.past) return nullptr;
  return world.template get<Queries<Space>>().past.at(*filter.past);
}

/// The way in for every query.
template <class Value, class Space, class MakeProbe, class Find>
Result<Value> ask(const Core<Space>* world, Caller caller, const QueryFilter& filter, MakeProbe make_probe, Find find) {
  if (world == nullptr) return reported(*caller.status, caller.name);
  const StandardFloats floats;
  const auto probe = make_probe();
  if (const Status status = probe.check(); !status.ok()) return reported(status, caller.name);
  const Result<const PastView<Space>*> past = view_for(*world, filter);
  if (!past.ok()) return reported<Status>(past, caller.name);
  Result<Value> found = find(Search<Space>(world->template get<Bodies<Space>>(), filter, past.value()), probe);
  if (!found.ok()) detail::report(found, caller.name);
  return found;
}

template <class Space, class MakeProbe>
Result<std::optional<BasicQueryHit<Space>>> first_hit(const Core<Space>* world, Caller caller,
                                                      const QueryFilter& filter, MakeProbe make_probe) {
  return ask<std::optional<BasicQueryHit<Space>>>(
      world, caller, filter, make_probe,
      [](const Search<Space>& search, const auto& probe) { return search.first(probe); });
}

template <class Space, class MakeProbe>
Result<std::size_t> all_hits(const Core<Space>* world, Caller caller, const QueryFilter& filter,
                             const BasicHitSink<Space>& sink, MakeProbe make_probe) {
  if (world == nullptr) return reported(*caller.status, caller.name);
  // A callback may even replace the world's state, so the list owes nothing to that.
  const Allocator allocator = world->allocator;
  Array<BasicQueryHit<Space>> hits(allocator);
  const auto find = [&](const Search<Space>& search, const auto& probe) -> Result<std::size_t> {
    if (sink.visit == nullptr) return search.fill(probe, sink.buffer);
    if (!search.list(probe, hits)) return out_of_memory;
    return hits.size();
  };
  const Result<std::size_t> count = ask<std::size_t>(world, caller, filter, make_probe, find);
  for (Index i = 0; count.ok() && i < hits.size(); ++i) sink.visit(sink.context, hits[i]);
  return count;
}

template <class Space>
Status cast_rays(Core<Space>& world, std::span<const BasicRay<Space>> rays,
                 std::span<std::optional<BasicQueryHit<Space>>> out, const QueryFilter& filter) {
  constexpr Index grain = 64;
  if (rays.size() > zone_size) return {ErrorCode::limit_exceeded, "a batch can have at most 2^30 rays"};
  if (out.size() < rays.size()) return invalid("the buffer must have room for a result for each ray");
  const StandardFloats floats;
  for (const BasicRay<Space>& ray : rays) {
    if (const Status status = RayProbe<Space>(ray).check(); !status.ok()) return status;
  }
  const Result<const PastView<Space>*> past = view_for(world, filter);
  if (!past.ok()) return past;
  const Search<Space> search(world.template get<Bodies<Space>>(), filter, past.value());
  const auto cast = [&](Index begin, Index end, Index /*worker*/) {
    for (Index i = begin; i < end; ++i) out[i] = search.first(RayProbe<Space>(rays[i]));
  };
  // One batch at a time has the world's threads. Another meanwhile stays on its own.
  if (world.workers_are_lent.exchange(true)) {
    cast(0, static_cast<Index>(rays.size()), 0);
  } else {
    world.workers.for_each(static_cast<Index>(rays.size()), grain, cast);
    world.workers_are_lent = false;
  }
  return {};
}

}  // namespace
}  // namespace queries

template <class Space>
auto BasicWorld<Space>::cast_ray(const Ray& ray, const QueryFilter& filter) const -> Result<std::optional<QueryHit>> {
  return queries::first_hit(core_, status_, filter, [&] { return RayProbe<Space>(ray); });
}

template <class Space>
Result<bool> BasicWorld<Space>::cast_ray_any(const Ray& ray, const QueryFilter& filter) const {
  return queries::ask<bool>(
      core_, status_, filter, [&] { return RayProbe<Space>(ray); },
      [](const Search<Space>& search, const auto& probe) { return search.any(probe); });
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::cast_ray_all(const Ray& ray, const HitSink& hits,
                                                    const QueryFilter& filter) const {
  return queries::all_hits(core_, status_, filter, hits, [&] { return RayProbe<Space>(ray); });
}

template <class Space>
Status BasicWorld<Space>::cast_rays(std::span<const Ray> rays, std::span<std::optional<QueryHit>> out,
                                    const QueryFilter& filter) const {
  return reported(core_ != nullptr ? queries::cast_rays(*core_, rays, out, filter) : status_);
}

template <class Space>
auto BasicWorld<Space>::cast_shape(const Shape& shape, const Pose& pose, Vector travel, const QueryFilter& filter) const
    -> Result<std::optional<QueryHit>> {
  return queries::first_hit(core_, status_, filter, [&] { return CastProbe<Space>(shape, pose, travel); });
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::overlap_shape(const Shape& shape, const Pose& pose, const HitSink& hits,
                                                     const QueryFilter& filter) const {
  return queries::all_hits(core_, status_, filter, hits, [&] { return NearProbe<Space>::in_shape(shape, pose); });
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::overlap_box(Position low, Position high, const HitSink& hits,
                                                   const QueryFilter& filter) const {
  return queries::all_hits(core_, status_, filter, hits, [&] { return NearProbe<Space>::in_box(low, high); });
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::overlap_point(Position point, const HitSink& hits,
                                                     const QueryFilter& filter) const {
  return queries::all_hits(core_, status_, filter, hits, [&] { return PointProbe<Space>(point); });
}

template <class Space>
auto BasicWorld<Space>::closest_point(Position point, float max_distance, const QueryFilter& filter) const
    -> Result<std::optional<QueryHit>> {
  return queries::first_hit(core_, status_, filter, [&] { return NearProbe<Space>::around(point, max_distance); });
}

template <class S>
struct CallTable<Queries<S>> : CallList<calls::explode<S>> {};

template <class Space>
bool play_call(Queries<Space>& queries, std::uint8_t number, FileReader& file) {
  return CallTable<Queries<Space>>::play(queries, number, file);
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::explode(const Explosion& explosion) {
  return change<calls::explode<Space>>(core_, status_, explosion);
}

template bool play_call(Queries<Space2>&, std::uint8_t, FileReader&);
template bool play_call(Queries<Space3>&, std::uint8_t, FileReader&);
CAIRN_WORLD_MEMBERS;

}  // namespace cairn
