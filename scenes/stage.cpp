#include "scenes/stage.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <vector>

namespace cairn::scenes {
namespace {

/// By its series, since the platform's sine does not give the same bits everywhere.
double sine(double turns) {
  const double angle = 2 * std::numbers::pi * (turns - static_cast<int>(turns));
  double term = angle;
  double sum = 0;
  for (int power = 1; power < 40; power += 2) {
    sum += term;
    term *= -angle * angle / ((power + 1) * (power + 2));
  }
  return sum;
}

double cosine(double turns) { return sine(turns + 0.25); }

}  // namespace

Result<Hull> make_stone(Random& random, Vec3 half_extents) {
  constexpr int sides = 7;
  std::vector<Vec3> points;
  for (const auto& [height, width] : {std::pair{-1.0F, 0.7F}, {0.0F, 1.0F}, {1.0F, 0.7F}}) {
    for (int side = 0; side < sides; ++side) {
      const float reach = width * random.between(0.85F, 1);
      const Position point = around(reach, (side + 0.5 * height + random.between(-0.2F, 0.2F)) / sides, height);
      points.push_back({static_cast<float>(point.x) * half_extents.x, height * half_extents.y,
                        static_cast<float>(point.z) * half_extents.z});
    }
  }
  return make_hull(points);
}

Position around(double radius, double turns, double y) { return {radius * cosine(turns), y, -radius * sine(turns)}; }

Quat yaw(double turns) { return {0, static_cast<float>(sine(turns / 2)), 0, static_cast<float>(cosine(turns / 2))}; }

Quat roll(double turns) {
  const Quat about_y = yaw(turns);
  return {0, 0, about_y.y, about_y.w};
}

std::uint32_t gradient(float place) {
  constexpr std::array<std::uint32_t, 5> stops{0x27587A, 0x2A9D8F, 0xE9C46A, 0xF4A261, 0xDD5540};
  constexpr std::uint32_t shades = 16;  // Between two stops. Few, so that bodies share their materials.
  constexpr std::uint32_t last = shades * (stops.size() - 1) - 1;
  const auto shade = static_cast<std::uint32_t>(std::clamp(place, 0.0F, 1.0F) * last);
  const std::uint32_t weight = shade % shades;
  std::uint32_t color = 0;
  for (const int shift : {0, 8, 16}) {
    const std::uint32_t from = (stops[shade / shades] >> shift) & 0xFF;
    const std::uint32_t to = (stops[shade / shades + 1] >> shift) & 0xFF;
    color |= (from * (shades - weight) + to * weight) / shades << shift;
  }
  return color;
}

}  // namespace cairn::scenes
