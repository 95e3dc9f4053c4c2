// A body has only a pose. The rest of an object's transform is its stretch: its scale, and any shear or mirror.
import type { Pose } from "cairn-physics/3d-full";
import { Matrix4, Quaternion, Vector3 } from "three";

/** The share of a length that is put down to rounding. */
export const ROUNDING = 1e-5;
export const ONE = new Vector3(1, 1, 1);

export interface Parts {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

export function matrixOf({ position, rotation }: Pose): Matrix4 {
  return new Matrix4().compose(new Vector3().copy(position), new Quaternion().copy(rotation).normalize(), ONE);
}

export function isSamePose(a: Pose, b: Pose): boolean {
  const axes = ["x", "y", "z"] as const;
  return (
    axes.every((axis) => a.position[axis] === b.position[axis] && a.rotation[axis] === b.rotation[axis]) &&
    a.rotation.w === b.rotation.w
  );
}

/** A mirror goes into the scale along X, and any shear is lost. */
export function partsOf(matrix: Matrix4): Parts {
  const parts = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
  matrix.decompose(parts.position, parts.rotation, parts.scale);
  parts.rotation.normalize();
  return parts;
}

/** Takes a pose out of a transform, and leaves `matrix` = pose · `stretch`. */
export function split(matrix: Matrix4): { pose: Pose; stretch: Matrix4 } {
  const { position, rotation } = partsOf(matrix);
  const stretch = new Matrix4().makeRotationFromQuaternion(rotation).transpose().multiply(matrix).setPosition(0, 0, 0);
  return { pose: { position, rotation }, stretch };
}

export function isFlat(matrix: Matrix4): boolean {
  return !(Math.abs(matrix.determinant()) > 0);
}

export function isSheared(matrix: Matrix4): boolean {
  const axes = [0, 1, 2].map((i) => new Vector3().setFromMatrixColumn(matrix, i).normalize());
  return axes.some((axis, i) => Math.abs(axis.dot(axes[(i + 1) % 3])) > ROUNDING);
}

export function areEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= ROUNDING * Math.abs(a);
}

/** Whether it keeps every shape and its handedness. */
export function isEven(matrix: Matrix4, { x, y, z }: Vector3): boolean {
  return x > 0 && areEqual(x, y) && areEqual(x, z) && !isSheared(matrix);
}

/** Whether it only scales along its own axes, and mirrors none. */
export function isPlainScale({ elements }: Matrix4): boolean {
  const least = Math.min(elements[0], elements[5], elements[10]);
  return least > 0 && [1, 2, 4, 6, 8, 9].every((i) => Math.abs(elements[i]) <= ROUNDING * least);
}
