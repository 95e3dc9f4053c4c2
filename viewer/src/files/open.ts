// From files to a show.
import { downloaded } from "../page/dom.js";
import type { Show } from "../show.js";
import type { Stage } from "../view/stage.js";
import { readSaved } from "./saved.js";
import { isGltf, mainOf, scenesIn, type Source } from "./sources.js";

/** What it gives makes the world, so nothing needs freeing if that is never called. */
export async function readShow(sources: Source[], { renderer }: Stage): Promise<() => Show> {
  const main = mainOf(sources);
  const open = isGltf(main)
    ? await (await downloaded(import("./gltf.js"))).readGltf(main, sources, renderer)
    : await readSaved(main);
  const others = scenesIn(sources).filter((source) => source !== main);
  const notes = others
    .slice(0, 1)
    .map(
      ({ path }) =>
        `This is the first of ${String(others.length + 1)} scenes. To see another, such as ${path}, open it without the rest.`,
    );
  return () => {
    const show = open();
    return { ...show, warnings: [...notes, ...(show.warnings ?? [])] };
  };
}
