// Files are read whole, and written whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

namespace cairn::io {

/// Bytes. No more is read for one scene, or written to one binary glTF file.
inline constexpr std::uint64_t max_file_bytes = std::uint64_t{1} << 31;

/// The first `wanted` bytes, or all that there are. An error gives the cause, and leaves the name to the caller.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::uint64_t wanted = ~std::uint64_t{0});

/// With its ASCII letters in lower case.
[[nodiscard]] std::string lowered(std::string_view text);

/// With its dot, in lower case.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// Whether two paths lead to one file, which need not exist yet.
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Collects output in a temporary file beside `path`. Whatever is at `path` is untouched until `commit`.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Throws unless every byte was written. Close all of a command's outputs before committing any.
  void close();
  void commit();

 private:
  void check() const;

  std::filesystem::path name_;
  std::filesystem::path target_;  ///< Where `name_` leads, so that a symbolic link is written through.
  std::filesystem::path temporary_;
  std::ofstream stream_;
};

}  // namespace cairn::io
