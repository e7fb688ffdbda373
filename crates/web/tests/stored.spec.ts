// What a release left in a visitor's browser. The fixture is never rewritten.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, inRepository, test } from "./harness.ts";
import { editor, results } from "./odds.ts";
import { board, log, settled } from "./play.ts";

interface Kept {
  local: Record<string, string>;
  shelves: Record<string, { id: string }[]>;
}

const KEPT: Kept = JSON.parse(readFileSync(inRepository("crates/web/tests/fixtures/storage.json"), "utf8"));

/** Fills the site's storage from a page that does not run the app. */
async function store(page: Page): Promise<void> {
  await page.goto("typefaces.txt");
  await page.evaluate(async ({ local, shelves }) => {
    Object.assign(localStorage, local);
    for (const [name, items] of Object.entries(shelves)) {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("items");
        for (const item of items) store.put(item, item.id);
      };
      await new Promise((resolve) => opening.addEventListener("success", resolve));
    }
  }, KEPT);
}

test("a release's program, tables, draws, set-up and game all open", async ({ page }) => {
  await store(page);
  await page.goto("");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(editor(page)).toHaveText("кубы: 2d6 + @x");
  await expect(results(page)).toContainText("mean 47");
  await expect(page.getByRole("radio", { name: "At most" })).toBeChecked();

  await page.goto("#/tables");
  const tables = page.getByRole("navigation", { name: "Your tables" });
  await tables.getByText("d2 Menu").click();
  await expect(page.getByRole("cell", { name: "café" })).toBeVisible();
  await tables.getByText("d4 Weather").click();
  await expect(page.locator("tr.out")).toContainText("fog");
  await expect(page.getByRole("region", { name: "History" })).toContainText("fog");

  await page.goto("#/play/setup/run");
  await expect(page.getByRole("spinbutton", { name: "Nodes to win" })).toHaveValue("9");
  await page.goto("#/play");
  await page.getByRole("region", { name: "Your games" }).getByRole("link").click();
  await settled(page);
  await expect(log(page)).toContainText("push");
  await expect(board(page)).toContainText("ICE 2, limit 3");
});
