// The order of the solver's work. It is derived: no choice made here can change a result.
//
// Islands with one substep count are packed into groups that fit a core's cache, and a group runs through all its
// substeps before the next begins. Within a group, contacts are sorted into stages by colour, and each stage is cut
// into batches of one lane width. So are joints, whose batches also have one layout each. A composite takes the place
// of its bodies, whose colours mean nothing for it, so its contacts count as overflow.
#pragma once

#include <span>

#include "base/array.hpp"
#include "solver/schedule/islands.hpp"
#include "solver/schedule/joint_plan.hpp"

namespace cairn {

inline constexpr Index max_substeps = 64;

/// A run of a group's batches of contacts, or of joints.
struct Stage {
  Range batches;
  bool serial = false;  ///< Its batches share bodies, so one thread takes them in order.
};

struct JointBatchKind {
  JointLayout layout;
  Index place = 0;  ///< Among its group's batches of pins, or among the rest.
};

/// A group numbers its members, the bodies of its islands, first. Then come its copies of the static and kinematic
/// bodies that they touch. Both runs are padded to whole batches, and the first copy is the world, which idle lanes
/// read too.
struct Group {
  Index number = 0;  ///< As in `Schedule::group_of_island`.
  Index substeps = 0;
  Range members;       ///< In `Schedule::members`.
  Range body_copies;   ///< In `Schedule::body_copies`.
  Range lanes;         ///< In `Schedule::contacts` and `Schedule::ends`.
  Range stages;        ///< In `Schedule::stages`.
  Range joint_lanes;   ///< In `Schedule::joints` and `Schedule::joint_ends`.
  Range joint_stages;  ///< In `Schedule::stages`.
  Index contacts = 0;
  Index joints = 0;
  Index row_batches = 0;  ///< Of joints that are more than pins.
  Index pin_batches = 0;

  [[nodiscard]] Index constraints() const { return contacts + joints; }
};

class Schedule {
 public:
  /// A group with more contacts and joints than this is one large island, worth sharing between threads.
  static constexpr Index max_packed_constraints = 1024;

  explicit Schedule(const Allocator& allocator);

  [[nodiscard]] bool build(const Islands& islands, std::span<const BodyNode> nodes, std::span<const ContactLink> links,
                           const JointPlan& plan, Index substeps, Index width);

  /// Whether this is a schedule of these bodies, contacts and joints: each has one lane, each contact's lane names its
  /// bodies, no batch has a dynamic body twice, and the stages follow the colours. It takes time in proportion to them.
  [[nodiscard]] bool is_valid(std::span<const BodyNode> nodes, std::span<const ContactLink> links,
                              const JointPlan& plan) const;

  Array<Group> groups;  ///< Largest first.
  Array<Stage> stages;
  Array<Index> members;              ///< Slots of awake bodies; `none` is padding.
  Array<Index> body_copies;          ///< Ids of bodies; `none` is the world, or padding.
  Array<Index> contacts;             ///< For each lane, the slot of a contact; `none` is padding.
  std::array<Array<Index>, 2> ends;  ///< For each lane, its two bodies by the group's numbers.
  Array<Index> joints;               ///< As `contacts` and `ends` are.
  std::array<Array<Index>, 2> joint_ends;
  Array<JointBatchKind> joint_kinds;             ///< For each batch.
  Array<Index> lane_of_contact;                  ///< By slot, within its group.
  Array<std::array<Index, 2>> numbers_of_joint;  ///< By slot: the bodies of a direct one, by their group's numbers.
  Array<Index> group_of_island;
  Array<Index> number_of_slot;  ///< A body's number in its group. One in a composite has its root's.

 private:
  [[nodiscard]] bool pack_islands(const Islands& islands, Index substeps);
  [[nodiscard]] bool place_members(const Islands& islands, Index body_count);
  template <class Link>
  [[nodiscard]] bool split(const Islands& islands, std::span<const Link> links, Index Group::* count,
                           Array<Index>& sorted);
  [[nodiscard]] bool count_bins(std::span<const Index> slots, std::span<const ContactLink> links);
  [[nodiscard]] bool lay_out_stages(Group& group);
  [[nodiscard]] bool add_stage(Range& own, Range batches);
  [[nodiscard]] bool begin_body_copies(Group& group);
  [[nodiscard]] Index number_of(const Group& group, Index end);
  void fill_lanes(const Group& group, std::span<const Index> slots, std::span<const ContactLink> links);
  [[nodiscard]] bool fill_joint_lanes(Group& group, std::span<const Index> places, std::span<const JointLink> links);
  [[nodiscard]] bool is_valid(const Group& group, std::span<const ContactLink> links, Roots roots) const;
  [[nodiscard]] bool follows_colors(const Group& group, std::span<const ContactLink> links, Roots roots) const;
  [[nodiscard]] Index padded(Index count) const { return (count + width_ - 1) / width_ * width_; }

  Index width_ = 1;
  Roots roots_;                   ///< Only while it is being built.
  Array<Index> in_lanes_;         ///< The joints of the group in hand that are not direct.
  Array<Index> depth_of_slot_;    ///< How many levels of overflow contacts a body is already in.
  Array<Index> by_group_;         ///< Contact slots, sorted by group.
  Array<Index> joints_by_group_;  ///< Places in the plan, likewise.
  Array<Index> bin_of_;           ///< For each contact of the group in hand, its colour or its level above the colours.
  Array<Index> bins_;             ///< Counts, and then the next free lanes.
  std::array<Index, 64> recent_copies_{};  ///< A body that this forgets is merely copied twice.
};

}  // namespace cairn
