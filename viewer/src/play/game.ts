// What a live session plays: the same inputs from the same moment give the same bits.
import { STEP_SECONDS, type World } from "../physics.js";
import { applyHold, type Grip } from "./hand.js";
import type { Input } from "./input.js";

/** A moment to which a game can go back. */
export interface Mark {
  /** Later marks are then gone, and need no release. */
  restore(): void;
  release(): void;
}

export interface Game {
  /** They are drawn side by side. The first is the one that is measured and kept. */
  readonly worlds: World[];
  readonly start: Mark;
  /** Returns the moment that it reaches. */
  step(input: Input): Mark;
}

/** A scene's part in each step. It keeps nothing outside the world that a restore would have to undo. */
export type Rules = (input: Input) => void;

/** One world, whose bodies the user can hold. */
export class WorldGame implements Game {
  readonly worlds: World[];
  readonly start: Mark;

  constructor(
    private readonly world: World,
    private readonly rules?: Rules,
    private grip: Grip | null = null,
  ) {
    this.worlds = [world];
    this.start = this.#mark();
  }

  step(input: Input): Mark {
    this.rules?.(input);
    this.grip = applyHold(this.world, this.grip, input.hold);
    this.world.step(STEP_SECONDS);
    return this.#mark();
  }

  #mark(): Mark {
    const { world, grip } = this;
    const checkpoint = world.checkpoint();
    return {
      restore: (): void => {
        world.restore(checkpoint);
        this.grip = grip;
      },
      release: (): void => {
        world.releaseCheckpoint(checkpoint);
      },
    };
  }
}
