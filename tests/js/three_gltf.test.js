// glTF scenes through three.js's loader, against the native command line.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, it } from "node:test";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { copyFixture } from "./gltf_fixtures.js";
import { at, DT, leanSolid as cairn, near, run, solid } from "./spaces.js";
import { assertLooksAlike, nearPoint, play, setUp } from "./three.js";

// The loader's files need this of a browser. Its images are left out.
globalThis.ProgressEvent ??= class {};
const loader = new GLTFLoader().register(() => ({ name: "no textures", loadTexture: async () => new THREE.Texture() }));
loader.setMeshoptDecoder(MeshoptDecoder);
const load = (path) => loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");

const folder = mkdtempSync(join(tmpdir(), "cairn-"));
after(() => rmSync(folder, { recursive: true }));
const fixture = (name) => copyFixture(name, folder);
const corpus = process.env.CAIRN_GLTF_CORPUS && join(process.env.CAIRN_GLTF_CORPUS, "samples");
const samples = corpus ? readdirSync(corpus).filter((name) => name.endsWith(".glb")) : [];

const own = [...["mechanism", "animated", "godot"].map(fixture), "tests/js/compressed/meshopt.gltf"];

for (const path of [...own, ...samples.map((name) => join(corpus, name))]) {
  it(`shows ${basename(path)} as it is, and runs it with the native hash`, async () => {
    const { world, physics } = setUp(cairn);
    const gltf = await load(path);
    const { bodies } = await physics.addGltf(gltf);
    const still = gltf.animations.length === 0 ? bodies.map((body) => physics.objectOf(body).object) : [];
    const before = still.map(({ matrixWorld }) => matrixWorld.clone());
    physics.sync();
    gltf.scene.updateMatrixWorld();
    still.forEach(({ matrixWorld, name }, i) =>
      assert.ok(
        matrixWorld.elements.every((x, k) => Math.abs(x - before[i].elements[k]) < 1e-4),
        name,
      ),
    );
    while (world.stepCount() < 60) physics.step(DT / 2);
    const native = execFileSync("build/bin/cairn", ["run", path, "--steps", "60", "--json"], { stdio: "pipe" });
    assert.equal(world.hash(), BigInt(`0x${JSON.parse(native).hash}`));
    gltf.scene.updateMatrixWorld();
    for (const body of bodies) {
      const drawn = new THREE.Vector3().setFromMatrixPosition(physics.objectOf(body).object.matrixWorld);
      nearPoint(drawn, physics.driver.interpolatedPose(body).position, 1e-4);
    }
    world.dispose();
  });
}

for (const name of ["mechanism", "animated"]) {
  it(`runs a moved and turned clone of ${name} as it runs the first`, async () => {
    const { world, physics } = setUp(cairn);
    const gltf = await load(fixture(name));
    const copy = gltf.scene
      .clone()
      .translateY(500)
      .rotateY(Math.PI / 2);
    const first = await physics.addGltf(gltf);
    const alone = setUp(cairn);
    run(alone.world, 7);
    const second = await alone.physics.addGltf(gltf, copy);
    for (const each of [physics, alone.physics]) play(each, 10);
    first.bodies.forEach((body, i) => {
      const { x, y, z } = world.position(body);
      nearPoint(alone.world.position(second.bodies[i]), at(z, y + 500, -x), 0.01);
    });
    physics.remove(gltf.scene);
    play(physics, 1);
    assert.deepEqual([world.bodyCount(), world.jointCount()], [0, 0]);
  });
}

it("takes any scale of a scene into its colliders", async () => {
  for (const scale of [
    [0.5, 0.5, 0.5],
    [1, 3, 0.5],
    [1, 1, -2],
  ]) {
    const { world, physics, scene } = setUp(cairn, { gravity: at(0, 0) });
    const gltf = await load("tests/js/compressed/meshopt.gltf");
    scene.add(gltf.scene.translateX(1).rotateX(0.4));
    gltf.scene.scale.set(...scale);
    scene.updateMatrixWorld();
    const centers = gltf.scene.children.map((child) => child.getWorldPosition(new THREE.Vector3()));
    await physics.addGltf(gltf);
    play(physics, 2);
    scene.updateMatrixWorld();
    for (const center of centers) assertLooksAlike(world, scene, center);
  }
});

it("lengthens the rope of a scene that is scaled", async () => {
  const [small, large] = await Promise.all(
    [1, 2].map(async (size) => {
      const { world, physics } = setUp(cairn);
      const gltf = await load(fixture("mechanism"));
      // A weight on a rope, which is slack at first.
      const { nodes, extensions } = gltf.parser.json;
      extensions.KHR_physics_rigid_bodies.physicsJoints[0] = { limits: [{ linearAxes: [0, 1, 2], max: 2 }] };
      nodes[0].extensions = {};
      nodes[1].extensions.KHR_physics_rigid_bodies.motion = { isKinematic: true };
      nodes[4].translation = [0, -0.9, 0];
      gltf.scene.scale.setScalar(size);
      const { bodies, warnings } = await physics.addGltf(gltf);
      assert.deepEqual(warnings, []);
      play(physics, 60);
      return new THREE.Vector3().copy(world.position(bodies[1])).sub(world.position(bodies[0]));
    }),
  );
  near(small.length(), 2, 0.02);
  near(large.length(), 4, 0.04);
});

it("grows a given inertia with the scene, and warns of lengths that cannot grow", async () => {
  const { world, physics } = setUp(cairn);
  const [even, uneven] = await Promise.all([0, 1].map(() => load(fixture("mechanism"))));
  even.scene.scale.setScalar(3);
  uneven.scene.scale.y = 2;
  const { mass, inertia } = world.bodyDef((await physics.addGltf(even)).bodies[1]).mass;
  assert.deepEqual([mass, inertia.moments], [2, at(9, 18, 27)]);
  assert.match((await physics.addGltf(uneven)).warnings.at(-1), /^node 2: .*keeps the lengths/);
});

it("moves a node with its collider when that is split off", async () => {
  const { world, physics } = setUp(solid);
  const gltf = await load(fixture("mechanism"));
  gltf.parser.json.nodes[1].extensions.KHR_physics_rigid_bodies.motion = {};
  const { bodies } = await physics.addGltf(gltf);
  const node = await gltf.parser.getDependency("node", 2);
  const fragment = world.splitBody(bodies[1], physics.collidersOf(node));
  world.teleport(fragment, { position: at(7, 8, 9) });
  physics.sync();
  nearPoint(node.getWorldPosition(new THREE.Vector3()), at(7, 8, 9), 1e-5);
});

it("does not animate the bodies that get the handles of an undone scene", async () => {
  const { world, physics } = setUp(cairn, { gravity: at(0, 0) });
  const start = world.checkpoint();
  const { bodies } = await physics.addGltf(await load(fixture("animated")));
  world.restore(start);
  for (const body of bodies) assert.equal(world.addBody({ kind: "kinematic" }), body);
  play(physics, 70);
  for (const body of bodies) assert.deepEqual(world.pose(body).rotation, { x: 0, y: 0, z: 0, w: 1 });
});

it("says why it refuses a scene, and adds none of it", async () => {
  const { world, physics } = setUp(cairn);
  const [sheared, twice, broken] = await Promise.all([0, 1, 2].map(() => load(fixture("mechanism"))));
  new THREE.Group().add(sheared.scene.rotateZ(1)).scale.x = 2;
  broken.parser.json.nodes[0].extensions = { KHR_physics_rigid_bodies: { motion: { mass: -1 } } };
  await physics.addGltf(twice);
  const hash = world.hash();
  for (const [gltf, message] of [
    [sheared, /sheared/],
    [twice, /already follows/],
    [broken, /node 0.*mass/],
    [await load(fixture("plain")), /no physics/],
    [twice.scene, /what GLTFLoader gives/],
  ]) {
    await assert.rejects(physics.addGltf(gltf), { name: "CairnError", message });
  }
  assert.equal(world.hash(), hash);
});
