#include "io/gltf/implicit_shapes.hpp"

#include "io/error.hpp"
#include "io/triangles.hpp"

namespace cairn::io {
namespace {

float read_size(const Field& field, double otherwise) {
  const double size = field.number_or(otherwise);
  if (size <= 0) field.fail("must be above zero");
  return static_cast<float>(size);
}

Capsule read_capsule(const Field& capsule) {
  if (capsule["radiusTop"].number_or(0.25) != capsule["radiusBottom"].number_or(0.25)) {
    throw Error("tapered capsules are not supported yet");
  }
  // Blender writes a height of zero for an object that is no taller than it is wide.
  const double height = capsule["height"].number_or(0.5);
  if (height < 0) capsule["height"].fail("must not be negative");
  return {static_cast<float>(height / 2), read_size(capsule["radiusTop"], 0.25)};
}

}  // namespace

Shape read_implicit_shape(const Field& shape) {
  const std::string& type = shape["type"].text();
  for (const char* other : {"sphere", "box", "capsule", "cylinder", "plane"}) {
    if (type != other && shape[other]) shape[other].fail("is given, but the shape's type is " + quote(type));
  }
  if (type == "sphere") return Sphere{read_size(shape[type]["radius"], 0.5)};
  if (type == "capsule") return read_capsule(shape[type]);
  if (type == "box") {
    const Vector size = read_vector(shape[type]["size"], {1, 1, 1});
    if (min_component(size) <= 0) shape[type]["size"].fail("must be above zero");
    return Box{to_float(0.5 * size)};
  }
  throw Error("shapes of type " + quote(type) + " are not supported yet");
}

Shape stretch_shape(const Shape& shape, const Matrix& stretch) {
  if (is_flat(stretch)) throw Error("its scale flattens its shape");
  const Vec3 size = to_float(abs(diagonal_of(stretch)));
  if (const auto* box = std::get_if<Box>(&shape); box != nullptr && is_diagonal(stretch)) {
    return Box{scale(size, box->half_extents)};
  }
  if (is_even(stretch)) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) return Sphere{size.y * sphere->radius};
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
      return Capsule{size.y * capsule->half_height, size.y * capsule->radius};
    }
  }
  std::vector<Vec3> points = triangulate(shape).vertices;
  for (Vec3& point : points) point = to_float(stretch * to_double(point));
  return value_of(make_hull(points));
}

}  // namespace cairn::io
