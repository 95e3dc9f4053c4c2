// Marks from the first step to the present: one for each recent step, and ever fewer for those long past.
import type { Mark } from "./game.js";

export class History {
  readonly #marks: { step: number; mark: Mark }[];

  constructor(step: number, mark: Mark) {
    this.#marks = [{ step, mark }];
  }

  /** It keeps no more than `most`, with the first and the last among them. */
  add(step: number, mark: Mark, most: number): void {
    this.#marks.push({ step, mark });
    while (this.#marks.length > most) this.#marks.splice(this.#leastMissed(step), 1)[0].mark.release();
  }

  /** Restores the last mark that is not after `step`, or else the first. */
  rewind(step: number): void {
    const marks = this.#marks;
    while (marks.length > 1 && marks[marks.length - 1].step > step) marks.pop();
    marks[marks.length - 1].mark.restore();
  }

  /** The one that leaves the least gap for its age. */
  #leastMissed(now: number): number {
    const marks = this.#marks;
    const lossOf = (i: number): number => (marks[i + 1].step - marks[i - 1].step) / (now - marks[i].step);
    let least = 1;
    for (let i = 2; i + 1 < marks.length; i++) if (lossOf(i) < lossOf(least)) least = i;
    return least;
  }
}
