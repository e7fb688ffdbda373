// Where the visitor is. The whole address is in the fragment, so any host can serve the page and none sees a link.

import { signal } from "@preact/signals";

export interface Route {
  /** The first part of `#/manual/odds/limits`. */
  screen: string;
  /** The other parts. */
  path: string[];
  /** What the screen has kept with this entry of the tab's history. It outlives a reload, and no link has it. */
  state: unknown;
}

function read(): Route {
  const [screen, ...path] = location.hash.replace(/^#\/?/, "").split("/");
  return { screen: screen || "odds", path, state: history.state };
}

export const route = signal(read());

addEventListener("popstate", () => {
  route.value = read();
});

/** Goes to an address such as `#/play/ID`. */
export function go(hash: string, { state = null as unknown, replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](state, "", hash);
  route.value = read();
}

let errands = 0;

/** Begins slow work that ends by going somewhere. It is wanted until the visitor leaves, or asks for another. */
export function errand(): () => boolean {
  const place = () => `${route.peek().screen}/${route.peek().path[0]}`;
  const [number, from] = [++errands, place()];
  return () => number === errands && place() === from;
}
