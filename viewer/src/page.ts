// The page's controls and read-outs. Whatever comes from a file reaches it as text alone.
import type { Entry } from "./catalog.js";
import type { Overlays } from "./overlays.js";
import type { Session } from "./session.js";

export function element<T extends HTMLElement>(id: string, Type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof Type)) throw new Error(`the page has no ${id}`);
  return found;
}

export function write(id: string, text: string): void {
  const found = element(id, HTMLElement);
  if (found.textContent !== text) found.textContent = text;
}

export function say(text: string, isError = false): void {
  write("message", text);
  element("message", HTMLElement).classList.toggle("error", isError);
}

export function listScenes(entries: Entry[]): void {
  for (const space of [3, 2]) {
    const links = entries
      .filter((entry) => entry.space === space)
      .map(({ name, description }) =>
        Object.assign(document.createElement("a"), { href: `#${name}`, textContent: name, title: description }),
      );
    element("scenes", HTMLElement).append(
      Object.assign(document.createElement("h3"), { textContent: `${String(space)}D` }),
      ...links,
    );
  }
}

export function markScene(name: string): void {
  for (const link of document.querySelectorAll("#scenes a")) {
    link.ariaCurrent = String(link.textContent === name);
    if (link.textContent === name) link.scrollIntoView({ block: "nearest" });
  }
}

export function chosenOverlays(): Overlays {
  const is = (id: string): boolean => element(id, HTMLInputElement).checked;
  return { contacts: is("contacts"), joints: is("joints"), islands: is("islands"), sleep: is("sleep") };
}

const GRAPH_STEPS = 100;

/** `times` are of the latest steps, in ms. */
export function showProgress({ world, first, now, last }: Session, times: number[]): void {
  Object.assign(element("timeline", HTMLInputElement), { min: first, max: last, value: now });
  write("step", String(now));
  write("awake", `${world.awakeCount().toLocaleString("en")} of ${world.bodyCount().toLocaleString("en")}`);
  write("hash", world.hash().toString(16).padStart(16, "0"));
  write("time", `${(times.at(-1) ?? 0).toFixed(2)} ms`);

  times.splice(0, times.length - GRAPH_STEPS);
  const graph = element("graph", HTMLCanvasElement);
  const pen = graph.getContext("2d");
  if (pen === null) return;
  const [width, scale] = [graph.width / GRAPH_STEPS, graph.height / Math.max(1, ...times)];
  pen.clearRect(0, 0, graph.width, graph.height);
  pen.fillStyle = "#2a9d8f";
  times.forEach((time, i) => {
    pen.fillRect(i * width, graph.height, width - 1, -Math.max(time * scale, 1));
  });
}
