// What is being played: a world that can be stepped and wound back.
import { flat, solid, STEP_SECONDS, type BodyId, type ReadonlyWorld, type Space, type World } from "./physics.js";

export interface Session {
  readonly space: Space;
  readonly world: ReadonlyWorld;
  /** Null if it may not be changed. */
  readonly editable: World | null;
  /** These three are places on the timeline. */
  readonly first: number;
  readonly now: number;
  readonly last: number;
  /** `play` makes the player's own calls. */
  step(play?: () => void): void;
  seek(place: number): void;
  dispose(): void;
}

export interface Show {
  title: string;
  description: string;
  session: Session;
  /** Whether colliders' user data are their colours. */
  isPainted: boolean;
  /** Of bodies, by their user data. */
  names?: Record<string, string>;
  hero?: BodyId;
  car?: BodyId;
  lift?: BodyId;
  ship?: BodyId;
}

const MOST_CHECKPOINTS = 900;
const HISTORY_BYTES = 250e6;
const BYTES_PER_AWAKE_BODY = 2000;

/** It keeps a checkpoint of each recent step. */
export class LiveSession implements Session {
  readonly editable: World;
  last: number;
  readonly #past: solid.Checkpoint[];

  constructor(
    readonly space: Space,
    readonly world: World,
    private readonly script?: () => void,
  ) {
    this.editable = world;
    this.last = world.stepCount();
    this.#past = [world.checkpoint()];
  }

  get now(): number {
    return this.world.stepCount();
  }

  get first(): number {
    return this.now - this.#past.length + 1;
  }

  step(play?: () => void): void {
    this.script?.();
    play?.();
    this.world.step(STEP_SECONDS);
    this.last = Math.max(this.last, this.now);
    this.#past.push(this.world.checkpoint());
    const kept = Math.min(
      MOST_CHECKPOINTS,
      Math.ceil(HISTORY_BYTES / BYTES_PER_AWAKE_BODY / (this.world.awakeCount() + 1)),
    );
    for (const old of this.#past.splice(0, this.#past.length - kept)) this.world.releaseCheckpoint(old);
  }

  seek(place: number): void {
    if (place < this.now) {
      this.#past.length = Math.max(place - this.first, 0) + 1;
      this.world.restore(this.#past[this.#past.length - 1]);
    }
    while (this.now < place) this.step();
  }

  dispose(): void {
    this.world.dispose();
  }
}

/** It goes back by playing again from the start. */
export class ReplaySession implements Session {
  readonly editable = null;
  readonly first = 0;
  readonly last: number;
  now = 0;
  #replay: solid.Replay | flat.Replay;

  constructor(
    readonly space: Space,
    private readonly recording: Uint8Array,
  ) {
    this.#replay = this.#open();
    this.last = this.#replay.stepsLeft();
  }

  get world(): ReadonlyWorld {
    return this.#replay.world;
  }

  step(): void {
    if (this.#replay.isFinished()) return;
    this.#replay.next();
    this.now++;
  }

  seek(place: number): void {
    if (place < this.now) {
      this.#replay.dispose();
      this.#replay = this.#open();
      this.now = 0;
    }
    while (this.now < place && !this.#replay.isFinished()) this.step();
  }

  dispose(): void {
    this.#replay.dispose();
  }

  #open(): solid.Replay | flat.Replay {
    return new (this.space === 3 ? solid : flat).Replay(this.recording);
  }
}
