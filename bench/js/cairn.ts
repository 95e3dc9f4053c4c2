import * as flat from "cairn-physics/2d";
import * as solid from "cairn-physics/3d";
import { STEP_SECONDS, vector, type Run, type Scene, type Shape, type Space } from "./scenes.js";

await Promise.all([flat.init(), solid.init()]);

function shapeOf(shape: Shape, space: Space): solid.ShapeInit | flat.ShapeInit {
  switch (shape.type) {
    case "box":
      return { type: "box", halfExtents: vector(shape.half) };
    case "ball":
      return space === 3 ? { type: "sphere", radius: shape.radius } : { type: "circle", radius: shape.radius };
    case "capsule":
      return shape;
    case "hull":
      return space === 3 ? solid.makeHull(shape.points) : flat.makePolygon(shape.points);
    case "ground":
      return space === 3 ? solid.makeMesh(shape.points, shape.indices) : flat.makeChain(shape.points);
  }
}

export function buildCairn({ bodies, pins }: Scene, space: Space): Run {
  // These calls read the same in both spaces.
  const cairn = (space === 3 ? solid : flat) as typeof solid;
  const world = new cairn.World({ settings: { allowSleep: false } });
  const shapes = new Map([...new Set(bodies.map(({ shape }) => shape))].map((shape) => [shape, shapeOf(shape, space)]));
  const ids = bodies.map(({ shape, at, isFixed, isGhost }) =>
    world.addBody(
      { kind: isFixed ? "fixed" : "dynamic", position: vector(at) },
      { shape: shapes.get(shape) as solid.ShapeInit, filter: { group: isGhost ? -1 : 0 } },
    ),
  );
  for (const { a, b, at } of pins)
    world.addJoint(cairn.ballJoint(world.endsAt(ids[a], ids[b], { position: vector(at) })));
  return {
    step: world.step.bind(world, STEP_SECONDS),
    heights: () => world.poses(ids).map(({ position }) => position.y),
    free: world.dispose.bind(world),
  };
}
