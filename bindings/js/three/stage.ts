// Puts the objects of a roster where their bodies are, once in each frame.
import type { Driver } from "cairn-physics/3d-full";
import type { Object3D } from "three";
import type { Assembly } from "./assembly.js";
import { Curtain } from "./curtain.js";
import { InstanceFollower, Parents, type Follower } from "./followers.js";
import { Lookout } from "./lookout.js";
import { NONE, type Mount } from "./mounts.js";
import { Poses } from "./poses.js";
import type { Roster } from "./roster.js";

interface Turn {
  follower: Follower;
  /** The place of its first mount among the poses. */
  first: number;
  depth: number;
}

/** It lasts for as long as each mount keeps its body. */
interface Plan {
  turns: Turn[];
  poses: Poses;
  /** The mounts whose handles the game gave, and may issue again. */
  waiting: Mount[];
}

function depthOf(object: Object3D): number {
  return object.parent === null ? 0 : 1 + depthOf(object.parent);
}

export class Stage {
  readonly lookout: Lookout;
  readonly #curtain = new Curtain();
  #plan: Plan | null = null;

  constructor(
    private readonly driver: Driver,
    private readonly roster: Roster,
  ) {
    this.lookout = new Lookout(driver.world);
  }

  /** For bodies that have just been made. */
  enterNew(assembly: Assembly): void {
    const { mounts } = assembly.root;
    const losers = new Set(mounts.flatMap(({ home }) => this.roster.takeHandle(home)));
    for (const loser of losers) loser.locate();
    this.lookout.expect(mounts.length);
    this.enter(assembly);
  }

  /** Its objects leave the assemblies that they were in. */
  enter(assembly: Assembly): void {
    for (const object of [assembly.root.object, ...assembly.parts.keys()]) {
      const earlier = this.roster.assemblies.get(object);
      if (earlier) this.drop(earlier);
      if (this.roster.ownerOf(object)) this.#curtain.lift(object);
      this.roster.dropPart(object);
    }
    this.roster.enter(assembly);
    this.#plan = null;
  }

  drop(assembly: Assembly): void {
    for (const { object } of assembly.followers) this.#curtain.lift(object);
    this.roster.drop(assembly);
    this.#plan = null;
  }

  /** Until the next frame, an object whose body is gone is as it was while it had that, so that it can be given another. */
  unveil(object: Object3D): void {
    for (const assembly of new Set([this.roster.assemblies.get(object), this.roster.ownerOf(object)])) {
      if (!assembly) continue;
      assembly.locate();
      assembly.release(object);
      this.#plan = null;
    }
  }

  sync(): void {
    const { turns, poses } = this.#read();
    // The game may have given any object another parent.
    for (const turn of turns) turn.depth = depthOf(turn.follower.object);
    turns.sort((a, b) => a.depth - b.depth);
    const [parents, alpha] = [new Parents(), this.driver.alpha()];
    const [shown, gone]: Object3D[][] = [[], []];
    for (const { follower, first } of turns) {
      if (follower.follow(poses, first, parents, alpha)) shown.push(follower.object);
      else if (!(follower instanceof InstanceFollower)) gone.push(follower.object);
    }
    this.#curtain.draw(gone, shown);
  }

  #read(): Plan {
    const { world } = this.driver;
    const read = (): Plan => {
      this.#plan ??= this.#makePlan();
      this.#plan.poses.read(this.driver);
      return this.#plan;
    };
    if (this.lookout.takeAlarm()) this.#locate();
    const isBack = ({ isBound, body, isValid, home }: Mount): boolean =>
      isBound && body === NONE && isValid && world.containsBody(home);
    if ((this.#plan ??= this.#makePlan()).waiting.some(isBack)) this.#locate(isBack);
    try {
      return read();
    } catch {
      // Any other failure than a stale handle comes again.
      this.#locate(({ body }) => body !== NONE && !world.containsBody(body));
      return read();
    }
  }

  /** For all assemblies, or those that have such a mount among the ones that are placed. */
  #locate(isInDoubt?: (mount: Mount) => boolean): void {
    for (const assembly of this.roster.assemblies.values()) {
      if (isInDoubt && !assembly.followers.some(({ mounts }) => mounts.some(isInDoubt))) continue;
      if (assembly.locate()) this.#plan = null;
    }
  }

  #makePlan(): Plan {
    const mounts: Mount[] = [];
    const turns: Turn[] = [];
    for (const assembly of this.roster.assemblies.values()) {
      for (const follower of assembly.followers) {
        turns.push({ follower, first: mounts.length, depth: 0 });
        for (const mount of follower.mounts) mounts.push(mount);
      }
    }
    const waiting = mounts.filter(({ isBound, body }) => isBound && body === NONE);
    return { turns, poses: new Poses(mounts.map(({ body }) => body)), waiting };
  }
}
