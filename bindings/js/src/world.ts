import { checkFunction, setHandler } from "./callbacks.js";
import { WorldCalls } from "./classes.js";
import { asPairRule, readContactSide } from "./codecs.js";
import { refuse } from "./errors.js";
import { Lifetime } from "./lifetime.js";
import type { ContactSide, PairRule, WorldDefInit } from "./types.js";
import { checkCount } from "./values.js";
import * as wrapped from "./wrapped.js";

/**
 * The game's verdict on two colliders that have come near. It runs inside a step. It may read the world; changes are
 * refused, but for `setContactSurface`.
 * If it throws, the two collide, and the step throws the same once it is over.
 */
export type ContactFilter = (a: ContactSide, b: ContactSide) => PairRule;

const lifetimes = new WeakMap<World, Lifetime>();

export function lifetimeOf(world: World): Lifetime {
  return lifetimes.get(world) ?? refuse("world must be a world of this entry point");
}

/** A call that throws has changed nothing, unless it passes on what a callback threw. */
export class World extends WorldCalls {
  readonly #lifetime: Lifetime;

  constructor(def?: WorldDefInit) {
    super();
    checkCount(arguments.length, 1, "World");
    this.#lifetime = new Lifetime({ address: wrapped.worldCreate(def) }, (world) => {
      setHandler(world.address, null);
      wrapped.worldDestroy(world);
    });
    lifetimes.set(this, this.#lifetime);
  }

  get address(): number {
    return this.#lifetime.address;
  }

  /** Applies to pairs made from now on. Null removes it. */
  setContactFilter(filter: ContactFilter | null): void {
    checkCount(arguments.length, 1, "setContactFilter");
    if (filter !== null) checkFunction(filter, "filter");
    wrapped.worldSetContactFilter(this, filter === null ? 0 : this.address);
    const decide = (a: number, b: number): number => {
      if (filter === null || this.#lifetime.hasEnded) return 0;
      return asPairRule(filter(readContactSide(a), readContactSide(b)), "what a contact filter returns");
    };
    setHandler(this.address, decide);
  }

  /** Frees it and its driver, from anywhere. Later calls throw, but for this one. */
  dispose(): void {
    checkCount(arguments.length, 0, "dispose");
    this.#lifetime.end();
  }
}
