// Finds the composites: the sets of awake bodies that closed welds hold together. Each has a spanning tree of its
// welds, from its heaviest body, which is its root. All of it follows from the present state, and so none of it is
// saved.
#pragma once

#include "base/adjacency.hpp"
#include "systems/joints/joints.hpp"

namespace cairn {

struct Composite {
  Range members;  ///< The root is first, and each other comes after its parent.
  Range welds;
  bool may_break = false;
};

struct Member {
  Index body;
  Index parent;  ///< Among the members.
  Index weld;    ///< To its parent.
};

/// A weld that has both its bodies in one composite.
struct InnerWeld {
  Index slot;
  std::array<Index, 2> members;
};

template <class Space>
class Composites {
 public:
  explicit Composites(const Allocator& allocator) : allocator_(&allocator) {}

  /// Brings them up to date, and tells the constraint graph. The joints of the ids in `released`, which rise, count as
  /// open.
  [[nodiscard]] bool update(const Joints<Space>& joints, std::span<const Index> released);

  /// The slots of the welds that would merge their bodies if they were closed.
  [[nodiscard]] std::span<const Index> open_welds() const { return open_.span(); }

 private:
  struct Candidate {
    Index id;
    Index slot;
    bool is_closed;
    bool is_released;
  };

  [[nodiscard]] bool list_candidates(const Joints<Space>& joints);
  [[nodiscard]] bool find(const Joints<Space>& joints);
  [[nodiscard]] bool list_welds(const Joints<Space>& joints);

  const Allocator* allocator_;
  Array<Candidate> candidates_{*allocator_};  ///< The awake welds between dynamic bodies, by id.
  Array<Index> open_{*allocator_};
  Adjacency graph_{*allocator_};
  Array<Adjacency::Visit> visits_{*allocator_};
  Array<Index> roots_{*allocator_};

 public:
  Array<Composite> all{*allocator_};
  Array<Member> members{*allocator_};
  Array<InnerWeld> welds{*allocator_};
  Array<Index> composite_of{*allocator_};    ///< By member.
  Array<Index> member_of_slot{*allocator_};  ///< Or `none`. Empty if there are no composites.
};

/// One frame of a joint, in its body's frame.
template <class Space>
BasicTransform<Space> frame_of(const AwakeJoint<Space>& joint, int side) {
  return {joint.attachment.frames[side].position, joint.attachment.frames[side].rotation};
}

}  // namespace cairn
