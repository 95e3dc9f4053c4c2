#include "solver/schedule/schedule.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/sorting.hpp"
#include "solver/schedule/coloring.hpp"

namespace cairn {
namespace {

constexpr Index max_packed_bodies = 1024;
/// A joint takes as much of the cache as this many contacts.
constexpr Index joint_weight = 4;
/// Stages with fewer batches are merged into serial ones, since a barrier would cost more than their work.
constexpr Index min_shared_batches = 4;

JointBatchKind begin_batch(Group& group, const JointLayout& layout) {
  return {layout, layout.only_pinned ? group.pin_batches++ : group.row_batches++};
}

}  // namespace

Schedule::Schedule(const Allocator& allocator)
    : groups(allocator),
      stages(allocator),
      members(allocator),
      body_copies(allocator),
      contacts(allocator),
      ends{Array<Index>(allocator), Array<Index>(allocator)},
      joints(allocator),
      joint_ends{Array<Index>(allocator), Array<Index>(allocator)},
      joint_kinds(allocator),
      lane_of_contact(allocator),
      numbers_of_joint(allocator),
      group_of_island(allocator),
      number_of_slot(allocator),
      in_lanes_(allocator),
      depth_of_slot_(allocator),
      by_group_(allocator),
      joints_by_group_(allocator),
      bin_of_(allocator),
      bins_(allocator) {}

bool Schedule::build(const Islands& islands, std::span<const BodyNode> nodes, std::span<const ContactLink> links,
                     const JointPlan& plan, Index substeps, Index width) {
  CAIRN_ASSERT(width > 0);
  width_ = width;
  roots_ = plan.roots();
  groups.clear();
  stages.clear();
  joint_kinds.clear();
  for (Array<Index>* array : {&body_copies, &contacts, &joints, &joint_ends.front(), &joint_ends.back(), &bin_of_})
    array->clear();
  const auto body_count = static_cast<Index>(nodes.size());
  if (!pack_islands(islands, substeps) || !place_members(islands, body_count) ||
      !split(islands, links, &Group::contacts, by_group_) ||
      !split(islands, plan.links.span(), &Group::joints, joints_by_group_) || !depth_of_slot_.assign(body_count, 0) ||
      !numbers_of_joint.resize(plan.links.size()) || !lane_of_contact.resize(links.size())) {
    return false;
  }

  Index first = 0;
  Index first_joint = 0;
  for (Group& group : groups) {
    const std::span<const Index> slots = by_group_.span().subspan(first, group.contacts);
    first += group.contacts;
    const std::span<const Index> places = joints_by_group_.span().subspan(first_joint, group.joints);
    first_joint += group.joints;
    if (!count_bins(slots, links) || !lay_out_stages(group) || !begin_body_copies(group) ||
        !fill_joint_lanes(group, places, plan.links.span())) {
      return false;
    }
    fill_lanes(group, slots, links);
    while (body_copies.size() % width_ != 0) body_copies.push(none);
    group.body_copies.end = body_copies.size();
  }
  sort_items(groups, std::greater{}, &Group::constraints);
  CAIRN_ASSERT(is_valid(nodes, links, plan));
  return true;
}

/// Leaves each group's number of bodies in `members.end`.
bool Schedule::pack_islands(const Islands& islands, Index substeps) {
  if (!group_of_island.resize(islands.all().size())) return false;
  std::array<Index, max_substeps + 1> open{};
  open.fill(none);
  for (Index i = 0; i < islands.all().size(); ++i) {
    const Island& island = islands.all()[i];
    const Index count = island.substeps(substeps);
    CAIRN_ASSERT(count >= 1 && count <= max_substeps);
    Index index = open[count];
    if (index == none ||
        groups[index].contacts + island.contacts + joint_weight * (groups[index].joints + island.joints) >
            max_packed_constraints ||
        groups[index].members.end + island.bodies > max_packed_bodies) {
      index = groups.size();
      Group group;
      group.number = index;
      group.substeps = count;
      if (!groups.try_push(group)) return false;
      if (island.constraints() <= max_packed_constraints) open[count] = index;
    }
    groups[index].contacts += island.contacts;
    groups[index].joints += island.joints;
    groups[index].members.end += island.bodies;
    group_of_island[i] = index;
  }
  return true;
}

bool Schedule::place_members(const Islands& islands, Index body_count) {
  Index total = 0;
  for (Group& group : groups) {
    const Index count = padded(group.members.end);
    group.members = {total, total};
    total += count;
  }
  if (!members.assign(total, none) || !number_of_slot.resize(body_count)) return false;
  for (Index slot = 0; slot < body_count; ++slot) {
    if (roots_.of(slot) != slot) continue;
    Range& range = groups[group_of_island[islands.of_body(slot)]].members;
    number_of_slot[slot] = range.size();
    members[range.end++] = slot;
  }
  for (Index slot = 0; slot < roots_.by_slot.size(); ++slot) number_of_slot[slot] = number_of_slot[roots_.of(slot)];
  for (Group& group : groups) group.members.end = padded(group.members.end);
  return true;
}

template <class Link>
bool Schedule::split(const Islands& islands, std::span<const Link> links, Index Group::* count, Array<Index>& sorted) {
  if (!sorted.resize(links.size()) || !bins_.resize(groups.size())) return false;
  Index total = 0;
  for (Index i = 0; i < groups.size(); ++i) {
    bins_[i] = total;
    total += groups[i].*count;
  }
  for (Index i = 0; i < links.size(); ++i) {
    if (!roots_.is_inner(links[i].end)) sorted[bins_[group_of_island[islands.of_link(links[i])]]++] = i;
  }
  return true;
}

/// An overflow contact goes one level above the earlier ones of its bodies, which solves as if they went one by one.
bool Schedule::count_bins(std::span<const Index> slots, std::span<const ContactLink> links) {
  if (!bins_.assign(color_count, 0) || !bin_of_.resize(slots.size())) return false;
  for (Index i = 0; i < slots.size(); ++i) {
    const ContactLink& link = links[slots[i]];
    CAIRN_ASSERT(link.color <= overflow_color);
    Index bin = link.color;
    if (bin == overflow_color || roots_.is_welded(link.end[0]) || roots_.is_welded(link.end[1])) {
      Index level = 0;
      for (const Index end : roots_.of(link.end)) {
        if (!ContactLink::is_non_dynamic(end)) level = std::max(level, depth_of_slot_[end]);
      }
      for (const Index end : roots_.of(link.end)) {
        if (!ContactLink::is_non_dynamic(end)) depth_of_slot_[end] = level + 1;
      }
      bin = overflow_color + level;
      if (bin == bins_.size() && !bins_.try_push(0)) return false;
    }
    bin_of_[i] = bin;
    ++bins_[bin];
  }
  return true;
}

bool Schedule::lay_out_stages(Group& group) {
  group.stages = {stages.size(), stages.size()};
  Index batch = 0;
  for (Index i = 0; i < bins_.size(); ++i) {
    Index& bin = bins_[(i + overflow_color) % bins_.size()];
    if (bin == 0) continue;
    const Range batches{batch, batch + padded(bin) / width_};
    bin = batch * width_;
    batch = batches.end;
    if (!add_stage(group.stages, batches)) return false;
  }
  group.lanes = {contacts.size(), contacts.size() + batch * width_};
  return contacts.resize(group.lanes.end) && ends[0].resize(group.lanes.end) && ends[1].resize(group.lanes.end);
}

bool Schedule::add_stage(Range& own, Range batches) {
  const bool serial = batches.size() < min_shared_batches;
  if (serial && own.size() > 0 && stages.back().serial) {
    stages.back().batches.end = batches.end;
    return true;
  }
  ++own.end;
  return stages.try_push({batches, serial});
}

bool Schedule::begin_body_copies(Group& group) {
  group.body_copies.begin = body_copies.size();
  recent_copies_.fill(none);
  return group.constraints() == 0 ||
         (body_copies.try_push(none) && body_copies.reserve_more(std::uint64_t{group.constraints()} + width_));
}

Index Schedule::number_of(const Group& group, Index end) {
  if (!ContactLink::is_non_dynamic(end)) return number_of_slot[end];
  if (end == none) return group.members.size();
  const Index body = end & ~ContactLink::non_dynamic;
  Index& entry = recent_copies_[body % recent_copies_.size()];
  if (entry == none || body_copies[entry] != body) {
    entry = body_copies.size();
    body_copies.push(body);
  }
  return group.members.size() + entry - group.body_copies.begin;
}

void Schedule::fill_lanes(const Group& group, std::span<const Index> slots, std::span<const ContactLink> links) {
  for (Index i = 0; i < slots.size(); ++i) {
    const Index lane = group.lanes.begin + bins_[bin_of_[i]]++;
    contacts[lane] = slots[i];
    lane_of_contact[slots[i]] = lane - group.lanes.begin;
    ends[0][lane] = number_of(group, links[slots[i]].end[0]);
    ends[1][lane] = number_of(group, links[slots[i]].end[1]);
  }
  for (const Index first_idle : bins_) {
    for (Index lane = group.lanes.begin + first_idle; lane % width_ != 0; ++lane) {
      contacts[lane] = none;
      ends[0][lane] = ends[1][lane] = number_of(group, none);
    }
  }
}

bool Schedule::fill_joint_lanes(Group& group, std::span<const Index> places, std::span<const JointLink> links) {
  group.joint_lanes = {joints.size(), joints.size()};
  group.joint_stages = {stages.size(), stages.size()};
  const auto add_lane = [&](const JointLink& link) {
    ++group.joint_lanes.end;
    return joints.try_push(link.slot) && joint_ends[0].try_push(number_of(group, link.end[0])) &&
           joint_ends[1].try_push(number_of(group, link.end[1]));
  };
  in_lanes_.clear();
  if (!in_lanes_.reserve(places.size())) return false;
  for (const Index place : places) {
    const JointLink& link = links[place];
    if (link.direct) {
      numbers_of_joint[link.slot] = {number_of(group, link.end[0]), number_of(group, link.end[1])};
    } else {
      in_lanes_.push(place);
    }
  }
  places = in_lanes_.span();
  Range batches;
  for (Index i = 0; i < places.size(); ++i) {
    const JointLink& link = links[places[i]];
    if (joints.size() % width_ == 0 && !joint_kinds.try_push(begin_batch(group, link.layout))) return false;
    if (!add_lane(link)) return false;

    const bool ends_color = i + 1 == places.size() || links[places[i + 1]].color != link.color;
    if (!ends_color && links[places[i + 1]].layout == link.layout) continue;
    while (joints.size() % width_ != 0) {
      if (!add_lane({})) return false;
    }
    if (!ends_color) continue;
    batches = {batches.end, group.joint_lanes.size() / width_};
    if (!add_stage(group.joint_stages, batches)) return false;
  }
  return true;
}

}  // namespace cairn
