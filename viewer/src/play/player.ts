// Moves a session along its timeline, a little in each frame, so that the page never waits for it.
import { NO_INPUT, type Input } from "./input.js";
import type { Session } from "./session.js";

/** ms of steps in one frame. Past the first, a scene slows down rather than lag. */
const BUDGET = { playing: 24, seeking: 80 };
/** s for which the first step is shown, so that the eye finds the scene before it moves. */
const LEAD_IN = 0.6;

export class Player {
  isPaused = false;
  /** ms that each step took, by the place that it led to. */
  readonly times = new Map<number, number>();
  #goal: number | null = null;
  #owed = -LEAD_IN;

  constructor(
    private readonly session: Session,
    /** What the user is doing. It is asked once for each step. */
    private readonly listen: () => Input,
  ) {}

  /** Where it is, or is on its way to. */
  get place(): number {
    return this.#goal ?? this.session.now;
  }

  get isSeeking(): boolean {
    return this.#goal !== null;
  }

  /** From wherever it has got to. */
  play(): void {
    this.isPaused = false;
    this.#goal = null;
    this.#owed = 0;
  }

  /** A recording that has ended starts again. */
  toggle(): void {
    const { session } = this;
    if (this.isPaused && !session.isLive && session.now === session.last) session.restart();
    if (this.isPaused) this.play();
    else this.isPaused = true;
  }

  seek(place: number): void {
    this.isPaused = true;
    const { first, now, last } = this.session;
    const goal = Math.min(Math.max(place, first), last);
    this.#goal = goal === now ? null : goal;
  }

  stepOnce(): void {
    this.isPaused = true;
    if (this.#goal === null) this.#step(this.listen());
    else this.seek(this.#goal + 1);
  }

  restart(): void {
    this.session.restart();
    this.#goal = null;
    this.#owed = -LEAD_IN;
  }

  /** For a frame that took these seconds. */
  advance(seconds: number): void {
    if (this.#goal !== null) this.#approach(this.#goal);
    else if (!this.isPaused) this.#run(seconds);
  }

  #approach(goal: number): void {
    const { session } = this;
    const end = performance.now() + BUDGET.seeking;
    this.#goal = null; // It stays so if a step fails.
    session.leap(goal);
    while (session.now < Math.min(goal, session.last) && performance.now() < end) this.#step(NO_INPUT);
    if (session.now < Math.min(goal, session.last)) this.#goal = goal;
  }

  #run(seconds: number): void {
    const { session } = this;
    const end = performance.now() + BUDGET.playing;
    this.#owed += Math.min(seconds, 0.25);
    // Rounding keeps a display that runs at the rate of the steps from taking none and then two.
    while (!this.isPaused && this.#owed > session.stepSeconds / 2 && performance.now() < end) {
      this.#step(this.listen());
      this.#owed -= session.stepSeconds;
    }
    this.#owed = Math.min(this.#owed, session.stepSeconds / 2);
  }

  #step(input: Input): void {
    const { session } = this;
    const { now, last } = session;
    if (now === last && !session.isLive) {
      this.isPaused = true;
      return;
    }
    session.step(input);
    if (session.now === session.last || !this.times.has(session.now))
      this.times.set(session.now, 1000 * session.worlds[0].profile().times.total);
  }
}
