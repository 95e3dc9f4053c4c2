#include "store/container.hpp"

#include <array>

#include "cairn/space.hpp"
#include "cairn/version.hpp"
#include "store/format_1.hpp"

namespace cairn {
namespace {

/// The last three bytes show a file that was carried as text.
constexpr std::array<char, 8> magic{'C', 'A', 'I', 'R', 'N', '\r', '\n', '\x1A'};
constexpr Index size_offset = 12;
constexpr Status cut_short = damaged("the data is cut short");

/// Row k holds the remainder of each byte followed by k zero bytes, so that eight bytes are taken at a time.
auto make_crc_tables() {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ (remainder & 1) * 0xEDB88320;
      table[byte] = remainder;
    }
  }
  return tables;
}

/// The CRC-32 of zip and PNG.
std::uint32_t checksum_of(std::span<const std::byte> bytes) {
  static const auto crc_tables = make_crc_tables();  // 8 KB of noise that no download need carry
  std::uint32_t crc = ~std::uint32_t{0};
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), 8);
    word ^= std::exchange(crc, 0);
    for (int i = 0; i < 8; ++i) crc ^= crc_tables[7 - i][word >> 8 * i & 0xFF];
  }
  for (const std::byte byte : bytes) crc = crc >> 8 ^ crc_tables[0][(crc ^ static_cast<std::uint32_t>(byte)) & 0xFF];
  return ~crc;
}

Status wrong_kind(FileKind found) {
  if (found == FileKind::save) return damaged("this is a saved world, which this call does not read");
  if (found == FileKind::prefab) return damaged("this is a prefab, which this call does not read");
  if (found == FileKind::bodies) return damaged("these are saved bodies, which this call does not read");
  return damaged("this is a recording, which this call does not read");
}

}  // namespace

Status check_checksum(std::span<const std::byte> bytes) {
  if (bytes.size() < checksum_size) return cut_short;
  const auto written = ByteReader(bytes.last(checksum_size)).read<std::uint32_t>();
  if (checksum_of(bytes.first(bytes.size() - checksum_size)) == written) return {};
  return damaged("the data is damaged: its checksum is wrong");
}

Bytes::~Bytes() { release(allocator_, bytes_.data(), capacity_); }

void write_header(ByteWriter& writer, FileKind kind, std::uint32_t dimensions) {
  writer.append(std::as_bytes(std::span(magic)));
  writer.write(format_version);
  writer.write(std::uint64_t{0});
  writer.write(simulation_version());
  writer.write(kind);
  writer.write(static_cast<std::uint8_t>(dimensions));
}

Result<Bytes> seal(ByteWriter& writer, const Allocator& allocator) {
  writer.overwrite(size_offset, std::uint64_t{writer.size()} + checksum_size);
  return with_checksum(writer, allocator);
}

Result<Bytes> with_checksum(ByteWriter& writer, const Allocator& allocator) {
  writer.write(checksum_of(writer.bytes()));
  if (!writer.is_complete()) return out_of_memory;
  Array<std::byte> bytes = writer.take();
  const std::size_t capacity = bytes.bytes_held();
  return Bytes(bytes.give_up(), capacity, allocator);
}

namespace {

Result<FileInfo> read_header(std::span<const std::byte> bytes) {
  const std::size_t shown = std::min(bytes.size(), magic.size());
  if (bytes.empty() || std::memcmp(bytes.data(), magic.data(), shown) != 0) {
    return damaged("this is not a Cairn save, prefab or recording");
  }
  if (bytes.size() < header_size + checksum_size) return cut_short;

  ByteReader header(bytes.subspan(magic.size()));
  FileInfo info;
  info.format_version = header.read<std::uint32_t>();
  if (info.format_version > format_version) {
    return Status{ErrorCode::unsupported, "the data is in a newer format than this release of Cairn reads"};
  }
  const auto size = header.read<std::uint64_t>();
  if (bytes.size() < size) return cut_short;
  if (bytes.size() > size) return damaged("the data is damaged: it is longer than its header says");
  if (const Status status = check_checksum(bytes); !status.ok()) return status;
  info.same_simulation = header.read<std::uint32_t>() == simulation_version();
  info.kind = header.read<FileKind>();
  info.dimensions = header.read<std::uint8_t>();
  if (info.format_version == 0 || info.kind > FileKind::bodies) return damaged("the data's header is damaged");
  return info;
}

}  // namespace

Result<FileInfo> inspect(std::span<const std::byte> bytes) { return reported(read_header(bytes)); }

template <class Space>
Status OpenFile::open(std::span<const std::byte> bytes, FileKind kind) {
  const Result<FileInfo> header = read_header(bytes);
  if (!header.ok()) return header;
  const FileInfo& info = header.value();
  if (info.kind != kind) return wrong_kind(info.kind);
  if (info.dimensions != Space::dimensions) return damaged("the data is for another number of dimensions");
  contents = bytes.subspan(header_size, bytes.size() - header_size - checksum_size);
  if (info.format_version == format_version) {
    has_caches = info.same_simulation;
    return {};
  }
  if (kind == FileKind::bodies) return damaged("the data's header is damaged");
  const Status status = migrate_format_1<Space>(kind, contents, *allocator_, migrated_);
  contents = migrated_.bytes();
  return status;
}

template Status OpenFile::open<Space2>(std::span<const std::byte>, FileKind);
template Status OpenFile::open<Space3>(std::span<const std::byte>, FileKind);

}  // namespace cairn
