//   polygon: u8 count, points.
//   chain: palette; u8 loop; u32 count; the first point; segments. A segment is its end, its u32 source number and its
//          u8 material.
#include "geometry/2d/stored_geometry.hpp"

#include "base/platform.hpp"
#include "geometry/2d/chain.hpp"
#include "geometry/materials.hpp"
#include "geometry/stored_parts.hpp"

namespace cairn {

void write_geometry(ByteWriter& writer, const Polygon& polygon) {
  const PolygonData& data = data_of(polygon);
  writer.write(static_cast<std::uint8_t>(data.vertices.size()));
  for (const Vec2& vertex : data.vertices) write_point(writer, vertex);
}

void write_geometry(ByteWriter& writer, const Chain& chain) {
  const ChainData& data = data_of(chain);
  write_palette(writer, data.materials);
  writer.write(data.loop);
  writer.write(data.count());
  write_point(writer, data.vertices[0]);
  for (Index i = 0; i < data.count(); ++i) {
    write_point(writer, data.vertices[i + 1]);
    writer.write(data.segments[i].source);
    writer.write(data.segments[i].material);
  }
}

void read_geometry(ByteReader& reader, const Allocator& allocator, Polygon& polygon) {
  const StandardFloats standard_floats;
  polygon = {};
  std::array<Vec2, PolygonData::max_vertices> vertices;
  const Index count = reader.read<std::uint8_t>();
  if (!reader.expect(count >= 3 && count <= vertices.size(), "a stored polygon has an impossible number of vertices")) {
    return;
  }
  for (Index i = 0; i < count; ++i) vertices[i] = read_point<Vec2>(reader);
  if (reader.ok()) polygon = accept(reader, finish_polygon({vertices.data(), count}, allocator));
}

void read_geometry(ByteReader& reader, const Allocator& allocator, Chain& chain) {
  constexpr std::size_t segment_bytes = 13;
  const StandardFloats standard_floats;
  chain = {};
  Array<Material> palette(allocator);
  read_palette(reader, palette);
  ChainOutline outline(allocator);
  outline.materials = palette.span();
  outline.loop = reader.read<bool>();
  const Index count = reader.read_count(segment_bytes);
  if (!reader.expect(count <= ChainData::max_points, "a stored chain has too many segments") ||
      !has_memory(reader, outline.vertices.reserve(count + 1) && outline.segments.reserve(count))) {
    return;
  }
  outline.vertices.push(read_point<Vec2>(reader));
  for (Index i = 0; i < count; ++i) {
    outline.vertices.push(read_point<Vec2>(reader));
    outline.segments.push({.normal = {}, .source = reader.read<Index>(), .material = reader.read<std::uint8_t>()});
  }
  if (reader.expect(!outline.loop || outline.vertices[0] == outline.vertices.back(), "a stored loop is not closed")) {
    chain = accept(reader, finish_chain(outline, allocator));
  }
}

}  // namespace cairn
