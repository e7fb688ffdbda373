// What every test of the page shares: the built site on a port of its own, and the command line to compare it with.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";
import { preview } from "vite";

export { expect };

export const PHONE = { width: 360, height: 740 };

/** A path from the repository's root. */
export const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Serves a folder as a static host would, and not at its root. */
export async function serve(folder = inRepository("crates/web/dist")) {
  const options = { base: "/any/path/", build: { outDir: folder }, preview: { host: "127.0.0.1", port: 0 } };
  const server = await preview({ ...options, configFile: false, appType: "mpa", logLevel: "silent" });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}

/** A test in which `page.goto("#/play")` opens the site. An uncaught error or an outside request fails it. */
export const test = base.extend<object, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve();
      await use(server.url);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    context.on("request", (sent) => /^https?:\/\/(?!127\.0\.0\.1)/.test(sent.url()) && faults.push(sent.url()));
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** What the command line prints: `COLDROLL`, or else the debug build. */
export function coldroll(args: string[], input?: string): string {
  const program = process.env.COLDROLL ?? inRepository("target/debug/coldroll");
  return execFileSync(program, args, { encoding: "utf8", input, stdio: "pipe", maxBuffer: 1 << 28 });
}

/** The file that a click downloads. */
export async function downloaded(button: Locator): Promise<{ name: string; bytes: Buffer; text: string }> {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  const bytes = await readFile(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

/** Fails if axe finds anything serious, or if the page is wider than its window. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
  const overhang = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await expect.poll(overhang).toBeLessThanOrEqual(0);
}
