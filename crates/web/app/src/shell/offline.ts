// The service worker, which keeps the whole site for use with no network.

import { registerSW } from "virtual:pwa-register";
import { signal } from "@preact/signals";

/** How long the first screen has the network to itself, in milliseconds. */
const HEAD_START = 4000;

/** Moves every tab to a new version of the site, once one has been fetched. */
export const update = signal<(() => void) | undefined>(undefined);

let isRegistered = false;

export function keepForOffline(): void {
  if (isRegistered) return;
  isRegistered = true;
  const activate = registerSW({
    immediate: true,
    onNeedRefresh() {
      update.value = () => activate();
    },
  });
}

setTimeout(keepForOffline, HEAD_START);
