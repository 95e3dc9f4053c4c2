// A car with a drivetrain, whose tyres lose grip once they slide.
import { MathUtils, Mesh, MeshStandardMaterial, RingGeometry } from "three";
import { lift, solid, type BodyId } from "../physics.js";
import { WorldGame } from "../play/game.js";
import type { Steering } from "../play/input.js";
import { LiveSession } from "../play/live_session.js";
import { Home } from "../play/seats.js";
import type { Entry } from "./catalog.js";
import { addCrates, addGround, around, at, box, frame, PAINT } from "./kit.js";
import { SkidMarks } from "./skid_marks.js";

/** m, of the circle that it drives by itself. */
const RADIUS = 16;
/** rad */
const LOCK = 0.8;

function addCar(world: solid.World): BodyId {
  const car = world.addVehicle({ position: at(0, 0, RADIUS), power: 220_000 });
  world.setVehicle(car, {
    tractionControl: false,
    maxSteering: LOCK,
    steeringRate: 6,
    axleDifferential: { kind: "fullyLocked" },
    centerDifferential: { kind: "open" },
  });
  world.setWheels(
    car,
    [0.04, 0.04, 1, 1].map((drive) => ({ role: { drive } })),
  );
  world.setLinearVelocity(car, at(9, 0, 0));
  return car;
}

/** It keeps the inertia that it had. */
function addCoachwork(world: solid.World, car: BodyId): void {
  world.setMass(car, world.massProperties(car));
  const [hull, cabin] = world.colliders(car);
  const glass = [1, -1].flatMap((z) => [-1.45, -0.9, 0.15, 0.95].map((x, i) => at(x, i % 3 ? 1.2 : 0.8, 0.7 * z)));
  world.setShape(hull, box(2.15, 0.25, 0.8));
  world.setLocalPose(hull, { position: at(0, 0.55, 0) });
  world.setColliderUserData(hull, PAINT.red);
  world.setShape(cabin, solid.makeHull(glass));
  world.setLocalPose(cabin, { position: at(0, 0, 0) });
  world.setColliderUserData(cabin, PAINT.iron);
  const trim = (position: solid.Vec3, shape: solid.Box, userData: number): void => {
    world.addCollider(car, { position, shape, userData });
  };
  trim(at(-0.38, 1.21, 0), box(0.56, 0.02, 0.71), PAINT.white);
  trim(at(-2, 1.05, 0), box(0.17, 0.02, 0.82), PAINT.white);
  for (const side of [-1, 1]) {
    trim(at(-2, 0.92, 0.5 * side), box(0.06, 0.12, 0.02), PAINT.iron);
    trim(at(2.14, 0.64, 0.55 * side), box(0.03, 0.07, 0.17), PAINT.gold);
  }
}

function addCourse(world: solid.World): void {
  addGround(world, { material: { friction: 0.5 }, userData: 0xb4b8bd });
  const cone = { shape: { type: "cone", radius: 0.25, halfHeight: 0.35 }, density: 60, userData: 0xf47a2a } as const;
  for (let i = 0; i < 24; i++) world.addBody({ position: around(RADIUS - 3.5, i / 24, 0.35) }, cone);
  for (let i = 0; i < 40; i++) world.addBody({ position: around(RADIUS + 7, i / 40, 0.35) }, cone);
  for (let i = 0; i < 6; i++) addCrates(world, around(RADIUS - 8, i / 6, 0), 4, 0.7, 30);
}

/** m/s, and the rad by which its nose points to the left of its course. */
function slideOf(world: solid.World, car: BodyId): { speed: number; slip: number } {
  const own = solid.rotate(solid.inverse(world.pose(car).rotation), world.velocity(car).linear);
  const speed = solid.length(own);
  return { speed, slip: speed > 2 && own.x > 0 ? solid.arctangent(own.z, own.x) : 0 };
}

/** It steers against the slide. More throttle then deepens that, and widens the circle. */
function circle(world: solid.World, car: BodyId): solid.VehicleInputInit {
  const { speed, slip } = slideOf(world, car);
  const place = lift(world.position(car)).setY(0);
  const outward = lift(world.velocity(car).linear).dot(place.clone().normalize());
  const wanted = 14.15 - 0.046 * (place.length() - RADIUS) - 0.43 * outward;
  return {
    steering: MathUtils.clamp((0.85 - 1.9 * slip) / LOCK, -1, 1),
    throttle: MathUtils.clamp(0.26 * (wanted - speed) - 0.42 * slip, 0.2, 1),
    gear: 1,
  };
}

/** Keys are too coarse for a slide, so a dab of the handbrake starts one in a hard turn, and the wheels then catch it. */
function obey(world: solid.World, car: BodyId, { ahead, right, acts }: Steering): solid.VehicleInputInit {
  const { speed, slip } = slideOf(world, car);
  const dabs = ahead > 0 && Math.abs(right) > 0.6 && speed > 8 && -right * slip < 0.2;
  return {
    steering: MathUtils.clamp((-0.8 * right - 1.9 * slip) / LOCK, -1, 1),
    throttle: dabs ? 0 : 0.7 * ahead,
    handbrake: Number(acts || dabs),
    gear: ahead > 0 ? 1 : null,
  };
}

function open(): ReturnType<Entry["open"]> {
  const world = new solid.World();
  addCourse(world);
  const car = addCar(world);
  addCoachwork(world, car);
  const home = new Home(world, car);
  const marks = new SkidMarks(world, car);
  for (const radius of [RADIUS - 3, RADIUS + 6.3]) {
    const line = new RingGeometry(radius, radius + 0.2, 128).rotateX(-Math.PI / 2).translate(0, 0.005, 0);
    marks.add(Object.assign(new Mesh(line, new MeshStandardMaterial({ color: PAINT.white })), { receiveShadow: true }));
  }
  const game = new WorldGame(world, ({ steering, hold }) => {
    marks.note();
    home.watch(steering?.goesHome === true, hold !== null);
    world.setVehicleInput(car, steering === null ? circle(world, car) : obey(world, car, steering));
  });
  return {
    session: new LiveSession(game),
    look: { isPainted: true, ornament: marks },
    seats: [{ body: car, name: "Drive", action: "Handbrake", canGoHome: true }],
    help: "Take the wheel with the arrow keys. Space is the handbrake.",
    shot: { from: at(0.3, 0.55, 1), frame: frame(at(0, 0, 0), at(10, 2, 10)), follows: () => car },
  };
}

export const drift: Entry = {
  name: "drift",
  space: 3,
  description: "An engine, a gearbox, a locked differential, and tyres that lose grip as they slide",
  open,
};
