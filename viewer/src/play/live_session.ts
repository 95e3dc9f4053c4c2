// A game with all that the user has done in it, so that any step can be reached again.
import { solid, STEP_SECONDS, type Space, type World } from "../physics.js";
import type { Game } from "./game.js";
import { History } from "./history.js";
import { following, isIdle, NO_INPUT, type Input } from "./input.js";
import type { Session } from "./session.js";

const MARKS = { least: 8, most: 300 };
const HISTORY_BYTES = 250e6;
const BYTES_PER_AWAKE_BODY = 2000;

export class LiveSession implements Session {
  readonly space: Space;
  readonly worlds: World[];
  readonly first: number;
  readonly stepSeconds = STEP_SECONDS;
  readonly isLive = true;
  readonly divergence = null;
  readonly #history: History;
  /** From `first` to `last`. */
  readonly #inputs: Input[] = [];
  #isDisposed = false;

  constructor(private readonly game: Game) {
    this.worlds = game.worlds;
    this.space = this.worlds[0] instanceof solid.World ? 3 : 2;
    this.first = this.now;
    this.#history = new History(this.first, game.start);
  }

  get now(): number {
    return this.worlds[0].stepCount();
  }

  get last(): number {
    return this.first + this.#inputs.length;
  }

  get input(): Input {
    return this.#inputs[this.now - this.first - 1] ?? NO_INPUT;
  }

  step(input: Input): void {
    const taken = this.now - this.first;
    if (!isIdle(input) || this.now === this.last) this.#inputs.splice(taken, Infinity, following(this.input, input));
    const mark = this.game.step(this.#inputs[taken]);
    const room = HISTORY_BYTES / BYTES_PER_AWAKE_BODY / this.worlds[0].awakeCount();
    this.#history.add(this.now, mark, Math.min(Math.max(room, MARKS.least), MARKS.most));
  }

  leap(place: number): void {
    if (place < this.now) this.#history.rewind(place);
  }

  restart(): void {
    this.leap(this.first);
    this.#inputs.length = 0;
  }

  async record(playThrough: (atFirst: () => void) => Promise<void>): Promise<Uint8Array> {
    const [world] = this.worlds;
    try {
      await playThrough(() => {
        world.startRecording();
      });
      return world.recording();
    } finally {
      if (!this.#isDisposed) world.stopRecording();
    }
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const world of this.worlds) world.dispose();
  }
}
