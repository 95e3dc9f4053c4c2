// Hides the objects whose bodies are gone.
import type { Object3D } from "three";
import { hasInstances } from "./pieces.js";

/** It leaves alone an object that the game has hidden. */
export class Curtain {
  #invisible = new Set<Object3D>();
  /** To be invisible would hide what is below them, so these are taken out of all layers. Each has the mask that it had. */
  readonly #masked = new Map<Object3D, number>();

  /** Hides each of `gone` and all below it, short of what is `shown`. Whatever else it had hidden comes back. */
  draw(gone: readonly Object3D[], shown: readonly Object3D[]): void {
    for (const object of this.#masked.keys()) this.#unmask(object);
    // Most that are gone are plain meshes, which nothing else depends on.
    const spared = new Set(gone.some((object) => object.children.length > 0 || hasInstances(object)) ? shown : []);
    const bearers = new Set<Object3D>();
    for (const object of spared)
      for (let above = object.parent; above !== null && !bearers.has(above); above = above.parent) bearers.add(above);

    const invisible = new Set<Object3D>();
    const hide = (object: Object3D): void => {
      if (spared.has(object) || this.#masked.has(object)) return;
      if (bearers.has(object)) {
        this.#masked.set(object, object.layers.mask);
        object.layers.disableAll();
        object.children.forEach(hide);
      } else if (object.visible || this.#invisible.has(object)) {
        invisible.add(object);
        object.visible = false;
      }
    };
    gone.forEach(hide);
    for (const object of this.#invisible) if (!invisible.has(object)) object.visible = true;
    this.#invisible = invisible;
  }

  /** Shows an object and all below it, until the next `draw`. */
  lift(root: Object3D): void {
    if (this.#invisible.size + this.#masked.size === 0) return;
    root.traverse((object) => {
      if (this.#invisible.delete(object)) object.visible = true;
      this.#unmask(object);
    });
  }

  #unmask(object: Object3D): void {
    object.layers.mask = this.#masked.get(object) ?? object.layers.mask;
    this.#masked.delete(object);
  }
}
