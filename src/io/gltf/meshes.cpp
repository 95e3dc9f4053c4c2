#include "io/gltf/meshes.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "io/error.hpp"
#include "io/gltf/accessor.hpp"
#include "math/vector3.hpp"

namespace cairn::io {
namespace {

enum class Mode : std::uint32_t { triangles = 4, strip = 5, fan = 6 };

/// Reads for one mesh, paying for each accessor before it is read.
struct MeshReader {
  const Document& document;
  std::span<const double> weights;
  std::span<const JointPose> joints;
  Budget& budget;

  [[nodiscard]] Field paid(const Field& reference) const {
    budget.spend(reference.item_in(document.root()["accessors"])["count"].whole());
    return reference;
  }

  [[nodiscard]] std::vector<Vec3> positions(const Field& primitive) const {
    const Field reference = primitive["attributes"]["POSITION"];
    if (primitive.extension("KHR_draco_mesh_compression") &&
        !reference.item_in(document.root()["accessors"])["bufferView"]) {
      primitive.fail("is compressed with KHR_draco_mesh_compression, which colliders do not support");
    }
    std::vector<Vec3> points = read_vectors(document, paid(reference));
    for (Index target = 0; target < weights.size(); ++target) {
      const Field moves = primitive["targets"].item(target)["POSITION"];
      if (weights[target] == 0 || !moves) continue;
      const std::vector<Vec3> offsets = read_vectors(document, paid(moves));
      if (offsets.size() != points.size()) moves.fail("must have as many vertices as its primitive");
      for (std::size_t i = 0; i < points.size(); ++i) points[i] += static_cast<float>(weights[target]) * offsets[i];
    }
    return joints.empty() ? points : skinned(primitive["attributes"], points);
  }

  [[nodiscard]] std::vector<Vec3> skinned(const Field& attributes, const std::vector<Vec3>& points) const {
    std::vector<Vec3> moved(points.size());
    for (int set = 0; set == 0 || attributes["JOINTS_" + std::to_string(set)]; ++set) {
      const Field names = attributes["JOINTS_" + std::to_string(set)];
      const auto numbers = read_fours(document, paid(names));
      const auto shares = read_fours(document, paid(attributes["WEIGHTS_" + std::to_string(set)]));
      if (numbers.size() != points.size() || shares.size() != points.size()) {
        names.fail("and its weights must have as many vertices as their primitive");
      }
      for (std::size_t i = 0; i < 4 * points.size(); ++i) {
        const float number = numbers[i / 4][i % 4];
        if (number < 0 || number >= static_cast<float>(joints.size())) names.fail("names a joint that the skin lacks");
        const JointPose& joint = joints[static_cast<std::size_t>(number)];
        moved[i / 4] += shares[i / 4][i % 4] * to_float(joint.origin + joint.axes * to_double(points[i / 4]));
      }
    }
    return moved;
  }

  [[nodiscard]] std::vector<Index> indices(const Field& primitive, std::size_t vertex_count) const {
    if (!primitive["indices"]) {
      std::vector<Index> in_order(vertex_count);
      std::iota(in_order.begin(), in_order.end(), 0);
      return in_order;
    }
    std::vector<Index> given = read_indices(document, paid(primitive["indices"]));
    for (const Index index : given) {
      if (index >= vertex_count) {
        primitive["indices"].fail("names vertex " + std::to_string(index) + " of only " + std::to_string(vertex_count));
      }
    }
    return given;
  }
};

Mode mode_of(const Field& primitive) {
  return static_cast<Mode>(primitive["mode"].whole_or(static_cast<std::uint64_t>(Mode::triangles)));
}

/// Loose edges and points have none, and viewers skip a primitive without positions.
bool has_surface(const Field& primitive) {
  if (mode_of(primitive) > Mode::fan) primitive["mode"].fail("must be from 0 to 6");
  return mode_of(primitive) >= Mode::triangles && primitive["attributes"]["POSITION"];
}

/// Three indices to a triangle.
std::vector<Index> to_triangles(const Field& primitive, std::vector<Index> indices) {
  const Mode mode = mode_of(primitive);
  if (mode == Mode::triangles) {
    if (indices.size() % 3 != 0) primitive.fail("does not have three corners to each triangle");
    return indices;
  }
  std::vector<Index> triangles;
  for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
    if (mode == Mode::fan) {
      triangles.insert(triangles.end(), {indices[0], indices[i + 1], indices[i + 2]});
    } else {
      triangles.insert(triangles.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
    }
  }
  return triangles;
}

}  // namespace

void Budget::spend(std::uint64_t count) {
  spent_ += count;
  if (spent_ > limit) {
    throw Error("the file's colliders pass the limit of " + std::to_string(limit) + " vertices and indices");
  }
}

bool has_triangles(const Field& mesh) { return std::ranges::any_of(mesh["primitives"].items(), has_surface); }

Triangles read_mesh(const Document& document, const Field& mesh, const Deformation& deformation, Budget& budget) {
  const MeshReader reader{document, deformation.weights, deformation.joints, budget};
  Triangles out;
  for (const Field& primitive : mesh["primitives"].items()) {
    if (!has_surface(primitive)) continue;
    const std::vector<Vec3> points = reader.positions(primitive);
    std::vector<Index> kept_as(points.size(), none);
    for (const Index index : to_triangles(primitive, reader.indices(primitive, points.size()))) {
      if (kept_as[index] == none) {
        kept_as[index] = static_cast<Index>(out.vertices.size());
        out.vertices.push_back(points[index]);
      }
      out.indices.push_back(kept_as[index]);
    }
  }
  return out;
}

}  // namespace cairn::io
