// The npm package, as a stranger gets it: packed, and installed in a folder outside the checkout.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { expect, inRepository, serve, test } from "./harness.ts";

test.describe.configure({ mode: "default" });

let host: string;
const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: host, encoding: "utf8" });

test.beforeAll(() => {
  host = mkdtempSync(join(tmpdir(), "coldroll-host-"));
  cpSync(inRepository("crates/web/tests/host"), host, { recursive: true });
  const tarball = run("npm", "pack", "--silent", inRepository("crates/web/package")).trim();
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
});

test.afterAll(() => rmSync(host, { recursive: true }));

test("it is typed, and works in Node and on one of its threads", () => {
  run(
    inRepository("crates/web/node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "bot.ts",
  );
  const expected = {
    total: 22,
    hasView: true,
    refusal: "refused",
    stopped: "cancelled",
    capped: "`max_dice` may be at most 10 here, not 11",
    inWorker: ["unavailable", "unavailable", "cancelled"],
  };
  expect(JSON.parse(run("node", "bot.js"))).toEqual(expected);
  expect(JSON.parse(run("node", "--eval", "new worker_threads.Worker('./bot.js')"))).toEqual(expected);
});

test("it works through a bundler, on the page and in a worker", async ({ page }) => {
  await build({ root: host, base: "./", configFile: false, logLevel: "error", build: { reportCompressedSize: false } });
  const server = await serve(join(host, "dist"));
  await page.goto(server.url);
  await expect(page.locator("body")).toHaveText("4;4;");
  await server.close();
});

test("it works with no bundler, as a Foundry module would load it", async ({ page }) => {
  const server = await serve(join(host, "node_modules/coldroll"));
  await page.goto(`${server.url}package.json`);
  const mean = await page.evaluate(async (url) => {
    const { WorkerWorkbench } = await import(`${url}dist/index.js`);
    return (await new WorkerWorkbench().call({ odds: { subjects: [{ text: "3d6" }] } })).results[0].mean;
  }, server.url);
  expect(mean).toBe(10.5);
  await server.close();
});
