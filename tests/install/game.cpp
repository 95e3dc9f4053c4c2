// Prints the hash of a heap that has fallen. It does no arithmetic of its own that fast-math could change.
#include <cairn/cairn.hpp>
#include <cinttypes>
#include <cstdio>

int main() {
  cairn::World world({.threads = 2});
  world.add_body({.kind = cairn::BodyKind::fixed}, {.shape = cairn::Plane{}});
  const cairn::Shape shapes[] = {cairn::Box{}, cairn::Sphere{}, cairn::Cylinder{}, cairn::Capsule{}};
  for (int i = 0; i < 60; ++i) {
    world.add_body({.position = {0.25 * (i % 3), 1.0 + 2 * i, 0.125 * (i % 5)}, .angular_velocity = {1, 2, 3}},
                   {.shape = shapes[i % 4]});
  }
  if (!cairn::Ragdoll::add(world, cairn::humanoid()).ok()) return 1;
  for (int i = 0; i < 200; ++i) {
    if (!world.step(0.03125F).ok()) return 1;
  }
  std::printf("%016" PRIx64 "\n", world.hash());
}
