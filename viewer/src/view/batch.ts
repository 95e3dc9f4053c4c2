// Bodies that look alike, in one instanced mesh.
import { Group, InstancedMesh, type BufferGeometry, type Color, type Material, type Vector3 } from "three";
import type { BodyId, ReadonlyWorld } from "../physics.js";

/** Another colour than a body's own, if it is to have one. */
export type Tint = (body: BodyId) => Color | undefined;

export class Batch extends Group {
  /** With their own colours, in the order of the instances. */
  readonly members = new Map<BodyId, Color>();
  #mesh: InstancedMesh | null = null;
  /** Null after any change of the members. */
  #bodies: BodyId[] | null = null;
  #wasTinted = false;

  constructor(
    private readonly geometry: BufferGeometry,
    private readonly material: Material,
  ) {
    super();
  }

  enter(body: BodyId, color: Color): void {
    this.members.set(body, color);
    this.#bodies = null;
  }

  leave(body: BodyId): void {
    this.members.delete(body);
    this.#bodies = null;
  }

  update(world: ReadonlyWorld, origin: Vector3, tint: Tint | null): void {
    const mesh = this.#withRoom();
    if (this.#bodies === null || tint !== null || this.#wasTinted) this.#paint(mesh, tint);
    this.#bodies ??= [...this.members.keys()];
    mesh.count = this.#bodies.length;
    world.writeMatrices(this.#bodies, mesh.instanceMatrix.array as Float32Array, origin);
    this.position.copy(origin);
    mesh.instanceMatrix.needsUpdate = true;
  }

  #paint(mesh: InstancedMesh, tint: Tint | null): void {
    let instance = 0;
    for (const [body, color] of this.members) mesh.setColorAt(instance++, tint?.(body) ?? color);
    if (mesh.instanceColor !== null) mesh.instanceColor.needsUpdate = true;
    this.#wasTinted = tint !== null;
  }

  #withRoom(): InstancedMesh {
    if (this.#mesh !== null && this.#mesh.instanceMatrix.count >= this.members.size) return this.#mesh;
    this.#mesh?.removeFromParent().dispose();
    const mesh = new InstancedMesh(this.geometry, this.material, Math.ceil(1.25 * this.members.size));
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = !this.material.transparent;
    this.add(mesh);
    return (this.#mesh = mesh);
  }
}
