#include "geometry/materials.hpp"

namespace cairn {
namespace {

constexpr std::size_t max_palette = 255;

bool is_up_to(float value, float most) { return value >= 0 && value <= most; }

/// Calls `visit` with each of the numbers that stand for a palette.
template <class Visit>
void for_each_number(std::span<const Material> palette, Visit visit) {
  visit(static_cast<std::uint8_t>(palette.size()));
  for (const Material& material : palette) {
    visit(material.friction);
    visit(material.static_friction.has_value());
    if (material.static_friction) visit(*material.static_friction);
    visit(material.restitution);
    visit(material.rolling_resistance);
    visit(material.friction_combine);
    visit(material.restitution_combine);
    visit(material.id);
  }
}

}  // namespace

Status check(const Material& material) {
  constexpr float most = 1e9F;
  if (!is_up_to(material.friction, most) || !is_up_to(material.static_friction.value_or(0), most)) {
    return invalid("friction must be from 0 to 1e9");
  }
  if (!is_up_to(material.restitution, 1)) return invalid("restitution must be from 0 to 1");
  if (!is_up_to(material.rolling_resistance, most)) return invalid("rolling resistance must be from 0 to 1e9");
  if (std::max(material.friction_combine, material.restitution_combine) > Combine::multiply) {
    return invalid("unknown combine rule");
  }
  return {};
}

Status check_palette(std::span<const Material> palette) {
  if (palette.size() > max_palette) return {ErrorCode::limit_exceeded, "a shape has at most 255 materials"};
  for (const Material& material : palette) {
    if (const Status status = check(material); !status.ok()) return status;
  }
  return {};
}

void add_palette(Hasher& hasher, std::span<const Material> palette) {
  for_each_number(palette, [&](auto number) { hasher.add(number); });
}

void write_palette(ByteWriter& writer, std::span<const Material> palette) {
  for_each_number(palette, [&](auto number) { writer.write(number); });
}

void read_palette(ByteReader& reader, Array<Material>& palette) {
  for (Index left = reader.read<std::uint8_t>(); left > 0 && reader.ok(); --left) {
    Material material{.friction = reader.read<float>()};
    if (reader.read<bool>()) material.static_friction = reader.read<float>();
    material.restitution = reader.read<float>();
    material.rolling_resistance = reader.read<float>();
    material.friction_combine = reader.read<Combine>();
    material.restitution_combine = reader.read<Combine>();
    material.id = reader.read<std::uint32_t>();
    if (!palette.try_push(material)) reader.require(out_of_memory);
  }
}

}  // namespace cairn
