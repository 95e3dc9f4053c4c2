// The parts of the canvas in which worlds are drawn.

/** px between two. */
const SEAM = 3;

export interface Viewport {
  whole: DOMRect;
  /** The part of that which no controls cover. */
  clear: DOMRect;
}

/** Side by side, or one above the other if the clearing is taller than it is wide. */
export function viewportsOf(canvas: DOMRect, clearing: DOMRect, count: number): Viewport[] {
  const [start, size] = clearing.width >= clearing.height ? (["x", "width"] as const) : (["y", "height"] as const);
  const slice = (rect: DOMRect, from: number, to: number): DOMRect =>
    Object.assign(DOMRect.fromRect(rect), { [start]: from, [size]: to - from });
  const edge = (i: number): number => Math.round(clearing[start] + (clearing[size] * i) / count);
  return Array.from({ length: count }, (_, i) => ({
    whole: slice(canvas, i === 0 ? 0 : edge(i) + SEAM, i + 1 === count ? canvas[size] : edge(i + 1)),
    clear: slice(clearing, edge(i), edge(i + 1)),
  }));
}

export function middleOf({ x, y, width, height }: DOMRect): { x: number; y: number } {
  return { x: x + width / 2, y: y + height / 2 };
}
