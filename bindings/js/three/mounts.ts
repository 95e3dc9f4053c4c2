// Which body carries an object. That changes when its collider breaks off, is split off or is merged into another body.
import type { BodyId, ColliderId, Pose, World } from "cairn-physics/3d-full";
import type { Matrix4, Object3D } from "three";
import { isSamePose, matrixOf } from "./frames.js";

export const NONE = 0n as BodyId;

/** An object, or one instance of it. */
export interface Drawn {
  object: Object3D;
  instance: number | null;
}

/** How a mount holds on to a body that was made for it. */
export interface Hold {
  /** Its own, of which it goes with the first. A group has none. */
  colliders: readonly ColliderId[];
  /** What a group goes with once its body has been merged away. */
  spare?: ColliderId | undefined;
  /** Whether it is gone with its collider. Otherwise it then stays with its first body, unless it has ever left that. */
  isBrittle?: boolean;
}

export class Mount implements Drawn {
  readonly object: Object3D;
  readonly instance: number | null;
  readonly colliders: readonly ColliderId[];
  /** As `locate` last found it, or `NONE`. */
  body: BodyId;
  /** From the object's frame to that body's. */
  matrix: Matrix4;

  readonly #guide: { collider: ColliderId; firstPose: Pose } | null = null;
  readonly #isBrittle: boolean;
  #hasLeftHome = false;
  /** The serial of the last checkpoint that lacks its body. It is null if the game made that, and so answers for the handle. */
  readonly #birth: number | null;
  /** Its handles may name something else: until a load brings its own back, or for good. */
  #standing: "valid" | "undone" | "lost" = "valid";

  constructor(
    private readonly world: World,
    { object, instance }: Drawn,
    readonly home: BodyId,
    /** From the object's frame to that of its first body. */
    private readonly firstMatrix: Matrix4,
    hold?: Hold,
  ) {
    this.object = object;
    this.instance = instance;
    this.colliders = hold?.colliders ?? [];
    this.body = home;
    this.matrix = firstMatrix;
    this.#isBrittle = hold?.isBrittle ?? false;
    this.#birth = hold ? world.journal.serial : null;
    const collider = this.colliders.at(0) ?? hold?.spare;
    if (collider !== undefined) this.#guide = { collider, firstPose: this.#poseOf(collider) };
  }

  get isValid(): boolean {
    return this.#standing === "valid";
  }

  /** Whether the game made its body. */
  get isBound(): boolean {
    return this.#birth === null;
  }

  /** Whether a merge has put it into another frame. */
  get isShifted(): boolean {
    return this.matrix !== this.firstMatrix;
  }

  /** The body that carries it now, or `NONE`. */
  find(): BodyId {
    if (!this.isValid) return NONE;
    const { world, home } = this;
    if (this.colliders.length === 0 && world.containsBody(home)) return home;
    if (this.#guide && world.containsCollider(this.#guide.collider)) return world.bodyOf(this.#guide.collider);
    return !this.#isBrittle && !this.#hasLeftHome && world.containsBody(home) ? home : NONE;
  }

  /** Brings `body` and `matrix` up to date, and says whether either has changed. */
  locate(): boolean {
    const { body: lastBody, matrix: lastMatrix } = this;
    this.body = this.find();
    this.#hasLeftHome ||= this.body !== this.home && this.body !== NONE;
    // Even in the same body, as a replay may merge the same two at other poses.
    const matrix = this.#findMatrix();
    if (matrix === this.firstMatrix || !matrix.equals(lastMatrix)) this.matrix = matrix;
    return this.body !== lastBody || this.matrix !== lastMatrix;
  }

  /** After a restore to the checkpoint of this serial, or with null after a load. */
  noteRewind(serial: number | null): void {
    if (this.#birth === null || this.#standing === "lost") return;
    if (serial !== null && (serial > this.#birth || !this.isValid)) return;
    this.#standing = "valid";
    if (this.find() === NONE) this.#standing = "undone";
  }

  /** Its body's handle has been issued to another. */
  lose(): void {
    this.#standing = "lost";
  }

  #findMatrix(): Matrix4 {
    const guide = this.#guide;
    const isAtHome = this.body === this.home && (this.colliders.length === 0 || !this.#hasLeftHome);
    if (!guide || this.body === NONE || isAtHome) return this.firstMatrix;
    const pose = this.#poseOf(guide.collider);
    if (isSamePose(pose, guide.firstPose)) return this.firstMatrix;
    return matrixOf(pose).multiply(matrixOf(guide.firstPose).invert()).multiply(this.firstMatrix);
  }

  #poseOf(collider: ColliderId): Pose {
    const { position, rotation } = this.world.colliderDef(collider);
    return { position, rotation };
  }
}
