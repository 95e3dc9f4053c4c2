#include "geometry/3d/shape.hpp"

#include "geometry/3d/hull.hpp"
#include "geometry/3d/mesh.hpp"
#include "geometry/3d/points.hpp"

namespace cairn {
namespace {

bool is_size(float size) { return size >= min_shape_size && size <= max_shape_size; }

Status require(bool condition, const char* message) { return condition ? Status{} : invalid(message); }

Bounds3 around_origin(const Vec3& reach) { return {-reach, reach}; }

/// How far a turned box reaches along each axis.
Vec3 reach_of(const Mat3& turn, const Vec3& half_extents) {
  return Mat3{abs(turn.x), abs(turn.y), abs(turn.z)} * half_extents;
}

struct Check {
  Status operator()(const Sphere& sphere) const {
    return require(is_size(sphere.radius), "a sphere's radius must be from 1e-6 to 1e7");
  }
  Status operator()(const Box& box) const {
    const Vec3& half = box.half_extents;
    return require(is_size(half.x) && is_size(half.y) && is_size(half.z),
                   "a box's half extents must be from 1e-6 to 1e7");
  }
  Status operator()(const Capsule& capsule) const {
    if (!is_size(capsule.radius)) return invalid("a capsule's radius must be from 1e-6 to 1e7");
    return require(capsule.half_height == 0 || is_size(capsule.half_height),
                   "a capsule's half height must be zero, or from 1e-6 to 1e7");
  }
  Status operator()(const Hull& hull) const {
    return require(hull.geometry.get() != nullptr, "a hull must come from a make_hull that succeeded");
  }
  Status operator()(const Mesh& mesh) const {
    return require(mesh.geometry.get() != nullptr, "a mesh must come from a make_mesh that succeeded");
  }
};

struct TurnedBounds {
  Mat3 turn;

  Bounds3 operator()(const Sphere& sphere) const { return inflate({}, sphere.radius); }
  Bounds3 operator()(const Box& box) const { return around_origin(reach_of(turn, box.half_extents)); }
  Bounds3 operator()(const Capsule& capsule) const {
    return inflate(around_origin(capsule.half_height * abs(turn.y)), capsule.radius);
  }
  Bounds3 operator()(const Hull& hull) const {
    Bounds3 bounds = no_bounds;
    for (const Vec3& vertex : data_of(hull).vertices) {
      const Vec3 turned = turn * vertex;
      bounds = merge(bounds, {turned, turned});
    }
    return bounds;
  }
  Bounds3 operator()(const Mesh& mesh) const {
    // Each axis adds its own least and greatest share, which is exact for a mesh that is not turned.
    const Bounds3& box = data_of(mesh).bounds;
    const Mat3 low{box.low.x * turn.x, box.low.y * turn.y, box.low.z * turn.z};
    const Mat3 high{box.high.x * turn.x, box.high.y * turn.y, box.high.z * turn.z};
    return {min(low.x, high.x) + min(low.y, high.y) + min(low.z, high.z),
            max(low.x, high.x) + max(low.y, high.y) + max(low.z, high.z)};
  }
};

struct Size {
  ShapeSize operator()(const Sphere& sphere) const { return {sphere.radius, sphere.radius, sphere.radius}; }
  ShapeSize operator()(const Box& box) const {
    return {min_component(box.half_extents), length(box.half_extents), 0, length(box.half_extents)};
  }
  ShapeSize operator()(const Capsule& capsule) const {
    return {capsule.radius, capsule.half_height + capsule.radius, capsule.radius, capsule.half_height};
  }
  ShapeSize operator()(const Hull& hull) const {
    return {data_of(hull).inner_radius, data_of(hull).outer_radius, 0, data_of(hull).outer_radius};
  }
  ShapeSize operator()(const Mesh& mesh) const {
    return {largest_float, data_of(mesh).outer_radius, 0, data_of(mesh).outer_radius};
  }
};

struct AddToHash {
  Hasher* hasher;

  void operator()(const Sphere& sphere) const { hasher->add(sphere.radius); }
  void operator()(const Box& box) const { add_point(*hasher, box.half_extents); }
  void operator()(const Capsule& capsule) const {
    hasher->add(abs(capsule.half_height));  // A negative zero is a zero.
    hasher->add(capsule.radius);
  }
  void operator()(const Hull& hull) const { hasher->add(data_of(hull).content_hash); }
  void operator()(const Mesh& mesh) const { hasher->add(data_of(mesh).content_hash); }
};

}  // namespace

Status check(const Shape& shape) { return std::visit(Check{}, shape); }

Bounds3 bounds_of(const Shape& shape, const Quat& rotation) {
  return std::visit(TurnedBounds{to_matrix(rotation)}, shape);
}

ShapeSize size_of(const Shape& shape) { return std::visit(Size{}, shape); }

std::uint64_t hash_of(const Shape& shape) {
  Hasher hasher;
  hasher.add(shape.index());
  std::visit(AddToHash{&hasher}, shape);
  return hasher.digest();
}

}  // namespace cairn
