// Which bodies are drawn: all of a small world, and of a huge one those around where the camera looks.
import { Box3, Vector3 } from "three";
import { lift, type BodyId, type ReadonlyWorld } from "../physics.js";

const MOST_BODIES = 30_000;
const ENOUGH_NEAR = 5000;
/** A body that is added asleep is found after this many steps at the latest. */
const STEPS_BETWEEN_GATHERINGS = 30;

export function isHuge(world: ReadonlyWorld): boolean {
  return world.bodyCount() > MOST_BODIES;
}

export class Roster {
  /** How far from the focus it lists bodies. */
  reach = Infinity;
  #near = new Set<BodyId>();
  #gathered = { step: NaN, center: new Vector3() };

  constructor(private readonly world: ReadonlyWorld) {}

  list(focus: Vector3): BodyId[] {
    const { world } = this;
    if (!isHuge(world)) {
      this.reach = Infinity;
      return world.bodies();
    }
    if (this.#isStale(focus)) this.#gather(focus);
    const region = new Box3().expandByPoint(this.#gathered.center).expandByScalar(this.reach);
    for (const { body, pose } of world.moves()) {
      if (region.containsPoint(lift(pose.position)) && world.containsBody(body)) this.#near.add(body);
    }
    return [...this.#near];
  }

  /** One that is gone may have another in its place. */
  #isStale(focus: Vector3): boolean {
    const age = this.world.stepCount() - this.#gathered.step;
    if (!(age >= 0 && age < STEPS_BETWEEN_GATHERINGS)) return true;
    if (focus.distanceTo(this.#gathered.center) > this.reach / 3) return true;
    return [...this.#near].some((body) => !this.world.containsBody(body));
  }

  #gather(focus: Vector3): void {
    const within = (reach: number): BodyId[] =>
      this.world
        .overlapBox(focus.clone().subScalar(reach), focus.clone().addScalar(reach), { sensors: true })
        .map(({ body }) => body);
    if (focus.distanceTo(this.#gathered.center) > this.reach / 3 || this.reach === Infinity) this.reach = 4;
    let near = within(this.reach);
    while (near.length < ENOUGH_NEAR && this.reach < 1e4) near = within((this.reach *= 1.4));
    this.#near = new Set(near);
    this.#gathered = { step: this.world.stepCount(), center: focus.clone() };
  }
}
