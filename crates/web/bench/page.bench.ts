// Prints the tables of "In the browser" in docs/performance.md. `COLDROLL` must be a release build.

import { readdirSync, readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { coldroll, inRepository, test } from "../tests/harness.ts";
import { answered, editor, linkOf } from "../tests/odds.ts";

process.env.COLDROLL ??= inRepository("target/release/coldroll");

const ROUNDS = 15;
const PIG = inRepository("crates/script/examples/pig.roll");

const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const best = (values: number[]) => Math.min(...values);
const ms = (time: number) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;

function sizes(what: string, paths: string[]): void {
  const files = paths.map((path) => readFileSync(inRepository(`crates/web/dist/${path || "index.html"}`)));
  const total = (compress: (file: Buffer) => Buffer) => files.reduce((sum, file) => sum + compress(file).length, 0);
  row(
    what,
    ...[gzipSync, brotliCompressSync].map(
      (compress) => `${Math.round(total(compress) / 1000).toLocaleString("en")} KB`,
    ),
  );
}

test("the first download", async ({ page, context, site }) => {
  test.setTimeout(0);
  const fetched = new Set<string>();
  context.on("request", (request) => fetched.add(request.url().replace(site, "")));
  // The typefaces and the offline cache are asked for after the chart, and refusing them shows that it needs neither.
  const later = /fonts-.*css|workbox-window/;
  await context.route(later, (route) => route.abort());
  await page.goto("");
  await page.locator(".canvas svg").waitFor();
  row("download", "gzip", "Brotli");
  sizes(
    "everything before the first chart",
    [...fetched].filter((path) => !later.test(path)),
  );
});

test("the modules", () => {
  test.setTimeout(0);
  for (const file of readdirSync(inRepository("crates/web/dist/assets")).filter((name) => name.endsWith(".wasm"))) {
    sizes(`the module \`${file.split("-")[0]}\``, [`assets/${file}`]);
  }
});

interface Timing {
  /** From the key to the frame after the new chart is in the page. */
  chart: number;
  /** From the question going to the worker to its answer coming back. */
  worker: number;
  /** The longest task of the page's own thread, if that is over the 50 ms that a browser reports. */
  stall: number;
}

/** Runs in the page, and leaves a `Timing` in `window.timing` after each key. */
function watch(): void {
  const timing = { chart: 0, worker: 0, stall: 0 };
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (order: { request: string }) {
    const start = performance.now();
    const onmessage = this.onmessage;
    this.onmessage = (event) => {
      const isReply = "reply" in event.data;
      if (isReply) this.onmessage = onmessage;
      if (isReply && !order.request.startsWith('{"outline"')) timing.worker = performance.now() - start;
      onmessage?.call(this, event);
    };
    post.call(this, order);
  };
  new PerformanceObserver((tasks) => {
    timing.stall = Math.max(timing.stall, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  addEventListener(
    "keydown",
    ({ timeStamp }) => {
      Object.assign(window, { timing: undefined });
      Object.assign(timing, { worker: 0, stall: 0 });
      const drawn = new MutationObserver(() => {
        if (timing.worker === 0) return;
        drawn.disconnect();
        const done = () =>
          Object.assign(window, { timing: Object.assign(timing, { chart: performance.now() - timeStamp }) });
        requestAnimationFrame(() => setTimeout(done));
      });
      drawn.observe(document.querySelector(".canvas") ?? document, { childList: true });
    },
    true,
  );
}

/** Adds a space and takes it away, so that each key asks the same question afresh. */
async function typed(page: Page, text: string): Promise<Timing[]> {
  await page.goto(linkOf({ text }));
  await page.reload();
  await answered(page);
  await editor(page).click();
  await editor(page).press("ControlOrMeta+End");
  const timings: Timing[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.waitForTimeout(200);
    await editor(page).press(round % 2 ? "Backspace" : "Space");
    timings.push(
      await (
        await page.waitForFunction((): Timing => Reflect.get(window, "timing"), null, { polling: 100 })
      ).jsonValue(),
    );
  }
  return timings;
}

function natively(...args: string[]): number {
  const time = () => {
    const start = performance.now();
    coldroll(args);
    return performance.now() - start;
  };
  return best(Array.from({ length: ROUNDS }, time));
}

test("times", async ({ page }) => {
  test.setTimeout(0);
  await page.addInitScript(watch);
  const start = natively("odds", "1");
  row("question", "key to chart", "in the worker", "native", "ratio", "longest stall");
  for (const name of ["4d6kh3", "1000d6", "100d20kh50", "Pig"]) {
    const timings = await typed(page, name === "Pig" ? readFileSync(PIG, "utf8") : name);
    const [chart, worker, stall] = (["chart", "worker", "stall"] as const).map((key) =>
      best(timings.map((it) => it[key])),
    ) as [number, number, number];
    const native =
      natively(...(name === "Pig" ? ["solve", PIG, "--threads", "1"] : ["odds", name]), "--format", "markdown") - start;
    const beside = native > 1 ? [ms(native), `${(worker / native).toFixed(1)}×`] : ["", ""];
    row(name, ms(chart), ms(worker), ...beside, stall ? ms(stall) : "under 50 ms");
  }
});
