// Against the native command line.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, it } from "node:test";
import { addFloor, at, DT, inFullSpaces, inLeanSpaces, makeConvex, run } from "./spaces.js";

const folder = mkdtempSync(join(tmpdir(), "cairn-"));
after(() => rmSync(folder, { recursive: true }));
const [save, recording] = [join(folder, "world.cairn"), join(folder, "run.cairn")];

function nativeHash(scene, steps, ...flags) {
  const text = execFileSync("build/bin/cairn", ["run", scene, "--steps", String(steps), "--json", ...flags], {
    maxBuffer: 1 << 26,
  });
  return BigInt(`0x${JSON.parse(text).hash}`);
}

inLeanSpaces("Lockstep", (cairn) => {
  const suffix = cairn.DIMENSIONS === 3 ? "" : "_2d";

  it("goes on from a native save", () => {
    for (const scene of ["mixed_pile", "workshop", "playground"]) {
      const world = new cairn.World();
      const hash = nativeHash(scene + suffix, 60, "--out", save);
      world.load(readFileSync(save));
      assert.equal(world.hash(), hash);
      run(world, 120);
      assert.equal(world.hash(), nativeHash(save, 120));
    }
  });

  it("replays a native recording", () => {
    const hash = nativeHash(`playground${suffix}`, 300, "--record", recording);
    const replay = new cairn.Replay(readFileSync(recording));
    while (!replay.isFinished()) assert.equal(replay.next().recordedHash, replay.world.hash());
    assert.equal(replay.world.hash(), hash);
    assert.equal(replay.divergence(), null);
    replay.seek(120);
    assert.equal(replay.stepsPlayed(), 120);
    assert.equal(replay.world.hash(), nativeHash(`playground${suffix}`, 120));
    assert.equal(replay.next().seconds, Math.fround(1 / 60));
    assert.throws(() => replay.seek(301), /fewer steps/);
    replay.dispose();
    assert.throws(() => replay.world.hash(), /disposed/);
  });

  it("rolls back, and hands its own world to native code", () => {
    const world = new cairn.World();
    addFloor(world);
    for (let i = 0; i < 30; i++) world.addBody({ position: at(0.1 * i, 1.5 * i) }, { shape: makeConvex(cairn, 1) });
    const start = world.checkpoint();
    const extra = world.addBody({});
    world.step(DT);
    assert.deepEqual(world.restore(start).removed, [{ body: extra, userData: 0 }]);
    writeFileSync(save, world.save());
    run(world, 200);
    assert.equal(world.hash(), nativeHash(save, 200));
  });
});

inFullSpaces("Lockstep with soft bodies", (cairn) => {
  it("goes on from a native save", () => {
    const world = new cairn.World();
    nativeHash(cairn.DIMENSIONS === 3 ? "soft_pile" : "soft_pile_2d", 40, "--out", save);
    world.load(readFileSync(save));
    run(world, 20);
    assert.equal(world.hash(), nativeHash(save, 20));
  });
});
