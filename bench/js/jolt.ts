// Its definitions are left unfreed: the process is short.
import initJolt from "jolt-physics";
import { FRICTION, STEP_SECONDS, type Run, type Scene, type Shape } from "./scenes.js";

const Jolt = await initJolt();

const LAYER = { fixed: 0, moving: 1, ghost: 2 };

function makeInterface(): initJolt.JoltInterface {
  const pairs = new Jolt.ObjectLayerPairFilterTable(3);
  pairs.EnableCollision(LAYER.fixed, LAYER.moving);
  pairs.EnableCollision(LAYER.moving, LAYER.moving);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(3, 3);
  for (const layer of Object.values(LAYER)) layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mMaxContactConstraints = 20_000;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 3, pairs, 3);
  return new Jolt.JoltInterface(settings);
}

function shapeOf(shape: Shape): initJolt.Shape {
  if (shape.type === "box") return new Jolt.BoxShape(new Jolt.Vec3(...shape.half));
  if (shape.type === "ball") return new Jolt.SphereShape(shape.radius);
  if (shape.type === "capsule") return new Jolt.CapsuleShape(shape.halfHeight, shape.radius);
  const corner = (i: number): initJolt.Vec3 =>
    new Jolt.Vec3(shape.points[3 * i], shape.points[3 * i + 1], shape.points[3 * i + 2]);
  if (shape.type === "hull") {
    const hull = new Jolt.ConvexHullShapeSettings();
    for (let i = 0; i < shape.points.length / 3; i++) hull.mPoints.push_back(corner(i));
    return hull.Create().Get();
  }
  const triangles = new Jolt.TriangleList();
  for (let i = 0; i < shape.indices.length; i += 3) {
    triangles.push_back(
      new Jolt.Triangle(corner(shape.indices[i]), corner(shape.indices[i + 1]), corner(shape.indices[i + 2])),
    );
  }
  return new Jolt.MeshShapeSettings(triangles).Create().Get();
}

export function buildJolt({ bodies, pins }: Scene): Run {
  const jolt = makeInterface();
  const system = jolt.GetPhysicsSystem();
  const shapes = new Map([...new Set(bodies.map(({ shape }) => shape))].map((shape) => [shape, shapeOf(shape)]));
  const joined = new Jolt.GroupFilterTable(bodies.length);
  for (const { a, b } of pins) joined.DisableCollision(a, b);
  const made = bodies.map(({ shape, at, isFixed, isGhost }, i) => {
    const motion = isFixed ? Jolt.EMotionType_Static : Jolt.EMotionType_Dynamic;
    const layer = isGhost ? LAYER.ghost : LAYER[isFixed ? "fixed" : "moving"];
    const def = new Jolt.BodyCreationSettings(
      shapes.get(shape) ?? shapeOf(shape),
      new Jolt.RVec3(...at),
      new Jolt.Quat(0, 0, 0, 1),
      motion,
      layer,
    );
    Object.assign(def, { mFriction: FRICTION, mAllowSleeping: false, mLinearDamping: 0, mAngularDamping: 0 });
    if (pins.length > 0) def.mCollisionGroup = new Jolt.CollisionGroup(joined, 0, i);
    const body = system.GetBodyInterface().CreateBody(def);
    system.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_Activate);
    return body;
  });
  for (const { a, b, at } of pins) {
    const pin = new Jolt.PointConstraintSettings();
    pin.mPoint1 = pin.mPoint2 = new Jolt.RVec3(...at);
    system.AddConstraint(pin.Create(made[a], made[b]));
  }
  system.OptimizeBroadPhase();
  return {
    step: jolt.Step.bind(jolt, STEP_SECONDS, 1),
    heights: () => made.map((body) => body.GetPosition().GetY()),
    free(): void {
      Jolt.destroy(jolt);
    },
  };
}
