#include "client.hpp"
#include "io/error.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/plain_meshes.hpp"
#include "store/container.hpp"
#include "targets.hpp"

namespace cairn::fuzz {
namespace {

/// With the right size and checksum, whatever else it holds.
Bytes resealed(std::string_view bytes) {
  if (bytes.size() < header_size + 4) return {};
  ByteWriter writer(capped);
  writer.append(std::as_bytes(std::span(bytes.data(), bytes.size() - 4)));
  return seal(writer, capped).value();
}

template <class Space>
void open_in(std::span<const std::byte> file) {
  BasicWorld<Space> world({.allocator = capped});
  if (const auto prefab = BasicPrefab<Space>::load(file, capped); prefab.ok()) {
    world.add_body(prefab.value().body(), prefab.value().colliders());
  } else if (world.load(file).ok()) {
    BasicWorld<Space> keeper({.allocator = capped});
    keeper.add_body({.kind = BodyKind::fixed, .outside_rollback = true}, BasicColliderDef<Space>{});
    if (keeper.load_keeping_terrain(file).ok()) exercise(keeper);
  } else {
    return;
  }
  exercise(world);
}

/// Gives the bytes to a client in each space.
template <class Take>
void offer(Take take) {
  const auto offer_to = [&](auto world) {
    const std::uint64_t hash = world.hash();
    if (take(world).ok()) {
      exercise(world);
    } else {
      insist(world.hash() == hash, "what is refused changes nothing");
    }
  };
  offer_to(client<Space3>());
  offer_to(client<Space2>());
}

template <class Space>
void play_in(std::span<const std::byte> file) {
  BasicReplay<Space> replay(file, {.allocator = capped});
  std::vector hashes{replay.world().hash()};
  while (!replay.is_finished() && replay.next().ok()) hashes.push_back(replay.world().hash());
  if (!replay.status().ok()) return;
  const std::uint32_t last = replay.steps_played();
  for (const std::uint32_t steps : {last - last / 4, 0U, last}) {
    insist(replay.seek(steps).ok() && replay.world().hash() == hashes[steps], "a seek gives what playing gave");
  }
}

}  // namespace

void open_save(std::string_view bytes) {
  const Bytes file = resealed(bytes);
  open_in<Space3>(file);
  open_in<Space2>(file);
}

void play_recording(std::string_view bytes) {
  const Bytes file = resealed(bytes);
  play_in<Space3>(file);
  play_in<Space2>(file);
}

void add_bodies(std::string_view bytes) {
  const Bytes file = resealed(bytes);
  offer([&](auto& world) {
    return Status(world.add_bodies(
        file, {.pose = bytes.size() % 2 == 0 ? std::nullopt : std::optional(world.pose({0, 1}).value()),
               .user_data_offset = 5}));
  });
}

void apply_packet(std::string_view bytes) {
  ByteWriter writer(capped);
  writer.append(std::as_bytes(std::span(bytes.data(), bytes.size() - std::min(bytes.size(), checksum_size))));
  const Bytes packet = with_checksum(writer, capped).value();
  offer([&](auto& world) { return Status(world.apply_changes(packet)); });
}

void import_gltf(std::string_view bytes) {
  try {
    // No path leads out of a folder that does not exist.
    io::Document document = io::parse_document(bytes, "no such folder/scene.gltf");
    io::Warnings warnings;
    if (!io::has_physics(document)) io::add_physics_to_meshes(document, BodyKind::dynamic, warnings);
    const io::ImportedScene scene = io::import_scene(document, warnings);
    World world({.allocator = capped});
    scene.kinematic_animations.play(world, io::add_scene(world, scene), 0.3);
    exercise(world);
  } catch (const io::Error& error) {
    insist(*error.what() != 0, "an error names its cause");
  }
}

}  // namespace cairn::fuzz
