// What is on the timeline: worlds that can be stepped and wound back.
import type { BodyId, ReadonlyWorld, Space } from "../physics.js";
import type { Input } from "./input.js";

/** Where a recording first played otherwise than it was recorded. */
export interface Divergence {
  place: number;
  step: number;
  /** Null until one is known. */
  body: BodyId | null;
}

export interface Session {
  readonly space: Space;
  readonly worlds: ReadonlyWorld[];
  /** These three are places on the timeline. */
  readonly first: number;
  readonly now: number;
  readonly last: number;
  /** How long the last step lasts on the screen. One that a game played again in a rollback takes no time. */
  readonly stepSeconds: number;
  /** Whether it takes input, and goes on past `last`. */
  readonly isLive: boolean;
  /** What the user did in the step that led to `now`. */
  readonly input: Input;
  readonly divergence: Divergence | null;

  /** If the user does anything, the steps after `now` are forgotten. Otherwise they play as they did before. */
  step(input: Input): void;
  /** Goes at once to this place, or to one before it from which `step` leads there. */
  leap(place: number): void;
  /** Goes back to `first`, and forgets what the user did. */
  restart(): void;
  /** Only if it is live. `playThrough` goes back to `first`, calls its argument, and plays to `now` again. */
  record?(playThrough: (atFirst: () => void) => Promise<void>): Promise<Uint8Array>;
  dispose(): void;
}
