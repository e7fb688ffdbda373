// What is fetched once the first screen no longer needs the network: the typefaces, and the whole site for use offline.

import { registerSW } from "virtual:pwa-register";
import { signal } from "@preact/signals";

/** Moves every tab to a new version of the site, once one has been fetched. */
export const update = signal<(() => void) | undefined>(undefined);

let hasStarted = false;

export function fetchTheRest(): void {
  if (hasStarted) return;
  hasStarted = true;
  // The system's typefaces serve if these cannot be had.
  import("../styles/fonts.css").catch(() => {});
  const activate = registerSW({
    immediate: true,
    onNeedRefresh() {
      update.value = () => activate();
    },
  });
}

// On a later visit it is all in the cache.
if (navigator.serviceWorker?.controller) fetchTheRest();
