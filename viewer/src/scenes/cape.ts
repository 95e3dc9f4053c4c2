// Cloth in the wind: a cape that is skinned to a character, and flags that are pinned to the world.
import type { Vector3 } from "three";
import { lift, solid, STEP_SECONDS, type BodyId } from "../physics.js";
import { WorldGame } from "../play/game.js";
import { LiveSession } from "../play/live_session.js";
import { walk } from "../play/seats.js";
import type { Dial } from "../show.js";
import type { Entry } from "./catalog.js";
import { addGround, around, at, box, frame, PAINT, UP } from "./kit.js";

const WIND: Dial = { name: "Wind", unit: "m/s", most: 14, step: 1, first: 7 };
const START = at(0, 0, 1.5);

/** A part of a cone, about feet that face along X. Its collar is sewn on, and each row below may stray further. */
function addCape(world: solid.World): BodyId {
  const side = 12;
  const downOf = (point: number): number => Math.floor(point / side) / (side - 1);
  const points = Array.from({ length: side * side }, (_, i) =>
    around(0.33 + 0.25 * downOf(i), 0.32 + (0.36 * (i % side)) / (side - 1), 1.4 - 1.15 * downOf(i)),
  );
  const indices = points.flatMap((_, i) =>
    i < side || i % side === 0 ? [] : [i - side - 1, i - 1, i, i - side - 1, i, i - side],
  );
  const mesh = solid.makeCloth(points, indices);
  const cape = world.addSoftBody({ mesh, position: START, softness: { density: 0.4 }, userData: PAINT.red });
  const skin = points.map((_, point) => ({ point, bones: [0], weights: [1], slack: 1.3 * downOf(point) }));
  world.setSkin(cape, skin, [{ position: START }]);
  return cape;
}

function addFlag(world: solid.World, foot: Vector3, height: number, userData: number): BodyId {
  const [width, depth, columns, rows] = [2.1, 1.3, 18, 12];
  world.addBody({ kind: "fixed", position: foot }, [
    {
      shape: { type: "cylinder", radius: 0.03, halfHeight: height / 2 },
      position: at(0, height / 2, 0),
      userData: PAINT.white,
    },
    { shape: { type: "cylinder", radius: 0.25, halfHeight: 0.06 }, position: at(0, 0.06, 0), userData: PAINT.iron },
    { shape: { type: "sphere", radius: 0.07 }, position: at(0, height, 0), userData: PAINT.gold },
  ]);
  const flag = world.addSoftBody({
    mesh: solid.makeClothGrid(width, depth, columns, rows),
    position: at(width / 2 + 0.05, height - depth / 2 - 0.1, 0).add(foot),
    rotation: solid.rotationAbout(at(1, 0, 0), Math.PI / 2),
    softness: { selfCollision: false },
    userData,
  });
  world.setPins(
    flag,
    Array.from({ length: rows }, (_, row) => ({ point: row * columns })),
  );
  return flag;
}

/** A character does not turn. Its face does, and is the cape's one bone. */
function addFace(world: solid.World): BodyId {
  const filter = { mask: 0n };
  return world.addBody({ kind: "kinematic", position: START }, [
    { shape: box(0.1, 0.07, 0.19), position: at(0.22, 1.56, 0), filter, userData: PAINT.white },
    {
      shape: { type: "cylinder", radius: 0.335, halfHeight: 0.03 },
      position: at(0, 1.4, 0),
      filter,
      userData: PAINT.gold,
    },
  ]);
}

/** Round a circle about the origin. */
function stroll(world: solid.World, hero: BodyId): void {
  const outward = lift(world.position(hero)).setY(0);
  world.walk(
    hero,
    at(outward.z, 0, -outward.x)
      .addScaledVector(outward, START.z - outward.length())
      .setLength(2),
  );
}

/** Where the character will be after the step, turned a little further towards its way. */
function nextPose(world: solid.World, hero: BodyId, face: BodyId): solid.Pose {
  const { pose, walk: way, flight } = world.characterState(hero);
  const { rotation } = world.pose(face);
  const wanted = solid.length(way) > 0.1 ? solid.rotationAbout(UP, solid.arctangent(-way.z, way.x)) : rotation;
  const position = lift(way).add(flight).multiplyScalar(STEP_SECONDS).add(pose.position);
  return { position, rotation: solid.slerp(rotation, wanted, 0.15) };
}

/** With gusts, and a sway from side to side. */
function windAt(step: number, speed: number): Vector3 {
  return at(1 + 0.2 * solid.sine(step / 37), 0.05, 0.2 * solid.sine(step / 11) + 0.1).multiplyScalar(speed);
}

function open(): ReturnType<Entry["open"]> {
  const world = new solid.World();
  addGround(world);
  const hero = world.addCharacter(START);
  world.setColliderUserData(world.colliders(hero)[0], PAINT.blue);
  const face = addFace(world);
  const cape = addCape(world);
  const flags = [
    addFlag(world, at(-0.2, 0, -2.3), 3.3, PAINT.gold),
    addFlag(world, at(-2.9, 0, -1.9), 3.3, PAINT.green),
  ];
  const game = new WorldGame(world, ({ steering, dial }) => {
    if (steering === null) stroll(world, hero);
    else walk(world, hero, steering);
    const pose = nextPose(world, hero, face);
    world.moveTo(face, pose);
    world.poseSkin(cape, [pose]);
    const wind = windAt(world.stepCount(), dial ?? WIND.first);
    for (const flag of flags) world.setWind(flag, wind);
    world.setWind(cape, wind.multiplyScalar(0.4)); // It is near the ground.
  });
  return {
    session: new LiveSession(game),
    look: { isPainted: true },
    seats: [{ body: hero, name: "Walk", action: "Jump" }],
    help: "Walk with W, A, S and D, and jump with Space.",
    dial: WIND,
    shot: { from: at(0.2, 0.22, 1), frame: frame(at(-0.1, 1.6, 0), at(5, 3.3, 2)), follows: () => undefined },
  };
}

export const cape: Entry = {
  name: "cape",
  space: 3,
  description: "A cape that is skinned to a character, and flags in a gusty wind",
  open,
};
