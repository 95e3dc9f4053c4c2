#include "io/gltf/surfaces.hpp"

#include <algorithm>
#include <set>

namespace cairn::io {
namespace {

Combine read_combine(const Field& rule) {
  if (!rule) return Combine::automatic;
  if (rule.text() == "average") return Combine::average;
  if (rule.text() == "minimum") return Combine::minimum;
  if (rule.text() == "maximum") return Combine::maximum;
  if (rule.text() == "multiply") return Combine::multiply;
  rule.fail("is " + quote(rule.text()) + ", but must be average, minimum, maximum or multiply");
}

float read_coefficient(const Field& field, double otherwise) {
  const double coefficient = field.number_or(otherwise);
  if (coefficient < 0) field.fail("must not be negative");
  return static_cast<float>(coefficient);
}

std::optional<std::vector<std::string>> read_systems(const Field& list) {
  if (!list) return std::nullopt;
  std::set<std::string> names;
  for (const Field& name : list.items()) names.insert(name.text());
  return std::vector(names.begin(), names.end());
}

}  // namespace

Material read_material(const Field& material) {
  const float sliding = read_coefficient(material["dynamicFriction"], 0.6);
  const float resting = read_coefficient(material["staticFriction"], 0.6);
  return {.friction = sliding,
          .static_friction = resting == sliding ? std::nullopt : std::optional(resting),
          .restitution = std::min(read_coefficient(material["restitution"], 0), 1.0F),
          .friction_combine = read_combine(material["frictionCombine"]),
          .restitution_combine = read_combine(material["restitutionCombine"])};
}

Index FilterTable::use(const Field& reference) {
  const Index index = reference ? reference.index_in(filters_) : none;
  const auto [place, is_new] = places_.try_emplace(index, static_cast<Index>(rules_.size()));
  if (!is_new) return place->second;

  const Field filter = filters_.item(index);
  const Systems systems = read_systems(filter["collisionSystems"]).value_or(Systems{});
  if (!categories_.contains(systems)) {
    const std::size_t bit = categories_.size();
    if (bit == 64) reference.fail("makes more than 64 different sets of collision systems, which is the limit");
    categories_[systems] = std::uint64_t{1} << bit;
  }
  rules_.push_back({categories_[systems], read_systems(filter["collideWithSystems"]),
                    read_systems(filter["notCollideWithSystems"])});
  return place->second;
}

std::vector<Filter> FilterTable::filters() const {
  std::vector<Filter> filters;
  for (const Rule& rule : rules_) {
    Filter filter{.category = rule.category};
    for (const auto& [systems, category] : categories_) {
      const bool wanted = !rule.collides_with || std::ranges::includes(*rule.collides_with, systems);
      const bool avoided = rule.avoids && !systems.empty() && std::ranges::includes(*rule.avoids, systems);
      if (!wanted || avoided) filter.mask &= ~category;
    }
    filters.push_back(filter);
  }
  return filters;
}

}  // namespace cairn::io
