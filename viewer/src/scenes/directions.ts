// What the page adds to some of the built-in scenes.
import { BoxGeometry, CircleGeometry, Group, Mesh, MeshStandardMaterial } from "three";
import type { BodyId, World } from "../physics.js";
import type { Rules } from "../play/game.js";
import type { Show } from "../show.js";
import { at, frame, PAINT } from "./kit.js";
import { directPlayground } from "./playground.js";
import { Ropes } from "./ropes.js";

export type Directions = Partial<Pick<Show, "look" | "shot" | "seats" | "help">> & { rules?: Rules };

/** The woodwork and the floor. */
function poolRoom(): Group {
  const wood = new MeshStandardMaterial({ color: 0x6b3f26, roughness: 0.45 });
  const room = new Group();
  const add = (mesh: Mesh, x: number, y: number, z: number): void => {
    mesh.position.set(x, y, z);
    room.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
  };
  for (const side of [-1, 1]) {
    add(new Mesh(new BoxGeometry(0.1, 0.22, 1.39), wood), 1.38 * side, -0.045, 0);
    add(new Mesh(new BoxGeometry(2.86, 0.22, 0.1), wood), 0, -0.045, 0.745 * side);
    for (const end of [-1, 1]) add(new Mesh(new BoxGeometry(0.14, 0.7, 0.14), wood), 1.2 * end, -0.42, 0.6 * side);
  }
  const floor = new CircleGeometry(60).rotateX(-Math.PI / 2);
  add(new Mesh(floor, new MeshStandardMaterial({ color: PAINT.ground })), 0, -0.77, 0);
  return room;
}

/** For bodies that are too far apart to be seen together: it watches one until that rests, and then the newest. */
function oneAtATime(world: World): () => BodyId | undefined {
  let watched: BodyId | undefined;
  return () => {
    if (watched !== undefined && !world.containsBody(watched)) watched = undefined;
    if (watched === undefined || !world.isAwake(watched)) watched = world.moves().at(-1)?.body ?? watched;
    return watched;
  };
}

const DIRECTIONS: Record<string, ((world: World) => Directions) | undefined> = {
  brick_wall: () => ({
    shot: { from: at(1, 0.35, -1), sun: at(0.2, 0.8, -0.7), frame: frame(at(0, 0.9, -1.4), at(6, 2, 3.4)) },
  }),
  contraption: (world) => ({
    look: { ornament: new Ropes(world, world.joints().slice(-2)) },
    shot: { from: at(0.75, 0.45, 1) },
  }),
  high_speed: (world) => ({ look: { isSeenThrough: (body) => world.bodyDef(body).kind === "fixed" } }),
  large_world: (world) => ({ shot: { frame: frame(at(-3600, 1, -3600), at(8, 3, 8)), follows: oneAtATime(world) } }),
  mixed_pile: () => ({ shot: { from: at(0.3, 1.2, 1) } }),
  playground: directPlayground,
  playground_2d: directPlayground,
  pool_break: () => ({
    look: { ornament: poolRoom() },
    shot: { from: at(0.8, 1, 1), frame: frame(at(0, -0.05, 0), at(2.7, 0.1, 1.4)) },
  }),
  quarry: () => ({ shot: { from: at(0.5, 0.7, 1), frame: frame(at(12, -1, 14), at(15, 3, 15)) } }),
  soft_pile: (world) => ({
    look: { isSeenThrough: (body) => world.bodyDef(body).kind === "fixed" && world.position(body).y > 0 },
  }),
  washer: (world) => ({ look: { isSeenThrough: (body) => world.bodyDef(body).kind === "kinematic" } }),
};

export function direct(name: string, world: World): Directions {
  if (name.startsWith("sleepers")) return { shot: { from: at(-0.7, 0.45, 1) } };
  return DIRECTIONS[name]?.(world) ?? {};
}
