// Each character and its body name each other.
#include "systems/characters/characters.hpp"

namespace cairn {

template <class Space>
void validate(const Characters<Space>& characters, Validation& validation) {
  Index count = 0;
  validation.for_each(characters.pipeline.nodes, [&](Index body, const Node& node) {
    const Index id = characters.of_body(body);
    if (!validation.require(node.autonomous == (id != none) && node.has_mass == node.autonomous, body) || id == none)
      return;
    ++count;
    validation.require(
        characters.records.contains(id) && characters.records[id].body == body && node.first_proxy != none, body);
  });
  validation.require(count == characters.records.size());
}

template void validate(const Characters<Space2>&, Validation&);
template void validate(const Characters<Space3>&, Validation&);

}  // namespace cairn
