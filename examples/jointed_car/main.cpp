// Cars whose wheels are bodies on wheel joints, in 3D and in 2D. See docs/vehicles.md.
#include <array>
#include <cairn/cairn.hpp>

#include "../must.hpp"

namespace {

constexpr float radius = 0.35F;
constexpr cairn::Spring suspension{3e4F, 2500};
constexpr cairn::Limit travel{-0.15F, 0.15F};
/// Rolling towards +X is a negative turn about Z.
constexpr cairn::Motor engine{.max_force = 400, .speed = -8 / radius};

cairn::Position drive_in_3d() {
  cairn::World world;
  must(world.add_body({.kind = cairn::BodyKind::fixed}, {.shape = cairn::Plane{}}));
  const cairn::BodyId car =
      must(world.add_body({.position = {0, 0.6, 0}, .mass = {.mass = 1000}}, {.shape = cairn::Box{{2, 0.2F, 0.7F}}}))
          .value();
  constexpr cairn::Quat y_to_z{0.7071068F, 0, 0, 0.7071068F};
  constexpr cairn::Quat x_to_z{0, -0.7071068F, 0, 0.7071068F};
  for (const double x : {-1.3, 1.3}) {
    for (const double z : {-0.85, 0.85}) {
      const cairn::Position hub{x, radius, z};
      const cairn::BodyId wheel = must(world.add_body({.position = hub, .mass = {.mass = 20}},
                                                      {.shape = cairn::Cylinder{0.1F, radius}, .rotation = y_to_z}))
                                      .value();
      cairn::JointDef joint =
          cairn::wheel_joint(must(world.ends_at(car, wheel, {hub, x_to_z})).value(), suspension, travel);
      if (x < 0) {
        joint.angular[0].motor = engine;
      } else {
        joint.angular[1] = {.limit = {-0.6F, 0.6F}, .motor = {.max_force = 2000, .position = 0.05F}};
      }
      must(world.add_joint(joint));
    }
  }
  for (int step = 0; step < 360; ++step) must(world.step(1.0F / 60));
  return must(world.pose(car)).value().position;
}

cairn::Position2D drive_in_2d() {
  cairn::World2D world;
  const std::array<cairn::Vec2, 4> road{{{-5, 0}, {10, 0}, {20, 1}, {100, 1}}};
  must(world.add_body({.kind = cairn::BodyKind::fixed}, {.shape = must(cairn::make_chain(road)).value()}));
  const cairn::BodyId car =
      must(world.add_body({.position = {0, 0.6}, .mass = {.mass = 500}}, {.shape = cairn::Box2D{{2, 0.2F}}})).value();
  for (const double x : {-1.3, 1.3}) {
    const cairn::BodyId wheel =
        must(world.add_body({.position = {x, radius}, .mass = {.mass = 20}}, {.shape = cairn::Circle{radius}})).value();
    cairn::JointDef2D joint =
        cairn::wheel_joint(must(world.ends_at(car, wheel, {{x, radius}})).value(), suspension, travel);
    if (x < 0) joint.angular[0].motor = engine;
    must(world.add_joint(joint));
  }
  for (int step = 0; step < 360; ++step) must(world.step(1.0F / 60));
  return must(world.pose(car)).value().position;
}

}  // namespace

int main() {
  const cairn::Position deep = drive_in_3d();
  const cairn::Position2D flat = drive_in_2d();
  std::printf("3D: %.1f %.2f %.1f\n2D: %.1f %.2f\n", deep.x, deep.y, deep.z, flat.x, flat.y);
  return deep.x > 25 && deep.y > 0.45 && deep.z < -5 && flat.x > 25 && flat.y > 1.45 ? EXIT_SUCCESS : EXIT_FAILURE;
}
