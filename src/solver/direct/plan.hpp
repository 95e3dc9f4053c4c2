// The contacts and joints that are solved directly in a step, sorted into the systems that they connect.
#pragma once

#include "solver/direct/pattern.hpp"
#include "solver/schedule/schedule.hpp"

namespace cairn {

/// A contact or a joint.
struct DirectLink {
  std::array<Index, 2> end;  ///< As in a `ContactLink`, with roots for their composites.
  Index slot;
  bool is_joint;
  Index most_rows;
  // Found by the plan.
  std::array<Index, 2> body{none, none};  ///< By the pattern's numbers, if dynamic.
  Index block = none;
  Index place = none;  ///< Among the plan's joints.
};

struct DirectSystem {
  Index group;
  Range links;
  Range bodies;
  Range rows;
};

class DirectPlan {
 public:
  explicit DirectPlan(const Allocator& allocator) : allocator_(&allocator) {}

  /// Finds the systems of the links that have been listed, whose order within each it keeps.
  [[nodiscard]] bool arrange(const Islands& islands, const Schedule& schedule);
  [[nodiscard]] Range systems_of(const Group& group) const;

 private:
  [[nodiscard]] bool add_system(Index group, Range own);

  const Allocator* allocator_;
  Array<Index> parents_{*allocator_};
  Array<Index> counted_{*allocator_};  ///< By slot: a body's count within its system.
  Array<std::uint64_t> order_{*allocator_};
  Array<DirectLink> unsorted_{*allocator_};

 public:
  Array<DirectLink> links{*allocator_};
  Array<DirectSystem> systems{*allocator_};  ///< By group.
  Array<Index> slots{*allocator_};           ///< Of the bodies, by number.
  Pattern pattern{*allocator_};
  Index joint_count = 0;
  Index row_count = 0;
};

}  // namespace cairn
