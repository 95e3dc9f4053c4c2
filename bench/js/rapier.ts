import flat from "@dimforge/rapier2d-simd-compat";
import solid from "@dimforge/rapier3d-simd-compat";
import { FRICTION, GRAVITY, offset, vector, type Run, type Scene, type Shape, type Space } from "./scenes.js";

await Promise.all([flat.init(), solid.init()]);

const GHOSTS = 0x0002_fffd;

export function buildRapier({ bodies, pins }: Scene, space: Space): Run {
  // The 2D calls have the same names, and pass over a third coordinate.
  const { World, RigidBodyDesc, ColliderDesc, JointData } = (space === 3 ? solid : flat) as unknown as typeof solid;
  const colliderOf = (shape: Shape): solid.ColliderDesc | null => {
    switch (shape.type) {
      case "box":
        return ColliderDesc.cuboid(...shape.half);
      case "ball":
        return ColliderDesc.ball(shape.radius);
      case "capsule":
        return ColliderDesc.capsule(shape.halfHeight, shape.radius);
      case "hull":
        return ColliderDesc.convexHull(shape.points);
      case "ground":
        return space === 3 ? ColliderDesc.trimesh(shape.points, shape.indices) : ColliderDesc.polyline(shape.points);
    }
  };
  const world = new World(GRAVITY);
  const made = bodies.map(({ shape, at, isFixed, isGhost }) => {
    const body = world.createRigidBody(
      (isFixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic()).setTranslation(...at).setCanSleep(false),
    );
    const collider = colliderOf(shape)?.setFriction(FRICTION).setDensity(1000);
    if (collider === undefined) throw new Error("Rapier refuses a shape");
    world.createCollider(isGhost ? collider.setCollisionGroups(GHOSTS) : collider, body);
    return body;
  });
  for (const { a, b, at } of pins) {
    const [onA, onB] = [a, b].map((end) => vector(offset(at, bodies[end].at)));
    const joint =
      space === 3 ? JointData.spherical(onA, onB) : (flat.JointData.revolute(onA, onB) as unknown as solid.JointData);
    world.createImpulseJoint(joint, made[a], made[b], true).setContactsEnabled(false);
  }
  return {
    step(): void {
      world.step();
    },
    heights: () => made.map((body) => body.translation().y),
    free: world.free.bind(world),
  };
}
