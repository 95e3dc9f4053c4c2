#include "io/gltf/document.hpp"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
#include <optional>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/gltf/format.hpp"
#include "io/gltf/uri.hpp"

namespace cairn::io {
namespace {

constexpr int max_json_depth = 128;
constexpr std::size_t max_json_values = 30'000'000;

struct Chunks {
  std::string_view json;
  std::optional<std::string_view> binary;
};

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw Error("is cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <class Record>
Record take(std::string_view& bytes) {
  Record record;
  const std::string_view taken = take(bytes, sizeof record);
  std::memcpy(&record, taken.data(), taken.size());
  return record;
}

Chunks split(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {bytes, std::nullopt};
  std::string_view start = bytes;
  const auto header = take<GlbHeader>(start);
  if (header.version != 2) throw Error("is binary glTF " + std::to_string(header.version) + ", and only 2 is read");
  std::string_view rest = take(bytes, header.length);
  take<GlbHeader>(rest);

  const auto first = take<GlbChunk>(rest);
  if (first.type != GlbChunk::json) throw Error("does not start with a JSON chunk");
  Chunks chunks{take(rest, first.length), std::nullopt};
  if (!rest.empty()) {
    const auto second = take<GlbChunk>(rest);
    if (second.type == GlbChunk::binary) chunks.binary = take(rest, second.length);
  }
  return chunks;
}

/// Before parsing, since a value takes up to a hundred times the memory of its text, and copying one recurses.
void check_size(std::string_view text) {
  std::int64_t depth = 0;
  std::size_t values = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') is_quoted = !is_quoted;
    if (letter == '\\') ++i;
    if (is_quoted) continue;
    const bool opens = letter == '[' || letter == '{';
    if (letter == ']' || letter == '}') --depth;
    if (opens && ++depth > max_json_depth) {
      throw Error("nests its JSON more than " + std::to_string(max_json_depth) + " deep");
    }
    if ((opens || letter == ',') && ++values > max_json_values) {
      throw Error("has more than " + std::to_string(max_json_values) + " values in its JSON");
    }
  }
}

Json parse(std::string_view text) {
  check_size(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    // Without the library's own tag in front, and the file's raw bytes behind.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw Error("is not glTF, which is UTF-8 JSON or binary: " +
                std::string(cause.substr(0, cause.find("; last read"))));
  }
}

/// Those that are read, those that only change how a scene looks, and those that are refused where a collider uses
/// them.
bool is_harmless(std::string_view extension) {
  constexpr auto prefixes = std::to_array<std::string_view>(
      {rigid_bodies_extension, implicit_shapes_extension, "KHR_mesh_quantization", "KHR_materials_", "EXT_materials_",
       "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_", "EXT_lights_", "KHR_xmp", "KHR_node_visibility",
       "KHR_animation_pointer", "KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing"});
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return extension.starts_with(prefix); });
}

void check_requirements(const Field& root) {
  const Field version = root["asset"]["version"];
  if (!version.text().starts_with("2.")) version.fail("is " + quote(version.text()) + ", and only glTF 2 is read");
  if (const Field least = root["asset"]["minVersion"]; least && least.text() != "2.0") {
    least.fail("is " + quote(least.text()) + ", and only glTF 2.0 is read");
  }
  for (const Field& extension : root["extensionsRequired"].items()) {
    if (!is_harmless(extension.text())) {
      throw Error("requires the extension " + quote(extension.text()) + ", which is not supported");
    }
  }
}

std::string read_uri(const Field& uri, const std::filesystem::path& scene, std::uint64_t length) {
  if (auto data = within(uri.path(), [&] { return data_in(uri.text()); })) return std::move(*data);
  const auto file = file_named(uri.text(), scene);
  if (!file) uri.fail("is " + quote(uri.text()) + ", but only relative paths and data URIs are read");
  return within(uri.path() + " " + quote(uri.text()), [&] { return read_file(*file, length); });
}

void read_buffers(Document& document, std::optional<std::string_view> binary) {
  const std::vector<Field> buffers = document.root()["buffers"].items();
  std::uint64_t total = 0;
  for (const Field& buffer : buffers) total += buffer["byteLength"].whole();
  if (total > max_file_bytes) throw Error("has buffers larger than the limit of 2 GiB");

  for (const Field& buffer : buffers) {
    const std::uint64_t length = buffer["byteLength"].whole();
    const bool in_chunk = binary && document.buffers.empty() && !buffer["uri"];
    std::string bytes = in_chunk ? std::string(*binary) : read_uri(buffer["uri"], document.path, length);
    if (bytes.size() < length) {
      buffer.fail("should have " + std::to_string(length) + " bytes, but has " + std::to_string(bytes.size()));
    }
    bytes.resize(length);
    document.buffers.push_back(std::move(bytes));
  }
}

}  // namespace

std::string_view Document::bytes_of(const Field& view) const {
  const std::string_view buffer = buffers[view["buffer"].index_in(root()["buffers"])];
  const std::uint64_t offset = view["byteOffset"].whole_or(0);
  const std::uint64_t length = view["byteLength"].whole();
  if (offset + length > buffer.size()) view.fail("runs past the end of its buffer");
  return buffer.substr(offset, length);
}

std::vector<std::filesystem::path> Document::files() const {
  std::vector<std::filesystem::path> files{path};
  for (const char* list : {"buffers", "images"}) {
    for (const Field& item : root()[list].items()) {
      if (!item["uri"]) continue;
      if (auto file = file_named(item["uri"].text(), path)) files.push_back(std::move(*file));
    }
  }
  return files;
}

Document read_document(const std::filesystem::path& path) { return parse_document(read_file(path), path); }

Document parse_document(std::string_view bytes, const std::filesystem::path& path) {
  const Chunks chunks = split(bytes);
  Document document{path, std::make_shared<const Json>(parse(chunks.json)), {}};
  check_requirements(document.root());
  read_buffers(document, chunks.binary);
  for (const Field& view : document.root()["bufferViews"].items()) static_cast<void>(document.bytes_of(view));
  return document;
}

}  // namespace cairn::io
