import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { crc32 } from "node:zlib";
import { addFloor, at, box, run, solid } from "../../js/spaces.js";
import { COLORS, suite, user } from "./user.js";
import { hashOf, oneCube } from "./worlds.js";

const SIMULATION_VERSION_AT = 20;

function altered(file, alter) {
  const bytes = Buffer.from(file);
  alter(bytes);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}

function fall(steps, seconds = 1 / 60) {
  const world = oneCube(2);
  world.setSettings({ allowSleep: false });
  world.startRecording();
  const hashes = [hashOf(world)];
  while (hashes.length <= steps) {
    world.step(seconds);
    hashes.push(hashOf(world));
  }
  return { recording: world.recording(), hashes };
}

/** The engine reads the clock as often in each step, so this counts steps and times nothing. */
async function clockReadsIn(act) {
  await user.page.evaluate(() => {
    const now = window.performance.now.bind(window.performance);
    window.reads = 0;
    window.performance.now = () => (window.reads++, now());
  });
  await act();
  return user.page.evaluate(() => (delete window.performance.now, window.reads));
}

suite("A recording", () => {
  it("goes a step back without playing from its start", async () => {
    const { recording, hashes } = fall(600);
    await user.open("fall.cairn", recording);
    const whole = await clockReadsIn(async () => assert.equal(await user.scrubTo(600), hashes[600]));
    const back = await clockReadsIn(() => user.press("back"));
    assert.equal(await user.text("hash"), hashes[599]);
    assert.ok(back < whole / 20, `${back} of ${whole}`);
    assert.equal(await user.scrubTo(7), hashes[7]);
    assert.equal(await user.page.isVisible("#divergence"), false);
  });

  it("names the step at which it diverges, and shows the body", async () => {
    const world = new solid.World();
    addFloor(world);
    const cubes = [-3, 0, 3].map((x) => world.addBody({ position: at(x, 0.5), userData: 74 + x }, { shape: box() }));
    world.startRecording();
    run(world, 11);
    world.setLinearVelocity(cubes[2], at(0, 3.125));
    run(world, 20);
    const speed = Buffer.from(new Float32Array([0, 3.125, 0]).buffer);
    await user.open(
      "desync.cairn",
      altered(world.recording(), (bytes) => bytes.writeFloatLE(4, bytes.indexOf(speed) + 4)),
    );
    await user.scrubTo(31);
    assert.match(await user.text("finding"), /diverges at step 12\b.*body 3 \(user data 77\)/);
    await user.page.click("#find");
    await user.shows("step", /^12$/);
    const { x, count } = await user.sees(COLORS.magenta);
    assert.ok(count > 300 && Math.abs(x - 240) < 15);
    await user.scrubTo(11);
    assert.equal((await user.sees(COLORS.magenta)).count, 0);
  });

  it("stops telling of a divergence once that is dismissed, or the recording is left", async () => {
    const old = readFileSync("tests/rollback/fixtures/version_1_recording.cairn");
    for (const leave of [() => user.press("overlook", "single"), () => user.visit("")]) {
      await user.open("old.cairn", old);
      await user.step();
      assert.equal(await user.page.isVisible("#divergence"), true);
      await leave();
      assert.equal(await user.page.isVisible("#divergence"), false);
    }
  });

  it("says that it is of another simulation version", async () => {
    await user.open(
      "old.cairn",
      altered(fall(5).recording, (bytes) => bytes[SIMULATION_VERSION_AT]++),
    );
    assert.match(await user.text("message"), /another version of the simulation/);
    assert.equal(await user.page.isVisible("#divergence"), false, "that of the last recording is gone");
  });

  it("plays at its own step length", async () => {
    await user.open("slow.cairn", fall(100, 1 / 10).recording);
    // Each frame is said to have taken a fortieth of a second.
    const steps = await user.page.evaluate(async () => {
      const request = window.requestAnimationFrame;
      const frame = () => new Promise(request);
      let clock = 0;
      window.requestAnimationFrame = (draw) => request(() => draw((clock += 25)));
      for (let i = 0; i < 3; i++) await frame();
      document.getElementById("pause").click();
      for (let i = 0; i < 24; i++) await frame();
      window.requestAnimationFrame = request;
      return Number(document.getElementById("step").value);
    });
    assert.ok(Math.abs(steps - 6) <= 1, `${steps} steps in 0.6 s`);
  });

  it("is not offered again as one of fewer steps, nor as an animation of none", async () => {
    await user.open("fall.cairn", fall(5).recording);
    assert.equal(await user.page.getAttribute("#keep-recording", "hidden"), "");
    await user.press("keep-bake");
    assert.match(await user.text("message"), /Play on/);
  });
});
