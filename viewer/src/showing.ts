// One show, from its first frame to its last.
import { Grasp } from "./input/grasp.js";
import { Pilot } from "./input/pilot.js";
import { element, painted, write } from "./page/dom.js";
import {
  chosenOverlays,
  introduce,
  showCaptions,
  showControls,
  showDivergence,
  showProgress,
} from "./page/readouts.js";
import { indexOf, type BodyId } from "./physics.js";
import { NO_INPUT } from "./play/input.js";
import { Player } from "./play/player.js";
import type { Show } from "./show.js";
import type { Rig } from "./view/rig.js";
import { Screen } from "./view/screen.js";
import type { Stage } from "./view/stage.js";

/** ms between two chances for the page to draw, while the timeline is played through. */
const SLICE = 60;

export class Showing {
  readonly screen: Screen;
  readonly pilot: Pilot;
  readonly grasp: Grasp;
  readonly player: Player;
  /** Nothing is drawn while nothing changes. */
  isStale = true;
  tellsOfDivergence = true;
  #task: AbortController | null = null;
  #isOver = false;

  constructor(
    readonly show: Show,
    stage: Stage,
    rig: Rig,
  ) {
    this.screen = new Screen(show, stage, rig, element("clearing"));
    this.pilot = new Pilot(show.seats ?? []);
    this.grasp = new Grasp(show.session, this.screen, (body) => {
      write("held", body === null ? "" : `Holding ${this.nameOf(body)}`);
      if (body !== null) this.player.play();
    });
    this.player = new Player(show.session, () => ({ hold: this.grasp.hold, ...this.pilot.take(rig.back.negate()) }));
    introduce(show, this.grasp.isAllowed);
  }

  /** While a task has the session, nothing else may touch that. */
  get isBusy(): boolean {
    return this.#task !== null;
  }

  nameOf(body: BodyId): string {
    const { names, session } = this.show;
    const [world] = session.worlds;
    const userData = world.containsBody(body) ? world.bodyUserData(body) : 0;
    // One of over 53 bits reads back rounded, and would point to the wrong thing in the game.
    const isTelling = userData !== 0 && Number.isSafeInteger(userData) && !names && !this.show.look.isPainted;
    const note = isTelling ? ` (user data ${String(userData)})` : "";
    const name = names?.[userData] ?? "";
    return name === "" ? `body ${String(indexOf(body))}${note}` : name;
  }

  /** For a frame that took these seconds. */
  advance(seconds: number): void {
    const { show, player, screen } = this;
    const [before, wasPaused] = [show.session.now, player.isPaused];
    player.advance(seconds);
    if (!this.isStale && show.session.now === before && player.isPaused === wasPaused) return;
    const suspect = this.#suspect();
    const isPaused = player.isPaused && !player.isSeeking;
    screen.draw({ overlays: chosenOverlays(), isPaused, suspect }, this.grasp.hold !== null);
    showDivergence(this.tellsOfDivergence ? show.session.divergence : null, (body) => this.nameOf(body));
    showProgress(show, player);
    showControls(show, this.pilot);
    showCaptions(show, screen.viewports);
    this.isStale = false;
  }

  seek(place: number): void {
    this.#letGo();
    this.player.seek(place);
  }

  restart(): void {
    this.#letGo();
    this.pilot.seat = 0;
    this.player.restart();
    this.screen.director.reframe();
  }

  /** Goes to the step at which a recording diverges, and to the body. */
  seekDivergence(): void {
    const { divergence } = this.show.session;
    if (divergence === null) return;
    this.player.seek(divergence.place);
    if (divergence.body !== null) this.screen.director.closeIn(divergence.body);
  }

  /** Lends the session to a long task. The show then waits, paused, at the step at which it was. */
  async reserve(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { now } = this.show.session;
    this.grasp.release();
    this.#task = new AbortController();
    try {
      await task(this.#task.signal);
    } finally {
      this.#task = null;
      this.isStale = true;
      if (!this.#isOver) this.player.seek(now);
    }
  }

  cancelTask(): void {
    this.#task?.abort();
  }

  /** For such a task: plays from the first step to the present again, and tells `visit` at each the share that is done. */
  async playThrough(visit: (share: number) => void, signal: AbortSignal): Promise<void> {
    const { session } = this.show;
    const { first, now } = session;
    session.leap(first);
    visit(0);
    for (let rested = performance.now(); session.now < now;) {
      session.step(NO_INPUT);
      visit((session.now - first) / (now - first));
      if (performance.now() - rested < SLICE) continue;
      await painted();
      signal.throwIfAborted();
      rested = performance.now();
    }
  }

  dispose(): void {
    this.#isOver = true;
    this.cancelTask();
    element("divergence").hidden = true;
    this.screen.dispose();
    this.show.session.dispose();
  }

  /** What the user began at one step must not land on another, where it would replace all that follows. */
  #letGo(): void {
    this.pilot.withdraw();
    this.grasp.release();
  }

  #suspect(): BodyId | null {
    const { divergence, now } = this.show.session;
    return divergence !== null && now >= divergence.place ? divergence.body : null;
  }
}
