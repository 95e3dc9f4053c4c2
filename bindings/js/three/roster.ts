// Which objects follow which bodies.
import type { BodyId, ColliderId, World } from "cairn-physics/3d-full";
import type { Object3D } from "three";
import type { Assembly } from "./assembly.js";
import { NONE, type Mount } from "./mounts.js";

const isCarried = (mount: Mount): boolean => mount.find() !== NONE;

export class Roster {
  /** By their roots. */
  readonly assemblies = new Map<Object3D, Assembly>();
  /** For each mesh that is a part. */
  readonly #owners = new Map<Object3D, Assembly>();
  /** The mounts of the roots, by their first bodies, oldest first. */
  readonly #byBody = new Map<BodyId, Mount[]>();
  readonly #byCollider = new Map<ColliderId, Mount>();

  constructor(private readonly world: World) {
    world.journal.tell(this);
  }

  noteRewind(serial: number | null): void {
    for (const { mounts } of this.assemblies.values()) for (const mount of mounts) mount.noteRewind(serial);
  }

  /** Whether it is the root of an assembly of which anything is left. */
  hasBody(object: Object3D): boolean {
    return this.assemblies.get(object)?.mounts.some(isCarried) ?? false;
  }

  /** The assembly that it is a part of. */
  ownerOf(object: Object3D): Assembly | undefined {
    return this.#owners.get(object);
  }

  /** The same, if a body still carries that part. */
  holderOf(object: Object3D): Assembly | undefined {
    const owner = this.ownerOf(object);
    return owner?.parts.get(object)?.some(isCarried) ? owner : undefined;
  }

  /** That of a part or of a root, or of one of its instances. */
  mountOf(object: Object3D, instance: number | null): Mount | undefined {
    const pick = (mounts: readonly Mount[] = []): Mount | undefined => {
      // Only instances that were hidden or deleted leave gaps.
      const likely = mounts.at(instance ?? 0);
      return likely?.instance === instance ? likely : mounts.find((mount) => mount.instance === instance);
    };
    return pick(this.ownerOf(object)?.parts.get(object)) ?? pick(this.assemblies.get(object)?.root.mounts);
  }

  /** The first root that came to follow it, or else the first part that it carries. */
  mountOfBody(body: BodyId): Mount | undefined {
    const root = this.#byBody.get(body)?.find(({ isValid }) => isValid);
    if (root !== undefined || !this.world.containsBody(body)) return root;
    for (const collider of this.world.colliders(body)) {
      const part = this.mountOfCollider(collider);
      if (part) return part;
    }
    return undefined;
  }

  mountOfCollider(collider: ColliderId): Mount | undefined {
    const mount = this.#byCollider.get(collider);
    return mount?.isValid ? mount : undefined;
  }

  /** After a restore handles are issued again, and their old followers lose them. It returns the assemblies of those. */
  takeHandle(body: BodyId): Assembly[] {
    const mounts = this.#byBody.get(body) ?? [];
    this.#byBody.delete(body);
    return mounts.flatMap((mount) => {
      const assembly = this.assemblies.get(mount.object);
      for (const each of assembly?.parts.size ? assembly.mounts : [mount]) each.lose();
      return assembly ?? [];
    });
  }

  /** None of its objects may be in another. */
  enter(assembly: Assembly): void {
    this.assemblies.set(assembly.root.object, assembly);
    for (const part of assembly.parts.keys()) this.#owners.set(part, assembly);
    for (const mount of assembly.root.mounts)
      this.#byBody.set(mount.home, [...(this.#byBody.get(mount.home) ?? []), mount]);
    for (const mount of assembly.mounts) for (const collider of mount.colliders) this.#byCollider.set(collider, mount);
  }

  drop(assembly: Assembly): void {
    const { root } = assembly;
    for (const part of assembly.parts.keys()) this.dropPart(part);
    for (const mount of root.mounts) {
      const others = this.#byBody.get(mount.home)?.filter((other) => other !== mount) ?? [];
      if (others.length > 0) this.#byBody.set(mount.home, others);
      else this.#byBody.delete(mount.home);
      this.#forgetColliders(mount);
    }
    this.assemblies.delete(root.object);
    root.release();
  }

  dropPart(object: Object3D): void {
    const owner = this.ownerOf(object);
    for (const mount of owner?.parts.get(object) ?? []) this.#forgetColliders(mount);
    owner?.dropPart(object);
    this.#owners.delete(object);
  }

  /** Removes what carries these. Of a body that a merge has given other things to carry, it takes only their colliders. */
  removeBodies(mounts: readonly Mount[]): void {
    const { world } = this;
    const valid = mounts.filter(({ isValid }) => isValid);
    const own = new Set(valid.flatMap(({ colliders }) => colliders));
    const homes = new Set(valid.map(({ home }) => home));
    const bound = new Set(valid.filter(({ isBound }) => isBound).map(({ home }) => home));
    for (const body of new Set([...homes, ...valid.map((mount) => mount.find())])) {
      if (!world.containsBody(body)) continue;
      const colliders = bound.has(body) ? [] : world.colliders(body);
      const isForeign = (collider: ColliderId): boolean =>
        !own.has(collider) && (!homes.has(body) || this.mountOfCollider(collider) !== undefined);
      if (!colliders.some(isForeign)) world.removeBody(body);
      else for (const collider of colliders) if (own.has(collider)) world.removeCollider(collider);
    }
  }

  #forgetColliders(mount: Mount): void {
    for (const collider of mount.colliders)
      if (this.#byCollider.get(collider) === mount) this.#byCollider.delete(collider);
  }
}
