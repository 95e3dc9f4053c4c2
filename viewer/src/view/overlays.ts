// What is drawn over the bodies, or tints them.
import { DebugView } from "cairn-physics/three";
import { Color } from "three";
import { indexOf, type BodyId, type ReadonlyWorld, type Space } from "../physics.js";

export interface Overlays {
  colliders: boolean;
  contacts: boolean;
  joints: boolean;
  islands: boolean;
  sleep: boolean;
}

export const NO_OVERLAYS: Overlays = { colliders: false, contacts: false, joints: false, islands: false, sleep: false };
export const ASLEEP = new Color(0x8a97a8);

/** That of a 2D world lies in the plane z = 0. */
export function debugViewOf(world: ReadonlyWorld, space: Space): DebugView {
  if (space === 3) return new DebugView(world);
  const lifted = (flat: Float64Array): Float64Array =>
    Float64Array.from({ length: 1.5 * flat.length }, (_, i) => (i % 3 === 2 ? 0 : flat[i - Math.floor(i / 3)]));
  return new DebugView({
    debugDraw(options, { lines }): void {
      world.debugDraw(options, { lines: (points, label) => lines?.(lifted(points), label) });
    },
  });
}

/** A colour for each dynamic body, shared by all that it touches or is joined to. */
export function islandColors(world: ReadonlyWorld, bodies: BodyId[]): Map<BodyId, Color> {
  const unseen = new Set(bodies.filter((body) => world.bodyDef(body).kind === "dynamic"));
  const colors = new Map<BodyId, Color>();
  for (const first of unseen) {
    const color = new Color().setHSL((indexOf(first) * 0.618034) % 1, 0.65, 0.4);
    const island = [first];
    unseen.delete(first);
    for (const body of island) {
      colors.set(body, color);
      const touched = world.colliders(body).flatMap((collider) => world.collidersTouching(collider));
      const ends = world.jointsOf(body).map((joint) => world.jointDef(joint).ends);
      const others = [...touched.filter(({ sensor }) => !sensor), ...ends.flatMap(({ a, b }) => [a, b])];
      for (const { body: other } of others) if (other !== null && unseen.delete(other)) island.push(other);
    }
  }
  return colors;
}
