// A character runs up some stairs, jumps a gap, and ducks under a beam. See docs/characters.md.
#include <cairn/cairn.hpp>

#include "../must.hpp"

int main() {
  cairn::World world;
  const auto add_block = [&](float from, float to, float bottom, float top) {
    must(world.add_body({.kind = cairn::BodyKind::fixed, .position = {(from + to) / 2, (bottom + top) / 2, 0}},
                        {.shape = cairn::Box{{(to - from) / 2, (top - bottom) / 2, 2}}}));
  };
  for (int stair = 0; stair <= 5; ++stair) add_block(stair == 0 ? -2 : 0.3F * stair, 5, -1, 0.2F * stair);
  add_block(7, 20, -1, 1);
  add_block(11, 13, 2.3F, 3);

  const cairn::BodyId hero = must(world.add_character({-1, 0, 0})).value();
  must(world.walk(hero, {4, 0, 0}));
  for (int step = 0; step < 240; ++step) {
    const cairn::Position feet = must(world.pose(hero)).value().position;
    const bool grounded = must(world.ground(hero)).value().has_value();
    if (grounded && feet.x > 4.5 && feet.x < 5) must(world.jump(hero, 4));

    // It asks to stand up too soon, and is refused until it is out from under the beam.
    cairn::CharacterDef def = must(world.character_def(hero)).value();
    def.height = feet.x > 10 && feet.x < 11.5 ? 1.2F : 1.8F;
    const bool fits = world.set_character(hero, def).ok();

    if (step % 15 == 0)
      std::printf("%5.2f %5.2f%s%s\n", feet.x, feet.y, grounded ? "" : " flying", fits ? "" : " cramped");
    must(world.step(1.0F / 60));
  }
  const cairn::Position end = must(world.pose(hero)).value().position;
  return end.x > 14.5 && end.y > 0.99 && must(world.character_def(hero)).value().height > 1.5F ? EXIT_SUCCESS
                                                                                               : EXIT_FAILURE;
}
