// JavaScript functions that the engine calls. What one throws is kept, and thrown when the engine has returned.
import { readContactSide, readDrawLabel } from "./codecs.js";
import { refuse } from "./errors.js";
import { checkStack, noteThrown, onLeave, view, wasm } from "./memory.js";
import { DIMENSIONS, type ContactSide, type DrawLabel } from "./types.js";
import { asBool, asObject, writeU32 } from "./values.js";

/** Whether a query may see a collider. It is asked in no fixed order. It may read the world; changes are refused. */
export type QueryPredicate = (side: ContactSide) => boolean;

/** The points of each call are a copy, with two coordinates each in 2D and three in 3D. */
export interface DrawSink {
  /** Two points to a line. */
  lines?: (points: Float64Array, label: DrawLabel) => void;
  /** Three points to a triangle, counter-clockwise from outside. */
  triangles?: (points: Float64Array, label: DrawLabel) => void;
}

type Handler = (a: number, b: number, c: number) => number;

/** As in host.cpp. */
const KIND = { filter: 0, predicate: 1, hook: 2, lines: 3, triangles: 4 };

const handlers = new Map<number, Handler>();

export function callBack(context: number, a: number, b: number, c: number): number {
  try {
    return handlers.get(context >>> 0)?.(a >>> 0, b >>> 0, c) ?? 0;
  } catch (error) {
    noteThrown(error);
    return 0;
  }
}

/** The address of anything that the handler lasts no longer than is its context. */
export function setHandler(context: number, handler: Handler | null): void {
  if (handler === null) handlers.delete(context);
  else handlers.set(context, handler);
}

export function checkFunction(x: unknown, name: string): void {
  if (typeof x !== "function") refuse(`${name} must be a function`);
}

function writeWords(at: number, ...words: number[]): void {
  words.forEach((word, i) => {
    writeU32(at + 4 * i, word, "a callback");
  });
}

function handleUntilLeave(at: number, handler: Handler): number {
  checkStack();
  setHandler(at, handler);
  onLeave(() => {
    setHandler(at, null);
  });
  return at;
}

/** Zero removes it. */
export function writeContactFilter(at: number, context: number, _name: string): void {
  writeWords(at, context === 0 ? 0 : wasm.callback_of_kind(KIND.filter), context);
}

export function writeQueryPredicate(at: number, accept: QueryPredicate, name: string): void {
  checkFunction(accept, name);
  const context = handleUntilLeave(at, (side) => asBool(accept(readContactSide(side)), `what ${name} returns`));
  writeWords(at, wasm.callback_of_kind(KIND.predicate), context);
}

export function writeStepHook(at: number, hook: () => void, _name: string): void {
  const context = handleUntilLeave(at, () => {
    hook();
    return 0;
  });
  writeWords(at, wasm.callback_of_kind(KIND.hook), context);
}

export function writeDrawSink(at: number, sink: DrawSink, name: string): void {
  if (asObject(sink, name).lines === undefined && sink.triangles === undefined)
    refuse(`${name} must have lines or triangles`);
  const pointerTo = (key: keyof DrawSink): number => {
    if (sink[key] === undefined) return 0;
    checkFunction(sink[key], key);
    return wasm.callback_of_kind(KIND[key]);
  };
  const context = handleUntilLeave(at, (points, label, countAndKind) => {
    const copy = new Float64Array(view.buffer, points, (countAndKind >> 1) * DIMENSIONS).slice();
    sink[countAndKind % 2 === 0 ? "lines" : "triangles"]?.(copy, readDrawLabel(label));
    return 0;
  });
  writeWords(at, pointerTo("lines"), pointerTo("triangles"), context);
}
