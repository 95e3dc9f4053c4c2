// Voxels and tiles on the screen: a mesh for each chunk, which is made anew when its cells change.
import { Box3, Color, Group, Matrix4, Mesh, Vector3 } from "three";
import { flat, lift, liftRotation, solid, type ColliderDef, type ReadonlyWorld } from "../physics.js";
import { facesOf, type Block } from "./cell_faces.js";
import type { Figure } from "./figure.js";
import { matte } from "./materials.js";
import { DEPTH } from "./models.js";

type Grid = solid.Voxels;

/** Cells on a side. */
const CHUNK = 32;
const ONE = new Vector3(1, 1, 1);
const WHITE = new Color(0xffffff);

export function isGrid({ shape }: ColliderDef): boolean {
  return shape.type === "voxels" || shape.type === "tiles";
}

/** The calls for tiles read as those for voxels do, and take vectors of three numbers. */
function callsFor(shape: ColliderDef["shape"]): typeof solid {
  return shape.type === "voxels" ? solid : (flat as unknown as typeof solid);
}

/** Tiles are one cell deep. */
function boxOf({ first, size }: solid.CellBox): Box3 {
  return new Box3(lift(first), lift(size).max(ONE).add(lift(first)));
}

function extentOf(grid: Grid): Box3 {
  return boxOf({ first: new Vector3(), size: callsFor(grid).summaryOf(grid).size });
}

/** A chunk and the cells around it. Those beyond the grid are empty. */
function blockAt(grid: Grid, corner: Vector3): Block {
  const extent = extentOf(grid);
  const wanted = new Box3(corner.clone(), corner.clone().addScalar(CHUNK)).intersect(extent).expandByScalar(1);
  const known = wanted.clone().intersect(extent);
  const [size, read] = [wanted.getSize(new Vector3()), known.getSize(new Vector3())];
  const cells = callsFor(grid).readCells(grid, { first: known.min, size: read });
  if (known.equals(wanted)) return { first: wanted.min, size, values: cells };
  const values = new Uint8Array(size.x * size.y * size.z);
  const { x, y, z } = known.min.sub(wanted.min);
  for (let row = 0; row < read.y * read.z; row++) {
    const start = x + size.x * (y + (row % read.y) + size.y * (z + Math.floor(row / read.y)));
    values.set(cells.subarray(row * read.x, (row + 1) * read.x), start);
  }
  return { first: wanted.min, size, values };
}

/** The corner of each chunk that reaches into one of these boxes of cells, by its name. */
function chunksIn(boxes: Box3[]): Map<string, Vector3> {
  const corners = new Map<string, Vector3>();
  for (const { min, max } of boxes) {
    const [x0, y0, z0] = min.toArray().map((start) => start - (start % CHUNK));
    for (let x = x0; x < max.x; x += CHUNK) {
      for (let y = y0; y < max.y; y += CHUNK) {
        for (let z = z0; z < max.z; z += CHUNK) corners.set([x, y, z].join(), new Vector3(x, y, z));
      }
    }
  }
  return corners;
}

export class GridFigure extends Group implements Figure {
  readonly #material = matte();
  readonly #chunks = new Map<string, Mesh>();
  #drawn: Grid | null = null;

  constructor(
    private readonly world: ReadonlyWorld,
    private readonly collider: solid.ColliderId,
  ) {
    super();
    this.matrixAutoUpdate = false;
  }

  update(tint: Color | undefined): void {
    const { world } = this;
    const def = world.containsCollider(this.collider) ? world.colliderDef(this.collider) : null;
    this.visible = def !== null && isGrid(def);
    if (def === null || !this.visible) return;
    const grid = def.shape as Grid;
    if (grid.geometry !== this.#drawn?.geometry) this.#mesh(grid);
    this.#paint(tint);

    const { position, rotation } = world.pose(world.bodyOf(this.collider));
    const depth = def.shape.type === "tiles" ? DEPTH.moving : 0;
    const corner = lift(def.position).add(new Vector3(0, 0, -depth));
    const cell = lift(grid.cellSize).add(new Vector3(0, 0, 2 * depth));
    this.matrix
      .compose(lift(position), liftRotation(rotation), ONE)
      .multiply(new Matrix4().compose(corner, liftRotation(def.rotation), cell));
  }

  #paint(tint: Color | undefined): void {
    const vertexColors = tint === undefined;
    if (this.#material.vertexColors !== vertexColors)
      Object.assign(this.#material, { vertexColors, needsUpdate: true });
    this.#material.color.copy(tint ?? WHITE);
  }

  #mesh(grid: Grid): void {
    const [calls, extent, before] = [callsFor(grid), extentOf(grid), this.#drawn];
    const isEdit = before !== null && extentOf(before).equals(extent);
    if (!isEdit) for (const name of this.#chunks.keys()) this.#drop(name);
    const stale = isEdit ? calls.changedBoxes(before, grid) : [calls.summaryOf(grid).solid];
    for (const [name, corner] of chunksIn(stale.map((box) => boxOf(box).expandByScalar(1).intersect(extent)))) {
      this.#drop(name);
      const faces = facesOf(blockAt(grid, corner));
      if (faces === null) continue;
      const mesh = Object.assign(new Mesh(faces, this.#material), { castShadow: true, receiveShadow: true });
      this.#chunks.set(name, mesh);
      this.add(mesh);
    }
    this.#drawn = grid;
  }

  #drop(name: string): void {
    this.#chunks.get(name)?.removeFromParent().geometry.dispose();
    this.#chunks.delete(name);
  }
}
