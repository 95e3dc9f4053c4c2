// All that one call has bound: an object, and the meshes and instances that were given colliders of its body.
import type { BodyId, ColliderId, World } from "cairn-physics/3d-full";
import type { Matrix4, Object3D } from "three";
import { InstanceFollower, ObjectFollower, type Follower, type Instances } from "./followers.js";
import { Mount, type Drawn } from "./mounts.js";

/** A part that is placed by itself. */
interface Loose {
  follower: Follower;
  putBack: () => void;
}

function loosen(object: Object3D, mounts: Mount[]): Loose {
  const follower =
    mounts[0].instance === null ? new ObjectFollower(mounts[0]) : new InstanceFollower(object as Instances, mounts);
  return { follower, putBack: follower.memorize() };
}

/** While one body carries it all, only the root is placed, and the game is free to move the parts within that. */
export class Assembly {
  /** The mounts of each mesh, which has one for each instance. */
  readonly parts = new Map<Object3D, Mount[]>();
  readonly #loose = new Map<Object3D, Loose>();
  #mounts: readonly Mount[] | null = null;

  constructor(
    readonly root: Follower,
    parts: readonly Mount[] = [],
  ) {
    for (const mount of parts) {
      const earlier = this.parts.get(mount.object);
      if (earlier) earlier.push(mount);
      else this.parts.set(mount.object, [mount]);
    }
  }

  get mounts(): readonly Mount[] {
    return (this.#mounts ??= this.root.mounts.concat([...this.parts.values()].flat()));
  }

  get followers(): Follower[] {
    if (this.#loose.size === 0) return [this.root];
    return [this.root, ...Array.from(this.#loose.values(), ({ follower }) => follower)];
  }

  /** Finds the body of each mount, and says whether anything has changed. */
  locate(): boolean {
    let hasChanged = false;
    for (const mount of this.mounts) hasChanged = mount.locate() || hasChanged;
    if (!hasChanged || this.parts.size === 0) return hasChanged;
    const [{ body }] = this.root.mounts;
    if (this.mounts.every((mount) => mount.body === body && !mount.isShifted)) this.#gather();
    else if (this.#loose.size === 0)
      for (const [object, mounts] of this.parts) this.#loose.set(object, loosen(object, mounts));
    return true;
  }

  /** Undoes what its followers have done to one object, but for its place. */
  release(object: Object3D): void {
    this.#loose.get(object)?.follower.release();
    if (object === this.root.object) this.root.release();
  }

  dropPart(object: Object3D): void {
    this.release(object);
    this.#loose.delete(object);
    this.parts.delete(object);
    this.#mounts = null;
  }

  #gather(): void {
    for (const { follower, putBack } of this.#loose.values()) {
      follower.release();
      putBack();
    }
    this.#loose.clear();
  }
}

/** A mesh or an instance, and its colliders. */
export interface Share extends Drawn {
  /** From its frame to the body's. */
  matrix: Matrix4;
  colliders: ColliderId[];
}

/** For a rigid body that has just been made. `stretch` takes the object to its frame. */
export function assemble(
  world: World,
  object: Object3D,
  body: BodyId,
  stretch: Matrix4,
  shares: Share[],
  isBrittle = false,
): Assembly {
  const own = shares.find((share) => share.object === object && share.instance === null);
  const hold = {
    colliders: own?.colliders ?? [],
    spare: shares.at(0)?.colliders[0],
    isBrittle: isBrittle && own !== undefined,
  };
  const parts = shares
    .filter((share) => share !== own)
    .map((share) => new Mount(world, share, body, share.matrix, { colliders: share.colliders, isBrittle }));
  return new Assembly(new ObjectFollower(new Mount(world, { object, instance: null }, body, stretch, hold)), parts);
}
