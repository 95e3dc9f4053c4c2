import assert from "node:assert/strict";
import { it } from "node:test";
import { fullFlat, solid } from "../../js/spaces.js";
import { COLORS, suite, user } from "./user.js";
import { loaded, oneCube } from "./worlds.js";

/** Those of `playground`. */
async function places(cairn) {
  const world = loaded(await user.download("save"), cairn);
  const [hero, car] = world.bodies();
  return { hero: world.position(hero), car: world.position(car) };
}

async function onDesktop(use) {
  await user.page.setViewportSize({ width: 900, height: 700 });
  const open = (isOpen) =>
    user.page
      .locator("aside > details")
      .evaluateAll(
        (all, open) => all.forEach((each) => Object.assign(each, { name: open ? "" : "menus", open })),
        isOpen,
      );
  await open(true);
  try {
    await use();
  } finally {
    await open(false);
    await user.page.setViewportSize({ width: 480, height: 360 });
  }
}

suite("The controls", () => {
  it("hand each key to the character, the car or the ship", async () => {
    const controls = {
      playground: ["KeyA", "KeyD", "ArrowUp", "ArrowDown"],
      ship: ["ArrowLeft", "ArrowRight", "Space"],
    };
    for (const [name, keys] of Object.entries(controls)) {
      await user.visit(name);
      const hashes = new Set();
      for (const key of ["KeyX", ...keys, "KeyX"]) {
        await user.press("restart");
        await user.hold([key], 12);
        hashes.add(await user.text("hash"));
      }
      assert.equal(hashes.size, keys.length + 1, name);
    }
  });

  it("say how to look around, on a backing that hides the scene", () =>
    onDesktop(async () => {
      await user.open("cube.cairn", oneCube().save());
      const help = user.page.getByText(/look around, right-drag to pan/);
      assert.equal(await help.isVisible(), true);
      const backing = await help.evaluate((line) => window.getComputedStyle(line.closest(".panel")).backgroundColor);
      assert.match(backing, /^rgba\(255, 255, 255, 0.9/);
    }));

  it("can all be reached and worked with the keyboard", () =>
    onDesktop(async () => {
      const { keyboard } = user.page;
      await user.visit("drift");
      await user.page.focus("#view");
      const reached = [];
      while (reached.at(-1) !== "frame" && reached.length < 40) {
        await keyboard.press("Tab");
        reached.push(await user.page.evaluate(() => document.activeElement.id || document.activeElement.textContent));
      }
      const wanted =
        "leave Help Inspect colliders sleep keep-save keep-bake File Folder home pause back single timeline restart";
      assert.deepEqual(
        wanted.split(" ").filter((control) => !reached.includes(control)),
        [],
      );

      await user.page.focus("#single");
      await keyboard.press("Space");
      await keyboard.press("Period");
      await user.shows("step", /^2$/);
      await user.page.focus("#timeline");
      await keyboard.press("ArrowLeft");
      await user.shows("step", /^1$/);
      await user.page.focus("#view");
    }));

  it("move the camera and hold a body by keys", async () => {
    const { keyboard } = user.page;
    await user.open("cube.cairn", oneCube().save());
    const before = await user.sees(COLORS.vivid);
    await keyboard.press("Equal");
    assert.ok((await user.sees(COLORS.vivid)).count > 1.15 * before.count);
    await keyboard.down("Enter");
    assert.equal(await user.text("held"), "Holding body 1");
    await keyboard.press("KeyP");
    for (let i = 0; i < 5; i++) await keyboard.press("Shift+KeyI");
    await user.step(30);
    await keyboard.up("Enter");
    const world = loaded(await user.download("save"));
    assert.ok(world.position(world.bodies()[1]).y > 0.8);
  });

  it("drive the car through the crates, and back out of them", async () => {
    await user.visit("playground_2d");
    await user.hold(["ArrowUp"], 480);
    const { car } = await places(fullFlat);
    assert.ok(car.x > -8 && car.y < 0.7, JSON.stringify(car));
    await user.hold(["ArrowDown"], 120);
    assert.ok((await places(fullFlat)).car.x < car.x - 3);
  });

  it("bring back whoever falls off the world, or asks", async () => {
    await user.visit("playground");
    await user.hold(["KeyS"], 200);
    assert.ok((await places(solid)).hero.z > 12);
    await user.hold(["KeyS"], 60);
    await user.step(150);
    assert.deepEqual(
      Object.values((await places(solid)).hero).map((x) => Math.round(Math.abs(x))),
      [0, 0, 0],
    );

    await user.hold(["ArrowDown"], 110);
    await user.step(200);
    const { car } = await places(solid);
    assert.ok(Math.abs(car.x + 57) < 0.5 && car.y > 0, JSON.stringify(car));
    await user.hold(["ArrowUp"], 90);
    await user.page.keyboard.press("KeyR");
    await user.step();
    assert.ok(Math.abs((await places(solid)).car.x + 57) < 0.1);
  });

  it("hear a key come up while a download is being written", async () => {
    await user.visit("ship_2d");
    await user.hold(["Space"], 3);
    await user.step(3);
    const coasted = await user.text("hash");

    await user.press("restart");
    await user.page.keyboard.down("Space");
    await user.step(3);
    await user.page.evaluate(() => {
      document.getElementById("keep-recording").click();
      window.dispatchEvent(new window.KeyboardEvent("keyup", { code: "Space", key: " " }));
      document.getElementById("cancel").click();
    });
    await user.rests();
    await user.step(3);
    await user.page.keyboard.up("Space");
    assert.equal(await user.text("hash"), coasted);
  });
});
