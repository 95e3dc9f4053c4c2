// It cannot leak, lock or die.
import assert from "node:assert/strict";
import { it } from "node:test";
import { addFloor, at, box, DT, inBothSpaces, makeConvex, near, run } from "./spaces.js";

inBothSpaces("Callbacks", (cairn) => {
  it("may read and push bodies while going through a query's results", () => {
    const world = new cairn.World({ gravity: at(0, 0) });
    const bodies = [0, 2, 4].map((x) => world.addBody({ position: at(x, 0), mass: { mass: 2 } }, { shape: box() }));
    const accept = ({ body }) => world.pose(body).position.x > 1;
    for (const { body } of world.overlapBox(at(-9, -9, -9), at(9, 9, 9), { accept }))
      world.applyImpulse(body, at(0, 4));
    assert.deepEqual(
      bodies.map((body) => world.velocity(body).linear.y),
      [0, 2, 2],
    );
  });

  it("pass on what they throw, and the world still steps", () => {
    const world = new cairn.World();
    addFloor(world);
    const body = world.addBody({ position: at(0, 0.5) }, { shape: box() });
    const mine = new Error("mine");
    const fail = () => {
      throw mine;
    };
    world.setContactFilter(fail);
    assert.throws(
      () => world.step(DT),
      (error) => error === mine,
    );
    assert.equal(world.stepCount(), 1);
    assert.throws(() => world.overlapPoint(at(0, 0.5), { accept: fail }), mine);
    assert.throws(() => world.overlapPoint(at(0, 0.5), { accept: () => world.removeBody(body) }), {
      code: "worldLocked",
    });
    assert.throws(() => world.debugDraw({}, { lines: fail }), mine);
    const again = () => world.overlapPoint(at(0, 0.5), { accept: again }).length > 0;
    assert.throws(again, { code: "limitExceeded" });
    const driver = new cairn.Driver(world);
    assert.throws(() => driver.step(3 * DT, fail), mine);
    assert.equal(world.stepCount(), 1);
    driver.step(3.5 * DT);
    assert.equal(world.stepCount(), 4);
    near(world.pose(body).position.y, 0.5, 0.005);
  });

  it("may dispose of their world", () => {
    const before = cairn.memoryInUse();
    for (const place of ["filter", "hook", "predicate", "getter"]) {
      const world = new cairn.World();
      addFloor(world);
      world.addBody({ position: at(0, 0.5) }, { shape: box() });
      const end = (result) => () => (world.dispose(), result);
      if (place === "filter") world.setContactFilter(end("collide"));
      if (place === "predicate") world.overlapPoint(at(0, 0), { accept: end(true) });
      else if (place === "getter")
        assert.throws(() => world.addBody(Object.defineProperty({}, "bullet", { get: end(true) })));
      else new cairn.Driver(world).step(5 * DT, place === "hook" ? end() : undefined);
      assert.throws(() => world.step(DT), { name: "CairnError", message: /disposed/ });
      world.dispose();
    }
    // The heap keeps a few words of its own each time that it grows.
    assert.ok(cairn.memoryInUse() < before + 256);
  });
});

inBothSpaces("A game's stack overflow", (cairn) => {
  it("leaves the world as usable as before", () => {
    const world = new cairn.World();
    addFloor(world);
    const body = world.addBody({ position: at(0, 0.5), canSleep: false }, { shape: box() });
    const ray = { origin: at(0, 5), travel: at(0, -10) };
    for (const call of [() => world.step(DT), () => world.castRay(ray, { accept: () => true })]) {
      const loop = () => [call(), loop()];
      assert.throws(loop, RangeError);
      world.step(DT);
      assert.equal(world.castRay(ray).body, body);
    }
  });
});

inBothSpaces("Large shapes", (cairn) => {
  it("are freed soon, even among many small ones", () => {
    const world = new cairn.World();
    for (let i = 0; i < 500; i++) world.addBody({ kind: "fixed" }, { shape: makeConvex(cairn, 1) });
    const numbers = Float32Array.from({ length: 200 * 200 }, (_, i) => (i % 2 === 0 ? i / 1000 : Math.sin(i)));
    const before = cairn.memoryInUse();
    for (let i = 0; i < 200; i++) {
      if (cairn.DIMENSIONS === 3) cairn.makeHeightField(numbers, 200);
      else cairn.makeChain(numbers);
    }
    assert.ok(cairn.memoryInUse() - before < 100 * numbers.byteLength * (cairn.DIMENSIONS === 3 ? 1 : 3));
    world.dispose();
  });
});

inBothSpaces("Stale handles", (cairn) => {
  it("give an ordinary error from every call, which changes nothing", () => {
    const world = new cairn.World();
    const body = world.addBody({}, { shape: box() });
    world.removeBody(body);
    world.addBody({}, { shape: box() });
    const hash = world.hash();
    const spin = cairn.DIMENSIONS === 3 ? at(0, 1) : 1;
    const calls = [
      ["removeBody bodyDef pose velocity massProperties isAwake bodyUserData colliders contacts wake sleep state"],
      ["jointsOf characterDef ground characterState wheelDefs readWheels saveBody"],
      [
        "teleport moveTo setMass setLocks setDamping setSpeedLimits addCollider setState setCharacter setCharacterState",
        {},
      ],
      ["setLinearVelocity applyForce applyImpulse walk", at(1, 0)],
      ["applyForceAt applyImpulseAt", at(1, 0), at(0, 0)],
      ["setAngularVelocity applyTorque applyAngularImpulse", spin],
      ["setBodyEnabled setGyroscopic setBullet setCanSleep", true],
      ["setGravityScale setDominance setMinSubsteps setBodyUserData jump", 1],
      ["setWheels drive setWheelStates", []],
      ["setKind", "fixed"],
    ];
    for (const [names, ...rest] of calls) {
      for (const name of names.split(" "))
        assert.throws(() => world[name](body, ...rest), { code: "staleHandle" }, name);
    }
    assert.equal(world.containsBody(body), false);
    assert.equal(world.hash(), hash);
  });
});

inBothSpaces("Memory", (cairn) => {
  it("does not grow in 100,000 frames without a free", () => {
    const world = new cairn.World();
    addFloor(world);
    const driver = new cairn.Driver(world);
    const bodies = [];
    const matrices = new Float32Array(16 * 4);
    const peakOver = (frames) => {
      let peak = 0;
      for (let frame = 0; frame < frames; frame++) {
        if (frame % 20 === 0)
          bodies.push(world.addBody({ position: at((frame / 10) % 10, 0.1) }, { shape: makeConvex(cairn, 1) }));
        if (bodies.length > 4) world.removeBody(bodies.shift());
        if (frame % 100 === 0) world.save();
        driver.step(DT, () => world.applyForce(bodies[0], at(1, 0)));
        driver.events.drain(() => undefined);
        driver.writeMatrices(bodies, matrices);
        world.castRay({ origin: at(0, 5), travel: at(0, -9) }, { accept: () => true });
        peak = Math.max(peak, cairn.memoryInUse());
      }
      return peak;
    };
    const early = peakOver(5000);
    assert.ok(peakOver(100_000) <= early + 1024);
    world.dispose();
  });

  it("does not grow with 200 worlds", async () => {
    const shape = makeConvex(cairn, 2);
    const use = (world) => {
      const body = world.addBody({}, [
        { shape, density: 1 },
        { shape: makeConvex(cairn, 1), density: 0 },
      ]);
      run(world, 2);
      near(world.massProperties(body).mass, 2 ** cairn.DIMENSIONS, 1e-4);
    };
    let before = Infinity;
    for (let i = 0; i < 200; i++) {
      const world = new cairn.World();
      use(world);
      world.dispose();
      const simulation = new cairn.Simulation();
      await simulation.init();
      use(simulation.getWorld());
      simulation.cleanup();
      assert.ok(cairn.memoryInUse() <= before + 64);
      before = Math.min(before, cairn.memoryInUse());
    }
  });

  it("keeps any number of shapes that are not yet in use", () => {
    const sizes = Array.from({ length: 200 }, (_, i) => 1 + i / 100);
    const shapes = sizes.map((size) => makeConvex(cairn, size));
    const world = new cairn.World();
    const body = world.addBody(
      {},
      shapes.map((shape) => ({ shape, density: 1 })),
    );
    near(
      world.massProperties(body).mass,
      sizes.reduce((sum, size) => sum + size ** cairn.DIMENSIONS, 0),
      0.01,
    );
    assert.equal(world.colliderDef(world.colliders(body)[0]).shape.geometry, shapes[0].geometry);
    world.dispose();
  });

  it("may grow twice without harm to poses or to values that were returned", async () => {
    const { memory } = await cairn.init();
    const world = new cairn.World();
    const body = world.addBody({ position: at(1, 2) });
    const [pose, save] = [world.pose(body), world.save()];
    const copies = structuredClone([pose, save]);
    const poses = new Float64Array(cairn.POSE_LENGTH);
    for (let growths = 0, count = 0; growths < 2; growths++) {
      const size = memory.buffer.byteLength;
      while (memory.buffer.byteLength === size)
        world.addBody({ kind: "fixed", position: at(2 * count++, 9) }, { shape: box() });
      world.teleport(body, { position: at(growths, 5) });
      world.writePoses([body], poses);
      assert.deepEqual([...poses.subarray(0, 2)], [growths, 5]);
    }
    assert.deepEqual([pose, save], copies);
    world.dispose();
  });
});
