// Soft bodies from meshes, and geometry that follows them.
import type { BodyId, Geometry, SoftBodyDefInit, SoftMesh, SoftView, World } from "cairn-physics/3d-full";
import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Matrix3,
  Quaternion,
  Vector3,
  type LineSegments,
  type Mesh,
} from "three";
import { refuse, type Cairn } from "./engine.js";
import { takePosition, type Follower, type Parents } from "./followers.js";
import { indicesOf, verticesOf } from "./geometry.js";
import type { Mount } from "./mounts.js";
import { posedGeometry } from "./pieces.js";
import type { Poses } from "./poses.js";

export interface SoftOptions extends Omit<SoftBodyDefInit, "mesh" | "position" | "rotation"> {
  /** A `cloth`, the default, and a `shell` have the mesh's own triangles. A `solid` fills it with cells. */
  kind?: "cloth" | "shell" | "solid" | undefined;
  /** m. The size of a solid's cells. */
  spacing?: number | undefined;
  /** Whether to pin the point that is at this place in the world. */
  pin?: ((position: Vector3) => boolean) | undefined;
}

/** Fills a geometry from a soft body, in the world's axes. */
export interface Skin {
  readonly geometry: BufferGeometry;
  update(world: World, body: BodyId, view: SoftView): void;
}

function changing(numbers: Float32Array): BufferAttribute {
  return new BufferAttribute(numbers, 3).setUsage(DynamicDrawUsage);
}

/** One that `withRoom` gave it. */
function attributeOf(geometry: BufferGeometry, name: string): BufferAttribute {
  return geometry.getAttribute(name) as BufferAttribute;
}

function numbersOf(geometry: BufferGeometry, name: string): Float32Array {
  return attributeOf(geometry, name).array as Float32Array;
}

/** The geometry gets arrays of its own, whatever it had, and nothing else moves its vertices. */
function withRoom(geometry: BufferGeometry, count: number): BufferGeometry {
  geometry.morphAttributes = {};
  for (const name of ["position", "normal"]) geometry.setAttribute(name, changing(new Float32Array(3 * count)));
  return geometry;
}

/** A vertex for each corner of a face, so that a tear only changes which point each follows. */
export class CornerSkin implements Skin {
  #shape: Geometry | null = null;
  #faces: Uint32Array = new Uint32Array();
  #points = new Float32Array();

  constructor(
    private readonly cairn: Cairn,
    readonly geometry: BufferGeometry,
    /** For each vertex, its place in the faces. Without this, the vertices are the faces' own corners. */
    private readonly corners?: Uint32Array,
  ) {
    if (corners) withRoom(geometry, corners.length);
  }

  update(world: World, body: BodyId, view: SoftView): void {
    const mesh = world.softMesh(body);
    if (mesh.geometry !== this.#shape) this.#takeFaces(mesh);
    this.#spread(world.softPositions(body, view, this.#points), "position");
    this.#spread(world.softNormals(body, view, this.#points), "normal");
  }

  #takeFaces(mesh: SoftMesh): void {
    const faces = this.cairn.readSoftFaces(mesh);
    if (!this.corners && faces.length !== this.#faces.length) {
      this.geometry.dispose();
      withRoom(this.geometry, faces.length);
    }
    this.#faces = this.corners?.map((corner) => faces[corner]) ?? faces;
    this.#points = new Float32Array(this.cairn.readSoftMesh(mesh).length);
    this.#shape = mesh.geometry;
  }

  #spread(points: Float32Array, name: string): void {
    const out = numbersOf(this.geometry, name);
    this.#faces.forEach((point, i) => {
      for (let axis = 0; axis < 3; axis++) out[3 * i + axis] = points[3 * point + axis];
    });
  }
}

/** Vertices that ride in the cells of a solid. */
class EmbeddedSkin implements Skin {
  constructor(
    readonly geometry: BufferGeometry,
    private readonly embedding: Float32Array,
    private readonly isMirrored: boolean,
  ) {
    withRoom(geometry, geometry.getAttribute("position").count);
  }

  update(world: World, body: BodyId, view: SoftView): void {
    world.softVertices(body, this.embedding, view, numbersOf(this.geometry, "position"));
    this.geometry.computeVertexNormals();
    if (this.isMirrored) attributeOf(this.geometry, "normal").applyMatrix3(new Matrix3().multiplyScalar(-1));
  }
}

/** The engine welds vertices and drops or turns triangles, so each triangle's face is found by where it lies. */
function cornersOf(cairn: Cairn, mesh: SoftMesh, vertices: Float32Array, indices: Uint32Array): Uint32Array {
  const [points, faces] = [cairn.readSoftMesh(mesh), cairn.readSoftFaces(mesh)];
  const centers = new Float32Array(indices.length);
  indices.forEach((vertex, i) => {
    for (let axis = 0; axis < 3; axis++) centers[i - (i % 3) + axis] += vertices[3 * vertex + axis] / 3;
  });
  const embedding = cairn.embedVertices(mesh, centers);
  const [a, b] = [new Vector3(), new Vector3()];
  return indices.map((vertex, i) => {
    const first = 3 * embedding[4 * Math.floor(i / 3)];
    a.fromArray(vertices, 3 * vertex);
    const gaps = [0, 1, 2].map((k) => a.distanceToSquared(b.fromArray(points, 3 * faces[first + k])));
    return first + gaps.indexOf(Math.min(...gaps));
  });
}

/** The soft mesh is in the world's axes, about the object's origin. */
export function softMeshOf(cairn: Cairn, object: Mesh, { kind = "cloth", spacing }: SoftOptions): [SoftMesh, Skin] {
  if (!["cloth", "shell", "solid"].includes(kind)) refuse(cairn, "kind must be one of: cloth, shell, solid");
  if ((kind === "solid") !== (spacing !== undefined))
    refuse(cairn, "a solid needs a spacing, and nothing else takes one");
  const { geometry, matrixWorld } = object;
  const isMirrored = matrixWorld.determinant() < 0;
  const vertices = verticesOf(posedGeometry(object), matrixWorld.clone().setPosition(0, 0, 0));
  const indices = indicesOf(geometry);
  if (spacing !== undefined) {
    const mesh = cairn.makeSolidWithin(vertices, indices, spacing);
    return [
      mesh,
      new EmbeddedSkin(new BufferGeometry().copy(geometry), cairn.embedVertices(mesh, vertices), isMirrored),
    ];
  }
  const wound = isMirrored ? indices.map((_, i) => indices[i + 2 - 2 * (i % 3)]) : indices;
  const mesh = kind === "cloth" ? cairn.makeCloth(vertices, wound) : cairn.makeShell(vertices, wound);
  const copy = geometry.index ? geometry.toNonIndexed() : new BufferGeometry().copy(geometry);
  return [mesh, new CornerSkin(cairn, copy, cornersOf(cairn, mesh, vertices, indices))];
}

const origin = new Vector3();
const unused = new Quaternion();
const linear = new Matrix3();

/** The object goes with the body's centre, so that its vertices stay small wherever that is. */
export class SoftFollower implements Follower {
  constructor(
    readonly object: Mesh | LineSegments,
    readonly mounts: readonly [Mount],
    private readonly world: World,
    private readonly skin: Skin,
  ) {
    object.geometry = skin.geometry;
  }

  follow(poses: Poses, first: number, parents: Parents, alpha: number): boolean {
    const { object, world, skin } = this;
    const [{ body }] = this.mounts;
    if (!poses.get(first, origin, unused) || world.softKind(body) === null) return false;
    skin.update(world, body, { fraction: alpha, origin });
    if (object.matrixAutoUpdate) object.updateMatrix();
    object.matrix.setPosition(origin.applyMatrix4(parents.inwardOf(object.parent).matrix));
    takePosition(object);
    object.matrixWorldNeedsUpdate = true;
    const inward = parents.inwardOf(object).matrix;
    const { geometry } = skin;
    attributeOf(geometry, "position").applyMatrix3(linear.setFromMatrix4(inward)).needsUpdate = true;
    attributeOf(geometry, "normal").applyNormalMatrix(linear.getNormalMatrix(inward)).needsUpdate = true;
    geometry.boundingBox = geometry.boundingSphere = null;
    return true;
  }

  release(): void {
    // The object keeps its last shape.
  }
}
