// Renews the pictures of the gallery, and that of the gallery in the README: `make pictures`.
import { preview } from "vite";
import { launchChromium } from "./launch.js";

/** The step at which each scene is taken. */
const STEPS = {
  peers: 150,
  contraption: 120,
  brick_wall: 24,
  quarry: 500,
  drift: 500,
  cape: 200,
  pool_break: 14,
  playground: 130,
};
const BARE = "#theatre > :not(#view, #clearing) { display: none } #theatre #clearing { inset: 0 !important }";

const server = await preview({ root: "viewer", logLevel: "silent" });
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 560, height: 350 } });
page.setDefaultTimeout(120_000);

for (const [name, steps] of Object.entries(STEPS)) {
  await page.goto("about:blank");
  await page.goto(`${server.resolvedUrls.local[0]}#${name}`);
  await page.addStyleTag({ content: BARE });
  await page.waitForSelector("#view");
  await page.evaluate((count) => {
    for (const id of ["back", "restart", ...Array(count).fill("single")]) document.getElementById(id).click();
  }, steps);
  await page.screenshot({ path: `viewer/pictures/${name}.jpg`, quality: 82 });
}

for (const name of Object.keys(STEPS))
  await page.route(`**/${name}-*.jpg`, (route) => route.fulfill({ path: `viewer/pictures/${name}.jpg` }));
await page.setViewportSize({ width: 1240, height: 800 });
await page.goto(server.resolvedUrls.local[0]);
await page.screenshot({ path: "docs/playground.jpg", quality: 88 });
await browser.close();
await server.close();
