// Makes a world follow what the user holds. A body that is let go in motion flies on.
import type { Vector3 } from "three";
import { callsOf, lift, type BodyId, type solid, type World } from "../physics.js";
import type { Hold } from "./input.js";

/** What the hand has put into the world. A soft body takes no joints, and so is pinned to a kinematic one. */
export type Grip = ({ joint: solid.JointId } | { pinch: BodyId }) & { grab: Hold["grab"] | null };

/** The user data of each grip. */
const MARK = Number.MAX_SAFE_INTEGER - 0xca12;
/** In gravities: what it can give what it holds. A limb has a whole body to lift. */
const STRENGTH = 60;

/** Pins the nearest point that has no pin. */
function pinch(world: World, body: BodyId, position: Vector3): BodyId {
  const pins = world.pins(body);
  const distances = world.softPoints(body).map((point) => lift(point.position).distanceTo(position));
  for (const { point } of pins) distances[point] = Infinity;
  const point = distances.indexOf(distances.reduce((a, b) => Math.min(a, b)));
  const holder = world.addBody({ kind: "kinematic", position, userData: MARK });
  if (distances[point] < Infinity) world.setPins(body, [...pins, { point, body: holder }] as never);
  return holder;
}

function take(world: World, grab: Hold["grab"]): Grip | null {
  const { body, point } = grab;
  if (!world.containsBody(body)) return null;
  if (world.softKind(body) !== null) return { grab, pinch: pinch(world, body, point) };
  const force = STRENGTH * Math.max(lift(world.gravity()).length(), 10) * world.massProperties(body).mass;
  const def = callsOf(world).grabJoint(world.endsAt(null, body, { position: point }) as solid.JointEnds, force);
  return { grab, joint: world.addJoint({ ...def, userData: MARK } as never) };
}

function isThere(world: World, grip: Grip): boolean {
  return "pinch" in grip ? world.containsBody(grip.pinch) : world.containsJoint(grip.joint);
}

function move(world: World, grip: Grip, position: Vector3): void {
  if ("pinch" in grip) world.moveTo(grip.pinch, { position });
  else world.setJoint(grip.joint, { ends: { a: { frame: { position } } } });
}

function release(world: World, grip: Grip): void {
  if ("pinch" in grip) world.removeBody(grip.pinch);
  else world.removeJoint(grip.joint);
}

/** Before each step. Takes the grip of the last, and returns that of this one. */
export function applyHold(world: World, before: Grip | null, hold: Hold | null): Grip | null {
  let grip = before;
  if (hold?.grab !== before?.grab) {
    if (before !== null && isThere(world, before)) release(world, before);
    grip = hold && take(world, hold.grab);
  }
  if (hold !== null && grip !== null && isThere(world, grip)) move(world, grip, hold.target);
  return grip;
}

/** That of a save which was made while a body was held. */
export function gripIn(world: World): Grip | null {
  const holder = world.findBody(MARK);
  if (holder !== null) return { grab: null, pinch: holder };
  const joint = world.joints().find((each) => world.jointDef(each).userData === MARK);
  return joint === undefined ? null : { grab: null, joint };
}
