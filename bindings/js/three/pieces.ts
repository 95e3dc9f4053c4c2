// The meshes and instances of an object, as three.js draws them.
import {
  BufferAttribute,
  BufferGeometry,
  Matrix4,
  Vector3,
  type BatchedMesh,
  type InstancedMesh,
  type LOD,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from "three";
import { is } from "./engine.js";

export interface Piece {
  object: Mesh;
  instance: number | null;
  geometry: BufferGeometry;
  /** From the geometry's frame to the body's. */
  matrix: Matrix4;
}

const isMesh = (object: Object3D): object is Mesh => is(object, "Mesh");
const isInstanced = (object: Object3D): object is InstancedMesh => is(object, "InstancedMesh");
const isBatched = (object: Object3D): object is BatchedMesh => is(object, "BatchedMesh");
const isSkinned = (object: Object3D): object is SkinnedMesh => is(object, "SkinnedMesh");
const hasLevels = (object: Object3D): object is LOD => is(object, "LOD");

export const hasInstances = (object: Object3D): object is InstancedMesh | BatchedMesh =>
  isInstanced(object) || isBatched(object);

/** The meshes at and below an object, short of those that are `apart`. `matrix` takes it to the body's frame. */
export function piecesOf(object: Object3D, matrix: Matrix4, isApart: (object: Object3D) => boolean): Piece[] {
  const coarser = hasLevels(object) ? object.levels.slice(1).map((level) => level.object) : [];
  const below = object.children
    .filter((child) => !isApart(child) && !coarser.includes(child))
    .flatMap((child) => piecesOf(child, matrix.clone().multiply(child.matrix), isApart));
  return isMesh(object) ? [...ownPieces(object, matrix), ...below] : below;
}

function ownPieces(object: Mesh, matrix: Matrix4): Piece[] {
  if (!hasInstances(object)) return [{ object, instance: null, geometry: posedGeometry(object), matrix }];
  const pieces = isBatched(object) ? batchOf(object, matrix) : instancesOf(object, matrix);
  // That is how an instance is hidden.
  return pieces.filter((piece) => piece.matrix.getMaxScaleOnAxis() !== 0);
}

export function instancesOf(object: InstancedMesh, parent: Matrix4, count = object.count): Piece[] {
  const { geometry, instanceMatrix } = object;
  return Array.from({ length: count }, (_, instance) => {
    const matrix = new Matrix4().fromArray(instanceMatrix.array, 16 * instance).premultiply(parent);
    return { object, instance, geometry, matrix };
  });
}

function batchOf(object: BatchedMesh, parent: Matrix4): Piece[] {
  const geometries: (BufferGeometry | undefined)[] = [];
  const pieces: Piece[] = [];
  const count = object.instanceCount;
  for (let instance = 0; pieces.length < count; instance++) {
    let id: number;
    try {
      id = object.getGeometryIdAt(instance);
    } catch {
      continue; // It was deleted, which three.js tells in no other way.
    }
    const { start, count } = object.getGeometryRangeAt(id);
    const geometry = (geometries[id] ??= variantOf(object.geometry, object.geometry.getAttribute("position")));
    geometry.setDrawRange(start, count);
    pieces.push({
      object,
      instance,
      geometry,
      matrix: object.getMatrixAt(instance, new Matrix4()).premultiply(parent),
    });
  }
  return pieces;
}

/** It has the same triangles, and only their positions. */
function variantOf(
  { index, drawRange }: BufferGeometry,
  position: BufferGeometry["attributes"][string],
): BufferGeometry {
  const variant = new BufferGeometry().setIndex(index).setAttribute("position", position);
  variant.setDrawRange(drawRange.start, drawRange.count);
  return variant;
}

/** Its geometry, as its skin and its morph targets now have that. */
export function posedGeometry(mesh: Mesh): BufferGeometry {
  const { geometry } = mesh;
  const isMorphed = mesh.morphTargetInfluences?.some((influence) => influence !== 0) ?? false;
  if (!(isMorphed || isSkinned(mesh)) || !geometry.hasAttribute("position")) return geometry;
  if (isSkinned(mesh)) {
    for (const bone of mesh.skeleton.bones) bone.updateWorldMatrix(true, false);
    mesh.updateMatrixWorld(); // which also finds its bind matrix
  }
  const posed = new BufferAttribute(new Float32Array(3 * geometry.getAttribute("position").count), 3);
  const vertex = new Vector3();
  for (let i = 0; i < posed.count; i++) mesh.getVertexPosition(i, vertex).toArray(posed.array, 3 * i);
  return variantOf(geometry, posed);
}

/** Whether a mesh is drawn at bones that would stay behind if `root` moved. */
export function hasBonesOutside(mesh: Mesh, root: Object3D): boolean {
  if (!isSkinned(mesh) || mesh.bindMode !== "attached") return false;
  const isWithin = (object: Object3D | null): boolean =>
    object !== null && (object === root || isWithin(object.parent));
  return !mesh.skeleton.bones.every(isWithin);
}
