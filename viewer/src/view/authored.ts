// A glTF file's own meshes, carried by their bodies.
import { Group, Light, Mesh, type Object3D } from "three";
import { lift, liftRotation, type BodyId, type ReadonlyWorld } from "../physics.js";
import type { Look } from "../show.js";

function hasMesh(node: Object3D): boolean {
  return node.getObjectByProperty("isMesh", true) !== undefined;
}

export class Authored extends Group {
  /** Each is where its body is, and has that body's node as its child. */
  readonly holders = new Map<BodyId, Group>();
  /** Bodies that move, and would not be seen to. */
  readonly bare: BodyId[];

  /** The bodies must be where the file has them. */
  constructor(
    private readonly world: ReadonlyWorld,
    { scene, nodes }: NonNullable<Look["authored"]>,
  ) {
    super();
    scene.traverse((object) => {
      // The stage has lights of its own, and an exposure to suit them.
      if (object instanceof Light) object.intensity = 0;
      if (object instanceof Mesh)
        Object.assign(object, { castShadow: true, receiveShadow: true, frustumCulled: false });
    });
    this.add(scene).updateMatrixWorld();
    const places = new Map([...nodes].map(([body, node]) => [body, node.matrixWorld.clone()]));
    for (const [body, node] of nodes) this.holders.set(body, new Group().add(node));
    this.update();
    for (const [body, holder] of this.holders) {
      const [node] = holder.children;
      this.add(holder);
      holder.updateMatrix();
      // Only its matrix can hold the shear that an unevenly scaled parent gave it.
      node.matrixAutoUpdate = false;
      node.matrix
        .copy(holder.matrix)
        .invert()
        .multiply(places.get(body) ?? node.matrix);
      node.matrix.decompose(node.position, node.quaternion, node.scale);
    }
    this.bare = [...nodes].flatMap(([body, node]) => (hasMesh(node) ? [] : body));
  }

  update(): void {
    for (const [body, holder] of this.holders) {
      const { position, rotation } = this.world.pose(body);
      holder.position.copy(lift(position));
      holder.quaternion.copy(liftRotation(rotation));
    }
  }
}
