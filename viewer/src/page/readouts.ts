// The words and figures around the view.
import { hashText, type BodyId } from "../physics.js";
import type { Player } from "../play/player.js";
import type { Divergence } from "../play/session.js";
import type { Pilot } from "../input/pilot.js";
import type { Show } from "../show.js";
import type { Overlays } from "../view/overlays.js";
import type { Viewport } from "../view/viewports.js";
import { element, make, write } from "./dom.js";

const GRAPH_STEPS = 100;

export function chosenOverlays(): Overlays {
  const [colliders, contacts, joints, islands, sleep] = ["colliders", "contacts", "joints", "islands", "sleep"].map(
    (id) => element(id, HTMLInputElement).checked,
  );
  return { colliders, contacts, joints, islands, sleep };
}

export function introduce(show: Show, canGrab: boolean): void {
  const { title, description, session, help = "", seats = [], dial, captions } = show;
  document.title = `${title} · Cairn playground`;
  write("title", title);
  write("description", description);
  write("help", help);
  write("held", "");
  element("throwing").hidden = !canGrab;
  element("keep-recording").hidden = !session.isLive;
  element("touch").hidden = seats.length === 0;
  element("seat").hidden = seats.length < 2;
  element("home").hidden = !seats.some((seat) => seat.canGoHome);
  element("captions").replaceChildren(...(captions?.() ?? []).map(() => make("p", { className: "panel" })));
  element("dialled").hidden = dial === undefined;
  if (dial === undefined) return;
  write("dial-name", dial.name);
  Object.assign(element("dial"), { max: dial.most, step: dial.step });
}

function drawGraph(times: number[]): void {
  const graph = element("graph", HTMLCanvasElement);
  const pen = graph.getContext("2d");
  if (pen === null) return;
  const [width, scale] = [graph.width / GRAPH_STEPS, graph.height / Math.max(1, ...times)];
  pen.clearRect(0, 0, graph.width, graph.height);
  pen.fillStyle = "#2a9d8f";
  times.forEach((time, i) => {
    if (time >= 0) pen.fillRect(i * width, graph.height, width - 1, -Math.max(time * scale, 2));
  });
}

export function showProgress({ session }: Show, { place, times, isPaused }: Player): void {
  const { worlds, first, now, last } = session;
  const [world] = worlds;
  Object.assign(element("timeline"), { min: first, max: last, value: place });
  write("pause", isPaused ? "Play" : "Pause");
  write("step", String(world.stepCount()));
  write("awake", `${world.awakeCount().toLocaleString("en")} of ${world.bodyCount().toLocaleString("en")}`);
  write("hash", hashText(world.hash()));
  const recent = Array.from({ length: GRAPH_STEPS }, (_, i) => times.get(now + 1 + i - GRAPH_STEPS) ?? -1);
  // A browser's clock is too coarse for most single steps.
  const known = recent.filter((time) => time >= 0);
  write("time", known.length === 0 ? "–" : `${(known.reduce((a, b) => a + b) / known.length).toFixed(2)} ms`);
  drawGraph(recent);
}

export function showControls({ session, dial }: Show, pilot: Pilot): void {
  const { seats, seat } = pilot;
  if (seats.length > 0) {
    write("act", seats[seat].action);
    write("seat", seats[(seat + 1) % seats.length].name);
  }
  if (dial === undefined) return;
  const value = pilot.dial ?? session.input.dial ?? dial.first;
  element("dial", HTMLInputElement).valueAsNumber = value;
  write("dial-value", `${String(value)} ${dial.unit}`);
}

export function showDivergence(divergence: Divergence | null, nameOf: (body: BodyId) => string): void {
  element("divergence").hidden = divergence === null;
  if (divergence === null) return;
  const { step, body } = divergence;
  const which = body === null ? "No body is named so far." : `One that moves otherwise is ${nameOf(body)}.`;
  write(
    "finding",
    `The recording diverges at step ${String(step)}: from there on, this is not what the game saw. ${which}`,
  );
}

export function showCaptions({ captions }: Show, viewports: Viewport[]): void {
  captions?.().forEach((text, i) => {
    const caption = element("captions").children[i] as HTMLElement;
    const { x, width, bottom } = viewports[i].clear;
    caption.textContent = text;
    Object.assign(caption.style, { left: `${String(x + width / 2)}px`, top: `${String(bottom)}px` });
  });
}
