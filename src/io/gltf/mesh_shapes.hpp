// Hulls and meshes for the colliders whose geometry is a node or a mesh. The same meshes at the same scale are built
// once, and shared.
#pragma once

#include <map>
#include <vector>

#include "io/gltf/animated.hpp"
#include "io/gltf/hierarchy.hpp"
#include "io/gltf/meshes.hpp"

namespace cairn::io {

/// Its arguments must outlive it.
class MeshShapes {
 public:
  MeshShapes(const Document& document, const Hierarchy& hierarchy, const AnimatedNodes& animated)
      : document_(&document), hierarchy_(&hierarchy), animated_(&animated) {}

  /// The shape for `geometry`, in the rigid part of the collider's frame. A mesh that `moves` must be convex.
  [[nodiscard]] Shape shape_of(const Field& geometry, const Frame& collider, bool moves);

 private:
  enum class Kind : std::uint8_t { mesh, hull, convex_mesh };

  struct Part {
    Index mesh = none;
    Frame frame;
    std::vector<double> weights;
  };

  void add_part(std::vector<Part>& parts, const Field& owner, const Frame& frame);
  void add_subtree(std::vector<Part>& parts, Index node, const Frame& frame);
  [[nodiscard]] Shape build(const std::vector<Part>& parts, Kind kind);

  const Document* document_;
  const Hierarchy* hierarchy_;
  const AnimatedNodes* animated_;
  Budget budget_;
  std::map<std::vector<std::uint32_t>, Shape> built_;
};

}  // namespace cairn::io
