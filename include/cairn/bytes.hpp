// Saves, prefabs and recordings as bytes. They open on every platform and in every later release.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "cairn/host.hpp"
#include "cairn/result.hpp"

namespace cairn {

/// Bytes that the engine wrote. It owns them, and may outlive the world.
class Bytes {
 public:
  Bytes() = default;
  /// Takes over `capacity` bytes from `allocator`, of which `bytes` are the first.
  Bytes(std::span<std::byte> bytes, std::size_t capacity, const Allocator& allocator)
      : bytes_(bytes), capacity_(capacity), allocator_(allocator) {}
  Bytes(Bytes&& other) noexcept { *this = std::move(other); }
  Bytes& operator=(Bytes&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    std::swap(capacity_, other.capacity_);
    std::swap(allocator_, other.allocator_);
    return *this;
  }
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  ~Bytes();

  [[nodiscard]] const std::byte* data() const { return bytes_.data(); }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] const std::byte* begin() const { return data(); }
  [[nodiscard]] const std::byte* end() const { return data() + size(); }

 private:
  std::span<std::byte> bytes_;
  std::size_t capacity_ = 0;
  Allocator allocator_;
};

/// What `save`, `save_body`, `recording` and `save_bodies` write.
enum class FileKind : std::uint8_t { save, prefab, recording, bodies };

struct FileInfo {
  FileKind kind = FileKind::save;
  std::uint32_t dimensions = 3;      ///< 2 or 3
  std::uint32_t format_version = 0;  ///< Of the release that wrote it.
  /// Whether it was written by a release that simulates with the same bits as this one. If not, it opens whole, and
  /// then goes on slightly differently.
  bool same_simulation = true;
};

/// Says what the bytes hold, after checking that they are complete and undamaged.
[[nodiscard]] Result<FileInfo> inspect(std::span<const std::byte> bytes);

}  // namespace cairn
