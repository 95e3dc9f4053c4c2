// The open faces of a block of cells. Those in a row that look alike become one rectangle.
import { BufferGeometry, Color, Float32BufferAttribute, type Vector3 } from "three";

/** By a cell's value: rock, clay, sand, and more. */
const STRATA = [0x7d838c, 0xb0643c, 0xdcc79a, 0x8fae62, 0x6f8fae, 0xb5604c].map((color) => new Color(color));

/** Cells, which go along X first. The outermost ones only tell which faces of the others are open. */
export interface Block {
  first: Vector3;
  size: Vector3;
  values: Uint8Array;
}

class Faces {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #colors: number[] = [];
  readonly #indices: number[] = [];

  /** The face is of `length` cells from `cell` on, along the axis after its own. `way` is 1 or -1. */
  add(cell: number[], axis: number, way: number, length: number, value: number): void {
    const start = this.#positions.length / 3;
    const { r, g, b } = STRATA[(value - 1) % STRATA.length];
    for (let corner = 0; corner < 4; corner++) {
      const offsets = [Math.max(way, 0), length * (corner & 1), corner >> 1];
      for (let k = 0; k < 3; k++) {
        this.#positions.push(cell[k] + offsets[(k - axis + 3) % 3]);
        this.#normals.push(k === axis ? way : 0);
      }
      this.#colors.push(r, g, b);
    }
    for (const corner of way > 0 ? [0, 1, 3, 0, 3, 2] : [0, 3, 1, 0, 2, 3]) this.#indices.push(start + corner);
  }

  finish(): BufferGeometry | null {
    if (this.#indices.length === 0) return null;
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.#positions, 3))
      .setAttribute("normal", new Float32BufferAttribute(this.#normals, 3))
      .setAttribute("color", new Float32BufferAttribute(this.#colors, 3))
      .setIndex(this.#indices);
  }
}

function addSide(faces: Faces, { first, size, values }: Block, axis: number, way: number): void {
  const axes = [axis, (axis + 1) % 3, (axis + 2) % 3];
  const [layers, length, rows] = axes.map((k) => size.getComponent(k) - 1);
  const [out, along, across] = axes.map((k) => [1, size.x, size.x * size.y][k]);
  for (let layer = 1; layer < layers; layer++) {
    for (let row = 1; row < rows; row++) {
      let [start, shown] = [1, 0];
      for (let i = 1, at = layer * out + row * across + along; i <= length; i++, at += along) {
        const value = i < length && values[at + way * out] === 0 ? values[at] : 0;
        if (value === shown) continue;
        if (shown !== 0) {
          const cell = first.toArray().map((low, k) => low + [layer, start, row][axes.indexOf(k)]);
          faces.add(cell, axis, way, i - start, shown);
        }
        [start, shown] = [i, value];
      }
    }
  }
}

/** In cells. Null if there are none. */
export function facesOf(block: Block): BufferGeometry | null {
  if (!block.values.includes(0)) return null;
  const faces = new Faces();
  for (const axis of [0, 1, 2]) for (const way of [-1, 1]) addSide(faces, block, axis, way);
  return faces.finish();
}
