import assert from "node:assert/strict";
import { it } from "node:test";
import { at, run, solid } from "../../js/spaces.js";
import { COLORS, suite, user } from "./user.js";
import { hashOf, loaded, oneCube } from "./worlds.js";

/** Drags what is seen upwards for ten steps, and lets it go. */
async function toss() {
  const { x, y } = await user.sees(COLORS.vivid);
  await user.grab({ x, y });
  await user.page.mouse.move(Math.round(x) + 30, Math.round(y) - 70);
  await user.step(10);
  await user.page.mouse.up();
}

const lastStep = () => user.page.getAttribute("#timeline", "max");

suite("The timeline", () => {
  it("reaches the states that Node does, however long ago", async () => {
    const world = oneCube(1.5);
    world.setSettings({ allowSleep: false });
    await user.open("cube.cairn", world.save());
    await user.step(1200);
    for (const step of [1, 17, 700, 1200]) {
      run(world, step - world.stepCount());
      assert.equal(await user.scrubTo(step), hashOf(world));
    }
  });

  const soft = new solid.World({ gravity: at(0, 0) });
  soft.addSoftBody({ mesh: solid.makeSoftBall(0.5, 0.3) });
  for (const [kind, world] of Object.entries({ rigid: oneCube(), soft })) {
    it(`keeps the throw of a ${kind} body until the user acts anew`, async () => {
      await user.open(`${kind}.cairn`, world.save());
      await user.step(5);
      await toss();
      const letGo = await user.text("hash");
      await user.step(15);
      const thrown = await user.text("hash");
      run(world, 30);
      assert.notEqual(thrown, hashOf(world));

      for (const back of [0, 9]) {
        await user.scrubTo(back);
        assert.equal(await user.scrubTo(15), letGo);
        await user.step(15);
        assert.equal(await user.text("hash"), thrown);
      }
      await user.scrubTo(3);
      assert.equal(await lastStep(), "30");
      await toss();
      assert.equal(await lastStep(), "13");
    });
  }

  it("keeps what the keys did", async () => {
    await user.visit("ship_2d");
    await user.hold(["Space", "ArrowLeft"], 10);
    await user.step(5);
    const flown = await user.text("hash");
    await user.scrubTo(2);
    assert.equal(await user.scrubTo(15), flown);
    await user.press("restart");
    await user.step(15);
    assert.notEqual(await user.text("hash"), flown);
  });

  it("holds a body at the first grab after a rewind, even to a step at which one was held", async () => {
    await user.open("cube.cairn", oneCube().save());
    await toss();
    await user.scrubTo(1);
    await toss();
    const world = loaded(await user.download("save"));
    assert.ok(world.position(world.bodies()[1]).y > 0.9);
    assert.equal(world.jointCount(), 1, "the earlier hold is gone");

    await user.open("held.cairn", world.save());
    await user.step();
    assert.equal(loaded(await user.download("save")).jointCount(), 0, "a save does not stay held");
  });

  it("shows the time of the step that it is at", async () => {
    await user.visit("brick_wall");
    const graph = () => user.page.locator("#graph").evaluate((canvas) => canvas.toDataURL());
    const read = async () => [await user.text("time"), await graph()];
    const atStart = await read();
    await user.step(12);
    const atImpact = await read();
    await user.step(8);
    await user.scrubTo(12);
    assert.deepEqual(await read(), atImpact);
    await user.scrubTo(0);
    assert.deepEqual(await read(), atStart);
    assert.notDeepEqual(atStart, atImpact);
  });

  it("lets nothing that was begun at one step replace the steps after another", async () => {
    await user.visit("cape");
    const wind = await user.text("dial-value");
    await user.step(6);
    await user.slide("dial", 1);
    await user.scrubTo(2);
    await user.step();
    assert.equal(await lastStep(), "6");
    await user.slide("dial", 1);
    await user.press("restart");
    assert.equal(await user.text("dial-value"), wind);

    await user.open("cube.cairn", oneCube().save());
    await user.step(5);
    await user.grab(await user.sees(COLORS.vivid));
    await user.step(5);
    await user.scrubTo(2);
    await user.step();
    assert.deepEqual([await lastStep(), await user.text("held")], ["10", ""]);
  });
});
