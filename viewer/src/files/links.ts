// The files that a glTF file names. They are looked for among those that came with it, and never fetched.
import type { Source } from "./sources.js";

/** As the importer reads it: a percent sign that starts no escape stands for itself. */
function decoded(uri: string): string {
  const unescape = (escapes: string): string =>
    new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (hex) => parseInt(hex, 16)));
  return uri.replace(/(%[\da-f]{2})+/gi, unescape).replaceAll("\\", "/");
}

/** Where the link leads, from the top of what was dropped. That may be above it. */
export function pathOf(uri: string, from: Source): string {
  const parts = from.path.split("/").slice(0, -1);
  for (const part of decoded(uri).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** Windows and macOS ignore case in names, and macOS also how an accent is encoded. */
function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** Files that were picked one by one have lost their folders, so the only one with the right name will also do. */
export function find(uri: string, from: Source, sources: Source[]): Source | undefined {
  const path = pathOf(uri, from);
  const name = folded(path.slice(path.lastIndexOf("/") + 1));
  const namesakes = sources.filter(({ file }) => folded(file.name) === name);
  const there = namesakes.filter((source) => folded(source.path) === folded(path));
  const loose = namesakes.length === 1 && !namesakes[0].path.includes("/") ? namesakes[0] : undefined;
  return there.find((source) => source.path === path) ?? there.at(0) ?? loose;
}

export function isEmbedded(uri: string): boolean {
  return /^(data|blob):/i.test(uri);
}
