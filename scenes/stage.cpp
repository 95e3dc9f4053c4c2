#include "scenes/stage.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace cairn::scenes {

double sine_of_turns(double turns) {
  const double angle = 2 * std::numbers::pi * (turns - static_cast<int>(turns));
  double term = angle;
  double sum = 0;
  for (int power = 1; power < 40; power += 2) {
    sum += term;
    term *= -angle * angle / ((power + 1) * (power + 2));
  }
  return sum;
}

double sine_of_radians(double angle) { return sine_of_turns(angle / (2 * std::numbers::pi)); }

double cosine_of_radians(double angle) { return sine_of_turns(angle / (2 * std::numbers::pi) + 0.25); }

Vec2 on_circle(double radius, double turns) {
  return {static_cast<float>(radius * sine_of_turns(turns + 0.25)), static_cast<float>(radius * sine_of_turns(turns))};
}

Position around(double radius, double turns, double y) {
  return {radius * sine_of_turns(turns + 0.25), y, -radius * sine_of_turns(turns)};
}

Quat yaw(double turns) {
  return {0, static_cast<float>(sine_of_turns(turns / 2)), 0, static_cast<float>(sine_of_turns(turns / 2 + 0.25))};
}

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
