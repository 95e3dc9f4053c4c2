// A recording. A place on its timeline is a count of the steps played, with those that the game took back.
import { flat, solid, STEP_SECONDS, type ReadonlyWorld, type Space } from "../physics.js";
import { NO_INPUT } from "./input.js";
import type { Divergence, Session } from "./session.js";

/** A game that goes back further than this many steps has not rolled back, but begun anew. */
const LONGEST_ROLLBACK = 60;

/** A replay keeps no saves of a much larger world, and would play every step of a seek forwards in one call. */
const MOST_BODIES_TO_SKIP = 20_000;

export class ReplaySession implements Session {
  readonly worlds: ReadonlyWorld[];
  readonly first = 0;
  readonly last: number;
  readonly isLive = false;
  readonly input = NO_INPUT;
  stepSeconds = STEP_SECONDS;
  readonly #replay: solid.Replay | flat.Replay;
  /** The step that the game had reached before any rollback that is under way. */
  #present: number;
  #furthest = 0;

  constructor(
    readonly space: Space,
    recording: Uint8Array,
  ) {
    this.#replay = new (space === 3 ? solid : flat).Replay(recording);
    this.worlds = [this.#replay.world];
    this.last = this.#replay.stepsLeft();
    this.#present = this.#replay.world.stepCount();
  }

  get now(): number {
    return this.#replay.stepsPlayed();
  }

  get divergence(): Divergence | null {
    const found = this.#replay.divergence();
    return found && { place: found.stepsPlayed, step: found.step, body: found.body };
  }

  step(): void {
    const { step, seconds } = this.#replay.next();
    const isRepeated = step <= this.#present && step > this.#present - LONGEST_ROLLBACK;
    this.stepSeconds = isRepeated ? 0 : seconds;
    if (!isRepeated) this.#present = step;
    this.#furthest = Math.max(this.#furthest, this.now);
  }

  leap(place: number): void {
    const isQuick = this.#replay.world.bodyCount() <= MOST_BODIES_TO_SKIP;
    const target = Math.min(place, isQuick ? this.#furthest : this.now);
    if (target === this.now) return;
    this.#replay.seek(target);
    this.#present = this.#replay.world.stepCount();
  }

  restart(): void {
    this.leap(this.first);
  }

  dispose(): void {
    this.#replay.dispose();
  }
}
