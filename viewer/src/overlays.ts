// What is drawn over the bodies, or tints them.
import { BufferGeometry, Color, Float32BufferAttribute, LineBasicMaterial, LineSegments, type Vector3 } from "three";
import { pointAt, type BodyId } from "./physics.js";
import type { Session } from "./session.js";

export interface Overlays {
  contacts: boolean;
  joints: boolean;
  islands: boolean;
  sleep: boolean;
}

const ASLEEP = new Color(0x8a97a8);
/** m. Markers further from where the camera looks are left out. */
const MARKER_REACH = 25;

export class Markers extends LineSegments {
  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }));
    this.frustumCulled = false;
  }

  update({ world, space }: Session, { contacts, joints }: Overlays, focus: Vector3): void {
    this.visible = contacts || joints;
    if (!this.visible) return;
    const [places, colors]: number[][] = [[], []];
    const region = { low: focus.clone().subScalar(MARKER_REACH), high: focus.clone().addScalar(MARKER_REACH) };
    world.debugDraw(
      { ...region, outlines: false, surfaces: false, contacts, joints },
      {
        lines(points, label) {
          const color = new Color(label.color);
          for (let i = 0; i < points.length / space; i++) {
            places.push(...pointAt(points, i, space));
            colors.push(color.r, color.g, color.b);
          }
        },
      },
    );
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(places, 3))
      .setAttribute("color", new Float32BufferAttribute(colors, 3));
  }
}

/** A colour for each dynamic body, shared by all that it touches or is joined to. */
export function islandColors({ world }: Session, bodies: BodyId[]): Map<BodyId, Color> {
  const unseen = new Set(bodies.filter((body) => world.bodyDef(body).kind === "dynamic"));
  const colors = new Map<BodyId, Color>();
  for (const first of unseen) {
    const color = new Color().setHSL((Number(first % 2n ** 32n) * 0.618034) % 1, 0.65, 0.4);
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

export function sleepTint({ world }: Session, body: BodyId, own: Color): Color {
  return world.isAwake(body) ? own : ASLEEP;
}
