import * as THREE from "three";
import { PhysicsScene } from "../../build/package/three/index.js";
import { DT, near } from "./spaces.js";

export function setUp(cairn, def) {
  const world = new cairn.World(def);
  return { world, physics: new PhysicsScene(cairn, world), scene: new THREE.Scene() };
}

export function meshAt(geometry, x = 0, y = 0, z = 0) {
  const mesh = new THREE.Mesh(geometry);
  mesh.position.set(x, y, z);
  return mesh;
}

export function play(physics, frames) {
  for (let i = 0; i < frames; i++) physics.step(DT);
}

/** Where a renderer would draw them. */
export function worldVertices(object) {
  let root = object;
  while (root.parent) root = root.parent;
  root.updateMatrixWorld();
  const { position } = object.geometry.attributes;
  return Array.from({ length: position.count }, (_, i) =>
    new THREE.Vector3().fromBufferAttribute(position, i).applyMatrix4(object.matrixWorld),
  );
}

export const centerOf = (points) => new THREE.Box3().setFromPoints(points).getCenter(new THREE.Vector3());

export function nearPoint(point, expected, error) {
  for (const axis of "xyz") near(point[axis], expected[axis], error);
}

/** As a renderer decides it. */
export function isDrawn(object) {
  let isVisible = object.visible && object.layers.isEnabled(0);
  object.traverseAncestors(({ visible }) => (isVisible &&= visible));
  return isVisible;
}

/** Where a mesh or one of its instances is drawn, or null if it is not. */
export function drawnMatrix(object, instance) {
  object.updateWorldMatrix(true, false);
  const matrix = new THREE.Matrix4();
  if (instance !== undefined) object.getMatrixAt(instance, matrix);
  return isDrawn(object) && matrix.determinant() !== 0 ? matrix.premultiply(object.matrixWorld) : null;
}

/** Rays from all round meet the colliders where three.js finds the meshes. */
export function assertLooksAlike(world, object, center) {
  let hits = 0;
  for (let i = 0; i < 60; i++) {
    const direction = new THREE.Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / 60), 2.4 * i);
    const origin = direction.clone().multiplyScalar(-20).add(center);
    const seen = new THREE.Raycaster(origin, direction).intersectObject(object)[0];
    const felt = world.castRay({ origin, travel: direction.clone().multiplyScalar(40) });
    near(40 * (felt?.fraction ?? 1), seen?.distance ?? 40, 1e-3);
    if (seen) hits++;
  }
  near(hits, 60, 0);
}
