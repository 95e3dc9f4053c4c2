// What a user does with the playground, and sees of it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { afterEach, describe } from "node:test";
import { isFirefox, open, serve } from "../browser.js";

/** It runs in the page: the pixels that pass a test, as their count and the box around them. */
async function scan(test) {
  const passes = new Function(`return ${test}`)();
  document.getElementById("overlays").dispatchEvent(new Event("change"));
  await new Promise(window.requestAnimationFrame); // The page draws first in this frame.
  const { clientWidth: width, clientHeight: height } = document.getElementById("view");
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  pen.drawImage(document.getElementById("view"), 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const found = { count: 0, left: width, right: -1, top: height, bottom: -1, x: 0, y: 0 };
  for (let i = 0; i < width * height; i++) {
    if (!passes(data[4 * i], data[4 * i + 1], data[4 * i + 2])) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    found.count++;
    [found.x, found.y] = [found.x + x, found.y + y];
    [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x)];
    [found.top, found.bottom] = [Math.min(found.top, y), y];
  }
  return { ...found, x: found.x / found.count, y: found.y / found.count };
}

/** It runs in the page. Playwright hears of no download from a link in Firefox, so this reads the link instead. */
async function catchDownload() {
  const href = await new Promise((resolve) => {
    window.HTMLAnchorElement.prototype.click = function () {
      resolve(this.href);
    };
  });
  return (await (await window.fetch(href)).bytes()).toBase64();
}

/** In light and in shadow. The sky and the ground are none of these. */
export const COLORS = {
  vivid: (r, g, b) => Math.max(r, g, b) > 1.7 * Math.min(r, g, b) + 10,
  red: (r, g, b) => r > 2 * g + 10 && r > 2 * b + 10,
  green: (r, g, b) => g > 2 * r + 10 && g > 2 * b + 10,
  blue: (r, g, b) => b > 2 * r + 10 && b > 1.25 * g,
  magenta: (r, g, b) => r > 2 * g + 30 && b > 2 * g + 30,
  black: (r, g, b) => r + g + b < 110 && b < 1.9 * r + 12,
};

export class User {
  constructor(page) {
    this.page = page;
  }

  text(id) {
    return this.page.evaluate((name) => document.getElementById(name).textContent, id);
  }

  shows(id, pattern) {
    const matches = ([name, source]) => new RegExp(source).test(document.getElementById(name).textContent);
    return this.page.waitForFunction(matches, [id, pattern.source]);
  }

  /** Whether it is seen or not. */
  press(...ids) {
    return this.page.evaluate(async (names) => {
      for (const name of names) document.getElementById(name).click();
      await new Promise(window.requestAnimationFrame);
    }, ids);
  }

  slide(id, value) {
    return this.page.evaluate(
      ([name, to]) => Object.assign(document.getElementById(name), { value: to }).dispatchEvent(new Event("input")),
      [id, value],
    );
  }

  /** Waits until nothing is loading or being written. */
  rests() {
    return this.page.waitForFunction(() => document.getElementById("busy").hidden);
  }

  /** Paused at the first step. */
  async begins() {
    await this.rests();
    await this.press("back", "restart");
  }

  async visit(name) {
    await this.page.evaluate(async (link) => {
      const heard = new Promise((resolve) => window.addEventListener("hashchange", resolve, { once: true }));
      window.location.hash = window.location.hash === `#${link}` ? "#elsewhere" : link;
      await heard;
    }, name);
    if (this.page.url().endsWith("#elsewhere")) return this.visit(name);
    return name === "" ? this.rests() : this.begins();
  }

  /** `files` has bytes or text by names. */
  drop(files) {
    const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
    return this.page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of all) dataTransfer.items.add(new File([Uint8Array.fromBase64(text)], name));
      window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, encoded);
  }

  async open(name, content, others = {}) {
    await this.drop({ [name]: content, ...others });
    await this.rests();
    assert.equal(await this.text("title"), name, await this.text("message"));
    await this.begins();
  }

  step(count = 1) {
    return this.press(...Array(count).fill("single"));
  }

  /** Returns the hash there. */
  async scrubTo(step) {
    await this.slide("timeline", step);
    await this.shows("step", new RegExp(`^${step}$`));
    return this.text("hash");
  }

  async hold(keys, steps) {
    for (const key of keys) await this.page.keyboard.down(key);
    await this.step(steps);
    for (const key of keys) await this.page.keyboard.up(key);
  }

  /** Grabs what is there, and keeps the scene paused, so that steps can be counted. */
  async grab({ x, y }) {
    const pause = () => document.getElementById("pause").click();
    await this.page.evaluate(`document.addEventListener("pointerdown", ${pause}, { once: true })`);
    await this.page.mouse.move(Math.round(x), Math.round(y));
    await this.page.mouse.down();
    assert.match(await this.text("held"), /^Holding /);
  }

  sees(color) {
    return this.page.evaluate(scan, String(color));
  }

  box(id) {
    return this.page.evaluate((name) => document.getElementById(name).getBoundingClientRect().toJSON(), id);
  }

  async download(kind) {
    const coming = isFirefox
      ? this.page.evaluate(catchDownload).then((text) => Buffer.from(text, "base64"))
      : this.page.waitForEvent("download").then(async (file) => readFileSync(await file.path()));
    const [bytes] = await Promise.all([coming, this.press(`keep-${kind}`)]);
    await this.rests();
    return bytes;
  }
}

export const url = await serve("build/viewer");
export const user = new User(await open(url, { width: 480, height: 360 }));

/** Each test starts with no button down, and must leave no error in the console. */
export function suite(name, tests) {
  describe(name, () => {
    afterEach(async () => {
      await user.page.mouse.up();
      assert.deepEqual(user.page.errors.splice(0), []);
    });
    tests();
  });
}
