import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { it } from "node:test";
import { open, serve } from "../browser.js";
import { suite, url, User, user } from "./user.js";
import { hashOf, oneCube, put } from "./worlds.js";

const SMALL = { width: 320, height: 240 };

/** In a page of its own. */
async function visitor(address, options, use) {
  const page = await open(address, SMALL, options);
  await use(new User(page)).finally(() => page.close());
}

suite("Loading", () => {
  it("lets what was chosen last win over a slow import", async () => {
    await user.page.evaluate(() => {
      const gate = new Promise((resolve) => (window.openGate = resolve));
      File.prototype.arrayBuffer = function () {
        delete File.prototype.arrayBuffer;
        return (window.slowRead = gate.then(() => this.arrayBuffer()));
      };
    });
    await user.drop({ "slow.cairn": oneCube().save() });
    await user.page.waitForFunction(() => "slowRead" in window);
    assert.equal(await user.page.isVisible("#busy"), true);
    assert.equal(await user.text("work"), "Loading slow.cairn");
    await user.visit("pool_break");
    await user.page.evaluate(async () => {
      window.openGate();
      await window.slowRead;
      for (let i = 0; i < 4; i++) await new Promise(window.requestAnimationFrame);
    });
    assert.equal(await user.text("title"), "Pool");
  });

  it("goes back from a file to the scene before it, and forward to the file", async () => {
    await user.visit("ship_2d");
    await user.open("cube.cairn", oneCube().save());
    await user.page.evaluate(() => window.history.back());
    await user.shows("title", /^ship_2d$/);
    await user.page.evaluate(() => window.history.forward());
    await user.shows("title", /^cube.cairn$/);
    await user.begins();
    assert.equal(await user.text("hash"), hashOf(oneCube()));
  });

  it("opens a prefab and saved bodies, which do not fall away", async () => {
    const world = oneCube();
    const cube = world.bodies()[1];
    for (const [name, bytes] of Object.entries({ prefab: world.saveBody(cube), bodies: world.saveBodies([cube]) })) {
      await user.open(`${name}.cairn`, bytes);
      await user.step(60);
      assert.equal(await user.text("awake"), "0 of 1");
    }
  });

  it("says what is wrong with a bad file and what to do, and plays on", async () => {
    await user.open("cube.cairn", oneCube().save());
    for (const [name, advice] of Object.entries({ "bad.glb": "export it again", "bad.cairn": "Open a .glb" })) {
      await user.drop({ [name]: [1, 2, 3] });
      await user.shows("message", new RegExp(`^${name}: \\w.*${advice}`));
    }
    await user.drop({ "a.txt": "", "b.png": "" });
    await user.shows("message", /no .glb, .gltf or .cairn file/);
    assert.equal(await user.text("title"), "cube.cairn");
  });

  it("shows the gallery for a wrong link, and says why", async () => {
    for (const [link, reason] of Object.entries({
      rian: /^rian: there is no such scene/,
      "file/gone": /Open it again/,
    })) {
      await user.page.evaluate((hash) => (window.location.hash = hash), link);
      await user.shows("message", reason);
      assert.equal(await user.page.isVisible("#cards"), true);
    }
  });

  it("shows that it is loading, and then that the engine did not come", async () => {
    let refuse;
    const held = new Promise((resolve) => (refuse = () => resolve(false)));
    const slow = await serve("build/viewer", (path) => !path.endsWith(".wasm") || held);
    await visitor(`${slow}#demo`, {}, async (other) => {
      await other.page.waitForSelector("#progress");
      refuse();
      await other.shows("message", /could not be downloaded.*reload/);
      assert.equal(await other.page.isVisible("#busy"), false);
    });
  });

  for (const script of ["index", "theatre"]) {
    it(`says that its ${script} script did not come`, async () => {
      const broken = await serve("build/viewer", (path) => !new RegExp(`${script}-.*js$`).test(path));
      await visitor(`${broken}#demo`, {}, ({ page }) =>
        page
          .getByText(/could not be downloaded.*reload/)
          .locator("visible=true")
          .waitFor(),
      );
    });
  }

  it("says that it needs WebGL", async () => {
    const setUp = () => (window.HTMLCanvasElement.prototype.getContext = () => null);
    await visitor(`${url}#demo`, { setUp }, async (other) => {
      await other.shows("message", /needs WebGL 2. Turn on/);
      assert.equal(await other.page.isVisible("#busy"), false);
    });
  });

  for (const name of ["version_1_prefab.cairn", "version_1_prefab_2d.cairn"]) {
    it(`opens ${name}, whose user data takes 64 bits`, async () => {
      await user.open(name, readFileSync(`tests/rollback/fixtures/${name}`));
      assert.match(await user.text("awake"), / of 1$/);
    });
  }

  it("says that its reader of glTF, or its baker, did not come", async () => {
    const broken = await serve("build/viewer", (path) => !/(gltf|film)-.*js$/.test(path));
    await visitor(`${broken}#ship_2d`, {}, async (other) => {
      await other.shows("step", /^[1-9]/);
      await other.press("keep-bake");
      await other.shows("message", /^A part .* could not be downloaded.*reload/);
      await other.drop({ "scene.glb": "" });
      await other.shows("message", /^scene.glb: .* could not be downloaded.*reload/);
    });
  });

  it("says that a file has gone since it was opened", async () => {
    const path = put("gone.cairn", oneCube().save());
    await user.page.setInputFiles("#file", path);
    await user.shows("title", /^gone.cairn$/);
    await user.visit("");
    rmSync(path);
    await user.page.evaluate(() => window.history.back());
    await user.shows("message", /^gone.cairn: .*changed or moved.*Open it again/);
  });
});
