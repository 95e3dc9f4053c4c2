import { CairnError } from "./errors.js";
import { packUnused } from "./geometry.js";
import { whenIdle, type Addressed } from "./memory.js";

/** A C object. Once it has ended it refuses calls, but one that is under way may finish before it is destroyed. */
export class Lifetime implements Addressed {
  #hasEnded = false;
  readonly #dependants: Lifetime[] = [];

  constructor(
    /** For what must still be done once it has ended. */
    readonly object: Addressed,
    private readonly destroy: (object: Addressed) => void,
  ) {}

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  get address(): number {
    if (this.#hasEnded) throw new CairnError("notReady", "the world has been disposed of");
    return this.object.address;
  }

  /** It ends with this one. */
  adopt(dependant: Lifetime): void {
    this.#dependants.push(dependant);
  }

  end(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    for (const dependant of this.#dependants) dependant.end();
    whenIdle(() => {
      this.destroy(this.object);
      packUnused();
    });
  }
}
