#include "io/gltf/mistakes.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "geometry/3d/shape.hpp"
#include "io/error.hpp"

namespace cairn::io {
namespace {

constexpr float largest_usual_size = 15;
constexpr float smallest_usual_size = 0.01F;
constexpr float greatest_usual_mass_ratio = 10000;
constexpr std::size_t most_of_a_kind = 5;

std::string rounded(double value) {
  std::ostringstream text;
  text << std::setprecision(3) << value;
  return text.str();
}

std::string label_of(const ImportedBody& body) { return node_label(body.node, body.name); }

bool is_dynamic(const ImportedBody& body) { return body.body.kind == BodyKind::dynamic; }

bool is_solid(const ImportedBody& body) { return !std::ranges::all_of(body.colliders, &ColliderDef::sensor); }

/// m, the sides of its box.
Vec3 sides_of(const ImportedBody& body) {
  std::optional<Bounds3> all;
  for (const ColliderDef& collider : body.colliders) {
    const Bounds3 box = bounds_of(collider.shape, collider.rotation);
    const Bounds3 placed{box.low + collider.position, box.high + collider.position};
    all = all ? merge(*all, placed) : placed;
  }
  return all ? all->high - all->low : Vec3{};
}

void check_units(const ImportedScene& scene, Warnings& warnings) {
  std::vector<float> widths;
  for (const ImportedBody& body : scene.bodies) {
    if (is_dynamic(body) && is_solid(body)) widths.push_back(max_component(sides_of(body)));
  }
  if (widths.empty()) return;
  std::ranges::sort(widths);
  const float median = widths[widths.size() / 2];
  const std::string found = "a typical moving body is " + rounded(median) + " m across, so it will seem to fall ";
  if (median > largest_usual_size) {
    warnings.push_back(found + "slowly. If the scene is in centimetres, scale it by 0.01: glTF is in metres");
  } else if (median < smallest_usual_size) {
    warnings.push_back(found + "very fast. Was the scene scaled down twice? glTF is in metres");
  }
}

void check_support(const ImportedScene& scene, Warnings& warnings) {
  const auto is_ground = [](const ImportedBody& body) { return !is_dynamic(body) && is_solid(body); };
  const auto falls = [](const ImportedBody& body) { return is_dynamic(body) && body.body.gravity_scale != 0; };
  if (std::ranges::none_of(scene.bodies, is_dynamic)) {
    warnings.emplace_back("has no dynamic body, so the simulation moves nothing");
  } else if (scene.joints.empty() && std::ranges::none_of(scene.bodies, is_ground) &&
             std::ranges::any_of(scene.bodies, falls)) {
    warnings.emplace_back("has no fixed or kinematic collider, so its bodies fall for ever");
  }
}

/// Adds the first few, and says how many more there are.
void add_some(const Warnings& found, Warnings& warnings) {
  const std::size_t shown = std::min(found.size(), most_of_a_kind);
  warnings.insert(warnings.end(), found.begin(), found.begin() + static_cast<std::ptrdiff_t>(shown));
  if (shown < found.size()) warnings.back() += " (and " + std::to_string(found.size() - shown) + " more like it)";
}

}  // namespace

void warn_of_likely_mistakes(const ImportedScene& scene, World& world, const std::map<Index, BodyId>& bodies,
                             Warnings& warnings) {
  check_units(scene, warnings);
  check_support(scene, warnings);

  require(world.step(1e-4F));
  Warnings hollow;
  Warnings sunk;
  Warnings crushed;
  for (const ImportedBody& body : scene.bodies) {
    if (!is_dynamic(body)) continue;
    const BodyId id = bodies.at(body.node);
    if (!is_solid(body) && value_of(world.joints(id, {})) == 0) {
      hollow.push_back(label_of(body) + ": has a motion but no collider, so it passes through everything");
    }
    std::vector<ContactPoint> points(value_of(world.contacts(id, {})));
    require(world.contacts(id, points));
    std::erase_if(points, [](const ContactPoint& point) { return point.self.sensor || point.other.sensor; });
    const auto mass_of = [&](BodyId of) {
      return value_of(world.body_def(of)).kind == BodyKind::dynamic ? value_of(world.mass_properties(of)).mass : 0;
    };
    const auto other_of = [&](const ContactPoint& point) {
      return label_of(*std::ranges::lower_bound(scene.bodies, point.other.body_user_data, {}, &ImportedBody::node));
    };
    const auto deepest = std::ranges::min_element(points, {}, &ContactPoint::separation);
    if (deepest != points.end() && -deepest->separation > max(0.2F * min_component(sides_of(body)), 0.01F)) {
      sunk.push_back(label_of(body) + ": starts " + rounded(-deepest->separation) + " m deep in " + other_of(*deepest));
    }
    const auto load = std::ranges::find_if(points, [&](const ContactPoint& point) {
      return point.normal.y < -0.5F && mass_of(id) > 0 &&
             mass_of(point.other.body) > greatest_usual_mass_ratio * mass_of(id);
    });
    if (load != points.end()) {
      crushed.push_back(label_of(body) + ": carries " + other_of(*load) + ", which is over 10,000 times as heavy");
    }
  }
  for (const Warnings& found : {hollow, sunk, crushed}) add_some(found, warnings);
}

}  // namespace cairn::io
