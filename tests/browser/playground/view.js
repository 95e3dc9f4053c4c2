import assert from "node:assert/strict";
import { it } from "node:test";
import { addFloor, at, box, near, run, solid } from "../../js/spaces.js";
import { COLORS, suite, user } from "./user.js";
import { oneCube } from "./worlds.js";

/** All of the colour is clear of the controls, and takes at least this share of the room, one way or the other. */
async function expectFramed(least, color = COLORS.vivid) {
  const [seen, clear] = [await user.sees(color), await user.box("clearing")];
  const report = JSON.stringify(seen);
  assert.ok(
    seen.left > clear.left && seen.right < clear.right && seen.top > clear.top && seen.bottom < clear.bottom,
    report,
  );
  assert.ok(Math.max((seen.right - seen.left) / clear.width, (seen.bottom - seen.top) / clear.height) > least, report);
}

/** The most instances that one call draws in a frame. */
async function largestBatch() {
  await user.page.evaluate(() => {
    const context = document.getElementById("view").getContext("webgl2");
    window.instances = 0;
    context.drawArraysInstanced = function (...numbers) {
      window.instances = Math.max(window.instances, numbers[3]);
      Object.getPrototypeOf(this).drawArraysInstanced.apply(this, numbers);
    };
  });
  await user.step();
  return user.page.evaluate(
    () => (delete document.getElementById("view").getContext("webgl2").drawArraysInstanced, window.instances),
  );
}

suite("The view", () => {
  it("leaves out a body that has fallen off the world", async () => {
    const world = oneCube();
    world.addBody({ position: at(60, 1) }, { shape: box() });
    run(world, 900);
    await user.open("fallen.cairn", world.save());
    await expectFramed(0.25);
  });

  it("follows the action, and the shape of the screen", async () => {
    const world = new solid.World({ gravity: at(0, 0) });
    for (let i = 0; i < 12; i++)
      world.addBody({ position: at(2 * i, 0), linearVelocity: at(20 + i, 0) }, { shape: box() });
    await user.open("train.cairn", world.save());
    await expectFramed(0.7);
    for (let i = 0; i < 4; i++) await user.step(30);
    await expectFramed(0.6);
    await user.page.setViewportSize({ width: 240, height: 480 });
    await user.press();
    await expectFramed(0.7).finally(() => user.page.setViewportSize({ width: 480, height: 360 }));
  });

  for (const [name, steps, least] of [
    ["convex_pile", 1, 0.7],
    ["rain", 50, 0.03],
    ["large_world", 40, 0.03],
  ]) {
    it(`has the action of ${name} in sight`, async () => {
      await user.visit(name);
      await user.step(steps);
      await expectFramed(least, (r, g, b) => Math.max(r, g, b) > Math.max(1.7 * Math.min(r, g, b), 90));
    });
  }

  it("keeps a pan while it follows a body, until it is told to frame", async () => {
    await user.visit("ship_2d");
    const before = await user.sees(COLORS.red);
    const { mouse } = user.page;
    await mouse.move(200, 200);
    await mouse.down({ button: "right" });
    await mouse.move(300, 200, { steps: 2 });
    await mouse.up({ button: "right" });
    const panned = await user.sees(COLORS.red);
    assert.ok(panned.x > before.x + 60);
    await user.hold(["Space"], 40);
    assert.ok(Math.abs((await user.sees(COLORS.red)).x - panned.x) < 5);
    await user.press("frame");
    assert.ok(Math.abs((await user.sees(COLORS.red)).x - before.x) < 5);
  });

  it("draws a huge world without holes as its sleepers are replaced, and no more of it as others stir", async () => {
    const world = new solid.World({ gravity: at(0, 0) });
    const side = 180;
    const add = (i) =>
      world.addBody(
        { position: at(2 * (i % side) - side, 0, 2 * Math.floor(i / side) - side), asleep: true },
        { shape: box() },
      );
    const cubes = Array.from({ length: side * side }, (_, i) => add(i));
    world.addBody({ position: at(0, 3), canSleep: false }, { shape: box() });
    world.startRecording();
    for (let step = 0; step < 12; step++, world.step(1 / 60)) {
      if (step < 2) continue;
      for (let i = 0; i < 30; i++) {
        const place = (side / 2 - 7 + step) * side + side / 2 - 15 + i;
        world.removeBody(cubes[place]);
        add(place);
        if (i < 17) world.wake(cubes[step * side + i]);
      }
    }
    await user.open("churn.cairn", world.recording());
    await user.step();
    await user.page.keyboard.press("Minus"); // The camera then stays.
    const before = await largestBatch();
    await user.step(9);
    assert.equal(await largestBatch(), before);
    assert.ok(before >= 5000);
  });

  it("draws contacts and joints that are far from the middle", async () => {
    const world = new solid.World();
    world.addBody({ kind: "fixed" }, { shape: { type: "plane" } });
    for (const x of [-60, 60]) {
      const cube = world.addBody({ position: at(x, 2) }, { shape: box(2) });
      world.addJoint(solid.ballJoint(world.endsAt(null, cube, { position: at(x, 4) })));
      world.addBody({ position: at(x + 6, 2) }, { shape: box(2) });
    }
    run(world, 3);
    await user.open("wide.cairn", world.save());
    const picture = () => user.page.screenshot({ clip: { x: 0, y: 60, width: 120, height: 190 } });
    const plain = await picture();
    for (const overlay of ["contacts", "joints"]) {
      await user.press(overlay);
      const marked = await picture();
      await user.press(overlay);
      assert.ok(!marked.equals(plain), overlay);
    }
    assert.ok((await picture()).equals(plain));
  });

  it("gives a saved car its wheels", async () => {
    const world = new solid.World();
    addFloor(world);
    const car = world.addVehicle();
    await user.open("car.cairn", world.save());
    const { count } = await user.sees(COLORS.black);
    world.setWheels(car, []);
    await user.open("hull.cairn", world.save());
    assert.ok(count > (await user.sees(COLORS.black)).count + 50);
  });

  it("draws voxels, and the holes that a recording digs", async () => {
    const world = new solid.World();
    const clay = solid.makeVoxels(at(40, 40, 2), new Uint8Array(3200).fill(2));
    const [wall] = world.colliders(world.addBody({ kind: "fixed" }, { shape: clay }));
    world.startRecording();
    world.fillBox(wall, { first: at(10, 10, 0), size: at(30, 30, 2) }, 0);
    run(world, 1);
    await user.open("dig.cairn", world.recording());
    const whole = await user.sees(COLORS.vivid);
    await user.step();
    const share = (await user.sees(COLORS.vivid)).count / whole.count;
    assert.ok(Math.abs(share - 7 / 16) < 0.06, `${share} is left`);
    await user.scrubTo(0);
    assert.equal((await user.sees(COLORS.vivid)).count, whole.count);
  });

  it("draws a shape that a recording changes", async () => {
    const world = oneCube();
    world.startRecording();
    world.setShape(world.colliders(world.bodies()[1])[0], box(0.1, 0.5, 0.1));
    run(world, 1);
    await user.open("thin.cairn", world.recording());
    const { count } = await user.sees(COLORS.vivid);
    await user.step();
    assert.ok((await user.sees(COLORS.vivid)).count < count / 2);
  });

  it("draws a place that is 8,000 km from the origin as it does one that is there", async () => {
    const seen = [];
    for (const far of [0, 8e6]) {
      const world = new solid.World();
      world.addBody({ kind: "fixed", position: at(far, -0.5, far) }, { shape: box(4, 0.5, 4) });
      world.addBody({ position: at(far + 0.2, 0.3, far) }, { shape: { type: "sphere", radius: 0.3 } });
      await user.open("far.cairn", world.save());
      seen.push(await user.sees(COLORS.vivid));
    }
    for (const edge of ["left", "right", "top", "bottom"]) near(seen[1][edge], seen[0][edge], 1.5);
    near(seen[1].count / seen[0].count, 1, 0.02);
  });

  it("leaves out bodies that are disabled, or have no collider", async () => {
    const world = oneCube();
    for (const x of [1, 2]) world.addBody({ position: at(x, 500), enabled: false }, { shape: box() });
    world.addBody({ kind: "kinematic", position: at(300, 0) });
    await user.open("pool.cairn", world.save());
    await expectFramed(0.25);
  });

  it("leaves out a body that falls off a level which the recording itself has built", async () => {
    const world = new solid.World();
    world.startRecording();
    run(world, 1);
    addFloor(world);
    for (const x of [0, 60]) world.addBody({ position: at(x, 0.5) }, { shape: box() });
    run(world, 300);
    await user.open("level.cairn", world.recording());
    await user.scrubTo(301);
    await user.press("frame");
    assert.ok((await user.sees(COLORS.vivid)).count > 1000, "the one that stayed is near");
  });
});
