// The engine's own files: saves, recordings, prefabs and lists of bodies.
import { Vector3 } from "three";
import { callsOf, newWorld, solid, type Space, type World } from "../physics.js";
import { WorldGame } from "../play/game.js";
import { gripIn } from "../play/hand.js";
import { LiveSession } from "../play/live_session.js";
import { ReplaySession } from "../play/replay_session.js";
import type { Session } from "../play/session.js";
import type { Show } from "../show.js";
import { bytesOf, type Source } from "./sources.js";

const DESCRIPTIONS = {
  save: "A save",
  recording: "A recording",
  prefab: "A prefab, without gravity",
  bodies: "Saved bodies, without gravity",
};

function inspect(bytes: Uint8Array): solid.FileInfo {
  try {
    return solid.inspect(bytes);
  } catch (cause) {
    const advice = "Open a .glb, a .gltf, or a whole save or recording.";
    throw new Error(`${(cause as Error).message}. ${advice}`, { cause });
  }
}

/** Native code may have used all 64 bits of its user data, which a number cannot hand back. */
function addable<Def extends { userData?: number | undefined }>(def: Def): Def {
  return Number.isSafeInteger(def.userData) ? def : { ...def, userData: 0 };
}

function fill(world: World, kind: solid.FileKind, bytes: Uint8Array): void {
  if (kind === "save") world.load(bytes);
  else if (kind === "bodies") world.addBodies(bytes);
  else {
    const { body, colliders } = callsOf(world).loadPrefab(bytes);
    (world as solid.World).addBody(addable(body), colliders.map(addable));
  }
}

function sessionOf(kind: solid.FileKind, space: Space, bytes: Uint8Array): Session {
  if (kind === "recording") return new ReplaySession(space, bytes);
  const world = newWorld(space, { gravity: new Vector3() });
  try {
    fill(world, kind, bytes);
    return new LiveSession(new WorldGame(world, undefined, gripIn(world)));
  } catch (error) {
    world.dispose();
    throw error;
  }
}

export async function readSaved(source: Source): Promise<() => Show> {
  const bytes = await bytesOf(source);
  const { kind, dimensions, sameSimulation } = inspect(bytes);
  const warning =
    "It is from another version of the simulation, so it may go on differently. To match it, use the release that wrote it.";
  return () => ({
    title: source.file.name,
    description: DESCRIPTIONS[kind],
    session: sessionOf(kind, dimensions === 2 ? 2 : 3, bytes),
    look: {},
    warnings: sameSimulation ? [] : [warning],
  });
}
