// Files and folders that are dropped on the page, or picked.
import { element, on } from "../page/dom.js";

export interface Source {
  /** From the top of what was dropped, with slashes. */
  path: string;
  file: File;
}

const MOST_BYTES = 2 ** 30;
const MOST_FILES = 20_000;

export function isGltf({ path }: Source): boolean {
  return /\.gl(b|tf)$/i.test(path);
}

/** Those that may be a scene, with the least deep first. A Mac leaves hidden twins of each in an archive. */
export function scenesIn(sources: Source[]): Source[] {
  const depthOf = ({ path }: Source): number => path.split("/").length;
  return sources
    .filter((source) => (isGltf(source) || /\.cairn$/i.test(source.path)) && !source.file.name.startsWith("._"))
    .sort((a, b) => depthOf(a) - depthOf(b) || a.path.localeCompare(b.path));
}

/** A lone file may have any name. */
export function mainOf(sources: Source[]): Source {
  const main = sources.length === 1 ? sources[0] : scenesIn(sources).at(0);
  if (main === undefined) throw new Error("there is no .glb, .gltf or .cairn file among these. Open one of those.");
  return main;
}

export async function bytesOf({ file }: Source): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MOST_BYTES) throw new Error("the playground takes files of up to 1 GiB. Try the command line.");
  const bytes = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error("it cannot be read, and may have changed or moved since it was chosen. Open it again.", { cause });
  });
  return new Uint8Array(bytes);
}

async function gather(entry: FileSystemEntry, sources: Source[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry));
    if (sources.push({ path: entry.fullPath.slice(1), file }) > MOST_FILES)
      throw new Error("it holds over 20,000 files. Open the folder of the scene alone.");
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const read = (): Promise<FileSystemEntry[]> => new Promise(reader.readEntries.bind(reader));
  for (let some = await read(); some.length > 0; some = await read())
    for (const each of some) await gather(each, sources);
}

/** The items must be read before the event is over. */
async function dropped({ items }: DataTransfer): Promise<Source[]> {
  const parts = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const sources: Source[] = [];
  for (const { entry, file } of parts) {
    if (entry?.isDirectory) await gather(entry, sources);
    else if (file !== null) sources.push({ path: file.name, file });
  }
  return sources;
}

/** `open` is given a name to call them by, at once. */
export function watchFiles(open: (name: string, listing: Promise<Source[]>) => void): void {
  const nameOf = (files: File[]): string =>
    (scenesIn(files.map((file) => ({ path: file.name, file }))).at(0)?.file ?? files[0]).name;
  on(window, "dragover", (event) => {
    event.preventDefault();
  });
  on(window, "drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) open(nameOf([...event.dataTransfer.files]), dropped(event.dataTransfer));
  });
  for (const id of ["file", "folder"]) {
    const picker = element(id, HTMLInputElement);
    for (const button of document.querySelectorAll(`[data-picks="${id}"]`)) {
      on(button, "click", () => {
        picker.click();
      });
    }
    on(picker, "change", () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      const sources = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      if (files.length > 0) open(nameOf(files), Promise.resolve(sources));
    });
  }
}
