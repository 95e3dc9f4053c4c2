// The stick and the button that stand in for keys on a touch screen.
import { Vector2 } from "three";
import { element, on } from "../page/dom.js";
import type { Pilot } from "./pilot.js";

/** Calls `act` with each event of a pointer that came down on the element, and with null when that lifts. */
function whileHeld(target: HTMLElement, act: (event: PointerEvent | null) => void): void {
  on(target, "pointerdown", (event) => {
    target.setPointerCapture(event.pointerId);
    act(event);
  });
  on(target, "pointermove", (event) => {
    if (target.hasPointerCapture(event.pointerId)) act(event);
  });
  on(target, "lostpointercapture", () => {
    act(null);
  });
}

export function watchTouchControls(pilot: () => Pilot | undefined): void {
  const stick = element("stick");
  whileHeld(stick, (event) => {
    const { x, y, width } = stick.getBoundingClientRect();
    const radius = width / 2;
    const tilt = event ? new Vector2(event.x - x - radius, y + radius - event.y) : new Vector2();
    tilt.divideScalar(0.6 * radius).clampLength(0, 1);
    stick.style.setProperty("--right", String(tilt.x));
    stick.style.setProperty("--ahead", String(tilt.y));
    pilot()?.stick.copy(tilt);
  });
  whileHeld(element("act"), (event) => {
    if (event === null) pilot()?.lift("Space");
    else pilot()?.press("Space");
  });
}
