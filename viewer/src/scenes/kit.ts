// What the scenes here are built with.
import { Box3, Vector3 } from "three";
import { solid, type BodyId } from "../physics.js";

export const UP = new Vector3(0, 1, 0);
export const PAINT = {
  ground: 0xd9d2c5,
  iron: 0x3d4451,
  white: 0xf5f2e8,
  blue: 0x27587a,
  green: 0x2a9d8f,
  gold: 0xe9c46a,
  orange: 0xf4a261,
  red: 0xdd5540,
};

export function at(x: number, y: number, z: number): Vector3 {
  return new Vector3(x, y, z);
}

/** With the engine's own sine, which is the same in every browser. */
export function around(radius: number, turns: number, y: number): Vector3 {
  return at(radius * solid.cosine(2 * Math.PI * turns), y, radius * solid.sine(2 * Math.PI * turns));
}

export function box(x: number, y = x, z = x): solid.Box {
  return { type: "box", halfExtents: at(x, y, z) };
}

export function frame(center: Vector3, size: Vector3): Box3 {
  return new Box3().setFromCenterAndSize(center, size);
}

export function addGround(world: solid.World, collider: solid.ColliderDefInit = {}): BodyId {
  return world.addBody({ kind: "fixed" }, { shape: { type: "plane" }, userData: PAINT.ground, ...collider });
}

/** A pyramid of crates along X, with `rows` at its foot. */
export function addCrates(world: solid.World, foot: Vector3, rows: number, side: number, density: number): void {
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < rows - row; i++) {
      const position = at(1.05 * (i - (rows - row - 1) / 2), row + 0.5, 0).multiplyScalar(side);
      const userData = [PAINT.gold, PAINT.orange, PAINT.green][(i + row) % 3];
      world.addBody({ position: position.add(foot) }, { shape: box(side / 2), density, userData });
    }
  }
}
