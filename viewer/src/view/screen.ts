// A show on the stage: a picture of each of its worlds, through one camera.
import type { Ray, Vector2Like } from "three";
import type { Show } from "../show.js";
import { Director } from "./director.js";
import { release } from "./figure.js";
import { Picture, type Viewing } from "./picture.js";
import type { Rig } from "./rig.js";
import type { Stage } from "./stage.js";
import { viewportsOf, type Viewport } from "./viewports.js";

export class Screen {
  readonly director: Director;
  readonly pictures: Picture[];
  /** The place on the timeline that was last drawn. */
  #drawn: number;

  constructor(
    private readonly show: Show,
    private readonly stage: Stage,
    readonly rig: Rig,
    /** The part of the page that no controls cover. */
    private readonly clearing: HTMLElement,
  ) {
    this.director = new Director(show, rig);
    this.pictures = show.session.worlds.map((world) => new Picture(show, world));
    this.#drawn = show.session.now;
  }

  get viewports(): Viewport[] {
    const canvas = this.stage.renderer.domElement.getBoundingClientRect();
    return viewportsOf(canvas, this.clearing.getBoundingClientRect(), this.pictures.length);
  }

  rayAt(point: Vector2Like): Ray {
    return this.rig.rayAt(point, this.viewports[0]);
  }

  /** The camera holds still for a hand, which would otherwise chase what it holds. */
  draw(viewing: Pick<Viewing, "overlays" | "isPaused" | "suspect">, isHolding: boolean): void {
    const { rig, viewports } = this;
    const { session } = this.show;
    const steps = Math.abs(session.now - this.#drawn);
    this.#drawn = session.now;
    this.director.update(viewports[0], isHolding ? 0 : steps * session.stepSeconds);
    for (const picture of this.pictures)
      picture.update({ ...viewing, steps, focus: rig.focus, distance: rig.distance });
    this.stage.render(this.pictures, viewports, rig, this.show);
  }

  dispose(): void {
    this.pictures.forEach(release);
  }
}
