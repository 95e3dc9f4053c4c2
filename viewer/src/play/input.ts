// What the user does in one step. It is plain data, so the same step can be played again.
import type { Vector3 } from "three";
import type { BodyId } from "../physics.js";

export interface Hold {
  /** One object for as long as the body is held. Its point is in the world, as that was then. */
  grab: { body: BodyId; point: Vector3 };
  target: Vector3;
}

export interface Steering {
  /** A place among the show's seats. */
  seat: number;
  /** From -1 to 1. */
  ahead: number;
  right: number;
  acts: boolean;
  goesHome: boolean;
  /** The way that the camera looks: level, and of unit length. */
  view: Vector3;
}

export interface Input {
  hold: Hold | null;
  /** Null until the user takes a seat from the scene's script. */
  steering: Steering | null;
  /** Null until the user moves it. */
  dial: number | null;
}

export const NO_INPUT: Input = { hold: null, steering: null, dial: null };

export function isIdle({ hold, steering, dial }: Input): boolean {
  return hold === null && steering === null && dial === null;
}

/** With the hands off the keys. */
export function resting(steering: Steering): Steering {
  return { ...steering, ahead: 0, right: 0, acts: false, goesHome: false };
}

/** A seat stays taken, and the dial stays where it was put. */
export function following(before: Input, { hold, steering, dial }: Input): Input {
  return { hold, steering: steering ?? (before.steering && resting(before.steering)), dial: dial ?? before.dial };
}

/** The way over the ground in which the user points, with a length of up to 1. */
export function wayOf({ ahead, right, view }: Steering): Vector3 {
  const { x, z } = view;
  return view
    .clone()
    .set(ahead * x - right * z, 0, ahead * z + right * x)
    .clampLength(0, 1);
}
