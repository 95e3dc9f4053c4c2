// Materials, and the palettes of them from which the triangles or segments of a concave shape choose.
#pragma once

#include <span>

#include "base/byte_stream.hpp"
#include "base/hasher.hpp"
#include "cairn/material.hpp"

namespace cairn {

[[nodiscard]] Status check(const Material& material);

[[nodiscard]] Status check_palette(std::span<const Material> palette);

/// Whether a piece may choose `number`. In an empty palette, zero stands for the collider's own material.
inline bool is_in_palette(std::uint8_t number, std::span<const Material> palette) {
  return number == 0 || number < palette.size();
}

inline constexpr Status unknown_material = invalid("a material's number is past the end of the list of materials");

void add_palette(Hasher& hasher, std::span<const Material> palette);

void write_palette(ByteWriter& writer, std::span<const Material> palette);
/// What it reads has not been checked.
void read_palette(ByteReader& reader, Array<Material>& palette);

}  // namespace cairn
