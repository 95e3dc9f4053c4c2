// Wires the page to a player.
import { loadCatalog } from "./catalog.js";
import { mainFileOf, readFiles } from "./files.js";
import { element, listScenes, markScene, say, write } from "./page.js";
import { Player } from "./player.js";
import type { Show } from "./session.js";
import { Stage } from "./stage.js";

const canvas = element("view", HTMLCanvasElement);
const timeline = element("timeline", HTMLInputElement);
const picker = element("file", HTMLInputElement);
const stage = new Stage(canvas);
const catalog = await loadCatalog();

let player: Player | null = null;
let reopen: (() => Show) | null = null;
let isPaused = false;
/** Nothing is drawn while nothing changes. */
let isStale = true;

function pause(paused: boolean): void {
  isPaused = paused;
  write("pause", paused ? "Play" : "Pause");
}

function complain(error: unknown, about = ""): void {
  say(about + (error instanceof Error ? error.message : "it cannot be read"), true);
}

/** If it cannot be opened, the old one plays on. */
function play(open: () => Show): void {
  const show = open();
  player?.dispose();
  player = null;
  player = new Player(show, stage);
  reopen = open;
  isStale = true;
  write("title", show.title);
  write("description", show.description);
  write("help", `${show.session.editable ? "Drag a body to throw it. " : ""}${player.pilot.help}`);
  markScene(show.isPainted ? show.title : "");
  say("");
}

function playChosen(): void {
  const entry = catalog.find(({ name }) => `#${name}` === location.hash) ?? catalog[0];
  play(() => entry.open());
}

async function playFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  try {
    const opened = await readFiles(files);
    play(() => opened.open());
    history.replaceState(null, "", "#");
    say(opened.warnings.join("\n"));
  } catch (error) {
    complain(error, `${mainFileOf(files).name}: `);
  }
}

function guarded(act: () => void): void {
  try {
    act();
  } catch (error) {
    pause(true);
    complain(error);
  }
}

function on<Name extends keyof WindowEventMap>(
  target: EventTarget,
  name: Name,
  act: (event: WindowEventMap[Name]) => void,
): void {
  const listener = (event: Event): void => {
    isStale = true;
    guarded(() => {
      act(event as WindowEventMap[Name]);
    });
  };
  // Capturing lets a grab keep the camera from turning.
  target.addEventListener(name, listener, { capture: true });
}

on(window, "hashchange", playChosen);
on(window, "resize", () => undefined);
on(element("overlays", HTMLElement), "change", () => undefined);
on(element("pause", HTMLElement), "click", () => {
  pause(!isPaused);
});
on(element("single", HTMLElement), "click", () => {
  pause(true);
  player?.step();
});
on(element("restart", HTMLElement), "click", () => {
  if (reopen !== null) play(reopen);
});
on(timeline, "input", () => {
  pause(true);
  player?.seek(timeline.valueAsNumber);
});

on(canvas, "pointerdown", (event) => {
  const body = event.button === 0 ? player?.hand?.grab(stage.rayAt(event)) : null;
  if (player === null || body === null || body === undefined) return;
  event.stopImmediatePropagation();
  canvas.setPointerCapture(event.pointerId);
  const { names, session } = player.show;
  const name = names?.[session.world.bodyUserData(body)] ?? "";
  say(`Holding ${name === "" ? `body ${String(body % 2n ** 32n)}` : name}`);
  pause(false);
});
on(canvas, "pointermove", (event) => player?.hand?.move(stage.rayAt(event)));
on(canvas, "lostpointercapture", () => {
  player?.hand?.release();
  say("");
});
for (const name of ["keydown", "keyup"] as const) {
  on(window, name, (event) => {
    if (event.target !== timeline && player?.pilot.press(event.code, name === "keydown") === true)
      event.preventDefault();
  });
}
on(window, "blur", () => player?.pilot.releaseKeys());
stage.controls.addEventListener("change", () => (isStale = true));

on(window, "dragover", (event) => {
  event.preventDefault();
});
on(window, "drop", (event) => {
  event.preventDefault();
  void playFiles([...(event.dataTransfer?.files ?? [])]);
});
on(picker, "change", () => {
  void playFiles([...(picker.files ?? [])]);
  picker.value = "";
});

let before = performance.now();
function frame(now: number): void {
  const seconds = Math.max(now - before, 0) / 1000;
  before = now;
  if (isStale || !isPaused) {
    isStale = false;
    guarded(() => {
      if (!isPaused) player?.run(seconds);
      player?.draw(seconds);
    });
  }
  requestAnimationFrame(frame);
}

listScenes(catalog);
guarded(playChosen);
requestAnimationFrame(frame);
