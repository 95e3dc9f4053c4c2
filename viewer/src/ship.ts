// A scene that uses only the package.
import { MathUtils, Vector3 } from "three";
import { flat, solid, type BodyId, type Space } from "./physics.js";
import { LiveSession } from "./session.js";

const ROCK_COLORS = [0x27587a, 0x2a9d8f, 0xe9c46a, 0xf4a261, 0x8d99ae];
const HULL = [1.6, 0, 0, -0.9, 0.9, 0, -0.9, -0.9, 0, -0.7, 0, 0.4, -0.7, 0, -0.4];
const SHIP = { mass: { mass: 1000 }, damping: { linear: 0.4, angular: 3 }, canSleep: false };
const PAINT = { userData: 0xdd5540 };

function scatter(size: number, space: Space): Vector3 {
  const part = (): number => size * (2 * MathUtils.seededRandom() - 1);
  return new Vector3(part(), part(), space === 3 ? part() : 0);
}

export function buildShip(space: Space): { session: LiveSession; ship: BodyId } {
  MathUtils.seededRandom(1);
  const gravity = new Vector3();
  const world = space === 3 ? new solid.World({ gravity }) : new flat.World({ gravity });
  const add = (body: object, points: Vector3[], collider: object): BodyId =>
    world instanceof solid.World
      ? world.addBody(body, { ...collider, shape: solid.makeHull(points) })
      : world.addBody(body, { ...collider, shape: flat.makePolygon(points) });

  const corners = Array.from({ length: 5 }, (_, i) => new Vector3().fromArray(HULL, 3 * i));
  // In 3D its wings are level.
  const ship = add(SHIP, space === 3 ? corners.map(({ x, y, z }) => new Vector3(x, z, y)) : corners, PAINT);
  for (let i = 0; i < (space === 3 ? 500 : 160); i++) {
    const position = scatter(45, space);
    const size = 0.5 + 2.2 * MathUtils.seededRandom() ** 2;
    const points = Array.from({ length: 14 }, () => scatter(1, space).setLength(size));
    const spin = scatter(0.5, 3);
    const body = { position, linearVelocity: scatter(0.8, space), angularVelocity: space === 3 ? spin : spin.z };
    if (position.length() > 6)
      add(body, points, { density: 60, material: { restitution: 0.4 }, userData: ROCK_COLORS[i % 5] });
  }
  return { session: new LiveSession(space, world), ship };
}
