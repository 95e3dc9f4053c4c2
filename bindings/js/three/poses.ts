// The poses of a frame, read in one call.
import type { BodyId, Driver } from "cairn-physics/3d-full";
import type { Quaternion, Vector3 } from "three";
import { NONE } from "./mounts.js";

const POSE_LENGTH = 7;

/** Its list may name a body many times, and have `NONE` for one that is gone. */
export class Poses {
  readonly #bodies: BodyId[] = [];
  /** For each in the list, its place among those bodies, or -1. */
  readonly #places: number[];
  #numbers: Float64Array;
  #earlier: Float64Array;
  #readings = 0;

  constructor(list: readonly BodyId[]) {
    const places = new Map([[NONE, -1]]);
    this.#places = list.map((body) => {
      let place = places.get(body);
      if (place === undefined) places.set(body, (place = this.#bodies.push(body) - 1));
      return place;
    });
    this.#numbers = new Float64Array(POSE_LENGTH * this.#bodies.length);
    this.#earlier = this.#numbers.slice();
  }

  /** It throws if one of the bodies is gone. */
  read(driver: Driver): void {
    driver.writePoses(this.#bodies, this.#earlier);
    [this.#numbers, this.#earlier] = [this.#earlier, this.#numbers];
    this.#readings++;
  }

  /** False for a body that is gone. */
  get(i: number, position: Vector3, rotation: Quaternion): boolean {
    const at = POSE_LENGTH * this.#places[i];
    if (at < 0) return false;
    position.fromArray(this.#numbers, at);
    rotation.fromArray(this.#numbers, at + 3);
    return true;
  }

  /** Since the reading before. At the first, all have. */
  hasChanged(i: number): boolean {
    if (this.#readings === 1) return true;
    const at = POSE_LENGTH * this.#places[i];
    if (at < 0) return false;
    for (let k = at; k < at + POSE_LENGTH; k++) if (this.#numbers[k] !== this.#earlier[k]) return true;
    return false;
  }
}
