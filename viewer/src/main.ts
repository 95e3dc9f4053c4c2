// Decides what is shown, by the link or by the files that were opened. The last thing asked for wins.
import { mainOf, watchFiles, type Source } from "./files/sources.js";
import { downloaded, element, on, painted } from "./page/dom.js";
import { listScenes, returnTo, showGallery, titleOf } from "./page/gallery.js";
import { complain, endWork, say, showWork } from "./page/notices.js";
import type { Entry } from "./scenes/catalog.js";
import type { Show } from "./show.js";
import type * as Heavy from "./theatre.js";

interface Loaded {
  theatre: Heavy.Theatre;
  catalog: Entry[];
  readShow: typeof Heavy.readShow;
}

/** By their links, so that Back and Forward find them again. */
const opened = new Map<string, Source[]>();
let requests = 0;
let loaded: Loaded | null = null;

async function load(): Promise<Loaded> {
  const { Theatre, loadCatalog, readShow } = await downloaded(import("./theatre.js"));
  const theatre = new Theatre();
  const catalog = await loadCatalog((share) => {
    if (!element("busy").hidden) showWork("Downloading the engine", share);
  });
  listScenes(catalog);
  return (loaded = { theatre, catalog, readShow });
}

const loading = load();

/** `prepare` may take long, and gives what opens the show. Returns whether that is now on. */
async function request(name: string, prepare: (loaded: Loaded) => Promise<() => Show>): Promise<boolean> {
  const own = ++requests;
  showWork(`Loading ${name}`);
  try {
    const ready = await loading;
    if (own === requests) showWork(`Loading ${name}`);
    const open = await prepare(ready);
    await painted();
    if (own !== requests) return false;
    const show = open();
    showGallery(false);
    ready.theatre.play(show);
    return true;
  } catch (error) {
    if (own === requests) complain(error, loaded === null ? "" : `${name}: `);
    return false;
  } finally {
    if (own === requests) endWork();
  }
}

function sceneNamed(name: string, catalog: Entry[]): () => Show {
  const entry = catalog.find((each) => each.name === name);
  if (entry !== undefined) return () => ({ ...entry.open(), title: titleOf(entry), description: entry.description });
  if (name.startsWith("file/")) throw new Error("a link cannot hold a file. Open it again.");
  throw new Error("there is no such scene. Choose one from the gallery.");
}

async function followLink(): Promise<void> {
  const link = location.hash.slice(1);
  const sources = opened.get(link);
  loaded?.theatre.close();
  showGallery(true);
  say("");
  if (sources !== undefined)
    await request(mainOf(sources).file.name, (ready) => ready.readShow(sources, ready.theatre.stage));
  else if (link !== "") await request(link, ({ catalog }) => Promise.resolve(sceneNamed(link, catalog)));
  else {
    requests++;
    endWork();
    await loading.catch(complain);
  }
}

/** If they cannot be opened, the old show plays on. */
async function openFiles(name: string, listing: Promise<Source[]>): Promise<void> {
  if (!(await request(name, async (ready) => ready.readShow(await listing, ready.theatre.stage)))) return;
  const link = `file/${Math.random().toString(36).slice(2)}`;
  opened.set(link, await listing);
  history.pushState(null, "", `#${link}`);
}

on(window, "hashchange", ({ oldURL }) => {
  void followLink();
  if (location.hash === "") returnTo(new URL(oldURL).hash.slice(1));
});
on(window, "click", ({ target }) => {
  // A link to where the page is already raises no event of its own.
  if (target instanceof Element && target.closest("a")?.hash === location.hash) void followLink();
});
on("dismiss", "click", () => {
  say("");
});
watchFiles((name, listing) => void openFiles(name, listing));
if (matchMedia("(max-width: 860px), (max-height: 520px)").matches)
  for (const id of ["about", "tools"]) Object.assign(element(id), { open: false, name: "menus" }); // One at a time.
void followLink();
