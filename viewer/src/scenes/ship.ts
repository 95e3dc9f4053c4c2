// A ship in either space.
import { MathUtils, Vector3 } from "three";
import { flat, liftRotation, newWorld, solid, type BodyId, type Space, type World } from "../physics.js";
import { WorldGame } from "../play/game.js";
import type { Steering } from "../play/input.js";
import { LiveSession } from "../play/live_session.js";
import type { Entry } from "./catalog.js";
import { at, frame, PAINT } from "./kit.js";

const ROCK_COLORS = [PAINT.blue, PAINT.green, PAINT.gold, PAINT.orange, 0x8d99ae];
const HULL = [at(1.6, 0, 0), at(-0.9, 0.9, 0), at(-0.9, -0.9, 0), at(-0.7, 0, 0.4), at(-0.7, 0, -0.4)];
const SHIP = { mass: { mass: 1000 }, damping: { linear: 0.4, angular: 3 }, canSleep: false };

function scatter(size: number, space: Space): Vector3 {
  const part = (): number => size * (2 * MathUtils.seededRandom() - 1);
  return at(part(), part(), space === 3 ? part() : 0);
}

function addConvex(world: World, body: object, points: Vector3[], collider: object): BodyId {
  return world instanceof solid.World
    ? world.addBody(body, { ...collider, shape: solid.makeHull(points) })
    : world.addBody(body, { ...collider, shape: flat.makePolygon(points) });
}

function addRocks(world: World, space: Space): void {
  MathUtils.seededRandom(1);
  for (let i = 0; i < (space === 3 ? 500 : 160); i++) {
    const position = scatter(45, space);
    const size = 0.5 + 2.2 * MathUtils.seededRandom() * MathUtils.seededRandom();
    const points = Array.from({ length: 14 }, () => scatter(1, space).setLength(size));
    const spin = scatter(0.5, 3);
    const body = { position, linearVelocity: scatter(0.8, space), angularVelocity: space === 3 ? spin : spin.z };
    const collider = { density: 60, material: { restitution: 0.4 }, userData: ROCK_COLORS[i % 5] };
    if (position.length() > 6) addConvex(world, body, points, collider);
  }
}

function fly(world: World, body: BodyId, { ahead, right, acts }: Steering): void {
  const rotation = liftRotation(world.pose(body).rotation);
  const thrusts = acts || (world instanceof flat.World && ahead > 0);
  world.applyForce(body, at(thrusts ? 14_000 : 0, 0, 0).applyQuaternion(rotation));
  if (world instanceof flat.World) world.applyTorque(body, -5000 * right);
  else world.applyTorque(body, at(0, -2500 * right, 2000 * ahead).applyQuaternion(rotation));
}

function open(space: Space): ReturnType<Entry["open"]> {
  const world = newWorld(space, { gravity: new Vector3() });
  // In 3D its wings are level.
  const body = addConvex(world, SHIP, space === 3 ? HULL.map(({ x, y, z }) => at(x, z, y)) : HULL, {
    userData: PAINT.red,
  });
  addRocks(world, space);
  const game = new WorldGame(world, ({ steering }) => {
    if (steering !== null) fly(world, body, steering);
  });
  return {
    session: new LiveSession(game),
    look: { isPainted: true },
    seats: [{ body, name: "Fly", action: "Thrust" }],
    help: "Fly with the arrow keys, and thrust with Space.",
    shot: {
      from: space === 3 ? at(-1, 0.35, 0.3) : undefined,
      frame: frame(at(0, 0, 0), space === 3 ? at(8, 8, 8) : at(32, 32, 0)),
      follows: () => body,
    },
  };
}

export function ship(space: Space): Entry {
  const name = space === 3 ? "ship" : "ship_2d";
  return { name, space, description: "A ship among drifting rocks", open: () => open(space) };
}
