// A file's contents are chunks, each of one system, and a chunk is sections, each of one table. Both carry their
// lengths.
#pragma once

#include "base/byte_stream.hpp"
#include "store/table.hpp"

namespace cairn {

/// Added to a table's id, for the section that holds its caches.
inline constexpr std::uint8_t cache_section = 0x80;
/// In place of a system's number: no more chunks follow.
inline constexpr std::uint8_t end_of_chunks = 0;

/// Writes a length, and then what `write()` does.
template <class Write>
void write_with_length(ByteWriter& writer, Write write) {
  const Index start = writer.size();
  writer.write(Index{0});
  write();
  writer.overwrite(start, static_cast<Index>(writer.size() - start - sizeof(Index)));
}

template <class Write>
void write_chunk(ByteWriter& writer, ChunkId chunk, Write write) {
  writer.write(chunk.system);
  writer.write(chunk.version);
  write_with_length(writer, write);
}

template <class Write>
void write_section(ByteWriter& writer, std::uint8_t id, Write write) {
  writer.write(id);
  write_with_length(writer, write);
}

inline std::span<const std::byte> read_with_length(ByteReader& reader) { return reader.take(reader.read<Index>()); }

/// For a file that is one chunk: has the reader go on in its contents.
void enter_only_chunk(FileReader& file, ChunkId expected);

}  // namespace cairn
