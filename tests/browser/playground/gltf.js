import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { it } from "node:test";
import { createDefaultContainer, KHR_DF_MODEL_UASTC, write } from "three/addons/libs/ktx-parse.module.js";
import { isFirefox } from "../browser.js";
import { COLORS, suite, user } from "./user.js";
import { CUBE, gltf, native, put, sign, SIGN_BYTES, SLAB } from "./worlds.js";

/** One block of UASTC, whose mode is that of a single colour. */
function redTexture() {
  const levelData = new Uint8Array(new BigUint64Array([0x17n | (0xff0000ffn << 5n), 0n]).buffer);
  const image = { ...createDefaultContainer(), pixelWidth: 4, pixelHeight: 4, levelCount: 1 };
  image.levels = [{ levelData, uncompressedByteLength: 16 }];
  Object.assign(image.dataFormatDescriptor[0], {
    colorModel: KHR_DF_MODEL_UASTC,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      {
        bitOffset: 0,
        bitLength: 127,
        channelType: 0,
        samplePosition: [0, 0, 0, 0],
        sampleLower: 0,
        sampleUpper: 0xffffffff,
      },
    ],
  });
  return write(image);
}

const carrier = (uri) =>
  gltf([SLAB, { mesh: 0, translation: [0, 0.5, 0], physics: { motion: {}, collider: CUBE } }], sign(uri));

suite("A glTF file", () => {
  it("is drawn as authored, moves with its bodies, and shows its colliders on demand", async () => {
    const nodes = [
      { scale: [0.5, 0.5, 0.5], children: [1] },
      { children: [2], physics: { motion: { gravityFactor: 0, linearVelocity: [1, 0, 0] }, collider: CUBE } },
      { mesh: 0 },
    ];
    await user.open("sign.gltf", gltf(nodes, sign()));
    const start = await user.sees(COLORS.green);
    assert.ok(start.count > 1000);
    assert.equal((await user.sees(COLORS.vivid)).count < 1.1 * start.count, true, "no collider is drawn");

    await user.page.keyboard.press("Minus"); // The camera then stays.
    const before = await user.sees(COLORS.green);
    await user.step(30);
    const after = await user.sees(COLORS.green);
    assert.ok(after.x > before.x + 20);
    await user.press("colliders");
    const overlaid = await user.sees(COLORS.vivid);
    await user.press("colliders");
    assert.ok(overlaid.bottom > after.bottom + 5, "the cube reaches below the sign");
  });

  for (const codec of ["draco", "meshopt"]) {
    it(`opens with ${codec}, and plays as on the command line`, async () => {
      const path = `tests/js/compressed/${codec}.gltf`;
      await user.open(`${codec}.gltf`, readFileSync(path));
      assert.equal(await user.text("message"), native("info", path).warnings.join("\n"));
      await user.step(40);
      assert.equal(await user.text("hash"), native("run", path, "--steps=40").hash);
    });
  }

  it("is drawn with a compressed texture", async () => {
    const file = gltf([{ mesh: 0 }], {
      ...sign(),
      extensionsUsed: ["KHR_texture_basisu"],
      images: [{ uri: "red.ktx2" }],
      textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    });
    await user.open("painted.gltf", file, { "red.ktx2": redTexture() });
    assert.ok((await user.sees(COLORS.red)).count > 1000);
  });

  it("plays its animations as the command line does", async () => {
    const path = "tests/fuzz/inputs/gltf/animated.gltf";
    await user.open("animated.gltf", readFileSync(path));
    await user.step(40);
    for (const steps of [10, 35]) assert.equal(await user.scrubTo(steps), native("run", path, `--steps=${steps}`).hash);
  });

  it("has the warnings of `cairn info`, and its names stay text", async () => {
    const name = '<img src=x onerror="console.error(1)">';
    const file = gltf([SLAB, { name, physics: { motion: {}, collider: CUBE } }]);
    await user.open("<b>sunk.gltf", file);
    const { warnings } = native("info", put("sunk.gltf", file));
    assert.match(warnings[0], /deep in/);
    assert.equal(await user.text("message"), warnings.join("\n"));
    await user.press("dismiss");
    await user.grab(await user.sees(COLORS.vivid));
    assert.equal(await user.text("held"), `Holding ${name}`);
  });

  const scene = put("level/scenes/main.gltf", carrier("../data%20files/sign.bin"));
  put("level/data files/sign.bin", SIGN_BYTES);
  put("level/other/sign.bin", Buffer.alloc(36));
  put("level/._main.gltf", "a Mac's twin");
  async function expectLevel() {
    await user.shows("title", /^main.gltf$/);
    await user.begins();
    assert.equal(await user.text("message"), "");
    assert.ok((await user.sees(COLORS.green)).count > 1000);
  }

  it(
    "opens from a folder that is picked, with its buffer in another subfolder",
    { skip: isFirefox && "BiDi picks no folders" },
    async () => {
      await user.page.setInputFiles("#folder", dirname(dirname(scene)));
      await expectLevel();
    },
  );

  it("opens from a folder that is dropped", { skip: isFirefox && "BiDi drops no folders" }, async () => {
    await user.open("other.gltf", carrier());
    const browser = await user.page.context().newCDPSession(user.page);
    const data = { items: [], files: [dirname(dirname(scene))], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 150, data });
    await expectLevel();
  });

  it("asks for a buffer that is missing, and finds one that has lost its folder", async () => {
    await user.drop({ "loose.gltf": carrier("data/sign.bin") });
    await user.shows("message", /^loose.gltf: it needs data\/sign.bin. Open the whole folder/);
    await user.open("loose.gltf", carrier("data/sign.bin"), { "sign.bin": SIGN_BYTES });
    assert.ok((await user.sees(COLORS.green)).count > 1000);
  });

  for (const [how, uri, name] of [
    ["from a folder above it", "../../data/sign.bin", "sign.bin"],
    ["in another case", "Sign.BIN", "sign.bin"],
    ["with an accent that a Mac has split off", "caf%C3%A9.bin", "cafe\u0301.bin"],
  ]) {
    it(`finds a buffer that it names ${how}`, async () => {
      await user.open(`${how}.gltf`, carrier(uri), { [name]: SIGN_BYTES });
      assert.ok((await user.sees(COLORS.green)).count > 1000);
    });
  }
});
