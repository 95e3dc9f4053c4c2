// The envelope of saves, prefabs and recordings: a header, the contents, and a checksum of both.
#pragma once

#include "base/byte_stream.hpp"
#include "cairn/bytes.hpp"

namespace cairn {

/// Raised when the contents gain or change a field. Every earlier version must go on opening.
inline constexpr std::uint32_t format_version = 1;

inline constexpr Index header_size = 26;

void write_header(ByteWriter& writer, FileKind kind, std::uint32_t dimensions);

/// Completes the header and adds the checksum.
[[nodiscard]] Result<Bytes> seal(ByteWriter& writer, const Allocator& allocator);

struct OpenFile {
  FileInfo info;
  std::span<const std::byte> contents;
};

/// Refuses bytes that are cut, altered, newer than this release, or of another kind or number of dimensions.
[[nodiscard]] Result<OpenFile> open_file(std::span<const std::byte> bytes, FileKind kind, std::uint32_t dimensions);

}  // namespace cairn
