// The keyboard. A control that has the focus keeps the keys that work it.
import { element, on } from "../page/dom.js";
import type { Showing } from "../showing.js";
import type { Rig } from "../view/rig.js";
import { middleOf } from "../view/viewports.js";

/** Each presses the button with this id. */
const SHORTCUTS: Record<string, string | undefined> = {
  KeyP: "pause",
  Comma: "back",
  Period: "single",
  KeyF: "frame",
  KeyR: "home",
};
const LOOKS: Record<string, [right: number, up: number] | undefined> = {
  KeyI: [0, 1],
  KeyK: [0, -1],
  KeyL: [1, 0],
  KeyJ: [-1, 0],
};
const ZOOMS: Record<string, number | undefined> = { "+": 0.9, "=": 0.9, "-": 1 / 0.9 };

function isForBrowser({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}

function isForControl({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement && target.type === "range") return key.startsWith("Arrow");
  return target instanceof Element && target.matches("a, button, input, summary") && [" ", "Enter"].includes(key);
}

function look(rig: Rig, { code, key, shiftKey }: KeyboardEvent): boolean {
  const [way, zoom] = [LOOKS[code], ZOOMS[key]];
  if (way && shiftKey) rig.pan(0.03 * way[0], 0.03 * way[1]);
  else if (way) rig.orbit(0.08 * way[0], 0.08 * way[1]);
  else if (zoom) rig.place(rig.focus, zoom * rig.distance);
  return way !== undefined || zoom !== undefined;
}

/** Returns whether the key is one of the page's. Enter holds the body in the middle of the view. */
function press({ screen, grasp, pilot }: Showing, event: KeyboardEvent, isHolding: boolean): boolean {
  const middle = middleOf(screen.viewports[0].clear);
  const shortcut = SHORTCUTS[event.code];
  if (shortcut !== undefined) {
    if (!element(shortcut).hidden) element(shortcut).click();
  } else if (event.key === "Enter") {
    if (!event.repeat) grasp.grab(middle);
  } else if (look(screen.rig, event)) {
    if (isHolding) grasp.move(middle);
  } else {
    return pilot.press(event.code);
  }
  return true;
}

export function watchKeys(current: () => Showing | null): void {
  let isHolding = false;
  on(window, "keydown", (event) => {
    const showing = current();
    if (showing === null || showing.isBusy || isForBrowser(event) || isForControl(event)) return;
    isHolding ||= event.key === "Enter";
    if (press(showing, event, isHolding)) event.preventDefault();
  });
  const letGo = (): void => {
    if (isHolding) current()?.grasp.release();
    isHolding = false;
  };
  on(window, "keyup", ({ code, key }) => {
    current()?.pilot.lift(code);
    if (key === "Enter") letGo();
  });
  on(window, "blur", ({ target }) => {
    if (target !== window) return;
    current()?.pilot.liftAll();
    letGo();
  });
}
