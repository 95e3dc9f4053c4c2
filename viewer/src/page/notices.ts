// What the page has to say: messages, and what it is busy with.
import { element, write } from "./dom.js";

export function say(text: string, isError = false): void {
  write("message", text);
  element("notice").hidden = text === "";
  element("notice").classList.toggle("error", isError);
}

function adviceFor(error: unknown): string {
  if (error instanceof WebAssembly.RuntimeError) return "The engine has stopped. Reload the page.";
  if ((error as { code?: unknown } | null)?.code === "outOfMemory" || error instanceof RangeError)
    return "There is not enough memory for this in a browser. Try the command line.";
  return error instanceof Error ? error.message : String(error);
}

export function complain(error: unknown, about = ""): void {
  say(about + adviceFor(error), true);
}

/** Without a `share`, the bar only shows that something goes on. */
export function showWork(text: string, share?: number): void {
  write("work", text);
  const bar = element("progress", HTMLProgressElement);
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  element("busy").hidden = false;
}

/** If it is given a text, other work that has begun since is left alone. */
export function endWork(text?: string): void {
  if (text === undefined || text === element("work").textContent) element("busy").hidden = true;
}
