#include "solver/direct/plan.hpp"

#include <numeric>

#include "base/sorting.hpp"

namespace cairn {

bool DirectPlan::arrange(const Islands& islands, const Schedule& schedule) {
  systems.clear();
  slots.clear();
  pattern.clear();
  joint_count = row_count = 0;
  if (links.empty()) return true;
  const Index nodes = schedule.number_of_slot.size();
  if (!parents_.resize(nodes) || !counted_.assign(nodes, none) || !order_.resize(links.size()) ||
      !unsorted_.resize(links.size()))
    return false;
  std::iota(parents_.begin(), parents_.end(), Index{0});
  for (const DirectLink& link : links) unite(parents_, link.end);
  for (Index i = 0; i < links.size(); ++i)
    order_[i] = std::uint64_t{find_root(parents_, member_of(links[i]))} << 32 | i;
  sort_numbers(order_);
  links.swap(unsorted_);
  for (Index i = 0; i < links.size(); ++i) links[i] = unsorted_[static_cast<Index>(order_[i])];

  for (Range own; own.end < links.size(); own.begin = own.end) {
    while (own.end < links.size() && order_[own.end] >> 32 == order_[own.begin] >> 32) ++own.end;
    if (!add_system(schedule.group_of_island[islands.of_link(links[own.begin])], own)) return false;
  }
  sort_items(systems, {}, &DirectSystem::group);
  return true;
}

bool DirectPlan::add_system(Index group, Range own) {
  const std::span<DirectLink> members = links.span().subspan(own.begin, own.size());
  const auto joins_two = [](const DirectLink& link) { return !ContactLink::is_non_dynamic(link.end[0] | link.end[1]); };
  Index count = 0;
  for (const DirectLink& link : members) {
    for (const Index end : link.end) {
      if (!ContactLink::is_non_dynamic(end) && counted_[end] == none) counted_[end] = count++;
    }
  }
  const auto join = [&](const DirectLink& link) {
    return !joins_two(link) || pattern.join(counted_[link.end[0]], counted_[link.end[1]]);
  };
  DirectSystem system{group, own, {slots.size(), slots.size() + count}, {row_count, row_count}};
  if (!pattern.begin(count) || !std::ranges::all_of(members, join) || !pattern.eliminate() ||
      !slots.resize(system.bodies.end))
    return false;

  for (DirectLink& link : members) {
    for (const int side : {0, 1}) {
      if (ContactLink::is_non_dynamic(link.end[side])) continue;
      link.body[side] = pattern.number_of(counted_[link.end[side]]);
      slots[link.body[side]] = link.end[side];
    }
    if (joins_two(link)) link.block = pattern.block_of(link.body[0], link.body[1]);
    if (link.is_joint) link.place = joint_count++;
    row_count += link.most_rows;
  }
  system.rows.end = row_count;
  return systems.try_push(system);
}

Range DirectPlan::systems_of(const Group& group) const {
  const auto own = std::ranges::equal_range(systems, group.number, {}, &DirectSystem::group);
  return {static_cast<Index>(own.begin() - systems.begin()), static_cast<Index>(own.end() - systems.begin())};
}

}  // namespace cairn
