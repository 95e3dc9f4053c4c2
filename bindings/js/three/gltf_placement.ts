// From the frame of a glTF file to the world.
import type { BodyDef, JointAxis, JointDef, Pose } from "cairn-physics/3d-full";
import { Matrix4, Quaternion, Vector3 } from "three";
import { refuse, type Cairn } from "./engine.js";
import { areEqual, isFlat, isSheared, ONE, partsOf } from "./frames.js";

function lengthened(
  { limit, rest, restSpeed, motor, ...others }: JointAxis,
  grow: (length: number) => number,
): JointAxis {
  return {
    ...others,
    limit: { ...limit, low: grow(limit.low), high: grow(limit.high) },
    rest: grow(rest),
    restSpeed: grow(restSpeed),
    motor: { ...motor, speed: grow(motor.speed), position: motor.position === null ? null : grow(motor.position) },
  };
}

/** The importer takes the scale into shapes and frames, and this does the rest. Where it changes nothing, it leaves every bit as it is. */
export class Placement {
  /** Null for none. */
  readonly scale: Vector3 | null;
  /** The size of the scale, or null if that is uneven. */
  readonly #factor: number | null;
  readonly #matrix: Matrix4;
  readonly #rotation: Quaternion;
  readonly #isAtOrigin: boolean;

  constructor(
    private readonly cairn: Cairn,
    matrix: Matrix4,
  ) {
    if (isFlat(matrix)) refuse(cairn, "the scene has a scale of zero, or a transform that is no number");
    if (isSheared(matrix)) refuse(cairn, "the scene is sheared, as it is turned within an unevenly scaled parent");
    const { position, rotation, scale } = partsOf(matrix);
    this.scale = scale.toArray().every((size) => areEqual(1, size)) ? null : scale;
    const isEven = areEqual(scale.y, Math.abs(scale.x)) && areEqual(scale.y, scale.z);
    this.#factor = this.scale === null ? 1 : isEven ? scale.y : null;
    this.#matrix = new Matrix4().compose(position, rotation, ONE);
    this.#rotation = rotation;
    this.#isAtOrigin = this.#matrix.equals(new Matrix4());
  }

  pose<T extends Pose>(pose: T): T {
    if (this.#isAtOrigin) return pose;
    const position = new Vector3().copy(pose.position).applyMatrix4(this.#matrix);
    return { ...pose, position, rotation: new Quaternion().copy(pose.rotation).premultiply(this.#rotation) };
  }

  /** A mass that the file gives stays, so an inertia grows with the square of the scale. */
  body(def: BodyDef): BodyDef {
    const growth = (this.#factor ?? 1) ** 2;
    const given = def.mass.inertia;
    const inertia = given && { ...given, moments: new Vector3().copy(given.moments).multiplyScalar(growth) };
    const sized = { ...def, mass: { ...def.mass, inertia } };
    if (this.#isAtOrigin) return sized;
    const [linearVelocity, angularVelocity] = [def.linearVelocity, def.angularVelocity].map((velocity) =>
      new Vector3().copy(velocity).applyQuaternion(this.#rotation),
    );
    return { ...this.pose(sized), linearVelocity, angularVelocity };
  }

  /** Its lengths grow with the scene, so that a mechanism keeps its form. */
  joint(def: JointDef): JointDef {
    const grow = (length: number): number => (this.#isBounded(length) ? (this.#factor ?? 1) * length : length);
    const linear = def.linear.map((axis) => lengthened(axis, grow));
    return { ...def, linear, distance: lengthened(def.distance, grow) };
  }

  warningsFor(joints: readonly JointDef[]): string[] {
    if (this.#factor !== null) return [];
    const hasLength = ({ limit, rest }: JointAxis): boolean =>
      [limit.low, limit.high, rest].some((length) => length !== 0 && this.#isBounded(length));
    const nodes = joints
      .filter(({ linear, distance }) => [...linear, distance].some(hasLength))
      .map((def) => def.userData);
    return Array.from(
      new Set(nodes),
      (node) =>
        `node ${String(node)}: the scene is scaled unevenly, so its joint keeps the lengths that the file gives`,
    );
  }

  #isBounded(length: number): boolean {
    return Math.abs(length) < this.cairn.UNLIMITED;
  }
}
