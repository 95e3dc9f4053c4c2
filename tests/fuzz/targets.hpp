// Each gives arbitrary bytes to one reader or builder, and uses whatever that accepts. A fault ends the program.
#pragma once

#include <array>
#include <string_view>

namespace cairn::fuzz {

void open_save(std::string_view bytes);
void play_recording(std::string_view bytes);
void add_bodies(std::string_view bytes);
void apply_packet(std::string_view bytes);
void import_gltf(std::string_view bytes);
void build_hull(std::string_view bytes);
void build_mesh(std::string_view bytes);
void build_grid(std::string_view bytes);
void build_breakable(std::string_view bytes);
void build_soft(std::string_view bytes);

struct Target {
  std::string_view name;
  void (*run)(std::string_view);
};

inline constexpr std::array<Target, 10> targets{{{"save", open_save},
                                                 {"recording", play_recording},
                                                 {"bodies", add_bodies},
                                                 {"packet", apply_packet},
                                                 {"gltf", import_gltf},
                                                 {"hull", build_hull},
                                                 {"mesh", build_mesh},
                                                 {"grid", build_grid},
                                                 {"breakable", build_breakable},
                                                 {"soft", build_soft}}};

}  // namespace cairn::fuzz
