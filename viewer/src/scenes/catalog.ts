// Every scene that a link can name.
import type { Space } from "../physics.js";
import type { Show } from "../show.js";
import { loadBuiltIn } from "./built_in.js";
import { cape } from "./cape.js";
import { drift } from "./drift.js";
import { peers } from "./peers.js";
import { ship } from "./ship.js";

export interface Entry {
  name: string;
  space: Space;
  description: string;
  open(): Omit<Show, "title" | "description">;
}

/** It loads the engine. `onProgress` is told the share that has been downloaded. */
export async function loadCatalog(onProgress: (share: number) => void): Promise<Entry[]> {
  return [...(await loadBuiltIn(onProgress)), drift, cape, peers, ship(3), ship(2)];
}
