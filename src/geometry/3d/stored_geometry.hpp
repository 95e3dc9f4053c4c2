// Hulls, meshes and height fields in saves. The format holds what defines them, not their layout in memory, and reading
// gives back geometry with the same bits and the same content hash.
#pragma once

#include "base/byte_stream.hpp"
#include "cairn/shapes.hpp"

namespace cairn {

void write_geometry(ByteWriter& writer, const Triangle& triangle);
void write_geometry(ByteWriter& writer, const Hull& hull);
void write_geometry(ByteWriter& writer, const Mesh& mesh);
void write_geometry(ByteWriter& writer, const HeightField& field);

/// On failure the reader has the cause, and the shape is left empty. No input can make later use of the shape unsafe.
void read_geometry(ByteReader& reader, const Allocator& allocator, Triangle& triangle);
void read_geometry(ByteReader& reader, const Allocator& allocator, Hull& hull);
void read_geometry(ByteReader& reader, const Allocator& allocator, Mesh& mesh);
void read_geometry(ByteReader& reader, const Allocator& allocator, HeightField& field);

}  // namespace cairn
