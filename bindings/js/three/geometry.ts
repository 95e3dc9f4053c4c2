// What the engine needs of a BufferGeometry.
import type { ShapeInit } from "cairn-physics/3d-full";
import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Matrix4,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
} from "three";
import { areEqual, ROUNDING } from "./frames.js";

/** A cylinder or a cone with fewer sides is meant to have corners. */
const ROUND_SIDES = 12;

/** All, or the `chosen`, in one row, however they are stored. */
export function verticesOf(geometry: BufferGeometry, matrix?: Matrix4, chosen?: Uint32Array): Float32Array {
  const position = geometry.getAttribute("position");
  const count = chosen?.length ?? position.count;
  const vertices = new Float32Array(3 * count);
  const vertex = new Vector3();
  for (let i = 0; i < count; i++) {
    vertex.fromBufferAttribute(position, chosen?.[i] ?? i);
    (matrix ? vertex.applyMatrix4(matrix) : vertex).toArray(vertices, 3 * i);
  }
  return vertices;
}

export function indicesOf(geometry: BufferGeometry): Uint32Array {
  if (geometry.index !== null) return Uint32Array.from(geometry.index.array);
  return new Uint32Array(geometry.getAttribute("position").count).map((_, i) => i);
}

export interface Surface {
  vertices: Float32Array;
  indices: Uint32Array;
}

/** The first corner that is drawn, and the one after the last. */
function rangeOf(geometry: BufferGeometry): { start: number; end: number; isAll: boolean } {
  const all = (geometry.index ?? geometry.getAttribute("position")).count;
  const start = Math.max(geometry.drawRange.start, 0);
  const end = Math.max(start, Math.min(geometry.drawRange.start + geometry.drawRange.count, all));
  return { start, end, isAll: start === 0 && end === all };
}

export function isEmpty(geometry: BufferGeometry): boolean {
  if (!geometry.hasAttribute("position")) return true;
  const { start, end } = rangeOf(geometry);
  return start === end;
}

/** The triangles that are drawn, and only their vertices: a geometry may share its list of those with others. */
export function surfaceOf(geometry: BufferGeometry, matrix?: Matrix4): Surface {
  const { index } = geometry;
  const { start, end } = rangeOf(geometry);
  const corners = new Uint32Array(end - start).map((_, i) => index?.getX(start + i) ?? start + i);
  const used = corners
    .slice()
    .sort()
    .filter((vertex, i, sorted) => vertex !== sorted[i - 1]);
  const vertices = verticesOf(geometry, matrix, used);
  if (used.at(-1) === used.length - 1) return { vertices, indices: corners };
  const places = new Map(Array.from(used, (vertex, place) => [vertex, place]));
  return { vertices, indices: corners.map((vertex) => places.get(vertex) ?? 0) };
}

/** It changes whenever three.js would draw other triangles. */
export function versionOf(geometry: BufferGeometry): unknown[] {
  const position = geometry.getAttribute("position");
  const { index, drawRange } = geometry;
  const { version } = "data" in position ? position.data : position;
  return [position, version, index, index?.version, drawRange.start, drawRange.count];
}

export interface Primitive {
  /** From the shape's own frame to the geometry's. */
  matrix: Matrix4;
  /** Null if the shape cannot take that scale. */
  shapeAt: (scale: Vector3) => ShapeInit | null;
}

/** A geometry as its constructor made it, and its shape. */
interface Original {
  geometry: BufferGeometry;
  shapeAt: Primitive["shapeAt"];
}

function isUniform({ x, y, z }: Vector3): boolean {
  return areEqual(x, y) && areEqual(x, z);
}

function box({ width, height, depth, ...rest }: BoxGeometry["parameters"]): Original {
  return {
    geometry: new BoxGeometry(width, height, depth, rest.widthSegments, rest.heightSegments, rest.depthSegments),
    shapeAt: (scale) => ({
      type: "box",
      halfExtents: new Vector3(width, height, depth).multiply(scale).divideScalar(2),
    }),
  };
}

function sphere({ radius, widthSegments, heightSegments }: SphereGeometry["parameters"]): Original {
  return {
    geometry: new SphereGeometry(radius, widthSegments, heightSegments),
    shapeAt: (scale) => (isUniform(scale) ? { type: "sphere", radius: radius * scale.x } : null),
  };
}

function capsule({ radius, height, ...rest }: CapsuleGeometry["parameters"]): Original {
  return {
    geometry: new CapsuleGeometry(radius, height, rest.capSegments, rest.radialSegments, rest.heightSegments),
    shapeAt: (scale) =>
      isUniform(scale) ? { type: "capsule", radius: radius * scale.x, halfHeight: (height * scale.x) / 2 } : null,
  };
}

/** A cone is one with no top. */
function cylinder({
  radiusTop,
  radiusBottom,
  height,
  ...rest
}: Omit<CylinderGeometry["parameters"], "openEnded">): Original | null {
  if (rest.radialSegments < ROUND_SIDES) return null;
  return {
    geometry: new CylinderGeometry(radiusTop, radiusBottom, height, rest.radialSegments, rest.heightSegments),
    shapeAt({ x, y, z }): ShapeInit | null {
      if (!areEqual(x, z)) return null;
      const [halfHeight, radius] = [(height * y) / 2, radiusBottom * x];
      if (radiusTop === radiusBottom) return { type: "cylinder", radius, halfHeight };
      if (radiusTop === 0) return { type: "cone", radius, halfHeight };
      return { type: "taperedCylinder", topRadius: radiusTop * x, bottomRadius: radius, halfHeight };
    },
  };
}

function originalOf(geometry: BufferGeometry): Original | null {
  if (geometry instanceof BoxGeometry) return box(geometry.parameters);
  if (geometry instanceof SphereGeometry) return sphere(geometry.parameters);
  if (geometry instanceof CapsuleGeometry) return capsule(geometry.parameters);
  if (geometry instanceof ConeGeometry)
    return cylinder({ ...geometry.parameters, radiusTop: 0, radiusBottom: geometry.parameters.radius });
  return geometry instanceof CylinderGeometry ? cylinder(geometry.parameters) : null;
}

/** The transform that takes each of these vertices to its twin, if there is one. It is found by least squares. */
function transformBetween(from: Float32Array, to: Float32Array): Matrix4 | null {
  if (from.length !== to.length) return null;
  if (from.every((x, i) => x === to[i])) return new Matrix4();
  const timesFrom = (vertices: Float32Array): Matrix4 => {
    const sum = new Matrix4().multiplyScalar(0);
    for (let at = 0; at < from.length; at += 3) {
      for (let i = 0; i < 16; i++) {
        const [row, column] = [i % 4, i >> 2];
        sum.elements[i] += (row < 3 ? vertices[at + row] : 1) * (column < 3 ? from[at + column] : 1);
      }
    }
    return sum;
  };
  const matrix = timesFrom(to).multiply(timesFrom(from).invert());
  const slack = ROUNDING * to.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  const [a, b] = [new Vector3(), new Vector3()];
  for (let at = 0; at < from.length; at += 3) {
    if (!(a.fromArray(from, at).applyMatrix4(matrix).distanceTo(b.fromArray(to, at)) <= slack)) return null;
  }
  return matrix;
}

/** A geometry keeps its `parameters` through `rotateX`, `translate` and any other edit, so its vertices decide. */
export function primitiveOf(geometry: BufferGeometry): Primitive | null {
  const found = rangeOf(geometry).isAll ? originalOf(geometry) : null;
  const matrix = found && transformBetween(verticesOf(found.geometry), verticesOf(geometry));
  return matrix && { matrix, shapeAt: found.shapeAt };
}
