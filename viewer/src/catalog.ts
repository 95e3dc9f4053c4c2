// The scenes that can be chosen.
import moduleUrl from "@modules/viewer_scenes.wasm?url";
import { flat, newWorld, solid, type Space } from "./physics.js";
import { LiveSession, type Show } from "./session.js";
import { buildShip } from "./ship.js";

export interface Entry {
  name: string;
  space: Space;
  description: string;
  open(): Show;
}

/** From scenes.cpp. */
interface Scenes {
  memory: WebAssembly.Memory;
  list_scenes(): number;
  build_scene(place: number, world: number): number;
  play_script(world: number): number;
}

function textAt(scenes: Scenes, address: number): string {
  const rest = new Uint8Array(scenes.memory.buffer, address >>> 0);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

function open(scenes: Scenes, place: number, { name, space, description }: Entry): Show {
  const must = (message: number): void => {
    if (textAt(scenes, message) !== "") throw new Error(textAt(scenes, message));
  };
  const world = newWorld(space);
  try {
    must(scenes.build_scene(place, world.address));
    const session = new LiveSession(space, world, () => {
      must(scenes.play_script(world.address));
    });
    const [hero, car, lift] = name.startsWith("playground") ? world.bodies() : [];
    return { title: name, description, session, isPainted: true, hero, car, lift };
  } catch (error) {
    world.dispose();
    throw error;
  }
}

export async function loadCatalog(): Promise<Entry[]> {
  const module = await (await fetch(moduleUrl)).arrayBuffer();
  const modules = {
    3: (await solid.init({ module })) as unknown as Scenes,
    2: (await flat.init({ module })) as unknown as Scenes,
  };
  const lines = textAt(modules[3], modules[3].list_scenes()).trimEnd().split("\n");
  const entries = lines.map((line, place) => {
    const [name, dimensions, description] = line.split("\t");
    const space = dimensions === "3" ? 3 : 2;
    const entry: Entry = { name, space, description, open: () => open(modules[space], place, entry) };
    return entry;
  });
  const ships = ([3, 2] as const).map((space): Entry => {
    const name = space === 3 ? "ship" : "ship_2d";
    const description = "A ship among drifting rocks, built in TypeScript";
    return {
      name,
      space,
      description,
      open: () => ({ title: name, description, isPainted: true, ...buildShip(space) }),
    };
  });
  return [...entries, ...ships];
}
