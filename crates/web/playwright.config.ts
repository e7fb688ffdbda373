import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** The browser that `CHROMIUM` names, or the first on the path. */
function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  if (!found) throw new Error("install Chromium, or give its path in CHROMIUM");
  return found;
}

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    locale: "en-GB",
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
    actionTimeout: 30_000,
    // Filling the offline cache would double the time of each test, so only those that need it allow it.
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium(), chromiumSandbox: process.getuid?.() !== 0 },
  },
});
