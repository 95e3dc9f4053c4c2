// Dragging bodies with the pointer. One that is let go in motion flies on.
import { Plane, Vector3, type Ray } from "three";
import { flat, lift, solid, type BodyId, type World } from "./physics.js";

/** Marks its joints, which a restore can bring back. */
const MARK = 0xca12;
/** m/s² that it can give what it holds. A limb has a whole body to lift. */
const STRENGTH = 600;
const RAY_LENGTH = 1e4;

export class Hand {
  #held: { joint: solid.JointId; plane: Plane } | null = null;

  constructor(private readonly world: World) {}

  grab(ray: Ray): BodyId | null {
    const { world } = this;
    const plane = new Plane(new Vector3(0, 0, 1));
    const hit =
      world instanceof solid.World
        ? world.castRay(
            { origin: ray.origin, travel: ray.direction.clone().multiplyScalar(RAY_LENGTH) },
            { accept: ({ body }) => world.bodyDef(body).kind !== "kinematic" },
          )
        : world.closestPoint(ray.intersectPlane(plane, new Vector3()) ?? ray.origin, 0.2);
    if (hit === null || world.bodyDef(hit.body).kind !== "dynamic") return null;

    const position = lift(hit.point);
    const force = STRENGTH * world.massProperties(hit.body).mass;
    const joint =
      world instanceof solid.World
        ? world.addJoint({ ...solid.grabJoint(world.endsAt(null, hit.body, { position }), force), userData: MARK })
        : world.addJoint({ ...flat.grabJoint(world.endsAt(null, hit.body, { position }), force), userData: MARK });
    if (world instanceof solid.World) plane.setFromNormalAndCoplanarPoint(ray.direction, position);
    this.#held = { joint, plane };
    return hit.body;
  }

  move(ray: Ray): void {
    const position = this.#held && ray.intersectPlane(this.#held.plane, new Vector3());
    if (this.#held === null || position === null || !this.world.containsJoint(this.#held.joint)) return;
    const def = this.world.jointDef(this.#held.joint);
    def.ends.a.frame.position = position;
    this.world.setJoint(this.#held.joint, def as never);
  }

  release(): void {
    if (this.#held !== null && this.world.containsJoint(this.#held.joint)) this.world.removeJoint(this.#held.joint);
    this.#held = null;
  }

  /** After a restore to a moment at which something was held. */
  dropAll(): void {
    this.#held = null;
    for (const joint of this.world.joints())
      if (this.world.jointDef(joint).userData === MARK) this.world.removeJoint(joint);
  }
}
