// Hands the character and the car of `playground` to the user. Until then, its script has them.
import { MathUtils } from "three";
import { solid, type BodyId, type World } from "../physics.js";
import { resting, type Input } from "../play/input.js";
import { drive, Home, walk } from "../play/seats.js";
import type { Directions } from "./directions.js";
import { at, frame } from "./kit.js";

function shuttle(world: World, platform: BodyId): void {
  const wanted = Math.floor(world.stepCount() / 240) % 2 === 0 ? 0.62 : 2.9;
  world.setLinearVelocity(platform, at(0, MathUtils.clamp(3 * (wanted - world.position(platform).y), -1.5, 1.5), 0));
}

export function directPlayground(world: World): Directions {
  const [hero, car, platform] = world.bodies();
  const homes = [new Home(world, hero), new Home(world, car)];
  const rules = ({ steering, hold }: Input): void => {
    homes.forEach((home, seat) => {
      home.watch(steering?.seat === seat && steering.goesHome, hold !== null);
    });
    if (steering === null) return;
    walk(world, hero, steering.seat === 0 ? steering : resting(steering));
    drive(world, car, steering.seat === 1 ? steering : resting(steering));
    shuttle(world, platform);
  };
  return {
    rules,
    seats: [
      { body: hero, name: "Walk", action: "Jump", canGoHome: true },
      { body: car, name: "Drive", action: "Brake", canGoHome: true },
    ],
    help: `Walk with ${world instanceof solid.World ? "W, A, S and D" : "A and D"}, and jump with Space. Drive with the arrow keys.`,
    shot: { frame: frame(at(0, 0, 0), at(13, 5, 6)), follows: () => hero },
  };
}
