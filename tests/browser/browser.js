import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { launchChromium, launchFirefox } from "./launch.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".jpg": "image/jpeg",
};

export const isFirefox = process.env.CAIRN_BROWSER === "firefox";

const browser = await (isFirefox ? launchFirefox() : launchChromium());
after(() => browser.close());

/** Plain files on loopback, with no special headers. `admits` may hold one back, or refuse it. */
export async function serve(folder, admits = () => true) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    if (!(await admits(path))) return void response.writeHead(503).end();
    readFile(join(folder, path)).then(
      (bytes) => response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

/** The page gathers its `errors`, and its other `logs`. `setUp` runs in it before its own scripts. */
export async function open(url, viewport = { width: 900, height: 600 }, { setUp, ...options } = {}) {
  const page = Object.assign(await browser.newPage({ viewport, ...options }), { errors: [], logs: [] });
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => (message.type() === "error" ? page.errors : page.logs).push(message.text()));
  page.on("pageerror", (error) => page.errors.push(error.message));
  if (setUp) await page.addInitScript(setUp);
  await page.goto(url);
  return page;
}
