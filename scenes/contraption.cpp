// A truck of welded blocks, as a player would build one, with a crane that works while it drives.
#include <array>

#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

constexpr float block_width = 0.4F;
constexpr double deck_height = 1.5;

class Builder : public Stage {
 public:
  /// Without `welded`, each rigid part is one body with a collider for each block.
  Builder(World& world, bool welded) : Stage(world), world_(&world), welded_(welded) {}

  void add_ground() {
    constexpr std::uint32_t side = 121;
    std::vector<float> heights;
    Random random(17);
    for (std::uint32_t z = 0; z < side; ++z) {
      for (std::uint32_t x = 0; x < side; ++x) {
        heights.push_back(static_cast<float>(0.12 * sine_of_turns(x / 9.0) * sine_of_turns(z / 7.0)) +
                          random.between(-0.04F, 0.04F));
      }
    }
    add({.kind = BodyKind::fixed, .position = {-40, 0, -60}},
        {.shape = take(make_height_field(heights, side)), .material = {.friction = 0.9F}, .user_data = ground_color});
  }

  /// A box of blocks, from the middle of its first. Returns the body that has each.
  std::vector<BodyId> add_blocks(const Position& first, const std::array<int, 3>& counts, float mass, float hue) {
    std::vector<ColliderDef> colliders;
    std::vector<BodyId> blocks;
    const std::array strides{counts[1] * counts[2], counts[2], 1};
    for (int i = 0; i < counts[0] * strides[0]; ++i) {
      const std::array cell{i / strides[0], i / strides[1] % counts[1], i % counts[2]};
      const Vec3 offset{block_width * cell[0], block_width * cell[1], block_width * cell[2]};
      ColliderDef block{.shape = Box{{block_width / 2, block_width / 2, block_width / 2}},
                        .density = mass / (block_width * block_width * block_width),
                        .user_data = gradient(hue + 0.01F * (i % 7))};
      if (!welded_) {
        block.position = offset;
        colliders.push_back(block);
        continue;
      }
      const Position place{first.x + offset.x, first.y + offset.y, first.z + offset.z};
      blocks.push_back(add({.position = place}, block));
      for (int axis = 0; axis < 3; ++axis) {
        const auto half = [&](int along) { return along == axis ? block_width / 2 : 0; };
        if (cell[axis] > 0)
          join(weld_joint(
              ends(blocks[i - strides[axis]], blocks[i], {{place.x - half(0), place.y - half(1), place.z - half(2)}})));
      }
    }
    if (!welded_) blocks.assign(colliders.size(), add({.position = first}, colliders));
    return blocks;
  }

  JointId add_wheel(BodyId block, const Position& hub) {
    const BodyId wheel = add({.position = hub, .mass = {.mass = 60}}, {.shape = Cylinder{0.2F, 0.7F},
                                                                       .rotation = {0.70710678F, 0, 0, 0.70710678F},
                                                                       .material = {.friction = 0.9F},
                                                                       .user_data = iron_color});
    JointDef joint = wheel_joint(ends(block, wheel, {hub, yaw(-0.25)}), {8e4F, 8e3F}, {-0.25F, 0.25F});
    joint.angular[0].motor = {2500, -5};
    joint.angular[1] = {.limit = {-0.6F, 0.6F}, .motor = {2e4F, 1, 0}};
    return join(joint);
  }

  JointEnds ends(BodyId a, BodyId b, const Pose& pose) { return take(world_->ends_at(a, b, pose)); }

 private:
  World* world_;
  bool welded_;
};

template <bool Welded>
Result<Script> build_contraption(World& world) {
  Builder stage(world, Welded);
  stage.add_ground();
  // 180 blocks make the deck, 8 the turret and 12 the boom.
  const std::vector<BodyId> deck = stage.add_blocks({-3.4, deck_height, -0.8}, {18, 2, 5}, 20, 0.1F);
  const std::vector<BodyId> turret = stage.add_blocks({-0.2, deck_height + 0.9, -0.2}, {2, 2, 2}, 20, 0.5F);
  const std::vector<BodyId> boom = stage.add_blocks({0, deck_height + 1.8, 0}, {12, 1, 1}, 8, 0.8F);
  std::vector<JointId> wheels;
  for (const int row : {1, 8, 16}) {
    for (const int side : {0, 4})
      wheels.push_back(stage.add_wheel(deck[10 * row + side], {-3.4 + 0.4 * row, 0.9, side == 0 ? -1.5 : 1.5}));
  }
  const JointId slew = stage.join(hinge_joint(stage.ends(deck[87], turret[0], {{0, deck_height + 0.65, 0}, roll(0.25)}),
                                              {.motor = {4e4F, 0.5F, 0}}));
  const JointId luff = stage.join(hinge_joint(stage.ends(turret[2], boom[0], {{0, deck_height + 1.8, 0}, yaw(-0.25)}),
                                              {.limit = {-0.1F, 1}, .motor = {6e4F, 0.3F, 0}}));
  const Position tip{4.4, deck_height + 1.6, 0};
  const BodyId hook = stage.add({.position = {tip.x, tip.y - 0.8, 0}, .mass = {.mass = 5}},
                                {.shape = Sphere{0.1F}, .user_data = iron_color});
  const BodyId load = stage.add({.position = {tip.x, tip.y - 1.6, 0}, .mass = {.mass = 200}},
                                {.shape = Box{{0.3F, 0.3F, 0.3F}}, .user_data = gradient(1)});
  const JointId winch = stage.join(rope_joint<Space3>({stage.ends(boom.back(), hook, {tip}).a, {hook}}, 0.8F));
  stage.join(rope_joint<Space3>({{hook}, {load, {{0, 0.3, 0}}}}, 0.5F));

  const auto play = [=](World& now) {
    const auto wave = [&](double steps) {
      return static_cast<float>(sine_of_turns(static_cast<double>(now.step_count()) / steps));
    };
    Status status;
    const auto keep = [&](const Status& outcome) { status = status.ok() ? outcome : status; };
    for (std::size_t i = 0; i < wheels.size(); ++i) {
      const std::size_t axle = i / 2;
      const float lock = 0.25F * (static_cast<float>(axle) - 1);
      keep(now.set_motor(wheels[i], JointCoordinate::angular_y, {2e4F, 1, lock * wave(600)}));
    }
    keep(now.set_motor(slew, JointCoordinate::angular_x, {4e4F, 0.5F, 0.6F * wave(480)}));
    keep(now.set_motor(luff, JointCoordinate::angular_x, {6e4F, 0.3F, 0.55F + 0.15F * wave(360)}));
    keep(now.set_limit(winch, JointCoordinate::distance, {.high = 0.8F + 0.3F * wave(300)}));
    return status;
  };
  return stage.finish({.before_step = play, .quality = widest_joint_gap<Space3>});
}

}  // namespace

Scene contraption() {
  return {.name = "contraption",
          .description = "200 welded blocks on six steered wheels, with a crane, cross rough ground",
          .steps = 600,
          .benchmark = true,
          .quality_name = "joint_gap_m",
          .build = build_contraption<true>};
}

Scene contraption_compound() {
  return {.name = "contraption_compound",
          .description = "That machine with a compound body for each of its rigid parts",
          .steps = 600,
          .quality_name = "joint_gap_m",
          .build = build_contraption<false>};
}

}  // namespace cairn::scenes
