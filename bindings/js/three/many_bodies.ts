// Adds many bodies, or none.
import type { BodyDefInit, BodyId, ColliderDefInit, World } from "cairn-physics/3d-full";
import type { Cairn } from "./engine.js";

interface Plan {
  def: BodyDefInit;
  colliders: ColliderDefInit[];
}

/** The place of the first that an empty world refuses, or -1. */
function findSuspect(cairn: Cairn, plans: readonly Plan[]): number {
  const trial = new cairn.World();
  const suspect = plans.findIndex(({ def, colliders }) => {
    try {
      trial.removeBody(trial.addBody(def, colliders));
      return false;
    } catch {
      return true;
    }
  });
  trial.dispose();
  return suspect;
}

/** To add a body and remove it again changes a world's hash, so one that is likely to be refused is tried before all others. */
export function addAll(cairn: Cairn, world: World, plans: readonly Plan[], label: string): BodyId[] {
  const add = (i: number): BodyId => {
    try {
      return world.addBody(plans[i].def, plans[i].colliders);
    } catch (error) {
      if (error instanceof cairn.CairnError) error.message = `instance ${String(i)} of ${label}: ${error.message}`;
      throw error;
    }
  };
  const suspect = findSuspect(cairn, plans);
  const added = new Map<number, BodyId>();
  try {
    if (suspect >= 0) added.set(suspect, add(suspect));
    return plans.map((_, i) => {
      const body = added.get(i) ?? add(i);
      added.set(i, body);
      return body;
    });
  } catch (error) {
    for (const body of added.values()) world.removeBody(body);
    throw error;
  }
}
