// The list of scenes below the gallery's cards, and the change between the gallery and the stage.
import type { Entry } from "../scenes/catalog.js";
import { element, make } from "./dom.js";

function cardOf(name: string): Element | null {
  return document.querySelector(`#cards a[href="#${name}"]`);
}

/** That of its card, if it has one. */
export function titleOf({ name }: Entry): string {
  return cardOf(name)?.querySelector("h2")?.textContent ?? name;
}

export function listScenes(entries: Entry[]): void {
  for (const space of [3, 2]) {
    const links = entries
      .filter((entry) => entry.space === space && cardOf(entry.name) === null)
      .map(({ name, description }) => make("a", { href: `#${name}` }, make("b", {}, name), description));
    element("scenes").append(make("h3", {}, `${String(space)}D`), ...links);
  }
}

/** For the keyboard and the scroll bar to go on from where the user left the gallery. */
export function returnTo(name: string): void {
  [...element("gallery").querySelectorAll("a")].find(({ hash }) => hash === `#${name}`)?.focus();
}

export function showGallery(isShown: boolean): void {
  element("gallery").hidden = !isShown;
  element("theatre").hidden = isShown;
  if (isShown) document.title = "Cairn playground";
}
