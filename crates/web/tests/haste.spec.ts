// A visitor who is quicker than the page loses nothing, and gets nothing twice.

import type { Page } from "@playwright/test";
import { drop } from "./files.ts";
import { expect, test } from "./harness.ts";
import { answered, button, editor, programIn, write } from "./odds.ts";
import { board, log, settled, sit, start } from "./play.ts";

/** Holds back the download of a module, and gives a function that lets it through. */
async function hold(page: Page, module: string): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(`**/${module}-*.wasm`, (route) => released.then(() => route.continue()));
  return release;
}

/** Fills in the game master's form for a new creature, and leaves it unsent. */
async function describeSniper(page: Page): Promise<void> {
  await sit(page, "Game master");
  await page.getByText("The game master's tools").click();
  await button(page, "Add: creature").click();
  await page.getByLabel("name", { exact: true }).fill("sniper");
}

const keptGames = (page: Page) => page.getByRole("region", { name: "Your games" }).getByRole("link");

test("the address catches up with a change that is made while it is being written", async ({ page }) => {
  await page.goto("");
  await answered(page);
  // The first link to be packed waits for a second change.
  await page.evaluate(() => {
    const { arrayBuffer } = Response.prototype;
    Response.prototype.arrayBuffer = async function () {
      Response.prototype.arrayBuffer = arrayBuffer;
      document.body.dataset.packing = "";
      await new Promise((changed) => addEventListener("change", changed));
      return arrayBuffer.call(this);
    };
  });
  await write(page, "2d6");
  await expect(page.locator("body[data-packing]")).toBeAttached();
  await page.getByRole("radio", { name: "At most" }).check();
  await expect.poll(() => programIn(page.url())).toMatchObject({ text: "2d6", view: "at-most" });
});

test("the address catches up with a change that is made just before leaving the screen", async ({ page }) => {
  await page.goto("");
  await write(page, "2d6");
  await expect.poll(() => programIn(page.url())).toMatchObject({ text: "2d6" });
  await page.getByRole("radio", { name: "At most" }).evaluate((view: HTMLElement) => {
    view.click();
    location.hash = "#/manual";
  });
  await expect(page.getByRole("heading", { name: "In the browser" })).toBeVisible();
  await page.goBack();
  await expect.poll(() => programIn(page.url())).toMatchObject({ text: "2d6", view: "at-most" });
});

test("a game that is slow to start does not fetch back a visitor who has left", async ({ page }) => {
  const release = await hold(page, "games");
  await page.goto("#/play");
  await page.getByRole("article", { name: "Netrun" }).getByRole("button", { name: "Play" }).click();
  await page.getByRole("link", { name: "Odds", exact: true }).click();
  await expect(editor(page)).toBeVisible();
  release();
  await start(page, "heat", "1");
  await page.getByRole("link", { name: "All games" }).click();
  await expect(keptGames(page)).toHaveText([/Heat/i]);
});

test("the game that was asked for last is the one that starts", async ({ page }) => {
  const release = await hold(page, "games");
  await page.goto("#/play");
  for (const name of [/^Netrun/, /Heat/i]) {
    await page.getByRole("article", { name }).first().getByRole("button", { name: "Play" }).click();
  }
  await page.getByRole("link", { name: "Play", exact: true }).click();
  release();
  await page.getByRole("link", { name: "All games" }).click();
  await expect(keptGames(page)).toHaveText([/Heat/i]);
});

test("two presses start one game, add one creature and keep the next note", async ({ page }) => {
  const twice = async (element: HTMLElement) => {
    element.click();
    await Promise.resolve();
    element.click();
  };
  await page.goto("#/play/setup/hacker");
  await button(page, "Start the game").evaluate(twice);

  await describeSniper(page);
  await button(page, "Add").focus();
  await button(page, "Add").evaluate(twice);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await settled(page);
  await expect(log(page).locator(".said")).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.getByText("Rolls, tables and notes").click();
  const note = page.getByLabel("A note for the log");
  await note.fill("first");
  await note.evaluate(async (field: HTMLInputElement) => {
    field.form?.requestSubmit();
    await Promise.resolve();
    field.form?.requestSubmit();
    field.value = "second";
    field.dispatchEvent(new Event("input"));
  });
  await expect(log(page)).toContainText("first");
  await settled(page);
  await expect(log(page).locator(".said")).toHaveCount(2);
  await expect(note).toHaveValue("second");

  await page.getByRole("link", { name: "All games" }).click();
  await expect(keptGames(page)).toHaveCount(1);
});

test("the game master's form outlives a dead worker", async ({ page }) => {
  await start(page, "hacker", "1");
  await describeSniper(page);
  await page.workers()[0]?.evaluate(() => {
    self.onmessage = () => reportError(new Error("out of memory"));
  });
  await button(page, "Add").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("out of memory");
  await button(page, "Add").click();
  await expect(board(page)).toContainText("sniper");
});

test("a slow reply leaves the next form open", async ({ page }) => {
  await start(page, "hacker", "1");
  await describeSniper(page);
  const release = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (order: unknown) {
      held.push(() => postMessage.call(this, order));
    };
    return () => {
      Worker.prototype.postMessage = postMessage;
      for (const post of held) post();
    };
  });
  for (const name of ["Add", "Close", "Change guard"]) await button(page, name).click();
  await release.evaluate((release) => release());
  await expect(board(page)).toContainText("sniper");
  await settled(page);
  await expect(page.getByRole("dialog")).toContainText("guard");
});

test("a typed table is added once, and one that is deleted stays so", async ({ page }) => {
  const release = await hold(page, "tables");
  const tables = page.getByRole("navigation", { name: "Your tables" }).getByRole("link");
  const closed = () => expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goto("#/tables");
  await button(page, "Paste or type").click();
  await page.keyboard.insertText("d2 Weather\n1 fog\n2 rain");
  await button(page, "Read it").dblclick();
  await button(page, "Close").click();
  await closed();
  await button(page, "Paste or type").click();
  release();
  await expect(page.getByRole("textbox", { name: "Text" })).toBeEmpty();
  await button(page, "Close").click();
  await expect(tables).toHaveText([/Weather/]);

  await button(page, "Pasted").click();
  await page.getByRole("textbox", { name: "Text" }).fill("d2 Moods\n1 calm\n2 tense");
  await button(page, "Delete").click();
  await closed();
  await drop(page, { "gems.csv": "Weight,Gem\n3,opal\n1,jet" });
  await expect(page.getByRole("cell", { name: "opal" })).toBeVisible();
  await expect(tables).toHaveText([/gems/]);
});
