// A world's state to a save, and a save to the state that takes its place.
#pragma once

#include "world/lifetime.hpp"
#include "world/recorder.hpp"

namespace cairn {

enum class Terrain : std::uint8_t { in_the_save, apart };

template <class Space>
Result<Bytes> write_save(const Core<Space>& core, Terrain terrain) {
  FileWriter file(core.allocator);
  file.leaves_out_terrain = terrain == Terrain::apart;
  write_header(file, FileKind::save, Space::dimensions);
  core.store.save(file);
  return seal(file, core.allocator);
}

/// `has_other_terrain` says whether it failed because the save has terrain besides that of the `keeper`.
template <class Space>
Result<Core<Space>*> read_save(std::span<const std::byte> save, const BasicWorldDef<Space>& host,
                               const Core<Space>* keeper, bool& has_other_terrain) {
  OpenFile opened(host.allocator);
  if (const Status status = opened.open<Space>(save, FileKind::save); !status.ok()) return status;
  FileReader file(opened.contents, host.allocator, host.epoch);
  file.has_caches = opened.has_caches;
  const Result<Core<Space>*> loaded = load_state(file, host, keeper);
  has_other_terrain = file.has_other_terrain;
  if (!loaded.ok() || file.at_end()) return loaded;
  destroy_state(loaded.value());
  return damaged("the data holds more than its records");
}

template <class Space>
Result<Core<Space>*> read_save(std::span<const std::byte> save, const Core<Space>& core, Terrain terrain) {
  const Core<Space>* keeper = terrain == Terrain::apart ? &core : nullptr;
  bool has_other_terrain = false;
  Result<Core<Space>*> loaded = read_save(save, core.host, keeper, has_other_terrain);
  if (!has_other_terrain) return loaded;
  loaded = read_save<Space>(save, core.host, nullptr, has_other_terrain);
  if (!loaded.ok()) return loaded;
  const Result<Bytes> without = write_save(*loaded.value(), Terrain::apart);
  destroy_state(loaded.value());
  if (!without.ok()) return Status(without);
  return read_save(without.value(), core.host, keeper, has_other_terrain);
}

/// The new state takes over what a save does not hold.
template <class Space>
Status replace_state(Core<Space>*& core, std::span<const std::byte> save, Terrain terrain) {
  const StandardFloats floats;
  const Result<Core<Space>*> loaded = read_save(save, *core, terrain);
  if (!loaded.ok()) return loaded;
  Core<Space>& next = *loaded.value();
  next.contact_filter = core->contact_filter;
  next.store.next_serial = core->store.next_serial;
  if (core->recording) continue_recording(next, *core->recording);
  next.watcher = std::exchange(core->watcher, nullptr);
  destroy_state(std::exchange(core, &next));
  if (next.watcher != nullptr) next.watcher->after_load();
  return {};
}

}  // namespace cairn
