// Gathers lines and triangles into batches for a sink.
#pragma once

#include "cairn/debug_draw.hpp"
#include "gameplay/drawing/region.hpp"

namespace cairn::drawing {

constexpr std::uint32_t color_of(DrawKind kind) {
  switch (kind) {
    case DrawKind::fixed:
      return 0x8C9A8C;
    case DrawKind::kinematic:
      return 0x40B8C8;
    case DrawKind::awake:
      return 0xF0A040;
    case DrawKind::asleep:
      return 0x6070B8;
    case DrawKind::sensor:
      return 0x60D060;
    case DrawKind::character:
      return 0xF080B0;
    case DrawKind::wheel:
      return 0xD8D8D8;
    case DrawKind::bounds:
      return 0xC060C0;
    case DrawKind::contact:
      return 0xFF3030;
    case DrawKind::joint:
      return 0xFFF060;
  }
  return 0xFFFFFF;
}

template <class Space>
class Pen {
 public:
  using Position = typename Space::Position;

  Pen(const BasicDrawOptions<Space>& options, const BasicDrawSink<Space>& sink, float meter)
      : region{options.low, options.high},
        outlines(options.outlines && sink.lines != nullptr),
        surfaces(options.surfaces && sink.triangles != nullptr),
        marker_size(double{options.marker_size} * meter),
        lines_{sink.lines, sink.context},
        triangles_{sink.triangles, sink.context} {}

  /// Says what the next lines and triangles show. The colour is filled in.
  void begin(DrawLabel label) {
    label.color = color_of(label.kind);
    if (label != label_) flush();
    label_ = label;
  }

  void line(const Position& from, const Position& to) {
    if (from != to) lines_.add({from, to}, label_);
  }
  /// Only the part that is in the region.
  void clipped_line(const Position& from, const Position& to) {
    if (const auto ends = clip(region, from, to)) line((*ends)[0], (*ends)[1]);
  }
  void triangle(const Position& a, const Position& b, const Position& c) { triangles_.add({a, b, c}, label_); }

  void flush() {
    triangles_.flush(label_);
    lines_.flush(label_);
  }

  const Region<Space> region;
  const bool outlines;  ///< Whether shapes are wanted as lines.
  const bool surfaces;
  const double marker_size;  ///< In the world's unit.

 private:
  struct Batch {
    void add(std::initializer_list<Position> corners, const DrawLabel& label) {
      for (const Position& corner : corners) points[count++] = corner;
      if (count == points.size()) flush(label);
    }

    void flush(const DrawLabel& label) {
      if (count > 0 && draw != nullptr) draw(context, {points.data(), count}, label);
      count = 0;
    }

    typename BasicDrawSink<Space>::Draw draw;
    void* context;
    std::array<Position, 6 * 32> points{};  ///< Whole lines fill it, and so do whole triangles.
    std::size_t count = 0;
  };

  DrawLabel label_;
  Batch lines_;
  Batch triangles_;
};

}  // namespace cairn::drawing
