// Colliders from meshes.
import type { BodyKind, ColliderDefInit, Hull, Mesh as MeshShape, ShapeInit } from "cairn-physics/3d-full";
import { Box3, Matrix4, Vector3, type BufferGeometry, type Object3D } from "three";
import { labelOf, refuse, type Cairn } from "./engine.js";
import { isFlat, isSheared, partsOf } from "./frames.js";
import { isEmpty, primitiveOf, surfaceOf, versionOf, type Primitive } from "./geometry.js";
import type { Piece } from "./pieces.js";

const FITS = ["auto", "box", "sphere", "hull", "hulls", "mesh"] as const;

/**
 * How a collider is made of a mesh. `auto` knows three.js's boxes, spheres, capsules, cylinders and cones. Of anything
 * else it takes the `hull` for a dynamic body or a sensor, and otherwise the `mesh`. `hulls` is a convex decomposition,
 * and `box` and `sphere` are bounds.
 */
export type Fit = (typeof FITS)[number];

/** A shape of the engine's own makes one collider, in the body's frame, whatever the meshes and their scale. */
export type ColliderOptions = Omit<ColliderDefInit, "shape"> & { shape?: Fit | ShapeInit | undefined };

/** What has been made of one geometry. Its colliders share that, at any scale. */
interface Made {
  version: unknown[];
  primitive?: Primitive | null;
  hull?: Hull[];
  hulls?: Hull[];
  mesh?: MeshShape[];
}

export class Fitter {
  readonly #made = new WeakMap<BufferGeometry, Made>();

  constructor(private readonly cairn: Cairn) {}

  /** Those of each piece, or else the one shape that was given. */
  collidersOf(owner: Object3D, pieces: Piece[], kind: BodyKind, options: ColliderOptions): ColliderDefInit[][] {
    const { shape = "auto", ...rest } = options;
    if (typeof shape === "object") return [[{ ...rest, shape }]];
    if (!FITS.includes(shape)) refuse(this.cairn, `shape must be a shape, or one of: ${FITS.join(", ")}`);
    if (rest.position !== undefined || rest.rotation !== undefined)
      refuse(this.cairn, "a collider that is fitted to a mesh is where that is, and takes no position or rotation");
    if (pieces.length === 0) refuse(this.cairn, `${labelOf(owner)} has no mesh of its own, so it needs a shape`);
    const otherwise = kind === "dynamic" || rest.sensor === true ? "hull" : "mesh";
    return pieces.map((piece) => {
      const { object: mesh, geometry, matrix } = piece;
      if (isEmpty(geometry)) refuse(this.cairn, `${labelOf(mesh)} has no vertices`);
      if (isFlat(matrix)) refuse(this.cairn, `${labelOf(mesh)} has a scale of zero`);
      return this.#fit(piece, shape, otherwise).map((collider) => ({ ...rest, ...collider }));
    });
  }

  #fit(piece: Piece, fit: Fit, otherwise: "hull" | "mesh"): ColliderDefInit[] {
    if (fit === "box" || fit === "sphere") return [boundsOf(piece, fit)];
    const made = this.#madeOf(piece.geometry);
    if (fit !== "auto") return this.#fromTriangles(piece, made, fit);
    if (made.primitive === undefined) made.primitive = primitiveOf(piece.geometry);
    const exact = made.primitive && placed(made.primitive, piece.matrix);
    return exact ? [exact] : this.#fromTriangles(piece, made, otherwise);
  }

  #madeOf(geometry: BufferGeometry): Made {
    const version = versionOf(geometry);
    let made = this.#made.get(geometry);
    if (!made?.version.every((part, i) => part === version[i])) this.#made.set(geometry, (made = { version }));
    return made;
  }

  #fromTriangles(piece: Piece, made: Made, fit: "hull" | "hulls" | "mesh"): ColliderDefInit[] {
    const { matrix } = piece;
    if (isSheared(matrix)) return this.#shapesOf(piece, fit, matrix).map((shape) => ({ shape }));
    const shapes = made[fit] ?? this.#shapesOf(piece, fit);
    Object.assign(made, { [fit]: shapes });
    const { position, rotation, scale } = partsOf(matrix);
    return shapes.map((shape) => ({ shape: { ...shape, scale }, position, rotation }));
  }

  #shapesOf({ object, geometry }: Piece, fit: "hull" | "hulls" | "mesh", matrix?: Matrix4): (Hull | MeshShape)[] {
    const { vertices, indices } = surfaceOf(geometry, matrix);
    try {
      if (fit === "hull") return [this.cairn.makeHull(vertices)];
      const surface = this.cairn.makeMesh(vertices, indices);
      return fit === "mesh" ? [surface] : this.cairn.decompose(surface);
    } catch (error) {
      if (error instanceof this.cairn.CairnError) error.message = `${labelOf(object)}: ${error.message}`;
      throw error;
    }
  }
}

function placed(primitive: Primitive, parent: Matrix4): ColliderDefInit | null {
  const matrix = parent.clone().multiply(primitive.matrix);
  if (isFlat(matrix) || isSheared(matrix)) return null;
  const { position, rotation, scale } = partsOf(matrix);
  // Each of these shapes is its own mirror image along X.
  const shape = primitive.shapeAt(scale.setX(Math.abs(scale.x)));
  return shape && { shape, position, rotation };
}

/** Along the mesh's own axes. */
function boundsOf({ geometry, matrix }: Piece, type: "box" | "sphere"): ColliderDefInit {
  const { rotation } = partsOf(matrix);
  const { vertices } = surfaceOf(
    geometry,
    new Matrix4().makeRotationFromQuaternion(rotation).transpose().multiply(matrix),
  );
  const box = new Box3().setFromArray(vertices);
  const center = box.getCenter(new Vector3());
  let radius = 0;
  const vertex = new Vector3();
  for (let at = 0; at < vertices.length; at += 3)
    radius = Math.max(radius, vertex.fromArray(vertices, at).distanceTo(center));
  const shape = type === "box" ? { type, halfExtents: box.getSize(vertex).divideScalar(2) } : { type, radius };
  return { shape, position: center.applyQuaternion(rotation), rotation };
}
