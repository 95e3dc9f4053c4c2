#include "io/files.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <random>
#include <system_error>

#include "io/error.hpp"

namespace cairn::io {

namespace fs = std::filesystem;

namespace {

std::string last_failure() { return std::generic_category().message(errno); }

fs::path resolve(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

}  // namespace

std::string read_file(const fs::path& path, std::uint64_t wanted) {
  std::error_code failure;
  const std::uint64_t size = std::min<std::uint64_t>(fs::file_size(path, failure), wanted);
  if (failure) throw Error("cannot be read: " + failure.message());
  if (size > max_file_bytes) throw Error("is larger than the limit of 2 GiB");
  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) throw Error("cannot be read: " + last_failure());
  return bytes;
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string extension_of(const fs::path& path) { return lowered(path.extension().string()); }

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing) || resolve(a) == resolve(b);
}

OutputFile::OutputFile(fs::path path) : name_(std::move(path)) {
  if (fs::exists(name_) && !fs::is_regular_file(name_)) {
    throw Error(name_.string() + ": cannot be written: it is not an ordinary file");
  }
  target_ = resolve(name_);
  temporary_ = target_.parent_path() / (".cairn-" + std::to_string(std::random_device{}()) + ".tmp");
  stream_.open(temporary_, std::ios::binary);
  check();
}

OutputFile::~OutputFile() {
  stream_.close();
  std::error_code already_committed;
  fs::remove(temporary_, already_committed);
}

void OutputFile::write(std::string_view bytes) {
  stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  check();
}

void OutputFile::close() {
  if (stream_.is_open()) stream_.close();
  check();
}

void OutputFile::commit() {
  close();
  if (fs::exists(target_)) fs::permissions(temporary_, fs::status(target_).permissions());
  fs::rename(temporary_, target_);
}

void OutputFile::check() const {
  if (!stream_) throw Error(name_.string() + ": cannot be written: " + last_failure());
}

}  // namespace cairn::io
