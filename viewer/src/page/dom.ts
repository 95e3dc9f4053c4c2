// Whatever comes from a file or a link reaches the page through these, as text alone.

export function element(id: string): HTMLElement;
export function element<T extends HTMLElement>(id: string, Type: new () => T): T;
export function element(id: string, Type = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof Type)) throw new Error(`the page has no ${id}`);
  return found;
}

export function write(id: string, text: string): void {
  const found = element(id);
  if (found.textContent !== text) found.textContent = text;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** It hears the event before the camera's controls do. */
export function on<Name extends keyof WindowEventMap>(
  target: EventTarget | string,
  name: Name,
  act: (event: WindowEventMap[Name]) => void,
): void {
  (typeof target === "string" ? element(target) : target).addEventListener(name, act as EventListener, true);
}

/** For a part of the page that is fetched when it is first needed. */
export function downloaded<T>(importing: Promise<T>): Promise<T> {
  return importing.catch((cause: unknown) => {
    throw new Error("A part of the playground could not be downloaded. Check the connection, and reload the page.", {
      cause,
    });
  });
}

/** Resolves once the page has been drawn, so that it says what is going on before a long call. */
export function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
