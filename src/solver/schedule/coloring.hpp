// Graph colouring orders the solver's work. No two contacts of one colour share a dynamic body, and each body meets its
// contacts in colour order: that one rule makes threads, lane width and batching free to choose.
//
// A contact keeps its colour for life, so what happens elsewhere never reorders a resting stack.
#pragma once

#include <bit>
#include <span>

#include "solver/common/records.hpp"

namespace cairn {

inline constexpr Index color_count = 32;
/// For contacts whose bodies have no colour left in common. They are solved first, in the order of their slots.
inline constexpr Index overflow_color = color_count;
/// These are kept for contacts with what is not dynamic, so that a wall has the last word even in a crush.
inline constexpr std::uint32_t anchored_colors = 0xE0000000;

/// Contacts between dynamic bodies take the lowest free colour. The rest take the highest, and so have the last word.
inline void assign_color(ContactLink& link, std::span<BodyNode> nodes) {
  const bool anchored = ContactLink::is_non_dynamic(link.end[0] | link.end[1]);
  std::uint32_t taken = anchored ? 0 : anchored_colors;
  for (const Index end : link.end) {
    if (!ContactLink::is_non_dynamic(end)) taken |= nodes[end].colors;
  }
  if (taken == ~std::uint32_t{0}) {
    link.color = overflow_color;
    return;
  }
  link.color = anchored ? color_count - 1 - std::countl_one(taken) : std::countr_one(taken);
  for (const Index end : link.end) {
    CAIRN_ASSERT(ContactLink::is_non_dynamic(end) || (nodes[end].colors >> link.color & 1U) == 0);
    if (!ContactLink::is_non_dynamic(end)) nodes[end].colors |= std::uint32_t{1} << link.color;
  }
}

/// How many of a body's contacts are with bodies that are not dynamic, unless it has 16 or more of either kind.
inline int non_dynamic_contact_count(const BodyNode& node) { return std::popcount(node.colors >> color_count / 2); }
inline int dynamic_contact_count(const BodyNode& node) { return std::popcount(node.colors << color_count / 2); }

inline void release_color(const ContactLink& link, std::span<BodyNode> nodes) {
  CAIRN_ASSERT(link.color <= overflow_color);
  if (link.color == overflow_color) return;
  for (const Index end : link.end) {
    CAIRN_ASSERT(ContactLink::is_non_dynamic(end) || (nodes[end].colors >> link.color & 1U) != 0);
    if (!ContactLink::is_non_dynamic(end)) nodes[end].colors &= ~(std::uint32_t{1} << link.color);
  }
}

/// Whether no two contacts of one colour share a dynamic body, and each body's `colors` are just those of its contacts.
[[nodiscard]] bool is_valid_coloring(std::span<const BodyNode> nodes, std::span<const ContactLink> links);

}  // namespace cairn
