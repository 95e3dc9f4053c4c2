#include "solver/schedule.hpp"

#include <algorithm>
#include <array>

#include "solver/coloring.hpp"

namespace cairn {
namespace {

constexpr Index max_packed_bodies = 1024;
/// Stages with fewer batches are merged into serial ones, since a barrier would cost more than their work.
constexpr Index min_shared_batches = 4;

}  // namespace

Schedule::Schedule(const Allocator& allocator)
    : groups(allocator),
      stages(allocator),
      members(allocator),
      guests(allocator),
      contacts(allocator),
      ends{Array<Index>(allocator), Array<Index>(allocator)},
      group_of_island_(allocator),
      number_of_slot_(allocator),
      depth_of_slot_(allocator),
      by_group_(allocator),
      bin_of_(allocator),
      bins_(allocator) {}

bool Schedule::build(const Islands& islands, std::span<const BodyNode> nodes, std::span<const ContactLink> links,
                     Index substeps, Index width) {
  width_ = width;
  groups.clear();
  stages.clear();
  guests.clear();
  contacts.clear();
  bin_of_.clear();
  const auto body_count = static_cast<Index>(nodes.size());
  if (!pack_islands(islands, substeps) || !place_members(islands, body_count) || !split_contacts(islands, links) ||
      !depth_of_slot_.assign(body_count, 0)) {
    return false;
  }

  Index first = 0;
  for (Group& group : groups) {
    const std::span<const Index> slots = by_group_.span().subspan(first, group.contacts);
    first += group.contacts;
    if (!count_bins(slots, links) || !lay_out_stages(group) || !fill_lanes(group, slots, links)) return false;
  }
  std::ranges::sort(groups, std::greater{}, &Group::contacts);
  return true;
}

/// Leaves each group's number of bodies in `members.end`.
bool Schedule::pack_islands(const Islands& islands, Index substeps) {
  if (!group_of_island_.resize(islands.all().size())) return false;
  std::array<Index, max_substeps + 1> open{};
  open.fill(none);
  for (Index i = 0; i < islands.all().size(); ++i) {
    const Island& island = islands.all()[i];
    const Index count = std::max(substeps, island.min_substeps);
    Index index = open[count];
    if (index == none || groups[index].contacts + island.contacts > max_packed_contacts ||
        groups[index].members.end + island.bodies > max_packed_bodies) {
      index = groups.size();
      Group group;
      group.substeps = count;
      if (!groups.try_push(group)) return false;
      if (island.contacts <= max_packed_contacts) open[count] = index;
    }
    groups[index].contacts += island.contacts;
    groups[index].members.end += island.bodies;
    group_of_island_[i] = index;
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
  if (!members.assign(total, none) || !number_of_slot_.resize(body_count)) return false;
  for (Index slot = 0; slot < body_count; ++slot) {
    Range& range = groups[group_of_island_[islands.of_body(slot)]].members;
    number_of_slot_[slot] = range.size();
    members[range.end++] = slot;
  }
  for (Group& group : groups) group.members.end = padded(group.members.end);
  return true;
}

bool Schedule::split_contacts(const Islands& islands, std::span<const ContactLink> links) {
  if (!by_group_.resize(links.size()) || !bins_.resize(groups.size())) return false;
  Index total = 0;
  for (Index i = 0; i < groups.size(); ++i) {
    bins_[i] = total;
    total += groups[i].contacts;
  }
  for (Index slot = 0; slot < links.size(); ++slot) {
    by_group_[bins_[group_of_island_[islands.of_contact(links[slot])]]++] = slot;
  }
  return true;
}

/// An overflow contact goes one level above the earlier ones of its bodies, which solves as if they went one by one.
bool Schedule::count_bins(std::span<const Index> slots, std::span<const ContactLink> links) {
  if (!bins_.assign(color_count, 0) || !bin_of_.resize(slots.size())) return false;
  for (Index i = 0; i < slots.size(); ++i) {
    const ContactLink& link = links[slots[i]];
    Index bin = link.color;
    if (bin == overflow_color) {
      Index level = 0;
      for (const Index end : link.end) {
        if (!ContactLink::is_guest(end)) level = std::max(level, depth_of_slot_[end]);
      }
      for (const Index end : link.end) {
        if (!ContactLink::is_guest(end)) depth_of_slot_[end] = level + 1;
      }
      bin += level;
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
    const bool serial = batches.size() < min_shared_batches;
    if (serial && stages.size() > group.stages.begin && stages.back().serial) {
      stages.back().batches.end = batches.end;
    } else if (!stages.try_push({batches, serial})) {
      return false;
    }
  }
  group.stages.end = stages.size();
  group.lanes = {contacts.size(), contacts.size() + batch * width_};
  return contacts.resize(group.lanes.end) && ends[0].resize(group.lanes.end) && ends[1].resize(group.lanes.end);
}

bool Schedule::fill_lanes(Group& group, std::span<const Index> slots, std::span<const ContactLink> links) {
  if (!guests.reserve_more(std::uint64_t{group.contacts} + width_)) return false;
  group.guests.begin = guests.size();
  const auto number_of_guest = [&](Index entry) { return group.members.size() + entry - group.guests.begin; };
  // A guest that this forgets is merely copied twice.
  std::array<Index, 64> recent_guests{};
  recent_guests.fill(none);
  const auto number_of = [&](Index end) {
    if (!ContactLink::is_guest(end)) return number_of_slot_[end];
    const Index body = end & ~ContactLink::guest;
    Index& entry = recent_guests[body % recent_guests.size()];
    if (entry == none || guests[entry] != body) {
      entry = guests.size();
      guests.push(body);
    }
    return number_of_guest(entry);
  };

  std::fill(contacts.begin() + group.lanes.begin, contacts.end(), none);
  for (Index i = 0; i < slots.size(); ++i) {
    const Index lane = group.lanes.begin + bins_[bin_of_[i]]++;
    contacts[lane] = slots[i];
    ends[0][lane] = number_of(links[slots[i]].end[0]);
    ends[1][lane] = number_of(links[slots[i]].end[1]);
  }

  if (!slots.empty()) {
    group.guests.end = padded(guests.size() + 1);
    while (guests.size() < group.guests.end) guests.push(none);
  }
  group.guests.end = guests.size();
  for (const Index first_idle : bins_) {
    for (Index lane = group.lanes.begin + first_idle; lane % width_ != 0; ++lane) {
      ends[0][lane] = ends[1][lane] = number_of_guest(guests.size() - 1);
    }
  }
  return true;
}

}  // namespace cairn
