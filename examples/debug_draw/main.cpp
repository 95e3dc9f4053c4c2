// Prints a 2D world as an SVG picture. See docs/debug-drawing.md.
#include <cairn/cairn.hpp>
#include <set>

#include "../must.hpp"

namespace {

using Kinds = std::set<cairn::DrawKind>;

/// Stands in for a renderer. A real one would subtract its camera's position, and append floats to a vertex buffer.
template <std::size_t Corners>
void print(void* context, std::span<const cairn::Position2D> points, const cairn::DrawLabel& label) {
  static_cast<Kinds*>(context)->insert(label.kind);
  std::printf(R"(<path %s="#%06X" d=")", Corners == 2 ? "stroke" : "fill", static_cast<unsigned>(label.color));
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::printf("%c%.3f %.3f", i % Corners == 0 ? 'M' : 'L', points[i].x, -points[i].y);
  }
  std::puts(R"("/>)");
}

}  // namespace

int main() {
  cairn::World2D world;
  must(world.add_body({.kind = cairn::BodyKind::fixed}, {.shape = cairn::Segment2D{{-5, 0}, {5, 0}}}));
  for (int i = 0; i < 3; ++i) must(world.add_body({.position = {-3, 0.5 + i}}, {.shape = cairn::Box2D{}}));
  const cairn::BodyId bob = must(world.add_body({.position = {4, 4}}, {.shape = cairn::Circle{}})).value();
  must(world.add_joint(cairn::hinge_joint(must(world.ends_at(std::nullopt, bob, {{1.5, 4}})).value())));
  for (int step = 0; step < 90; ++step) must(world.step(1.0F / 60));

  Kinds kinds;
  std::puts(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 10 6" stroke-width="0.03" fill-opacity="0.4")"
            R"( style="background:#181820">)");
  must(cairn::debug_draw(world, {.low = {-5, -1}, .high = {5, 5}}, {print<2>, print<3>, &kinds}));
  std::puts("</svg>");

  using enum cairn::DrawKind;
  return kinds == Kinds{fixed, awake, asleep, contact, joint} ? EXIT_SUCCESS : EXIT_FAILURE;
}
