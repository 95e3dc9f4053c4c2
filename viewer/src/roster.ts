// Which bodies are drawn: all of a small world, and of a huge one those around where the camera looks.
import { Vector3 } from "three";
import type { BodyId, ReadonlyWorld } from "./physics.js";

const MOST_BODIES = 30_000;
const ENOUGH_NEAR = 3000;

export function isHuge(world: ReadonlyWorld): boolean {
  return world.bodyCount() > MOST_BODIES;
}

export class Roster {
  #near: BodyId[] = [];
  #center = new Vector3(Infinity, 0, 0);
  #reach = 0;

  list(world: ReadonlyWorld, focus: Vector3): BodyId[] {
    if (!isHuge(world)) return world.bodies();
    if (focus.distanceTo(this.#center) > this.#reach / 3) this.#gather(world, focus);
    const moving = world.moves().slice(0, MOST_BODIES);
    this.#near = [...new Set([...this.#near, ...moving.map(({ body }) => body)])].filter((body) =>
      world.containsBody(body),
    );
    return this.#near;
  }

  #gather(world: ReadonlyWorld, focus: Vector3): void {
    this.#center.copy(focus);
    this.#near = [];
    for (this.#reach = 4; this.#near.length < ENOUGH_NEAR && this.#reach < 1e4;) {
      this.#reach *= 1.6;
      const hits = world.overlapBox(focus.clone().subScalar(this.#reach), focus.clone().addScalar(this.#reach), {
        sensors: true,
      });
      this.#near = hits.map(({ body }) => body);
    }
  }
}
