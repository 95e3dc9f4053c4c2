// Colliders are where three.js draws, whatever kind of mesh it is.
import assert from "node:assert/strict";
import { it } from "node:test";
import * as THREE from "three";
import { interleaveAttributes, mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { at, near, solid as cairn } from "./spaces.js";
import { assertLooksAlike, meshAt, nearPoint, play, setUp, worldVertices } from "./three.js";

const twoCubes = () => mergeGeometries([new THREE.BoxGeometry(), new THREE.BoxGeometry().translate(0, 0, 30)]);

/** Its bone scales it, as in a file whose vertices are quantised. */
function skinnedCube() {
  const geometry = new THREE.BoxGeometry(1000, 1000, 1000);
  const weights = new Float32Array(4 * 24).map((_, i) => (i % 4 === 0 ? 1 : 0));
  geometry.setAttribute("skinIndex", new THREE.BufferAttribute(new Uint16Array(4 * 24), 4));
  geometry.setAttribute("skinWeight", new THREE.BufferAttribute(weights, 4));
  const [mesh, bone] = [new THREE.SkinnedMesh(geometry), new THREE.Bone()];
  mesh.bind(new THREE.Skeleton([bone]));
  bone.scale.set(0.001, 0.002, 0.001);
  bone.rotation.x = 1;
  return new THREE.Group().add(mesh, bone);
}

function morphedCube() {
  const geometry = new THREE.BoxGeometry();
  geometry.morphAttributes.position = [new THREE.BoxGeometry(2, 3, 4).attributes.position];
  return Object.assign(new THREE.Mesh(geometry), { morphTargetInfluences: [0.5] });
}

const MESHES = {
  "a skin": skinnedCube,
  "a morph target": morphedCube,
  "a draw range"() {
    const geometry = twoCubes();
    geometry.setDrawRange(36, 36);
    return meshAt(geometry, 0, 0, -30);
  },
  "vertices that it does not use": () => meshAt(twoCubes().setIndex(new THREE.BoxGeometry().index)),
  "interleaved and quantised vertices"() {
    const geometry = new THREE.DodecahedronGeometry();
    const [position, normal] = ["position", "normal"].map((name) => {
      const numbers = Int16Array.from(geometry.attributes[name].array, (x) => 32767 * x);
      return new THREE.BufferAttribute(numbers, 3, true);
    });
    [geometry.attributes.normal, geometry.attributes.position] = interleaveAttributes([normal, position]);
    return meshAt(geometry);
  },
  "a batch"() {
    const batch = new THREE.BatchedMesh(4, 1000, 1000, new THREE.MeshBasicMaterial());
    const shapes = [new THREE.BoxGeometry(), new THREE.CylinderGeometry(0.4, 0.4, 3, 5)].map((geometry) =>
      batch.addGeometry(geometry),
    );
    for (const i of [0, 1, 2, 3])
      batch.setMatrixAt(
        batch.addInstance(shapes[i % 2]),
        new THREE.Matrix4().makeRotationZ(i).setPosition(0.1 * i, 0, 0),
      );
    return batch.deleteInstance(1);
  },
  "an instance that is hidden"() {
    const crowd = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 2);
    crowd.setMatrixAt(0, new THREE.Matrix4().makeScale(0, 0, 0));
    return crowd;
  },
};

for (const [name, make] of Object.entries(MESHES)) {
  it(`fits a mesh with ${name}`, () => {
    for (const kind of ["dynamic", "fixed"]) {
      const { world, physics, scene } = setUp(cairn);
      const holder = new THREE.Group().add(make()).translateX(5).rotateY(1);
      holder.scale.set(2, -1, 1.5);
      scene.add(holder);
      physics.add(holder, { kind });
      scene.updateMatrixWorld();
      holder.traverse(({ material }) => material && (material.side = THREE.DoubleSide));
      assertLooksAlike(world, holder, at(5, 0));
    }
  });
}

it("counts only the finest level of detail", () => {
  const { world, physics } = setUp(cairn);
  const levels = new THREE.LOD().addLevel(meshAt(new THREE.BoxGeometry(2, 2, 2)), 50);
  levels.addLevel(meshAt(new THREE.BoxGeometry()), 0);
  near(world.massProperties(physics.add(levels, {}, { density: 7 })).mass, 7, 1e-5);
});

it("starts a soft body as its mesh is morphed, and about its pivot", () => {
  const { physics } = setUp(cairn, { gravity: at(0, 0) });
  const mesh = Object.assign(morphedCube(), { pivot: new THREE.Vector3(1, 0, 0) }).rotateY(Math.PI);
  physics.addSoft(mesh, { kind: "shell" });
  physics.sync();
  mesh.updateMatrixWorld();
  const { min, max } = new THREE.Box3().setFromObject(mesh, true);
  nearPoint(min, at(2 - 0.75, -1, -1.25), 1e-4);
  nearPoint(max, at(2 + 0.75, 1, 1.25), 1e-4);
});

it("leaves an object with a pivot where it was drawn", () => {
  const { physics } = setUp(cairn);
  const mesh = Object.assign(meshAt(new THREE.BoxGeometry()), { pivot: new THREE.Vector3(1, 0, 0) });
  physics.add(mesh, { angularVelocity: at(0, 0, 3) });
  play(physics, 20);
  const before = worldVertices(mesh);
  physics.unbind(mesh);
  worldVertices(mesh).forEach((corner, i) => nearPoint(corner, before[i], 1e-5));
});

it("keeps an object's size once its parent has been squashed", () => {
  const { physics, scene } = setUp(cairn, { gravity: at(0, 0) });
  const mesh = meshAt(new THREE.BoxGeometry(), 1, 2, 3).rotateZ(1);
  scene.add(mesh);
  physics.add(mesh);
  const before = worldVertices(mesh);
  for (const height of [0.5, 0, 1]) {
    scene.scale.y = height;
    play(physics, 2);
  }
  worldVertices(mesh).forEach((corner, i) => nearPoint(corner, before[i], 1e-5));
});

it("refuses what would be drawn apart from its body, or have two, and changes nothing", () => {
  const { world, physics } = setUp(cairn);
  const [skin] = skinnedCube().children;
  const axle = new THREE.Group().add(meshAt(new THREE.BoxGeometry()));
  physics.add(new THREE.Group().add(axle));
  const crowd = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
  const hash = world.hash();
  for (const [call, message] of [
    [() => physics.add(skin), /where its bones are/],
    [() => physics.addSoft(skin), /cannot be soft/],
    [() => physics.add(axle), /already a part/],
    [() => physics.addBreakable(crowd, {}, { shape: "hulls" }), /one convex shape/],
    [() => physics.addInstances(crowd, (i) => ({ gravityScale: i === 2 ? NaN : 1 })), /^instance 2 .*gravity scale/],
  ]) {
    assert.throws(call, { name: "CairnError", message });
  }
  assert.equal(world.hash(), hash);
});

it("uploads instances only while something moves", () => {
  const { world, physics } = setUp(cairn);
  const crowd = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 1);
  const [body] = physics.addInstances(crowd, { kind: "fixed" });
  const drawnAt = () => at(...crowd.instanceMatrix.array.slice(12, 15));
  play(physics, 1);
  const { version } = crowd.instanceMatrix;
  play(physics, 3);
  assert.equal(crowd.instanceMatrix.version, version);
  world.teleport(body, { position: at(4, 0) });
  physics.sync();
  assert.deepEqual([drawnAt(), crowd.instanceMatrix.version], [at(4, 0), version + 1]);
  crowd.position.y = 1;
  physics.sync();
  assert.deepEqual(drawnAt(), at(4, -1));
});
