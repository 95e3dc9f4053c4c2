#include "pipeline/constraint_graph.hpp"

#include <algorithm>

#include "solver/schedule/coloring.hpp"

namespace cairn {

void ConstraintGraph::add_node(Index id, bool dynamic) {
  nodes_.push({.body = id, .dynamic = dynamic});
  derived_.is_current = false;
}

void ConstraintGraph::remove_node(Index slot) {
  CAIRN_ASSERT(nodes_[slot].colors == 0);
  nodes_.swap_remove(slot);
  derived_.is_current = false;
}

void ConstraintGraph::set_min_substeps(Index slot, std::uint8_t substeps) {
  if (std::exchange(nodes_[slot].min_substeps, substeps) != substeps) derived_.is_current = false;
}

void ConstraintGraph::add_contact(ContactLink link) {
  CAIRN_ASSERT(link.end[0] != link.end[1] && !ContactLink::is_non_dynamic(link.end[0] & link.end[1]));
  assign_color(link, nodes_.span());
  contacts_.push(link);
  derived_.is_current = false;
}

void ConstraintGraph::remove_contact(Index slot) {
  release_color(contacts_[slot], nodes_.span());
  derived_.is_current = false;
  contacts_.swap_remove(slot);
}

void ConstraintGraph::move_contact_end(Index slot, int side, Index node_slot) {
  CAIRN_ASSERT(!derived_.is_current);  // A node came or went.
  Index& end = contacts_[slot].end[side];
  if (!ContactLink::is_non_dynamic(end)) end = node_slot;
}

bool ConstraintGraph::adopt_contacts(std::span<const ContactLink> links) {
  CAIRN_ASSERT(contacts_.empty() && !derived_.is_current);
  contacts_.copy_from(links);
  return std::ranges::all_of(links, [&](const ContactLink& link) {
    if (link.color >= overflow_color) return link.color == overflow_color;
    const std::uint32_t bit = std::uint32_t{1} << link.color;
    return std::ranges::all_of(link.end, [&](Index end) {
      return ContactLink::is_non_dynamic(end) ||
             (std::exchange(nodes_[end].colors, nodes_[end].colors | bit) & bit) == 0;
    });
  });
}

bool ConstraintGraph::set_ties(std::span<const Tie> ties) {
  if (std::ranges::equal(ties, derived_.ties)) return true;
  if (!derived_.ties.reserve(ties.size())) return false;
  derived_.ties.copy_from(ties);
  derived_.is_current = false;
  return true;
}

bool ConstraintGraph::update_islands() {
  return derived_.is_current || derived_.islands.find(nodes(), contacts(), derived_.joints.links.span(),
                                                      derived_.ties.span(), derived_.joints.roots());
}

void ConstraintGraph::ask_for_substeps(Index island, Index substeps) {
  if (std::exchange(derived_.islands.all()[island].asked_substeps, substeps) != substeps) derived_.is_current = false;
}

void ConstraintGraph::set_direct(Index place, bool direct) {
  if (std::exchange(derived_.joints.links[place].direct, direct) != direct) derived_.is_current = false;
}

bool ConstraintGraph::set_roots(std::span<const Index> roots) {
  Array<Index>& slots = derived_.joints.root_slots;
  if (std::ranges::equal(roots, slots)) return true;
  if (!slots.reserve(roots.size())) return false;
  slots.copy_from(roots);
  derived_.is_current = false;
  return true;
}

void ConstraintGraph::before_restore() {
  const auto is_same = [](const ContactLink& a, const ContactLink& b) { return a.end == b.end && a.color == b.color; };
  derived_.is_current =
      derived_.is_current && std::ranges::equal(contacts_, contacts_.restored_items(), is_same) &&
      std::ranges::equal(nodes_, nodes_.restored_items(), {}, &BodyNode::min_substeps, &BodyNode::min_substeps);
}

bool ConstraintGraph::is_valid() const {
  return is_valid_coloring(nodes(), contacts()) && std::ranges::none_of(nodes_, &BodyNode::marked) &&
         (!derived_.is_current || derived_.schedule.is_valid(nodes(), contacts(), derived_.joints));
}

}  // namespace cairn
