// The keys of one animated object.
import { InterpolateDiscrete, Quaternion, QuaternionKeyframeTrack, Vector3, VectorKeyframeTrack } from "three";
import type { KeyframeTrack, Matrix4, Object3D } from "three";

/** A value that stays as it is takes two keys, however long that lasts. */
class Channel {
  readonly times: number[] = [];
  readonly values: number[] = [];

  /** Returns the bytes that it has grown by. */
  add(time: number, value: number[]): number {
    const { times, values } = this;
    const isAsBefore = (back: number): boolean => value.every((x, i) => x === values.at(i - back * value.length));
    if (times.length >= 2 && isAsBefore(1) && isAsBefore(2)) {
      times[times.length - 1] = time;
      return 0;
    }
    times.push(time);
    values.push(...value);
    return 4 * (1 + value.length);
  }

  get isConstant(): boolean {
    const width = this.values.length / this.times.length;
    return this.values.every((x, i) => x === this.values[i % width]);
  }
}

const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];

/** glTF cannot hide a node, so it has a scale of zero before it comes and after it goes. */
export class Track {
  readonly #positions = new Channel();
  readonly #rotations = new Channel();
  readonly #scales = new Channel();

  constructor(
    readonly object: Object3D,
    start: number,
  ) {
    if (start > 0) this.hide(0);
  }

  /** Returns the bytes that it has grown by. */
  add(time: number, matrix: Matrix4): number {
    matrix.decompose(position, rotation, scale);
    // Rounding would make a rigid body seem to change its size.
    const sizes = scale.toArray().map((size) => Number(size.toPrecision(4)));
    return (
      this.#positions.add(time, position.toArray()) +
      this.#rotations.add(time, rotation.normalize().toArray()) +
      this.#scales.add(time, sizes)
    );
  }

  hide(time: number): void {
    this.#scales.add(time, [0, 0, 0]);
  }

  /** It also puts the object as it is at the start. */
  finish(): KeyframeTrack[] {
    const { object } = this;
    const [positions, rotations, scales] = [this.#positions, this.#rotations, this.#scales];
    object.position.fromArray(positions.values);
    object.quaternion.fromArray(rotations.values);
    object.scale.fromArray(scales.values);
    return [
      new VectorKeyframeTrack(`${object.uuid}.position`, positions.times, positions.values),
      new QuaternionKeyframeTrack(`${object.uuid}.quaternion`, rotations.times, rotations.values),
      new VectorKeyframeTrack(`${object.uuid}.scale`, scales.times, scales.values, InterpolateDiscrete),
    ].filter((_, i) => ![positions, rotations, scales][i].isConstant);
  }
}
