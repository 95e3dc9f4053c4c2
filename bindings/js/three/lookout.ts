// To ask for the body of every collider in every frame would make a large level slow, so this says when that is needed.
import type { World } from "cairn-physics/3d-full";

export class Lookout {
  #step: number;
  /** How many the world would have, if it had gained none but those of `expect`. */
  #bodies = 0;
  #removedColliders = 0;
  #hasStepped = false;
  #isAlarmed = false;

  constructor(private readonly world: World) {
    this.#step = world.stepCount();
    world.journal.tell(this);
  }

  noteRewind(): void {
    this.#isAlarmed = true;
  }

  /** So many new bodies are no fragments. */
  expect(bodies: number): void {
    this.#bodies += bodies;
  }

  /** The world keeps the events of one step, so any other that has passed since the last look is taken to have had some. */
  look(): void {
    const { world } = this;
    const step = world.stepCount();
    if (step === this.#step) return;
    if ("splitBody" in world) this.#isAlarmed ||= step !== this.#step + 1 || world.pieceEvents().length > 0;
    this.#step = step;
    this.#hasStepped = true;
  }

  /** Whether, since the last call, a collider may have left a body that is still there, or a body may have come back. */
  takeAlarm(): boolean {
    this.look();
    const [bodies, { removedColliders }] = [this.world.bodyCount(), this.world.journal];
    // The events of `splitBody` come only with the next step, which a paused game never takes.
    const mayHaveSplit = !this.#hasStepped && bodies > this.#bodies;
    const isAlarmed = this.#isAlarmed || mayHaveSplit || removedColliders !== this.#removedColliders;
    this.#isAlarmed = this.#hasStepped = false;
    this.#bodies = bodies;
    this.#removedColliders = removedColliders;
    return isAlarmed;
  }
}
