// The order of the solver's work. It is derived: no choice made here can change a result.
//
// Islands with one substep count are packed into groups that fit a core's cache, and a group runs through all its
// substeps before the next begins. Within a group, contacts are sorted into stages by colour, and each stage is cut
// into batches of one lane width.
#pragma once

#include <span>

#include "base/array.hpp"
#include "solver/islands.hpp"

namespace cairn {

inline constexpr Index max_substeps = 64;

struct Range {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] CAIRN_INLINE Index size() const { return end - begin; }
};

/// A run of a group's contact batches.
struct Stage {
  Range batches;
  bool serial = false;  ///< Its batches share bodies, so one thread takes them in order.
};

/// A group numbers its own bodies first, and then its copies of the fixed and kinematic bodies that they touch: its
/// guests. Both runs are padded to whole batches, and the last guest is always padding, for idle lanes to read.
struct Group {
  Index substeps = 0;
  Range members;  ///< In `Schedule::members`.
  Range guests;   ///< In `Schedule::guests`.
  Range lanes;    ///< In `Schedule::contacts` and `Schedule::ends`.
  Range stages;   ///< In `Schedule::stages`.
  Index contacts = 0;
};

class Schedule {
 public:
  /// A group with more contacts than this is one large island, worth sharing between threads.
  static constexpr Index max_packed_contacts = 1024;

  explicit Schedule(const Allocator& allocator);

  [[nodiscard]] bool build(const Islands& islands, std::span<const BodyNode> nodes, std::span<const ContactLink> links,
                           Index substeps, Index width);

  Array<Group> groups;  ///< Largest first.
  Array<Stage> stages;
  Array<Index> members;              ///< Slots of awake bodies; `none` is padding.
  Array<Index> guests;               ///< Ids of bodies; `none` is padding.
  Array<Index> contacts;             ///< For each lane, the slot of a contact; `none` is padding.
  std::array<Array<Index>, 2> ends;  ///< For each lane, its two bodies by the group's numbers.

 private:
  [[nodiscard]] bool pack_islands(const Islands& islands, Index substeps);
  [[nodiscard]] bool place_members(const Islands& islands, Index body_count);
  [[nodiscard]] bool split_contacts(const Islands& islands, std::span<const ContactLink> links);
  [[nodiscard]] bool count_bins(std::span<const Index> slots, std::span<const ContactLink> links);
  [[nodiscard]] bool lay_out_stages(Group& group);
  [[nodiscard]] bool fill_lanes(Group& group, std::span<const Index> slots, std::span<const ContactLink> links);
  [[nodiscard]] Index padded(Index count) const { return (count + width_ - 1) / width_ * width_; }

  Index width_ = 1;
  Array<Index> group_of_island_;
  Array<Index> number_of_slot_;  ///< A body's number in its group.
  Array<Index> depth_of_slot_;   ///< How many levels of overflow contacts a body is already in.
  Array<Index> by_group_;        ///< Contact slots, sorted by group.
  Array<Index> bin_of_;          ///< For each contact of the group in hand, its colour or its level above the colours.
  Array<Index> bins_;            ///< Counts, and then the next free lanes.
};

}  // namespace cairn
