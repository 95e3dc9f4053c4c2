/// <reference lib="esnext.disposable" preserve="true" />
import { checkFunction, setHandler } from "./callbacks.js";
import { WorldCalls } from "./classes.js";
import { asPairRule, readContactSide } from "./codecs.js";
import { refuse } from "./errors.js";
import type { BodyId } from "./handles.js";
import { Journal } from "./journal.js";
import { Lifetime } from "./lifetime.js";
import { giveMotions, MOTION } from "./motions.js";
import type { Checkpoint, ContactSide, PairRule, RestoreReport, WorldDefInit } from "./types.js";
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
  /** For `cairn-physics/three`, and not for games. */
  readonly journal = new Journal();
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

  override checkpoint(...none: []): Checkpoint {
    const checkpoint = super.checkpoint(...none);
    this.journal.serial = checkpoint.serial;
    return checkpoint;
  }

  override restore(...given: Parameters<WorldCalls["restore"]>): RestoreReport {
    const report = super.restore(...given);
    this.journal.noteRewind(given[0].serial ?? 0);
    return report;
  }

  override load(...given: Parameters<WorldCalls["load"]>): void {
    super.load(...given);
    this.journal.noteRewind(null);
  }

  override loadKeepingTerrain(...given: Parameters<WorldCalls["loadKeepingTerrain"]>): void {
    super.loadKeepingTerrain(...given);
    this.journal.noteRewind(null);
  }

  override removeCollider(...given: Parameters<WorldCalls["removeCollider"]>): void {
    super.removeCollider(...given);
    this.journal.removedColliders++;
  }

  /** N, for the next step, as `applyForce` gives them. There are `DIMENSIONS` numbers for each body. */
  applyForces(bodies: readonly BodyId[], forces: ArrayLike<number>): void {
    checkCount(arguments.length, 2, "applyForces");
    giveMotions(this, MOTION.force, bodies, forces, "forces");
  }

  /** N·m, for the next step. There are three numbers for each body, or one in 2D. */
  applyTorques(bodies: readonly BodyId[], torques: ArrayLike<number>): void {
    checkCount(arguments.length, 2, "applyTorques");
    giveMotions(this, MOTION.torque, bodies, torques, "torques");
  }

  /** m/s. There are `DIMENSIONS` numbers for each body. */
  setLinearVelocities(bodies: readonly BodyId[], velocities: ArrayLike<number>): void {
    checkCount(arguments.length, 2, "setLinearVelocities");
    giveMotions(this, MOTION.linearVelocity, bodies, velocities, "velocities");
  }

  /** rad/s, in world axes. There are three numbers for each body, or one in 2D. */
  setAngularVelocities(bodies: readonly BodyId[], velocities: ArrayLike<number>): void {
    checkCount(arguments.length, 2, "setAngularVelocities");
    giveMotions(this, MOTION.angularVelocity, bodies, velocities, "velocities");
  }

  /** Frees it and its driver, from anywhere. Later calls throw, but for this one. */
  dispose(): void {
    checkCount(arguments.length, 0, "dispose");
    this.#lifetime.end();
  }

  /** For `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
