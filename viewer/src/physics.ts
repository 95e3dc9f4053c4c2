// Both entry points behind one set of types. A vector of three numbers serves either, since 2D reads only x and y.
import * as flat from "cairn-physics/2d-full";
import * as solid from "cairn-physics/3d-full";
import { Box3, Quaternion, Vector3 } from "three";

export { flat, solid };
export type World = solid.World | flat.World;
export type ReadonlyWorld = solid.ReadonlyWorld | flat.ReadonlyWorld;
export type ColliderDef = solid.ColliderDef | flat.ColliderDef;
export type BodyId = solid.BodyId;
export type Space = 2 | 3;

export const STEP_SECONDS = solid.FIXED_DT;

export function newWorld(space: Space, def?: { gravity: Vector3 }): World {
  return space === 3 ? new solid.World(def) : new flat.World(def);
}

/** The number by which the command line names it. */
export function indexOf(handle: bigint): number {
  return Number(handle % 2n ** 32n);
}

export function hashText(hash: bigint): string {
  return hash.toString(16).padStart(16, "0");
}

export function boundsOf(world: ReadonlyWorld, body: BodyId): Box3 {
  const { low, high } = world.bounds(body);
  return new Box3(lift(low), lift(high));
}

export function lift(v: solid.Vec3 | flat.Vec2): Vector3 {
  return new Vector3(v.x, v.y, "z" in v ? v.z : 0);
}

export function liftRotation(r: solid.Quat | flat.Rot2): Quaternion {
  if ("w" in r) return new Quaternion(r.x, r.y, r.z, r.w);
  return new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.atan2(r.sine, r.cosine));
}

/** The functions of a world's own entry point, for those that read alike in both. */
export function callsOf(world: World): typeof solid {
  return world instanceof solid.World ? solid : (flat as unknown as typeof solid);
}
