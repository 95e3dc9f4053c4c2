// The tarball, installed beside three.js in an empty project, runs the samples of its manual.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, it } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { copyFixture } from "../js/gltf_fixtures.js";
import { open, serve } from "./browser.js";

const project = mkdtempSync(join(tmpdir(), "cairn-"));
after(() => rmSync(project, { recursive: true }));
const put = (name, text) => writeFileSync(join(project, name), text);
const run = (command, ...rest) => execFileSync(command, rest, { cwd: project, encoding: "utf8" });
const native = (...rest) => JSON.parse(run(resolve("build/bin/cairn"), "run", "--json", ...rest)).hash;

put("package.json", '{"type": "module"}');
const tarball = join(
  "build",
  readdirSync("build").find((name) => name.endsWith(".tgz")),
);
const packages = [tarball, "node_modules/three", "node_modules/@types/three"].map((path) => resolve(path));
run("npm", "install", "--offline", "--no-audit", "--ignore-scripts", ...packages);

const samples = [...readFileSync("docs/three.md", "utf8").matchAll(/```js( page)?\n(.*?)```/gs)];
const inNode = samples.flatMap(([, isForPage, code]) => (isForPage ? [] : code)).join("");
const inPage = samples.map(([, , code]) => code).join("");
const EXPECTED = ["The crate rests at 0.50 m", "The crate is back"];

it("runs the manual in Node, and passes its world to native code and back", () => {
  put(
    "manual.js",
    `${inNode}
    import { execFileSync } from "node:child_process";
    import { readFileSync, writeFileSync } from "node:fs";
    writeFileSync("ours.cairn", world.save());
    execFileSync(process.argv[2], ["run", "ours.cairn", "--steps", "30", "--out", "theirs.cairn"]);
    for (let i = 0; i < 60; i++) world.step(1 / 60);
    console.log(world.hash());
    world.load(readFileSync("theirs.cairn"));
    for (let i = 0; i < 30; i++) world.step(1 / 60);
    console.log(world.hash());`,
  );
  const lines = run("node", "manual.js", resolve("build/bin/cairn")).trim().split("\n");
  const hash = `${BigInt(`0x${native("ours.cairn", "--steps", "60")}`)}n`;
  assert.deepEqual(lines, [...EXPECTED, hash, hash]);
});

it("has types for the manual and for either engine, whose worlds `using` frees", () => {
  put("manual.ts", inPage.replace("addLevel(url)", "addLevel(url: string)"));
  put(
    "using.ts",
    `import * as cairn from "cairn-physics/3d";
    import { DebugView, PhysicsScene } from "cairn-physics/three";
    await cairn.init();
    const before = cairn.memoryInUse();
    {
      using world = new cairn.World();
      const physics = new PhysicsScene(cairn, world);
      new DebugView(physics.world).update();
      physics.world.startRecording();
      using replay = new cairn.Replay(world.recording());
      // @ts-expect-error: it has the types of the engine that it was given
      console.log(physics.world.addSoftBody, replay.stepsLeft(), cairn.memoryInUse() > before);
    }
    console.log(cairn.memoryInUse() - before);`,
  );
  const flags = "--strict --skipLibCheck --module nodenext --target es2022 --outDir typed".split(" ");
  run(resolve("node_modules/.bin/tsc"), ...flags, "manual.ts", "using.ts");
  assert.equal(run("node", "typed/using.js"), "undefined 0 true\n0\n");
});

it("draws the manual in a page that Vite built, and fetches the importer late", { timeout: 180_000 }, async () => {
  put("index.html", '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>');
  put(
    "main.js",
    `${inPage}
    renderer.setAnimationLoop(null);
    // What is drawn at the place of a body.
    window.colorAt = (body) => {
      renderer.render(scene, camera);
      const { x, y } = world.position(body, new THREE.Vector3()).project(camera);
      const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
      gl.readPixels((x + 1) * innerWidth / 2, (y + 1) * innerHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel.slice(0, 3)];
    };
    crate.material = new THREE.MeshBasicMaterial({ color: 0xff0000 });
    window.runDraco = async () => {
      const { DRACOLoader } = await import("three/addons/loaders/DRACOLoader.js");
      const loader = new GLTFLoader().setDRACOLoader(new DRACOLoader().setDecoderPath("draco/"));
      const alone = new PhysicsScene(cairn, new cairn.World());
      await alone.addGltf(await loader.loadAsync("draco.gltf"));
      while (alone.world.stepCount() < 60) alone.step(1 / 60);
      return alone.world.hash();
    };
    Object.assign(window, { world, physics, view, body, addLevel });
    console.log("ready");`,
  );
  await build({ root: project, configFile: false, logLevel: "silent" });
  copyFixture("mechanism", join(project, "dist"));
  cpSync("tests/js/compressed/draco.gltf", join(project, "dist/draco.gltf"));
  cpSync("node_modules/three/examples/jsm/libs/draco/gltf", join(project, "dist/draco"), { recursive: true });
  const page = await open(await serve(join(project, "dist")));
  while (!page.logs.includes("ready") && page.errors.length === 0) await page.waitForTimeout(50);
  assert.deepEqual(page.errors, []);
  assert.deepEqual(
    page.logs.filter((line) => line.startsWith("The crate")),
    EXPECTED,
  );

  await page.evaluate("view.visible = false; world.teleport(body, { position: { x: 4, y: 4, z: 3 } })");
  assert.notDeepEqual(await page.evaluate("colorAt(body)"), [255, 0, 0]);
  assert.deepEqual(await page.evaluate("physics.sync(), colorAt(body)"), [255, 0, 0]);

  const hasImporter = () =>
    page.evaluate("performance.getEntriesByType('resource').some(({ name }) => name.includes('importer'))");
  assert.equal(await hasImporter(), false);
  const added = await page.evaluate(
    "addLevel('mechanism.gltf').then(({ joints }) => [joints.length, world.jointCount()])",
  );
  assert.ok(added[0] > 0 && added[0] === added[1] && (await hasImporter()));
  assert.equal(await page.evaluate("runDraco()"), BigInt(`0x${native("dist/draco.gltf", "--steps", "60")}`));
  assert.deepEqual(page.errors, []);
  await page.close();
});

it("holds no engine", () => {
  const size = gzipSync(readFileSync(join(project, "node_modules/cairn-physics/three/index.js"))).length;
  assert.ok(size < 20_000, `it takes ${size} bytes`);
});
