// Checks of the colouring and the schedule, for checked builds. They allocate nothing, so that a world makes the same
// allocations with and without them.
#include "base/hasher.hpp"
#include "solver/schedule/coloring.hpp"
#include "solver/schedule/schedule.hpp"

namespace cairn {
namespace {

/// Two collections hold the same items equally often if the sums of their digests are equal, but for a chance of 2⁻⁶⁴.
std::uint64_t item_digest(Index first, Index second = 0) {
  Hasher hasher;
  hasher.add(first);
  hasher.add(second);
  return hasher.digest();
}

/// Whether the lanes hold once each slot below `count` that `belongs`, and otherwise only padding.
template <class Belongs>
bool holds_each_once(std::span<const Index> lanes, std::size_t count, Belongs belongs) {
  std::uint64_t balance = 0;
  for (const Index slot : lanes) balance += slot == none ? 0 : item_digest(slot);
  for (Index slot = 0; slot < count; ++slot) balance -= belongs(slot) ? item_digest(slot) : 0;
  return balance == 0;
}

/// Whether the stages run through a group's batches in order, and leave none out.
bool covers_batches(std::span<const Stage> stages, Index batches) {
  Index next = 0;
  for (const Stage& stage : stages) {
    if (stage.batches.begin != next || stage.batches.end <= next) return false;
    next = stage.batches.end;
  }
  return next == batches;
}

/// Whether no two lanes of any batch write to the same body.
bool batches_are_disjoint(const std::array<Array<Index>, 2>& ends, Range lanes, Index members, Index width) {
  for (Index lane = lanes.begin; lane < lanes.end; ++lane) {
    for (Index other = lane - lane % width; other < lane; ++other) {
      for (const Index body : {ends[0][lane], ends[1][lane]}) {
        if (body < members && (body == ends[0][other] || body == ends[1][other])) return false;
      }
    }
  }
  return true;
}

}  // namespace

bool is_valid_coloring(std::span<const BodyNode> nodes, std::span<const ContactLink> links) {
  std::uint64_t balance = 0;
  for (const ContactLink& link : links) {
    if (link.color > overflow_color || link.end[0] == link.end[1]) return false;
    for (const Index end : link.end) {
      if (ContactLink::is_non_dynamic(end)) continue;
      if (end >= nodes.size()) return false;
      if (link.color != overflow_color) balance += item_digest(end, link.color);
    }
  }
  for (Index slot = 0; slot < nodes.size(); ++slot) {
    for (std::uint32_t left = nodes[slot].colors; left != 0; left &= left - 1) {
      balance -= item_digest(slot, static_cast<Index>(std::countr_zero(left)));
    }
  }
  return balance == 0;
}

bool Schedule::is_valid(std::span<const BodyNode> nodes, std::span<const ContactLink> links,
                        const JointPlan& plan) const {
  const Roots roots = plan.roots();
  const auto joint_has_lane = [&](Index slot) {
    const JointLink& link = plan.links[plan.place_of_slot[slot]];
    return !link.direct && !roots.is_inner(link.end);
  };
  return holds_each_once(members.span(), nodes.size(), [&](Index slot) { return roots.of(slot) == slot; }) &&
         holds_each_once(contacts.span(), links.size(), [&](Index slot) { return !roots.is_inner(links[slot].end); }) &&
         holds_each_once(joints.span(), plan.links.size(), joint_has_lane) &&
         std::ranges::all_of(groups, [&](const Group& group) {
           return is_valid(group, links, roots) && follows_colors(group, links, roots);
         });
}

bool Schedule::is_valid(const Group& group, std::span<const ContactLink> links, Roots roots) const {
  for (const Range range : {group.members, group.body_copies, group.lanes, group.joint_lanes}) {
    if (range.begin % width_ != 0 || range.end % width_ != 0) return false;
  }
  const auto stages_in = [&](Range range) { return stages.span().subspan(range.begin, range.size()); };
  const Index own = group.members.size();
  if (!covers_batches(stages_in(group.stages), group.lanes.size() / width_) ||
      !covers_batches(stages_in(group.joint_stages), group.joint_lanes.size() / width_) ||
      !batches_are_disjoint(ends, group.lanes, own, width_) ||
      !batches_are_disjoint(joint_ends, group.joint_lanes, own, width_)) {
    return false;
  }
  // Whether the group's body `number` is this end of a link.
  const auto names = [&](Index number, Index end) {
    if (number < own)
      return !ContactLink::is_non_dynamic(end) && members[group.members.begin + number] == roots.of(end);
    return number - own < group.body_copies.size() && ContactLink::is_non_dynamic(end) &&
           (body_copies[group.body_copies.begin + number - own] | ContactLink::non_dynamic) == end;
  };
  for (Index lane = group.lanes.begin; lane < group.lanes.end; ++lane) {
    const ContactLink link = contacts[lane] == none ? ContactLink{} : links[contacts[lane]];
    if (!names(ends[0][lane], link.end[0]) || !names(ends[1][lane], link.end[1])) return false;
  }
  return true;
}

/// Overflow contacts come first, and then the colours in order.
bool Schedule::follows_colors(const Group& group, std::span<const ContactLink> links, Roots roots) const {
  Index last_rank = 0;
  for (const Stage& stage : stages.span().subspan(group.stages.begin, group.stages.size())) {
    const Index first = group.lanes.begin + stage.batches.begin * width_;
    for (Index lane = first; lane < first + stage.batches.size() * width_; ++lane) {
      if (contacts[lane] == none) continue;
      const ContactLink& link = links[contacts[lane]];
      const bool overflows =
          link.color == overflow_color || roots.is_welded(link.end[0]) || roots.is_welded(link.end[1]);
      const Index rank = overflows ? 0 : link.color + 1;
      if (rank < last_rank || (rank != last_rank && lane != first && !stage.serial)) return false;
      last_rank = rank;
    }
  }
  return true;
}

}  // namespace cairn
