// A glTF file's own meshes, carried by their bodies.
import { AnimationClip, AnimationMixer, Group, Light, Mesh } from "three";
import type { AnimationAction, KeyframeTrack, Object3D } from "three";
import { lift, liftRotation, STEP_SECONDS, type BodyId, type ReadonlyWorld } from "../physics.js";
import type { Look } from "../show.js";

/** s. The time of a key is rounded, and may fall just after the step that it is meant for. */
const KEY_SLACK = 1e-4;

function hasMesh(node: Object3D): boolean {
  return node.getObjectByProperty("isMesh", true) !== undefined;
}

/** Those that leave the carried nodes to their bodies. Of two for one property, the first counts. */
function freeTracks(animations: AnimationClip[], carried: Object3D[]): KeyframeTrack[] {
  const taken = new Set(
    carried.flatMap(({ name, uuid }) => ["position", "quaternion", "scale"].map((part) => `${name || uuid}.${part}`)),
  );
  return animations.flatMap(({ tracks }) => tracks).filter(({ name }) => !taken.has(name) && taken.add(name));
}

export class Authored extends Group {
  /** Each is where its body is, and has that body's node as its child. */
  readonly holders = new Map<BodyId, Group>();
  /** Bodies that move, and would not be seen to. */
  readonly bare: BodyId[];
  /** What the file animates without a body. */
  readonly tracks: KeyframeTrack[];
  readonly #film: AnimationAction;

  /** The bodies must be where the file has them. */
  constructor(
    private readonly world: ReadonlyWorld,
    { scene, nodes, animations }: NonNullable<Look["authored"]>,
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
    this.#carry();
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
    this.tracks = freeTracks(animations, [...nodes.values()]);
    this.#film = new AnimationMixer(this).clipAction(new AnimationClip("", -1, this.tracks)).play();
  }

  update(): void {
    this.#carry();
    this.#film.time = this.world.stepCount() * STEP_SECONDS + KEY_SLACK;
    this.#film.getMixer().update(0);
  }

  #carry(): void {
    for (const [body, holder] of this.holders) {
      const { position, rotation } = this.world.pose(body);
      holder.position.copy(lift(position));
      holder.quaternion.copy(liftRotation(rotation));
    }
  }
}
