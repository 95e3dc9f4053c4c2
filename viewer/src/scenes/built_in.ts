// The scenes of the command line, which scenes.cpp links into the engine's module. One can be open at a time.
import moduleUrl from "@modules/viewer_scenes.wasm?url";
import { FileLoader } from "three";
import { flat, newWorld, solid, type Space } from "../physics.js";
import { WorldGame } from "../play/game.js";
import { LiveSession } from "../play/live_session.js";
import type { Entry } from "./catalog.js";
import { direct } from "./directions.js";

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

function open(scenes: Scenes, place: number, name: string, space: Space): ReturnType<Entry["open"]> {
  const must = (message: number): void => {
    if (textAt(scenes, message) !== "") throw new Error(textAt(scenes, message));
  };
  const world = newWorld(space);
  try {
    must(scenes.build_scene(place, world.address));
    const { rules, look, ...rest } = direct(name, world);
    const game = new WorldGame(world, (input) => {
      must(scenes.play_script(world.address));
      rules?.(input);
    });
    return { ...rest, session: new LiveSession(game), look: { ...look, isPainted: true } };
  } catch (error) {
    world.dispose();
    throw error;
  }
}

async function download(onProgress: (share: number) => void): Promise<ArrayBuffer> {
  const loading = new FileLoader().setResponseType("arraybuffer").loadAsync(moduleUrl, ({ loaded, total }) => {
    if (loaded <= total) onProgress(loaded / total);
  });
  return (await loading.catch((cause: unknown) => {
    throw new Error("The engine could not be downloaded. Check the connection, and reload the page.", { cause });
  })) as ArrayBuffer;
}

export async function loadBuiltIn(onProgress: (share: number) => void): Promise<Entry[]> {
  const module = await download(onProgress);
  if (!WebAssembly.validate(module))
    throw new Error("The engine came damaged, or this browser lacks WebAssembly SIMD. Reload, or use a newer browser.");
  const modules = {
    3: (await solid.init({ module })) as unknown as Scenes,
    2: (await flat.init({ module })) as unknown as Scenes,
  };
  const lines = textAt(modules[3], modules[3].list_scenes()).trimEnd().split("\n");
  return lines.map((line, place): Entry => {
    const [name, dimensions, description] = line.split("\t");
    const space = dimensions === "3" ? 3 : 2;
    return { name, space, description, open: () => open(modules[space], place, name, space) };
  });
}
