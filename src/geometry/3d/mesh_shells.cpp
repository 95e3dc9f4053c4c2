#include "geometry/3d/mesh_shells.hpp"

#include <algorithm>

namespace cairn {
namespace {

/// The share of a closed shell's area that its openings may span.
constexpr double most_opening = 1e-5;
/// A shell faces inward if less than this share of its area faces out.
constexpr double least_outward = 0.25;

/// The edge that does not touch the vertex `avoided`.
Index edge_avoiding(const MeshTriangle& triangle, Index avoided) {
  return (static_cast<Index>(std::ranges::find(triangle.vertices, avoided) - triangle.vertices.begin()) + 1) % 3;
}

Index other_end(const MeshTriangle& triangle, Index edge, Index end) {
  return triangle.vertices[edge] ^ triangle.vertices[(edge + 1) % 3] ^ end;
}

bool runs_from(const MeshTriangle& triangle, Index tail, Index head) {
  const auto [a, b, c] = triangle.vertices;
  return (a == tail && b == head) || (b == tail && c == head) || (c == tail && a == head);
}

class ShellFinder {
 public:
  ShellFinder(std::span<const Vec3> vertices, std::span<const MeshTriangle> triangles, const Allocator& allocator)
      : vertices_(vertices), triangles_(triangles), marks_(allocator), shell_(allocator) {}

  [[nodiscard]] Index run(Array<std::int8_t>& facing) {
    if (!marks_.assign(triangles_.size(), {}) || !shell_.reserve(triangles_.size())) return 0;
    Index shells = 0;
    for (Index seed = 0; seed < triangles_.size(); ++seed) {
      if (marks_[seed].sign != 0) continue;
      ++shells;
      if (gather(seed)) judge();
    }
    const auto is_solid = [&](const Mark& mark) {
      return mark.role == Role::solid || (mark.role == Role::hollow && volume_ > 0);
    };
    if (std::ranges::none_of(marks_, is_solid)) return shells;
    if (!facing.reserve(marks_.size())) return 0;
    for (const Mark& mark : marks_) facing.push(is_solid(mark) ? mark.sign : std::int8_t{0});
    return shells;
  }

 private:
  enum class Role : std::uint8_t { sheet, solid, hollow };

  struct Mark {
    std::int8_t sign = 0;  ///< Equal for triangles of a shell that are wound alike. Zero until it is reached.
    Role role = Role::sheet;
    std::array<bool, 3> walked{};
  };

  [[nodiscard]] Position point(Index vertex) const { return to_double(vertices_[vertex]) - origin_; }

  /// Fills `shell_`. False if it has only one side, as a Möbius strip does.
  bool gather(Index seed) {
    origin_ = to_double(vertices_[triangles_[seed].vertices[0]]);
    shell_.clear();
    marks_[shell_.push(seed)].sign = 1;
    bool two_sided = true;
    for (Index next = 0; next < shell_.size(); ++next) {
      const MeshTriangle& triangle = triangles_[shell_[next]];
      for (Index edge = 0; edge < 3; ++edge) {
        const Index neighbor = triangle.neighbors[edge];
        if (neighbor == none) continue;
        const bool alike = runs_from(triangles_[neighbor], triangle.vertices[(edge + 1) % 3], triangle.vertices[edge]);
        const auto sign = static_cast<std::int8_t>((alike ? 1 : -1) * marks_[shell_[next]].sign);
        if (marks_[neighbor].sign == 0) marks_[shell_.push(neighbor)].sign = sign;
        two_sided = two_sided && marks_[neighbor].sign == sign;
      }
    }
    return two_sided;
  }

  /// Twice the area that the loop of open edges through this one spans, or zero if it was walked before.
  double walk_opening(Index triangle, Index edge) {
    Position area;
    Index tail = triangles_[triangle].vertices[edge];
    while (!marks_[triangle].walked[edge]) {
      marks_[triangle].walked[edge] = true;
      const Index head = other_end(triangles_[triangle], edge, tail);
      area += cross(point(tail), point(head));
      edge = edge_avoiding(triangles_[triangle], tail);
      while (triangles_[triangle].neighbors[edge] != none) {
        const Index crossed = other_end(triangles_[triangle], edge, head);
        triangle = triangles_[triangle].neighbors[edge];
        edge = edge_avoiding(triangles_[triangle], crossed);
      }
      tail = head;
    }
    return length(area);
  }

  void judge() {
    double area = 0;
    double signed_area = 0;
    double opening = 0;
    double volume = 0;
    for (const Index triangle : shell_) {
      const auto [a, b, c] = triangles_[triangle].vertices;
      const Position front = cross(point(b) - point(a), point(c) - point(a));
      area += length(front);
      signed_area += marks_[triangle].sign * length(front);
      volume += marks_[triangle].sign * dot(front, point(a));
      for (Index edge = 0; edge < 3; ++edge) {
        if (triangles_[triangle].neighbors[edge] == none) opening += walk_opening(triangle, edge);
      }
    }
    if (opening > most_opening * area) return;
    const int outward = volume > 0 ? 1 : -1;
    const bool hollow = (area + outward * signed_area) / 2 < least_outward * area;
    const int turn = hollow ? -outward : outward;
    volume_ += turn * volume;
    for (const Index triangle : shell_) {
      marks_[triangle].sign = static_cast<std::int8_t>(turn * marks_[triangle].sign);
      marks_[triangle].role = hollow ? Role::hollow : Role::solid;
    }
  }

  std::span<const Vec3> vertices_;
  std::span<const MeshTriangle> triangles_;
  Array<Mark> marks_;
  Array<Index> shell_;
  Position origin_;    ///< A vertex of the shell in hand.
  double volume_ = 0;  ///< Six times that of the solids, less the hollows.
};

}  // namespace

Index find_solids(std::span<const Vec3> vertices, std::span<const MeshTriangle> triangles, const Allocator& allocator,
                  Array<std::int8_t>& facing) {
  return ShellFinder(vertices, triangles, allocator).run(facing);
}

}  // namespace cairn
