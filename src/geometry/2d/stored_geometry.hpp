// Polygons and chains in saves. Reading gives back geometry with the same bits and the same content hash.
#pragma once

#include "base/byte_stream.hpp"
#include "cairn/shapes_2d.hpp"

namespace cairn {

void write_geometry(ByteWriter& writer, const Polygon& polygon);
void write_geometry(ByteWriter& writer, const Chain& chain);

/// On failure the reader has the cause, and the shape is left empty. No input can make later use of the shape unsafe.
void read_geometry(ByteReader& reader, const Allocator& allocator, Polygon& polygon);
void read_geometry(ByteReader& reader, const Allocator& allocator, Chain& chain);

}  // namespace cairn
