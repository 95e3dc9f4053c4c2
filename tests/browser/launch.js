// The browsers that the system has, drawing without a GPU.
import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", "--disable-background-networking"],
  });
}

/** Over WebDriver BiDi. From 1.65 on, Playwright sends a command that Firefox 157 still lacks. */
export function launchFirefox() {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
    env: { ...process.env, MOZ_WEBGL_FORCE_EGL: "1" }, // Without a display, there is no other way to Mesa.
    firefoxUserPrefs: { "webgl.force-enabled": true },
  });
}
