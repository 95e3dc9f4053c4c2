// The stage and its controls, wired to whichever show is on. This is the heavy part of the page, and is fetched apart.
import { keep } from "./files/keep.js";
import { watchKeys } from "./input/keys.js";
import { watchPointers } from "./input/pointers.js";
import { watchTouchControls } from "./input/touch.js";
import { element, on } from "./page/dom.js";
import { complain, say } from "./page/notices.js";
import type { Show } from "./show.js";
import { Showing } from "./showing.js";
import { Rig } from "./view/rig.js";
import { Stage } from "./view/stage.js";

export { readShow } from "./files/open.js";
export { loadCatalog } from "./scenes/catalog.js";

export class Theatre {
  readonly #canvas = element("view", HTMLCanvasElement);
  readonly stage = new Stage(this.#canvas);
  readonly #rig = new Rig(this.#canvas);
  #showing: Showing | null = null;

  constructor() {
    watchKeys(() => this.#showing);
    watchPointers(this.#canvas, this.#rig.controls, () => (this.#showing?.isBusy ? undefined : this.#showing?.grasp));
    watchTouchControls(() => this.#showing?.pilot);
    this.#wireTimeline();
    this.#wireView();
    this.#wireTools();
    let before = performance.now();
    this.stage.renderer.setAnimationLoop((now) => {
      this.#guarded((showing) => {
        showing.advance(Math.max(now - before, 0) / 1000);
      });
      before = now;
    });
  }

  play(show: Show): void {
    this.close();
    try {
      this.#showing = new Showing(show, this.stage, this.#rig);
    } catch (error) {
      show.session.dispose();
      throw error;
    }
    say(show.warnings?.join("\n") ?? "");
    this.#showing.advance(0);
  }

  close(): void {
    const showing = this.#showing;
    this.#showing = null;
    showing?.dispose();
  }

  #guarded(act: (showing: Showing) => void): void {
    const showing = this.#showing;
    if (showing === null || showing.isBusy) return;
    try {
      act(showing);
    } catch (error) {
      showing.player.isPaused = true;
      complain(error);
    }
  }

  /** For an event that changes what is shown. */
  #on(target: EventTarget | string, name: keyof WindowEventMap, act?: (showing: Showing) => void): void {
    on(target, name, () => {
      this.#guarded((showing) => {
        showing.isStale = true;
        act?.(showing);
      });
    });
  }

  #wireTimeline(): void {
    this.#on("pause", "click", ({ player }) => {
      player.toggle();
    });
    this.#on("back", "click", (showing) => {
      showing.seek(showing.player.place - 1);
    });
    this.#on("single", "click", ({ player }) => {
      player.stepOnce();
    });
    this.#on("restart", "click", (showing) => {
      showing.restart();
    });
    this.#on("find", "click", (showing) => {
      showing.seekDivergence();
    });
    this.#on("overlook", "click", (showing) => {
      showing.tellsOfDivergence = false;
    });
    this.#on("timeline", "input", (showing) => {
      showing.seek(element("timeline", HTMLInputElement).valueAsNumber);
    });
  }

  #wireView(): void {
    this.#on("overlays", "change");
    this.#on(window, "keydown");
    this.#on("frame", "click", ({ screen }) => {
      screen.director.reframe();
    });
    const refit = ({ screen }: Showing): void => {
      screen.director.refit();
    };
    this.#on(window, "resize", refit);
    for (const id of ["about", "tools"]) this.#on(id, "toggle", refit);
    this.#rig.controls.addEventListener("change", () => {
      if (this.#showing !== null) this.#showing.isStale = true;
    });
    this.#canvas.addEventListener("webglcontextlost", () => {
      say("The browser has taken the graphics away, perhaps for lack of memory. Save, and reload the page.", true);
    });
  }

  #wireTools(): void {
    this.#on("dial", "input", ({ pilot }) => {
      pilot.turnDial(element("dial", HTMLInputElement).valueAsNumber);
    });
    this.#on("seat", "click", ({ pilot }) => {
      pilot.changeSeat();
    });
    this.#on("home", "click", ({ pilot }) => {
      pilot.goHome();
    });
    for (const kind of ["save", "recording", "bake"] as const)
      this.#on(`keep-${kind}`, "click", (showing) => void keep(kind, showing));
    on("cancel", "click", () => this.#showing?.cancelTask());
    // Otherwise Space would press again the button that was last clicked, rather than jump.
    on("theatre", "pointerup", ({ target }) => {
      if (target !== element("timeline")) setTimeout(() => (document.activeElement as HTMLElement | null)?.blur());
    });
  }
}
