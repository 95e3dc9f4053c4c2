#include "solver/schedule/joint_plan.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/sorting.hpp"

namespace cairn {

bool JointPlan::arrange() {
  if (!std::ranges::is_sorted(links, {}, &JointLink::id)) sort_items(links, {}, &JointLink::id);
  if (!assemblies.find(links.span(), masses.span(), roots()) || !taken_.assign(masses.size(), {}) ||
      !place_of_slot.resize(links.size()))
    return false;
  for (JointLink& link : links) {
    CAIRN_ASSERT(link.end[0] != link.end[1] && (link.layout.locked & link.layout.driven) == 0);
    if (link.assembly == none) continue;
    Colors of_non_dynamic;
    const auto colors_at = [&](Index end) -> Colors& {
      return ContactLink::is_non_dynamic(end) ? of_non_dynamic : taken_[roots().of(end)];
    };
    Colors& a = colors_at(link.end[0]);
    Colors& b = colors_at(link.end[1]);
    link.color = std::countr_one(a.low | b.low);
    if (link.color < 64) {
      a.low |= std::uint64_t{1} << link.color;
      b.low |= std::uint64_t{1} << link.color;
    } else {
      link.color = std::max(a.next_high, b.next_high);
      a.next_high = b.next_high = link.color + 1;
    }
  }
  sort_items(links, {}, [](const JointLink& link) { return std::tie(link.color, link.layout, link.id); });
  for (Index place = 0; place < links.size(); ++place) place_of_slot[links[place].slot] = place;
  return true;
}

}  // namespace cairn
