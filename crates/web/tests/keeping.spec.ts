// Nothing typed is lost to a reload, a second tab, a lost network or an update.

import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, inRepository, serve, test } from "./harness.ts";
import { answered, append, button, editor, linkOf, programIn, results, write } from "./odds.ts";

async function reopen(page: Page, name: string): Promise<void> {
  await button(page, "Your programs").click();
  await page.getByRole("dialog").getByRole("button", { name }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

test("typing over the last program on a new visit leaves it whole, whatever else is in storage", async ({
  page,
  context,
}) => {
  await page.goto("");
  await write(page, "long work: 8d6kh5");
  await answered(page);
  await page.evaluate(() => localStorage.setItem("coldroll.unwritten.programs.1", '{"id'));
  const other = await context.newPage();
  await other.goto("");
  await expect(editor(other)).toHaveText("long work: 8d6kh5");
  await write(other, "d20");
  await button(page, "Your programs").click();
  await expect(page.locator(".library strong")).toHaveText(["d20", "long work: 8d6kh5"]);
});

test("the last key survives a reload, and a closed tab", async ({ page, context }) => {
  await page.goto("");
  await write(page, "5d10");
  await page.keyboard.type("kh2");
  await page.reload();
  await expect(editor(page)).toHaveText("5d10kh2");
  await append(page, "!");
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  const next = await context.newPage();
  await next.goto("");
  await expect(editor(next)).toHaveText("5d10kh2!");
});

test("two tabs follow one program, or each keep their own", async ({ page, context }) => {
  await page.goto("");
  await write(page, "2d4");
  await answered(page);
  const other = await context.newPage();
  await other.goto("");
  await reopen(other, "2d4");
  await append(other, "0");
  await expect(editor(page)).toHaveText("2d40");
  await expect.poll(() => programIn(page.url())).toMatchObject({ text: "2d40" });

  await button(other, "New program").click();
  await expect(results(other)).toContainText("Type some dice");
  await write(other, "9d9");
  await Promise.all([page.reload(), other.reload()]);
  await expect(editor(page)).toHaveText("2d40");
  await expect(editor(other)).toHaveText("9d9");
});

test("if two tabs change a program without hearing each other, both versions are kept", async ({ page, context }) => {
  await context.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await page.goto("");
  await write(page, "2d4");
  await answered(page);
  const other = await context.newPage();
  await other.goto("");
  await reopen(other, "2d4");
  await append(other, "0");
  await expect(results(other)).toContainText("mean 41");
  await append(page, "4");
  await button(page, "Your programs").click();
  await expect(page.locator(".library strong")).toHaveText(["2d44", "2d40"]);
});

for (const [state, name] of [
  ["full", "QuotaExceededError"],
  ["off", "SecurityError"],
]) {
  test(`if storage is ${state}, the page says so and works on`, async ({ page }) => {
    await page.addInitScript((name) => {
      const refuse = () => {
        throw new DOMException("refused", name);
      };
      if (name === "SecurityError") {
        IDBFactory.prototype.open = refuse;
        Object.defineProperty(window, "localStorage", { get: refuse });
      }
      IDBObjectStore.prototype.put = refuse;
    }, name);
    await page.goto("");
    await write(page, "3d8");
    await expect(page.getByText(`storage is ${state}`)).toBeVisible();
    await expect(page).toHaveURL(/odds\/1\./);
    await page.reload();
    await expect(results(page)).toContainText("mean 13.5");
  });
}

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  const cached = (page: Page) =>
    page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 90_000 });

  test("after one visit everything works with no server", async ({ page }) => {
    const server = await serve();
    await page.goto(server.url);
    await cached(page);
    await server.close();
    await page.context().setOffline(true);
    await page.goto(server.url + linkOf({ text: "run" }));
    await page.reload();
    await expect(results(page)).toContainText("91.639%");
    await page.getByRole("link", { name: "Manual" }).click();
    await expect(page.getByRole("heading", { name: "In the browser" })).toBeVisible();
    await page.getByRole("link", { name: "Examples", exact: true }).click();
    await page.getByRole("button", { name: "An action roll" }).click();
    await expect(results(page)).toContainText("44.444%");
  });

  test("an update waits to be asked, and keeps the work", async ({ page }, info) => {
    const folder = info.outputPath("site");
    cpSync(inRepository("crates/web/dist"), folder, { recursive: true });
    const server = await serve(folder);
    await page.goto(server.url);
    await cached(page);
    await write(page, "11d11");
    appendFileSync(join(folder, "sw.js"), "\n// The next version.");
    await page.reload();
    await Promise.all([page.waitForEvent("load"), button(page, "Update").click()]);
    await expect(editor(page)).toHaveText("11d11");
    await server.close();
  });
});
