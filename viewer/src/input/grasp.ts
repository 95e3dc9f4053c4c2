// Which body the user holds, and where they have dragged it. Points are in the page.
import { Plane, Vector3, type Vector2Like } from "three";
import { lift, type BodyId, type solid } from "../physics.js";
import type { Hold } from "../play/input.js";
import type { Session } from "../play/session.js";
import type { Screen } from "../view/screen.js";

/** As shares of the camera's distance. */
const REACH = { along: 12, aside: 0.006 };
const OUTWARD = new Vector3(0, 0, 1);

export class Grasp {
  hold: Hold | null = null;
  /** In which the held point is dragged. */
  readonly #plane = new Plane();

  constructor(
    private readonly session: Session,
    private readonly screen: Screen,
    private readonly onChange: (body: BodyId | null) => void,
  ) {}

  /** Of several worlds, a hand in one would part it from the others. */
  get isAllowed(): boolean {
    return this.session.isLive && this.session.worlds.length === 1;
  }

  canGrab(point: Vector2Like): boolean {
    return this.#pick(point) !== null;
  }

  grab(point: Vector2Like): void {
    const grab = this.#pick(point);
    if (grab === null) return;
    this.hold = { grab, target: grab.point };
    const normal = this.session.space === 3 ? this.screen.rayAt(point).direction : OUTWARD;
    this.#plane.setFromNormalAndCoplanarPoint(normal, grab.point);
    this.onChange(grab.body);
  }

  move(point: Vector2Like): void {
    const target = this.hold && this.screen.rayAt(point).intersectPlane(this.#plane, new Vector3());
    if (this.hold !== null && target !== null) this.hold = { grab: this.hold.grab, target };
  }

  release(): void {
    this.hold = null;
    this.onChange(null);
  }

  #pick(point: Vector2Like): Hold["grab"] | null {
    if (!this.isAllowed) return null;
    const world = this.session.worlds[0] as solid.ReadonlyWorld;
    const { distance } = this.screen.rig;
    const ray = this.screen.rayAt(point);
    const accept = ({ body }: { body: BodyId }): boolean => world.bodyDef(body).kind !== "kinematic";
    const hit =
      this.session.space === 3
        ? world.castRay(
            { origin: ray.origin, travel: ray.direction.multiplyScalar(REACH.along * distance) },
            { accept },
          )
        : world.closestPoint(
            ray.intersectPlane(new Plane(OUTWARD), new Vector3()) ?? ray.origin,
            REACH.aside * distance,
            { accept },
          );
    return hit === null || world.bodyDef(hit.body).kind !== "dynamic"
      ? null
      : { body: hit.body, point: lift(hit.point) };
  }
}
