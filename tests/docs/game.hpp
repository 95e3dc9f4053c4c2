// All that the manual's samples take for granted.
#pragma once

#include <gtest/gtest.h>

#include <cairn/cairn.hpp>
#include <cstdio>
#include <vector>

namespace manual {

struct MustSucceed {
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): it is put before a statement, wherever that ends
  void operator=(const cairn::Status& status) const { EXPECT_TRUE(status.ok()) << status.message(); }
};
inline constexpr MustSucceed must_succeed;

/// Stands for any of the game's own functions.
inline constexpr auto game_function = [](const auto&... /*arguments*/) {};

struct Renderer {
  void line(const cairn::Position& /*from*/, const cairn::Position& /*to*/, std::uint32_t /*color*/) { ++lines; }
  int lines = 0;
};

/// Each bone of a humanoid, and one more.
inline std::vector<cairn::SkeletonBone> finer_skeleton() {
  std::vector<cairn::SkeletonBone> bones;
  for (const cairn::Bone& bone : cairn::humanoid())
    bones.push_back({bone.parent, static_cast<std::uint32_t>(bones.size())});
  bones.push_back({.parent = cairn::HumanBone::head});
  return bones;
}

struct Game : testing::Test {
  Game();

  bool is_running() { return frames++ < 3; }
  [[nodiscard]] cairn::Checkpoint checkpoint_at(int /*tick*/) const { return checkpoint; }

  static constexpr auto draw = game_function, log = game_function, play_sound = game_function;
  static constexpr auto steer_enemies = game_function, hide = game_function, show = game_function, send = game_function;
  static constexpr bool jump_pressed = true, thrust_is_held = true;
  static constexpr int tick = 0, acknowledged_tick = 0;
  static constexpr double frame_seconds = 0.02;
  static constexpr std::uint32_t columns = 64, grass = 1, ice = 2;
  static constexpr cairn::Position eye{0, 0.5, 9}, magnet{}, grenade{0, 0, 2}, feet{9, 0, 0};

  int frames = 0;
  Renderer renderer;
  std::vector<cairn::Vec3> vertices{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, points = vertices;
  std::vector<std::uint32_t> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  std::vector<float> heights = std::vector<float>(columns * columns);
  std::vector<std::uint8_t> choices = std::vector<std::uint8_t>(2 * (columns - 1) * (columns - 1));
  cairn::Mesh mesh = cairn::make_mesh(vertices, indices).value(), tile = mesh;
  cairn::HeightField ground = cairn::make_height_field(heights, columns).value();
  cairn::BodyDef def;
  std::array<cairn::ColliderDef, 1> colliders{};
  std::vector<cairn::Pose> animated, drawn;
  std::vector<cairn::SkeletonBone> bones = finer_skeleton();
  std::vector<cairn::Pose> game_pose = std::vector<cairn::Pose>(bones.size()), last_game_pose = game_pose,
                           game_drawn = game_pose;
  static constexpr float weight = 0.5F;

  cairn::World world;
  cairn::Driver driver{world};
  cairn::BodyId body, crate, door, cart, player;
  cairn::ColliderId collider;
  cairn::Checkpoint checkpoint;
  cairn::Bytes prefab_bytes, recording_bytes, received_bytes, packet;
};

struct FlatGame : testing::Test {
  cairn::World2D world;
  std::vector<cairn::Vec2> outline{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
};

}  // namespace manual
