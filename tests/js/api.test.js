import assert from "node:assert/strict";
import { it } from "node:test";
import { addFloor, at, box, DT, flat, G, inBothSpaces, makeConvex, near, run, solid } from "./spaces.js";

inBothSpaces("A world", (cairn) => {
  it("drops a crate, reports its landing and lets it sleep", () => {
    const world = new cairn.World();
    const floor = addFloor(world);
    const crate = world.addBody({ position: at(0, 2.5), userData: 2 ** 40 }, { shape: box() });
    const events = [];
    while (world.awakeCount() > 0) {
      world.step(DT);
      events.push(...world.contactEvents(), ...world.sleepEvents());
    }
    assert.deepEqual(
      events.map(({ kind }) => kind),
      ["begin", "hit", "sleep"],
    );
    assert.deepEqual([events[0].a.body, events[0].b.body, events[0].b.bodyUserData], [floor, crate, 2 ** 40]);
    near(events[1].approachSpeed, Math.sqrt(4 * G), 0.1);
    near(world.pose(crate).position.y, 0.5, 0.005);
  });

  it("takes back every definition that it gives", () => {
    const world = new cairn.World();
    const material = { staticFriction: 0.75, frictionCombine: "minimum" };
    const body = world.addBody(
      { position: at(1, 2), mass: { mass: 3 }, dominance: -4, locks: { linearX: true } },
      { shape: makeConvex(cairn, 1), material, filter: { category: 1n << 63n, mask: ~2 } },
    );
    const collider = world.colliderDef(world.colliders(body)[0]);
    assert.deepEqual(collider.filter, { category: 1n << 63n, mask: 2n ** 64n - 3n, group: 0 });
    assert.equal(collider.material.staticFriction, 0.75);
    const twin = world.addBody(world.bodyDef(body), collider);
    assert.deepEqual(world.bodyDef(twin), world.bodyDef(body));
    assert.deepEqual(world.colliderDef(world.colliders(twin)[0]), collider);
    const hinge = cairn.hingeJoint(world.endsAt(null, body, {}), { limit: { low: -1, high: 2 } });
    assert.deepEqual(world.jointDef(world.addJoint(hinge)), hinge);
    assert.deepEqual(cairn.loadPrefab(world.saveBody(body)).colliders[0].material, collider.material);
  });

  it("drives a cart along a path", () => {
    const world = new cairn.World();
    const cart = world.addBody({}, { shape: box() });
    const rail = world.addJoint(cairn.pathJoint({ b: { body: cart } }, { motor: { maxForce: 1e6, speed: 1 } }));
    world.setPath(rail, [{ position: at(0, 0) }, { position: at(4, 0) }]);
    near(world.pathLength(rail), 4, 1e-5);
    world.setMotor(rail, "coupling", { speed: 2 });
    for (let step = 0; step < 60; step++) world.step(DT);
    near(world.readJoint(rail).coupling, 2, 0.01);
    near(world.pathPose(rail, 2).position.x, world.pose(cart).position.x, 0.01);
  });

  it("names what is wrong with a call, and changes nothing", () => {
    const world = new cairn.World();
    const body = world.addBody({}, { shape: box() });
    const other = cairn === solid ? flat : solid;
    const hash = world.hash();
    const calls = [
      [() => world.addBody({ postion: at(0, 1) }), /no field "postion"/],
      [() => world.addBody({ position: [0, 1, 0] }), /position must be an object/],
      [() => world.addBody({ position: { x: 1 } }), /position\.y must be a number/],
      [() => world.addBody({ kind: "static" }), /kind must be one of: fixed/],
      [() => world.addBody({ dominance: 200 }), /dominance must be a whole number/],
      [() => world.addBody({}, { shape: { type: "cube" } }), /shape\.type must be one of/],
      [
        () => world.addBody({}, { shape: { ...makeConvex(cairn, 1), geometry: makeConvex(other, 1).geometry } }),
        /geometry/,
      ],
      [() => world.applyForce(body, at(NaN, 0)), /finite/],
      [() => world.pose(world.colliders(body)[0]), /handle of a body/],
      [() => world.step("0.1"), /seconds must be a number/],
      [() => world.load(new Uint8Array(100)), /./],
      [() => world.firstDifference(new other.World()), /world of this entry point/],
      [() => world.writeMatrices([body], new Float32Array(15)), /16 numbers/],
    ];
    for (const [call, message] of calls) assert.throws(call, { name: "CairnError", message });
    assert.equal(world.hash(), hash);
  });

  it("gives lists of any length", () => {
    const world = new cairn.World();
    const bodies = Array.from({ length: 3000 }, (_, i) => world.addBody({ position: at(2 * i, 0) }, { shape: box() }));
    assert.deepEqual(world.bodies(), bodies);
    assert.deepEqual(
      world.castRayAll({ origin: at(-5, 0), travel: at(7000, 0) }).map(({ body }) => body),
      bodies,
    );
    const hits = world.castRays([0, 1].map((x) => ({ origin: at(x, 5), travel: at(0, -9) })));
    assert.deepEqual([hits[0].fraction, hits[1]], [0.5, null]);
  });

  it("walks a character, drives a car and drops a ragdoll", () => {
    const world = new cairn.World();
    addFloor(world);
    const hero = world.addCharacter(at(-30, 0));
    world.walk(hero, at(2, 0));
    const car = world.addBody({ position: at(0, 0.55), mass: { mass: 1000 } }, { shape: box(2, 0.2, 1) });
    const wheels = [-1, 1].flatMap((z) => [-1.5, 1.5].map((x) => ({ position: at(x, 0, z) })));
    world.setWheels(car, wheels);
    world.drive(
      car,
      wheels.map(() => ({ drive: 260 })),
    );
    const ragdoll = world.addRagdoll(cairn.humanoid(), { body: { position: at(30, 1), linearVelocity: at(2, 0) } });
    run(world, 180);
    near(world.pose(hero).position.x, -24, 0.05);
    near(world.velocity(car).linear.x, 3, 0.05);
    world.setWheelStates(
      car,
      world.readWheels(car).map(({ state }) => state),
    );
    assert.equal(ragdoll.joints[0], null);
    assert.ok(world.poses(ragdoll.bodies).every(({ position }) => position.y < 0.8));
    world.removeRagdoll(ragdoll);
    assert.equal(world.bodyCount(), 3);
  });

  it("writes interpolated matrices about an origin", () => {
    const world = new cairn.World({ gravity: at(0, 0) });
    const driver = new cairn.Driver(world);
    const quarter = cairn === solid ? { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 } : Math.PI / 2;
    const body = world.addBody({ position: at(1e6, 2), rotation: quarter, linearVelocity: at(6, 0) });
    near(driver.step(1.5 * DT), 0.5, 1e-6);
    const matrix = new Float32Array(16).fill(9);
    driver.writeMatrices([body], matrix, at(1e6, 0));
    [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0.05, 2, 0, 1].forEach((value, i) => near(matrix[i], value, 1e-6));
  });
});

it("edits a height field and decomposes a mesh", () => {
  const level = solid.makeHeightField(new Float32Array(9), 3);
  const region = { column: 1, row: 1, columns: 1, rows: 1 };
  const hill = solid.withHeights(level, region, [2]);
  assert.deepEqual([solid.readHeights(level, region), solid.readHeights(hill, region)], [[0], [2]]);
  const mesh = solid.makeMesh([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]);
  const hulls = solid.decompose(mesh, 4);
  assert.equal(hulls.length, 1);
  assert.ok(solid.contains(hulls[0], {}, at(0.2, 0.2, 0.2)));
});
