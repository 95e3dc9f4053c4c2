import assert from "node:assert/strict";
import { it } from "node:test";
import { AnimationMixer, Box3, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { at, box, near, run, solid } from "../../js/spaces.js";
import { COLORS, suite, user } from "./user.js";
import { CUBE, gltf, hashOf, loaded, native, oneCube, put, sign } from "./worlds.js";

/** Gives the boxes of the meshes that a viewer shows at a step. */
async function baked() {
  const { scene, animations } = await new GLTFLoader().parseAsync(
    new Uint8Array(await user.download("bake")).buffer,
    "",
  );
  const mixer = new AnimationMixer(scene);
  const action = Object.assign(mixer.clipAction(animations[0]).setLoop(LoopOnce), { clampWhenFinished: true });
  return (step) => {
    action.reset().play();
    mixer.setTime(step / 60 + 1e-5);
    scene.updateMatrixWorld();
    const shown = scene.getObjectsByProperty("isMesh", true).filter(({ scale }) => scale.x > 0);
    return shown.map((mesh) => Object.assign(new Box3().setFromObject(mesh, true), { color: mesh.material.color }));
  };
}

function expectAround({ min, max }, { low, high }, error) {
  near(min.distanceTo(new Vector3().copy(low)), 0, error);
  near(max.distanceTo(new Vector3().copy(high)), 0, error);
}

suite("What is kept", () => {
  it("is a save of the step, and a recording of the throw, which the command line plays alike", async () => {
    await user.open("cube.cairn", oneCube().save());
    await user.press("keep-recording");
    assert.match(await user.text("message"), /Play on/);
    await user.press("dismiss");
    await user.grab(await user.sees(COLORS.vivid));
    await user.page.mouse.move(300, 80);
    await user.step(10);
    await user.page.mouse.up();
    await user.step(30);
    const end = await user.text("hash");
    const shown = await user.scrubTo(25);
    assert.equal(hashOf(loaded(await user.download("save"))), shown);
    const report = native("replay", put("throw.cairn", await user.download("recording")));
    assert.deepEqual([report.steps, report.diverged_at, report.hash], [25, null, shown]);
    assert.equal(await user.scrubTo(40), end, "the timeline is as it was");
  });

  it("is an animation of rigid and soft bodies", async () => {
    const world = oneCube(2);
    const cube = world.bodies()[1];
    const cloth = world.addSoftBody({ mesh: solid.makeClothGrid(1, 1, 4, 4), position: at(3, 2) });
    world.setPins(cloth, [{ point: 0 }, { point: 3 }]);
    await user.open("mixed.cairn", world.save());
    await user.step(40);
    const boxesAt = await baked();
    for (let step = 0; step <= 40; step++, world.step(1 / 60)) {
      const boxes = boxesAt(step)
        .filter(({ min }) => min.x > -10)
        .sort((a, b) => a.min.x - b.min.x);
      assert.equal(boxes.length, 2);
      expectAround(boxes[0], world.bounds(cube), 0.002);
      expectAround(boxes[1], world.bounds(cloth), 0.02);
    }
  });

  it("is an animation of a wall that breaks", async () => {
    await user.visit("brick_wall");
    await user.step(30);
    const boxesAt = await baked();
    assert.equal(boxesAt(0).length, 3);
    assert.equal(boxesAt(30).length, loaded(await user.download("save")).bodyCount());
    assert.ok(boxesAt(30).length > 8);
  });

  it("is a glTF file's own meshes, animated", async () => {
    await user.open("sign.gltf", gltf([{ mesh: 0, physics: { motion: {}, collider: CUBE } }], sign()));
    await user.step(30);
    const boxesAt = await baked();
    assert.deepEqual(
      boxesAt(0).map(({ color }) => color.getHex()),
      [0x00ff00],
    );
    near(boxesAt(0)[0].max.y, 1.5, 1e-4);
    near(boxesAt(30)[0].max.y, 1.5 - (9.81 * 0.5 * 0.5) / 2, 0.02);
  });

  it("is an animation in which bodies come and go, when it is opened again and when it is baked again", async () => {
    const world = oneCube();
    world.startRecording();
    run(world, 2);
    world.removeBody(world.bodies()[1]);
    run(world, 3);
    await user.open("gone.cairn", world.recording());
    for (const name of ["once.glb", "twice.glb"]) {
      await user.step(5);
      await user.open(name, await user.download("bake"));
      await user.press("dismiss");
      await user.step(4);
      const isSeen = [];
      for (const step of [0, 3, 2, 4]) {
        await user.scrubTo(step);
        isSeen.push((await user.sees(COLORS.vivid)).count > 0);
      }
      assert.deepEqual(isSeen, [true, false, true, false], name);
    }
  });

  it("is refused as an animation of too many meshes, with the step to go back to", async () => {
    const world = oneCube();
    world.startRecording();
    run(world, 2);
    for (let i = 0; i < 8000; i++)
      world.addBody({ kind: "fixed", position: at(2 + (i % 90), 1, Math.floor(i / 90)) }, { shape: box(0.01) });
    run(world, 2);
    await user.open("crowd.cairn", world.recording());
    await user.step(4);
    await user.press("keep-bake");
    await user.shows("message", /too much to bake.*before step 3\b/);
    await user.shows("hash", new RegExp(hashOf(world)));
    await user.scrubTo(2);
    assert.equal((await user.download("bake")).toString("latin1", 0, 4), "glTF");
  });
});
