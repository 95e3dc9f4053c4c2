import assert from "node:assert/strict";
import { resolve } from "node:path";
import { it } from "node:test";
import { build } from "rolldown";
import { fullFlat, solid } from "../../js/spaces.js";
import { COLORS, suite, user } from "./user.js";
import { hashOf, native, put } from "./worlds.js";

/** A scene that is written in TypeScript, as Node plays it. */
async function inNode(name) {
  const external = (id) => id.startsWith("cairn-physics/");
  const paths = (id) => resolve(id.replace("cairn-physics", "build/package"), "index.js");
  const { output } = await build({ input: `viewer/src/scenes/${name}.ts`, external, write: false, output: { paths } });
  const { session } = (await import(put(`${name}.mjs`, output[0].code)))[name].open();
  const play = (steps, input = {}) => {
    for (let i = 0; i < steps; i++) session.step({ hold: null, steering: null, dial: null, ...input });
    return hashOf(session.worlds[0]);
  };
  return { worlds: session.worlds, play };
}

const captions = () => user.page.locator("#captions p").allTextContents();

suite("The gallery", () => {
  it("comes first, with a picture of each scene, and the benchmarks behind it", async () => {
    const { page } = user;
    await page.waitForSelector("#scenes a", { state: "attached" });
    const cards = await page
      .locator("#cards a")
      .evaluateAll((all) => all.map((a) => [a.hash, a.firstElementChild.naturalWidth > 0]));
    for (const name of ["contraption", "pool_break", "drift", "cape", "quarry", "brick_wall", "peers"])
      assert.deepEqual(
        cards.find(([link]) => link === `#${name}`),
        [`#${name}`, true],
      );
    assert.equal(await page.isVisible('a[href="#tumbler_2d"]'), false);
    await page.click("#more summary");
    await page.click('a[href="#workshop_2d"]');
    await user.shows("title", /^workshop_2d$/);
    await user.shows("step", /^[1-9]/);
    await page.click("#leave");
    await page.waitForSelector("#cards");
    const left = await page.evaluate(() => {
      const { top, bottom } = document.activeElement.getBoundingClientRect();
      return [document.activeElement.hash, bottom > 0 && top < window.innerHeight];
    });
    assert.deepEqual(left, ["#workshop_2d", true], "it comes back to the link that was followed");
  });

  for (const [name, steps] of Object.entries({
    contraption: 30,
    pool_break: 60,
    brick_wall: 40,
    quarry: 10,
    playground_2d: 60,
    soft_pile_2d: 10,
  })) {
    it(`plays ${name} with the bits of the command line`, async () => {
      await user.visit(name);
      await user.step(steps);
      assert.equal(await user.text("hash"), native("run", name, `--steps=${steps}`).hash);
      assert.ok((await user.sees(COLORS.vivid)).count > 500);
    });
  }

  it("has a car that drifts round its circle, and as it is steered", async () => {
    const {
      worlds: [world],
      play,
    } = await inNode("drift");
    const car = world.bodies().at(-1);
    await user.visit("drift");
    await user.step(240);
    assert.equal(await user.text("hash"), play(240));
    const expectSlide = (side) => {
      const { x, z } = solid.rotate(solid.inverse(world.pose(car).rotation), world.velocity(car).linear);
      assert.ok(x > 6 && side * z > 0.4 * x, `it slides at over 20 degrees: ${x}, ${z}`);
    };
    for (let second = 0; second < 60; second++) {
      play(60);
      expectSlide(1);
      assert.ok(Math.abs(Math.hypot(world.position(car).x, world.position(car).z) - 17) < 3.5);
    }
    play(300, { steering: { ahead: 1, right: 1, acts: false } });
    expectSlide(-1);
  });

  it("has flags that fly in the wind of its slider, and a cape that stays on", async () => {
    const {
      worlds: [world],
      play,
    } = await inNode("cape");
    const [cape, flag] = world.bodies().filter((body) => world.softKind(body) !== null);
    const reach = () => world.bounds(flag).high.x - world.bounds(flag).low.x;
    await user.visit("cape");
    await user.step(30);
    await user.slide("dial", 0);
    await user.step(20);
    play(30);
    assert.equal(await user.text("hash"), play(20, { dial: 0 }));
    play(300);
    assert.ok(reach() < 1.2);
    play(200, { dial: 12 });
    assert.ok(reach() > 1.7);
    assert.ok(solid.length(solid.subtract(world.position(cape), world.position(world.bodies()[1]))) < 1.8);
  });

  it("has two peers that guess apart under lag, and settle alike", async () => {
    const { worlds, play } = await inNode("peers");
    await user.visit("peers");
    await user.step(60);
    assert.equal(await user.text("hash"), play(60));
    assert.notEqual(worlds[0].hash(), worlds[1].hash());
    const withoutLag = (await inNode("peers")).play(1, { dial: 0 });
    const settled = async () => (await captions()).map((text) => text.split("\n")[1]);
    await user.scrubTo(13);
    assert.deepEqual(await settled(), Array(2).fill(`Settled: 1 · ${withoutLag}`));

    await user.slide("dial", 500);
    await user.hold(["KeyD"], 40);
    assert.match((await captions())[1], /guesses 30 steps/);
    const [seen, before] = [await user.text("hash"), await captions()];
    assert.equal(new Set(await settled()).size, 1);
    await user.scrubTo(20);
    assert.equal(await user.scrubTo(53), seen);
    assert.deepEqual(await captions(), before);

    await user.slide("dial", 0);
    await user.step();
    assert.deepEqual(await settled(), Array(2).fill(`Settled: 54 · ${await user.text("hash")}`));
    assert.equal(native("replay", put("peers.cairn", await user.download("recording"))).hash, await user.text("hash"));
  });

  it("draws every overlay in 2D, over tiles and soft bodies", async () => {
    const world = new fullFlat.World();
    world.addBody({ kind: "fixed" }, { shape: fullFlat.makeTiles({ x: 4, y: 1 }, [2, 2, 2, 2]) });
    world.addSoftBody({ mesh: fullFlat.makeSoftRing(0.5, 0.2), position: { x: 2, y: 1.6 } });
    await user.open("tiles.cairn", world.save());
    const before = await user.sees(COLORS.vivid);
    const overlays = ["colliders", "contacts", "joints", "islands", "sleep"];
    await user.press(...overlays);
    await user.step(20);
    const after = await user.sees(COLORS.vivid);
    await user.press(...overlays);
    assert.ok(before.count > 3000 && after.count > 100 && after.count < before.count / 2, "sleep greys the tiles");
  });
});
