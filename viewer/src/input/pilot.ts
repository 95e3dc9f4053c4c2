// What the keys, the stick and the buttons ask of a show's seats and its dial.
import { MathUtils, Vector2, type Vector3 } from "three";
import type { Input, Steering } from "../play/input.js";
import type { Seat } from "../show.js";

/** Ahead, back, right and left. */
const LETTERS = ["KeyW", "KeyS", "KeyD", "KeyA"];
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft"];

export class Pilot {
  seat = 0;
  /** Right, and ahead. */
  readonly stick = new Vector2();
  readonly #keys = new Set<string>();
  /** It lasts for one step. */
  #once: { takesSeat?: boolean; goesHome?: boolean; dial?: number } = {};

  constructor(readonly seats: Seat[]) {}

  /** Returns whether the key is one of its own. */
  press(code: string): boolean {
    if (this.seats.length === 0 || ![...LETTERS, ...ARROWS, "Space"].includes(code)) return false;
    if (code !== "Space") this.seat = ARROWS.includes(code) ? this.seats.length - 1 : 0;
    this.#keys.add(code);
    return true;
  }

  lift(code: string): void {
    this.#keys.delete(code);
  }

  liftAll(): void {
    this.#keys.clear();
  }

  changeSeat(): void {
    this.seat = (this.seat + 1) % this.seats.length;
    this.#once.takesSeat = true;
  }

  goHome(): void {
    this.#once.goesHome = true;
  }

  turnDial(value: number): void {
    this.#once.dial = value;
  }

  /** Drops what no step has taken yet. */
  withdraw(): void {
    this.#once = {};
  }

  /** What a step is still to take. */
  get dial(): number | undefined {
    return this.#once.dial;
  }

  /** For one step. `view` is the way that the camera looks. */
  take(view: Vector3): Omit<Input, "hold"> {
    const { takesSeat = false, goesHome = false, dial = null } = this.#once;
    this.#once = {};
    if (!takesSeat && !goesHome && this.#keys.size === 0 && this.stick.lengthSq() === 0)
      return { steering: null, dial };
    const steering: Steering = {
      seat: this.seat,
      ahead: this.#axis(0, this.stick.y),
      right: this.#axis(2, this.stick.x),
      acts: this.#keys.has("Space"),
      goesHome,
      view: view.clone().setY(0).normalize(),
    };
    return { steering, dial };
  }

  #axis(first: number, tilt: number): number {
    const isDown = (key: number): number => Number(this.#keys.has(LETTERS[key]) || this.#keys.has(ARROWS[key]));
    return MathUtils.clamp(isDown(first) - isDown(first + 1) + tilt, -1, 1);
  }
}
