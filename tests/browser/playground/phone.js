import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { isFirefox, open } from "../browser.js";
import { COLORS, url, User } from "./user.js";
import { loaded, oneCube } from "./worlds.js";

const touch = { skip: isFirefox && "BiDi has no touch screen" };

describe("On a phone", () => {
  let user;
  let fingers;
  before(async () => {
    user = new User(await open(url, { width: 320, height: 568 }, { hasTouch: !isFirefox }));
    if (isFirefox) return;
    const browser = await user.page.context().newCDPSession(user.page);
    fingers = (type, ...points) =>
      browser.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(({ x, y }, id) => ({ x, y, id })) });
  });
  after(() => user.page.close());

  /** It is on the screen, and nothing lies over its middle. */
  const isAtHand = (id) =>
    user.page.locator(`#${id}`).evaluate((control) => {
      control.scrollIntoView({ block: "nearest" });
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const isWithin = left >= 0 && top >= 0 && right <= window.innerWidth && bottom <= window.innerHeight;
      return isWithin && control.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    });

  it("every control and read-out is at hand, upright and on its side", async () => {
    await user.visit("peers");
    for (const [width, height] of [
      [568, 320],
      [320, 568],
    ]) {
      await user.page.setViewportSize({ width, height });
      assert.ok((await user.box("timeline")).width > 150);
      for (const id of [
        "leave",
        "pause",
        "back",
        "single",
        "restart",
        "frame",
        "timeline",
        "dial",
        ...(isFirefox ? [] : ["stick", "act", "seat"]),
      ])
        assert.ok(await isAtHand(id), `${id} at ${width}`);
      await user.page.click("#tools > summary");
      for (const id of ["time", "awake", "hash", "colliders", "sleep", "keep-bake"])
        assert.ok(await isAtHand(id), `${id} at ${width}`);
      await user.page.click("#tools > summary");
    }
  });

  it("a pinch that starts on a body zooms, and leaves nothing held", touch, async () => {
    await user.open("cube.cairn", oneCube().save());
    const { x, y, count } = await user.sees(COLORS.vivid);
    await fingers("touchStart", { x, y });
    await user.shows("held", /Holding/);
    await fingers("touchStart", { x, y }, { x: x + 15, y });
    for (const apart of [10, 20]) await fingers("touchMove", { x: x - apart, y }, { x: x + 15 + apart, y });
    await fingers("touchEnd");
    await user.step(2);
    assert.ok((await user.sees(COLORS.vivid)).count > 2 * count);
    assert.equal(loaded(await user.download("save")).jointCount(), 0);
  });

  it("a stick and a button steer", touch, async () => {
    await user.visit("playground");
    const middleOf = async (id) => {
      const { x, y, width, height } = await user.box(id);
      return { x: x + width / 2, y: y + height / 2 };
    };
    const [stick, button] = [await middleOf("stick"), await middleOf("act")];
    await fingers("touchStart", { x: stick.x - 40, y: stick.y });
    await user.step(20);
    await fingers("touchStart", { x: stick.x - 40, y: stick.y }, button);
    await user.step(15);
    await fingers("touchEnd");
    await user.page.tap("#seat");
    await fingers("touchStart", { x: stick.x, y: stick.y - 40 });
    await user.step(10);
    await fingers("touchEnd");
    const world = loaded(await user.download("save"));
    const [hero, car] = world.bodies();
    assert.ok(world.position(hero).x < -1.5 && world.position(hero).y > 0.5);
    assert.ok(world.readWheels(car)[0].state.input.drive > 1000);
    assert.deepEqual(user.page.errors, []);
  });

  it("a short window leaves the peers room to be seen", async () => {
    await user.visit("peers");
    await user.page.setViewportSize({ width: 480, height: 320 });
    const { height } = await user.box("clearing");
    await user.page.setViewportSize({ width: 320, height: 568 });
    assert.ok(height > 120, `${height} px`);
  });
});
