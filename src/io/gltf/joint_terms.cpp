#include "io/gltf/joint_terms.hpp"

namespace cairn::io {
namespace {

float read_float(const Field& field, float otherwise) { return static_cast<float>(field.number_or(otherwise)); }

float read_amount(const Field& field, float otherwise) {
  if (field.number_or(0) < 0) field.fail("must not be negative");
  return read_float(field, otherwise);
}

std::size_t read_axis(const Field& field) {
  const double axis = field.number();
  if (axis != 0 && axis != 1 && axis != 2) field.fail("must be 0, 1 or 2");
  return static_cast<std::size_t>(axis);
}

std::bitset<3> read_axes(const Field& list) {
  std::bitset<3> axes;
  for (const Field& item : list.items()) axes.set(read_axis(item));
  if (axes.none()) list.fail("must name an axis");
  if (axes.count() != list.size()) list.fail("names an axis twice");
  return axes;
}

/// Whether it is the second.
bool read_choice(const Field& field, std::string_view first, std::string_view second) {
  const std::string& text = field.text();
  if (text != first && text != second) {
    field.fail("is " + quote(text) + ", but must be " + quote(first) + " or " + quote(second));
  }
  return text == second;
}

bool is_reversed(bool angular, std::size_t axis, const Vector& mirror) {
  const Vector signs = angular ? mirror_axis({1, 1, 1}, mirror) : mirror;
  return std::array{signs.x, signs.y, signs.z}[axis] < 0;
}

/// Never a negative zero, which would give a locked axis other bits than an unmirrored one has.
float opposite(float value) { return 0 - value; }

void read_limit(const Field& field, const Vector& mirror, std::vector<LimitTerm>& terms) {
  const bool angular = static_cast<bool>(field["angularAxes"]);
  if (angular == static_cast<bool>(field["linearAxes"])) {
    field.fail("must have exactly one of linearAxes and angularAxes");
  }
  const std::bitset<3> axes = read_axes(field[angular ? "angularAxes" : "linearAxes"]);
  Limit limit{read_float(field["min"], -unlimited), read_float(field["max"], unlimited)};
  if (limit.low > limit.high) field["min"].fail("must not be above max");
  const Spring softness{read_amount(field["stiffness"], 0), read_amount(field["damping"], 0)};
  if (field["stiffness"]) limit.softness = softness;

  const bool is_length = axes.count() > 1;
  if (is_length && limit.high < 0) field["max"].fail("must not be negative, as it limits several axes at once");
  if (is_length && limit.low <= 0) limit.low = limit.high == 0 ? 0 : -unlimited;
  if (limit.low == -unlimited && limit.high == unlimited) return;
  if (is_length && limit.high > 0) {
    terms.push_back({field.path(), angular, axes, limit});
    return;
  }
  // A length of zero has no direction to push in, but it is the same as zero on each of its axes.
  const Limit reversed{opposite(limit.high), opposite(limit.low), limit.softness};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (!axes[axis]) continue;
    terms.push_back({field.path(), angular, 1U << axis, is_reversed(angular, axis, mirror) ? reversed : limit});
  }
}

DriveTerm read_drive(const Field& field, const Vector& mirror) {
  const bool angular = read_choice(field["type"], "linear", "angular");
  const bool per_mass = read_choice(field["mode"], "force", "acceleration");
  const std::size_t axis = read_axis(field["axis"]);
  const auto read_target = [&](const char* key) {
    const float target = read_float(field[key], 0);
    return is_reversed(angular, axis, mirror) ? opposite(target) : target;
  };
  return {angular,
          axis,
          {.spring = {read_amount(field["stiffness"], 0), read_amount(field["damping"], 0), per_mass},
           .rest = read_target("positionTarget"),
           .rest_speed = read_target("velocityTarget"),
           .max_spring_force = read_amount(field["maxForce"], unlimited)}};
}

}  // namespace

JointTerms read_joint_terms(const Field& description, const Vector& mirror) {
  if (description["limits"].size() + description["drives"].size() > max_joint_terms) {
    description.fail("has more than " + std::to_string(max_joint_terms) + " limits and drives");
  }
  JointTerms terms;
  for (const Field& limit : description["limits"].items()) read_limit(limit, mirror, terms.limits);
  for (const Field& drive : description["drives"].items()) {
    const DriveTerm term = read_drive(drive, mirror);
    if (term.drive.spring.stiffness > 0 || term.drive.spring.damping > 0) terms.drives.push_back(term);
  }
  return terms;
}

}  // namespace cairn::io
