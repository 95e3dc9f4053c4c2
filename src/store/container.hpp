// The envelope of saves, prefabs and recordings: a header, the contents, and a checksum of both.
#pragma once

#include "base/byte_stream.hpp"
#include "cairn/bytes.hpp"

namespace cairn {

/// Raised only when chunks, sections or fields are encoded anew. Every earlier version must go on opening.
inline constexpr std::uint32_t format_version = 2;

inline constexpr Index header_size = 26;
inline constexpr std::size_t checksum_size = 4;

/// Ends the bytes with their CRC-32.
[[nodiscard]] Result<Bytes> with_checksum(ByteWriter& writer, const Allocator& allocator);
[[nodiscard]] Status check_checksum(std::span<const std::byte> bytes);

void write_header(ByteWriter& writer, FileKind kind, std::uint32_t dimensions);

/// Completes the header and adds the checksum.
[[nodiscard]] Result<Bytes> seal(ByteWriter& writer, const Allocator& allocator);

/// The contents of a file, in the present format whichever it was written in.
class OpenFile {
 public:
  /// The allocator must outlive it, and so must the bytes that it opens.
  explicit OpenFile(const Allocator& allocator) : allocator_(&allocator), migrated_(allocator) {}

  /// Refuses bytes that are cut, altered, newer than this release, or of another kind or number of dimensions.
  template <class Space>
  [[nodiscard]] Status open(std::span<const std::byte> bytes, FileKind kind);

  std::span<const std::byte> contents;
  bool has_caches = false;  ///< That this simulation can use.

 private:
  const Allocator* allocator_;
  ByteWriter migrated_;
};

}  // namespace cairn
