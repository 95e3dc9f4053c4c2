// The mouse and fingers on the canvas. One that starts on a body drags it, and all else is for the camera.
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { on } from "../page/dom.js";
import type { Grasp } from "./grasp.js";

/** ms for which a finger waits for a second one, with which it would be a pinch. */
const PINCH_DELAY = 120;

export function watchPointers(
  canvas: HTMLCanvasElement,
  controls: OrbitControls,
  grasp: () => Grasp | undefined,
): void {
  let drag: { start: PointerEvent; last: PointerEvent; timer?: number } | null = null;
  const begin = (): void => {
    if (drag === null) return;
    grasp()?.grab(drag.start);
    grasp()?.move(drag.last);
  };
  const end = (): void => {
    if (drag === null) return;
    clearTimeout(drag.timer);
    drag = null;
    controls.enableRotate = true;
    grasp()?.release();
  };

  on(canvas, "pointerdown", (event) => {
    end();
    if (!event.isPrimary || event.button !== 0 || grasp()?.canGrab(event) !== true) return;
    controls.enableRotate = false;
    drag = { start: event, last: event };
    if (event.pointerType === "touch") drag.timer = window.setTimeout(begin, PINCH_DELAY);
    else begin();
  });
  on(canvas, "pointermove", (event) => {
    if (drag?.start.pointerId !== event.pointerId) return;
    drag.last = event;
    grasp()?.move(event);
  });
  for (const name of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    on(canvas, name, (event) => {
      if (drag?.start.pointerId === event.pointerId) end();
    });
  }
}
