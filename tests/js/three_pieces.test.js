// Meshes go with their colliders through breaks, splits, merges and rollbacks.
import assert from "node:assert/strict";
import { it } from "node:test";
import * as THREE from "three";
import { addFloor, at, box, DT, leanSolid, near, run, solid as cairn } from "./spaces.js";
import { drawnMatrix, isDrawn, meshAt, nearPoint, play, setUp } from "./three.js";

const BRICK = new THREE.BoxGeometry(0.4, 0.2, 0.2);
const cube = (x, y = 0) => meshAt(new THREE.BoxGeometry(), x, y, 0);
const PLACES = Array.from(
  { length: 48 },
  (_, i) => new THREE.Vector3(0.4 * (i % 6) - 1, 0.1 + 0.2 * Math.floor(i / 6), 0),
);

/** Each gives its root, and the object and the instance of each brick. */
const WALLS = {
  meshes() {
    const bricks = PLACES.map((place) => meshAt(BRICK, ...place));
    return [new THREE.Group().add(...bricks), bricks.map((brick) => [brick])];
  },
  "meshes on a mesh"() {
    const [root, ...others] = PLACES.map((place) => meshAt(BRICK, ...place)).reverse();
    for (const brick of others) root.attach(brick);
    return [root, [root, ...others].reverse().map((brick) => [brick])];
  },
  instances() {
    const wall = new THREE.InstancedMesh(BRICK, undefined, PLACES.length);
    PLACES.forEach((place, i) => wall.setMatrixAt(i, new THREE.Matrix4().setPosition(place)));
    return [wall, PLACES.map((_, i) => [wall, i])];
  },
  "a batch"() {
    const wall = new THREE.BatchedMesh(PLACES.length, 24, 36);
    const shape = wall.addGeometry(BRICK);
    for (const place of PLACES) wall.setMatrixAt(wall.addInstance(shape), new THREE.Matrix4().setPosition(place));
    return [new THREE.Group().add(wall), PLACES.map((_, i) => [wall, i])];
  },
};

/** The corners of what is drawn are those of its collider, which is a box or the hull of a brick. */
function assertOnCollider(physics, [object, instance], collider) {
  const { world, driver } = physics;
  const matrix = drawnMatrix(object, instance);
  assert.equal(matrix !== null, world.containsCollider(collider));
  assert.equal(physics.bodyOf(object, instance), matrix && world.bodyOf(collider));
  if (matrix === null) return;
  const { position, rotation } = world.colliderDef(collider);
  const pose = driver.interpolatedPose(world.bodyOf(collider));
  const local = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => at(i & 1 ? 0.2 : -0.2, i & 2 ? 0.1 : -0.1, i & 4 ? 0.1 : -0.1));
  const corners = local.map((corner) => cairn.toWorld(pose, cairn.toWorld({ position, rotation }, corner)));
  for (const corner of local) {
    const drawn = new THREE.Vector3().copy(corner).applyMatrix4(matrix);
    near(Math.min(...corners.map((each) => drawn.distanceTo(each))), 0, 1e-4);
  }
}

for (const [name, make] of Object.entries(WALLS)) {
  it(`breaks a wall of ${name}, digs it, and rolls that back`, () => {
    const { world, physics, scene } = setUp(cairn);
    addFloor(world);
    const [root, bricks] = make();
    scene.add(root).scale.x = name === "meshes" ? -1 : 1;
    const wall = physics.addBreakable(root, { kind: "fixed" }, { density: 2000 }, { tension: 1e5, shear: 1e5 });
    const colliders = bricks.map((brick) => physics.collidersOf(...brick)[0]);
    const assertAll = () => bricks.forEach((brick, i) => assertOnCollider(physics, brick, colliders[i]));
    const start = world.checkpoint();

    world.removeCollider(colliders[42]);
    physics.sync();
    assertAll();
    const shot = { position: at(0.6, 1.3, 2), linearVelocity: at(0, 0, -30) };
    world.addBody(shot, { shape: { type: "sphere", radius: 0.3 }, density: 8000 });
    for (let frame = 0; frame < 12; frame++) {
      physics.step(2.5 * DT);
      assertAll();
    }
    const loose = bricks.findIndex((brick) => ![wall, null].includes(physics.bodyOf(...brick)));
    const fragment = world.bodyOf(colliders[loose]);
    const [object, instance = null] = bricks[loose];
    assert.deepEqual(physics.objectOfCollider(colliders[loose]), { object, instance });
    assert.deepEqual(physics.objectOf(fragment), physics.objectOfCollider(world.colliders(fragment)[0]));
    for (const gone of [wall, fragment]) {
      world.removeBody(gone);
      physics.sync();
      assertAll();
    }

    world.restore(start);
    physics.sync();
    assertAll();
    world.explode({ center: at(0, 0.8, 0.5), radius: 3, impulse: 5e4 });
    run(world, 5);
    physics.sync();
    assertAll();
    assert.ok(world.bodyCount() > 3);
    physics.remove(root);
    assert.equal(world.bodyCount(), 1);
  });
}

it("keeps each mesh on its collider through any splits, merges, removals and restores", () => {
  const { world, physics, scene } = setUp(cairn, { gravity: at(0, 0) });
  let seed = 1;
  const random = (count) => (seed = (48271 * seed) % 2147483647) % count;
  const pick = (list) => list[random(list.length)];
  const moving = () => ({ linearVelocity: at(random(3), 1), angularVelocity: at(1, random(4), 2) });
  const apart = { filter: { mask: 0n } };
  const drawn = [];
  for (let i = 0; i < 4; i++) {
    const bricks = [0, 1, 2].map((k) => meshAt(BRICK, k, i, 0).rotateY(k));
    const root = i % 2 ? new THREE.Group().add(...bricks) : bricks[0].add(bricks[1].add(bricks[2]));
    scene.add(root);
    physics.add(root, moving(), apart);
    drawn.push(...bricks.map((brick) => [brick]));
  }
  const [single, crowd] = [meshAt(BRICK), new THREE.InstancedMesh(BRICK, undefined, 3)];
  scene.add(single, crowd);
  physics.add(single, moving(), apart);
  physics.addInstances(crowd, moving, apart);
  drawn.push([single], [crowd, 0], [crowd, 1], [crowd, 2]);
  const colliders = drawn.map((each) => physics.collidersOf(...each)[0]);
  const checkpoints = [world.checkpoint()];
  const acts = [
    () => physics.step(random(4) * DT),
    () => run(world, random(3)),
    () => checkpoints.push(world.checkpoint()),
    () => world.restore(checkpoints[(checkpoints.length = 1 + random(checkpoints.length)) - 1]),
    (body) => world.colliders(body).length > 1 && world.splitBody(body, [pick(world.colliders(body))]),
    (body, other) => body !== other && world.mergeBodies(body, [other]),
    (body) => world.bodyCount() > 5 && world.removeBody(body),
  ];
  for (let i = 0; i < 600; i++) {
    pick(acts)(pick(world.bodies()), pick(world.bodies()));
    physics.sync();
    drawn.forEach((each, k) => assertOnCollider(physics, each, colliders[k]));
  }
});

it("follows a merge that a replay makes at another pose", () => {
  const { world, physics } = setUp(cairn, { gravity: at(0, 0) });
  const bricks = [meshAt(BRICK), meshAt(BRICK)];
  const [host, guest] = bricks.map((brick) => physics.add(brick));
  const start = world.checkpoint();
  for (const x of [1, 2]) {
    world.restore(start);
    world.teleport(guest, { position: at(x, 0) });
    world.mergeBodies(host, [guest]);
    physics.sync();
    nearPoint(bricks[1].position, at(x, 0), 1e-6);
  }
});

it("leaves the parts of a whole body to the game", () => {
  const { world, physics } = setUp(cairn);
  const [turret, aerial] = [cube(0, 1), cube(0, 2)];
  const body = physics.add(cube(0).add(turret, aerial));
  world.removeCollider(physics.collidersOf(aerial)[0]);
  turret.rotation.y = 1;
  play(physics, 3);
  assert.deepEqual([turret.rotation.y, isDrawn(aerial), physics.bodyOf(aerial)], [1, true, body]);
});

it("removes only an object's own colliders from a body that it shares", () => {
  for (const leaving of [0, 1]) {
    const { world, physics } = setUp(cairn);
    const cubes = [cube(0), cube(1)];
    const [host, guest] = cubes.map((each) => physics.add(each));
    world.mergeBodies(host, [guest]);
    physics.remove(cubes[leaving]);
    assert.deepEqual(world.colliders(host), physics.collidersOf(cubes[1 - leaving]));
  }
});

it("gives a brick that was dug out a body of its own", () => {
  const { world, physics } = setUp(cairn, { gravity: at(0, 0) });
  const [root, [[brick]]] = WALLS.meshes();
  physics.addBreakable(root);
  world.removeCollider(physics.collidersOf(brick)[0]);
  physics.sync();
  assert.ok(!isDrawn(brick));
  brick.position.set(0, 9, 0);
  physics.add(brick);
  play(physics, 2);
  nearPoint(at(...drawnMatrix(brick).elements.slice(12, 15)), at(0, 9), 1e-5);
});

it("draws a body below one that is gone", () => {
  const { world, physics } = setUp(cairn);
  const [rider, saddle] = [cube(0, 2), cube(0, 1)];
  const horse = cube(0).add(rider, saddle);
  horse.layers.enable(3);
  physics.add(rider);
  const [body, start] = [physics.add(horse), world.checkpoint()];
  world.removeBody(body);
  play(physics, 2);
  assert.deepEqual([horse, saddle, rider].map(isDrawn), [false, false, true]);
  world.restore(start);
  physics.sync();
  assert.deepEqual([horse.layers.mask, isDrawn(saddle)], [0b1001, true]);
});

it("does not follow or remove the body that gets the handle of an undone one", () => {
  const { world, physics } = setUp(leanSolid);
  const [shot, start] = [cube(0), world.checkpoint()];
  const handle = physics.add(shot);
  const save = world.save();
  world.restore(start);
  assert.equal(world.addBody({ position: at(50, 0) }, { shape: box() }), handle);
  physics.sync();
  assert.deepEqual([isDrawn(shot), physics.bodyOf(shot), physics.objectOf(handle)], [false, null, null]);
  world.load(save);
  physics.sync();
  assert.deepEqual([isDrawn(shot), physics.bodyOf(shot)], [true, handle]);

  const later = world.checkpoint();
  const other = cube(3);
  const reissued = physics.add(other);
  world.restore(later);
  assert.equal(world.addBody({}), reissued);
  physics.remove(other);
  assert.ok(world.containsBody(reissued));
});

it("brings back a body that was removed between two checkpoints of one step", () => {
  const { world, physics } = setUp(leanSolid);
  const crate = cube(0);
  const [body, before] = [physics.add(crate), world.checkpoint()];
  world.removeBody(body);
  for (const checkpoint of [world.checkpoint(), before]) world.restore(checkpoint);
  physics.sync();
  assert.ok(isDrawn(crate));
});

it("adds again what a restore has undone", () => {
  const { world, physics } = setUp(cairn);
  addFloor(world);
  const crowd = new THREE.InstancedMesh(BRICK, undefined, 1).translateY(50);
  const [mirrored, [wall]] = [cube(0, 90), WALLS.meshes()];
  mirrored.scale.x = -1;
  const start = world.checkpoint();
  const replay = () => {
    physics.addInstances(crowd, { position: at(0, 50) });
    physics.add(mirrored, { position: at(0, 90) });
    physics.addBreakable(wall, { kind: "fixed" });
    world.explode({ center: at(0, 0.8, 0.5), radius: 3, impulse: 5e4 });
    play(physics, 10);
    return [world.bodyCount(), world.hash()];
  };
  const first = replay();
  assert.ok(first[0] > 4);
  for (const isDrawnBetween of [true, false]) {
    world.restore(start);
    if (isDrawnBetween) physics.sync();
    assert.deepEqual(replay(), first);
  }
  physics.unbind(mirrored);
  assert.ok(mirrored.matrixAutoUpdate);
});

it("is refused a breakable body by 3d", () => {
  assert.throws(() => setUp(leanSolid).physics.addBreakable(cube(0)), { code: "unsupported", message: /3d-full/ });
});
