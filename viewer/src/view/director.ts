// Points the camera at the action, until the user pans or zooms. From then on it only goes along with a followed body.
import { Box3, MathUtils, Vector3 } from "three";
import { boundsOf, type BodyId } from "../physics.js";
import type { Show } from "../show.js";
import { Action } from "./action.js";
import type { Rig } from "./rig.js";
import type { Viewport } from "./viewports.js";

const USUAL_VIEW = { 3: new Vector3(0.45, 0.45, 1), 2: new Vector3(0, 0.12, 1) };
/** 1/s. The camera hurries when the action is about to leave the view. */
const PACE = { calm: 1.5, hurried: 400 };

export class Director {
  readonly #action: Action;
  /** What it last had in view. */
  #box: Box3 | null = null;
  /** Where it left the camera, or null if the user has moved that since. */
  #left: { focus: Vector3; distance: number } | null = null;
  #followed: { body: BodyId; center: Vector3 } | null = null;
  #closeUp: BodyId | null = null;
  #mustCut = true;

  constructor(
    private readonly show: Show,
    private readonly rig: Rig,
  ) {
    const { session, shot } = show;
    this.#action = new Action(session.worlds[0]);
    rig.place(new Vector3(), 10, (shot?.from ?? USUAL_VIEW[session.space]).clone().normalize());
  }

  /** Takes the camera back from the user, and cuts to the action. */
  reframe(): void {
    this.#closeUp = null;
    this.#mustCut = true;
  }

  /** The same, to one body. */
  closeIn(body: BodyId): void {
    this.#closeUp = body;
    this.#mustCut = true;
  }

  /** Cuts for a viewport of another shape, unless the user has the camera. */
  refit(): void {
    this.#mustCut ||= this.#hasCamera();
  }

  /** `seconds` are those that have passed in the scene, so a paused one is still. */
  update(viewport: Viewport, seconds: number): void {
    const { rig } = this;
    const shift = this.#follow();
    if (!this.#mustCut && !this.#hasCamera()) {
      this.#left = null;
      if (seconds > 0) rig.place(shift.add(rig.focus));
      return;
    }
    const box = this.#subject();
    const [center, distance] = [box.getCenter(new Vector3()), Math.max(rig.distanceFor(box, viewport), 0.01)];
    const astray = center.distanceTo(rig.focus) / rig.distance + 0.3 * Math.max(distance / rig.distance - 1, 0);
    const share = this.#mustCut ? 1 : 1 - Math.exp(-seconds * (PACE.calm + PACE.hurried * astray * astray));
    rig.place(rig.focus.clone().lerp(center, share), MathUtils.lerp(rig.distance, distance, share));
    this.#left = { focus: rig.focus.clone(), distance: rig.distance };
    this.#mustCut = false;
  }

  #hasCamera(): boolean {
    const { focus, distance } = this.rig;
    if (this.#left === null) return false;
    return focus.distanceTo(this.#left.focus) + Math.abs(distance - this.#left.distance) < 1e-6 * distance;
  }

  /** Returns how far the followed body has moved, or the way to it if it is another than before. */
  #follow(): Vector3 {
    const { session, seats, shot } = this.show;
    const [world] = session.worlds;
    const { steering } = session.input;
    const body = shot?.follows && (steering === null ? shot.follows() : seats?.[steering.seat].body);
    const before = this.#followed;
    this.#followed = body === undefined ? null : { body, center: boundsOf(world, body).getCenter(new Vector3()) };
    if (this.#followed === null) return new Vector3();
    return this.#followed.center.clone().sub(before?.body === this.#followed.body ? before.center : this.rig.focus);
  }

  #subject(): Box3 {
    const frame = this.show.shot?.frame;
    const [world] = this.show.session.worlds;
    if (this.#closeUp !== null && world.containsBody(this.#closeUp)) {
      const box = boundsOf(world, this.#closeUp);
      return box.expandByScalar(1.5 * box.getSize(new Vector3()).length());
    }
    if (frame === undefined) {
      const action = this.#action.bounds();
      // A cut to the first sign of life spares a long flight from the backdrop.
      this.#mustCut ||= this.#box === null && !action.isEmpty();
      if (!action.isEmpty()) this.#box = action;
      return this.#box ?? this.#action.backdrop();
    }
    if (this.#followed === null) return frame;
    return new Box3().setFromCenterAndSize(this.#followed.center, frame.getSize(new Vector3()));
  }
}
