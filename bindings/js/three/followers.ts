// Objects and instances that follow rigid bodies.
import {
  DynamicDrawUsage,
  Matrix4,
  Quaternion,
  Vector3,
  type BatchedMesh,
  type InstancedMesh,
  type Object3D,
} from "three";
import { isEven, isFlat, isPlainScale, ONE, partsOf, split } from "./frames.js";
import type { Mount } from "./mounts.js";
import type { Poses } from "./poses.js";

const position = new Vector3();
const rotation = new Quaternion();
const matrix = new Matrix4();
const NOTHING = new Matrix4().makeScale(0, 0, 0);

/** From the world to an object's own frame. */
interface Inward {
  matrix: Matrix4;
  /** Null if the object is mirrored or scaled unevenly, as what is turned within it then changes its shape. */
  rotation: Quaternion | null;
}

/** It lasts for one frame, in which parents are placed before their children. */
export class Parents {
  readonly #known = new Map<Object3D | null, Inward>();

  inwardOf(parent: Object3D | null): Inward {
    let inward = this.#known.get(parent);
    if (inward === undefined) {
      parent?.updateWorldMatrix(true, false);
      const outward = parent?.matrixWorld ?? new Matrix4();
      const { rotation, scale } = partsOf(outward);
      inward = { matrix: outward.clone().invert(), rotation: isEven(outward, scale) ? rotation.invert() : null };
      this.#known.set(parent, inward);
    }
    return inward;
  }
}

/** Gives an object the position that its matrix has. */
export function takePosition({ position, pivot, matrix }: Object3D): void {
  if (pivot) position.copy(pivot).applyMatrix4(matrix).sub(pivot);
  else position.setFromMatrixPosition(matrix);
}

export interface Follower {
  readonly object: Object3D;
  readonly mounts: readonly Mount[];
  /** The poses of its mounts are those from `first` on. It returns whether there is anything to show. */
  follow(poses: Poses, first: number, parents: Parents, alpha: number): boolean;
  /** Undoes what it has done to the object, but for its place. */
  release(): void;
}

export class ObjectFollower implements Follower {
  readonly object: Object3D;
  readonly mounts: readonly [Mount];
  readonly #updatedItself: boolean;
  /** Whether the object has nothing to it but a position, a quaternion and a scale without a mirror. */
  readonly #isPlain: boolean;
  /** The matrix of the mount that `#offset` is for. */
  #known: Matrix4 | null = null;
  /** The object's pose in its body's frame, if a plain scale is all that is left over. */
  #offset: { position: Vector3; rotation: Quaternion } | null = null;

  constructor(mount: Mount) {
    const { object } = mount;
    this.object = object;
    this.mounts = [mount];
    this.#updatedItself = object.matrixAutoUpdate;
    const { x, y, z } = object.scale;
    this.#isPlain = object.matrixAutoUpdate && !object.pivot && Math.min(x, y, z) > 0;
  }

  follow(poses: Poses, first: number, parents: Parents): boolean {
    if (!poses.get(first, position, rotation)) return false;
    const { object } = this;
    const toBody = this.mounts[0].matrix;
    const inward = parents.inwardOf(object.parent);
    const offset = this.#offsetFor(toBody);
    if (offset && inward.rotation && object.matrixAutoUpdate) {
      object.position.copy(offset.position).applyQuaternion(rotation).add(position).applyMatrix4(inward.matrix);
      object.quaternion.multiplyQuaternions(inward.rotation, rotation.multiply(offset.rotation));
      return true;
    }
    // A position, a quaternion and a scale may not be able to say this.
    object.matrix.compose(position, rotation, ONE).multiply(toBody).premultiply(inward.matrix);
    object.matrix.decompose(object.position, object.quaternion, object.scale);
    takePosition(object);
    object.matrixAutoUpdate = offset !== null && inward.rotation !== null;
    object.matrixWorldNeedsUpdate = true;
    return true;
  }

  release(): void {
    this.object.matrixAutoUpdate = this.#updatedItself;
  }

  /** Returns what puts the object back where it now is in its parent. */
  memorize(): () => void {
    const { object } = this;
    const [place, turn, scale] = [object.position.clone(), object.quaternion.clone(), object.scale.clone()];
    const whole = object.matrix.clone();
    return () => {
      object.position.copy(place);
      object.quaternion.copy(turn);
      object.scale.copy(scale);
      object.matrix.copy(whole);
      object.matrixWorldNeedsUpdate = true;
    };
  }

  #offsetFor(toBody: Matrix4): { position: Vector3; rotation: Quaternion } | null {
    if (toBody !== this.#known) {
      this.#known = toBody;
      const isPlain = this.#isPlain && !isFlat(toBody) && isPlainScale(split(toBody).stretch);
      this.#offset = isPlain ? partsOf(toBody) : null;
    }
    return this.#offset;
  }
}

export type Instances = InstancedMesh | BatchedMesh;

/** It writes only what has moved, so that three.js need not upload or bound a crowd that is at rest. */
export class InstanceFollower implements Follower {
  readonly #instances: number[];
  /** The last matrix of each instance that it has shrunk to nothing. */
  readonly #hidden = new Map<number, Matrix4>();
  #lastInward = NOTHING;

  constructor(
    readonly object: Instances,
    readonly mounts: readonly Mount[],
  ) {
    this.#instances = mounts.map(({ instance }) => instance ?? 0);
    if ("instanceMatrix" in object) object.instanceMatrix.setUsage(DynamicDrawUsage);
  }

  follow(poses: Poses, first: number, parents: Parents): boolean {
    const mesh = this.object;
    const inward = parents.inwardOf(mesh).matrix;
    const hasMeshMoved = !inward.equals(this.#lastInward);
    this.#lastInward = inward;
    let hasChanged = false;
    for (let i = 0; i < this.mounts.length; i++) {
      if (!hasMeshMoved && !poses.hasChanged(first + i)) continue;
      hasChanged = true;
      const instance = this.#instances[i];
      if (poses.get(first + i, position, rotation)) {
        matrix.compose(position, rotation, ONE).multiply(this.mounts[i].matrix).premultiply(inward);
        mesh.setMatrixAt(instance, matrix);
        this.#hidden.delete(instance);
      } else if (!this.#hidden.has(instance)) {
        this.#hidden.set(instance, this.#matrixAt(instance));
        mesh.setMatrixAt(instance, NOTHING);
      }
    }
    if (hasChanged) this.#noteChange();
    return this.#hidden.size < this.mounts.length;
  }

  release(): void {
    this.#write(this.#hidden);
    this.#hidden.clear();
  }

  /** Returns what puts the instances back where they now are in their mesh. */
  memorize(): () => void {
    const matrices = new Map(this.#instances.map((instance) => [instance, this.#matrixAt(instance)]));
    return () => {
      this.#write(matrices);
    };
  }

  #matrixAt(instance: number): Matrix4 {
    const found = new Matrix4();
    this.object.getMatrixAt(instance, found);
    return found;
  }

  #write(matrices: Map<number, Matrix4>): void {
    for (const [instance, each] of matrices) this.object.setMatrixAt(instance, each);
    this.#noteChange();
  }

  #noteChange(): void {
    const mesh = this.object;
    if ("instanceMatrix" in mesh) mesh.instanceMatrix.needsUpdate = true;
    // three.js finds them anew when it culls or casts a ray.
    mesh.boundingBox = mesh.boundingSphere = null;
  }
}
