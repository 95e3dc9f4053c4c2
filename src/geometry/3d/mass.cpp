#include "geometry/3d/mass.hpp"

#include <limits>
#include <numbers>

#include "geometry/3d/hull.hpp"
#include "geometry/3d/principal_axes.hpp"

namespace cairn {
namespace {

/// A shape at unit density, in its own frame.
struct Solid {
  double volume = 0;
  Position centroid;
  Symmetric3<double> inertia;  ///< About the centroid.
};

struct SolidOf {
  Solid operator()(const Sphere& sphere) const { return (*this)(Capsule{0, sphere.radius}); }
  Solid operator()(const Box& box) const {
    const Position half = to_double(box.half_extents);
    const double volume = 8 * half.x * half.y * half.z;
    const Position spread = (volume / 3) * scale(half, half);
    return {volume, {}, inertia_from_second_moment({spread.x, spread.y, spread.z})};
  }
  Solid operator()(const Capsule& capsule) const {
    const double h = capsule.half_height;
    const double r = capsule.radius;
    const double tube = 2 * std::numbers::pi * r * r * h;
    const double caps = 4 * std::numbers::pi * r * r * r / 3;
    const double across = tube * r * r / 4 + caps * r * r / 5;
    // Each cap's own centroid is 3r/8 past the end of the tube.
    const double along = tube * h * h / 3 + caps * r * r / 5 + caps * h * (h + 0.75 * r);
    return {tube + caps, {}, inertia_from_second_moment({across, along, across})};
  }
  Solid operator()(const Hull& hull) const {
    const HullData& data = data_of(hull);
    return {data.volume, to_double(data.centroid), data.inertia};
  }
  Solid operator()(const Mesh& /*mesh*/) const { return {}; }
};

/// turn · tensor · turnᵀ
Symmetric3<double> turned(const Matrix3<double>& turn, const Symmetric3<double>& tensor) {
  const Position x{turn.x.x, turn.y.x, turn.z.x};
  const Position y{turn.x.y, turn.y.y, turn.z.y};
  const Position z{turn.x.z, turn.y.z, turn.z.z};
  return {dot(x, tensor * x), dot(y, tensor * y), dot(z, tensor * z),
          dot(x, tensor * y), dot(x, tensor * z), dot(y, tensor * z)};
}

float to_positive_float(double value) {
  return static_cast<float>(clamp<double>(value, std::numeric_limits<float>::min(), largest_float));
}

Inertia to_inertia(const Symmetric3<double>& tensor) {
  const auto [moments, axes] = principal_axes(tensor);
  const Vec3 part = to_float(vector_part(axes));
  return {{to_positive_float(moments.x), to_positive_float(moments.y), to_positive_float(moments.z)},
          {part.x, part.y, part.z, static_cast<float>(axes.w)}};
}

}  // namespace

void MassSum3::add(const Shape& shape, const Transform& pose, float density) {
  const Solid solid = std::visit(SolidOf{}, shape);
  const double mass = density * solid.volume;
  if (mass == 0) return;
  const Quat& q = pose.rotation;
  const Matrix3<double> turn = to_matrix(normalize(Quaternion<double>{q.x, q.y, q.z, q.w}));
  const Position offset = to_double(pose.position) + turn * solid.centroid - center_;

  // Two parts add the inertia of their reduced mass at the distance between their centres.
  const double share = mass / (mass_ + mass);
  inertia_ =
      inertia_ + density * turned(turn, solid.inertia) + inertia_from_second_moment(outer(mass_ * share, offset));
  center_ += share * offset;
  mass_ += mass;
}

MassProperties MassSum3::resolve(const MassDef& def, float units_per_meter) const {
  const double meter = units_per_meter;
  const bool weighs = mass_ > 0;
  const double ball = 0.4 * square(meter / 2);
  const Symmetric3<double> per_kilogram = weighs ? (1 / mass_) * inertia_ : Symmetric3<double>{ball, ball, ball};

  MassProperties result;
  result.mass = def.mass.value_or(weighs ? to_positive_float(mass_ / (meter * meter * meter)) : 1);
  result.center = def.center.value_or(to_float(center_));
  if (def.inertia) {
    result.inertia = *def.inertia;
  } else if (result.mass > 0) {
    result.inertia = to_inertia(result.mass * per_kilogram);
  }
  return result;
}

}  // namespace cairn
