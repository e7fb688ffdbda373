import { readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { choose, drop, HOSTILE } from "./files.ts";
import { coldroll, downloaded, expect, expectAccessible, inRepository, PHONE, test } from "./harness.ts";
import { button } from "./odds.ts";

const CELLAR = `## Cellar

| 2d6 | Find |
| --- | --- |
| 2–6 | [[1d4]] rats |
| 7 | Nothing |
| 8+ | A box of [[Gems]] |
`;
const GEMS = "Weight,Gem\n3,opal\n1,jet\n";

const contents = (page: Page) => page.getByRole("navigation", { name: "Your tables" });
const rollButton = (page: Page) => page.getByRole("button", { name: /^(Roll|Draw) / });
const results = (page: Page) => page.locator(".result .text");
const history = (page: Page) => page.getByRole("region", { name: "History" }).getByRole("listitem");
const view = (page: Page, name: string) => page.getByRole("radiogroup", { name: "View" }).getByText(name).click();

async function visit(page: Page): Promise<void> {
  await page.goto("#/tables");
  await expect(button(page, "Choose files")).toBeVisible();
}

/** Writes files for the command line, and gives their paths. */
function onDisk(files: Record<string, string>): string[] {
  return Object.entries(files).map(([name, text]) => {
    writeFileSync(test.info().outputPath(name), text);
    return test.info().outputPath(name);
  });
}

test("rolls, odds and conversions across two files are the command line's", async ({ page }) => {
  const files = { "cellar.md": CELLAR, "gems.csv": GEMS };
  const table = (verb: string, ...args: string[]) =>
    coldroll(["table", verb, ...onDisk(files), "--table", "cellar", ...args]);
  await visit(page);
  await expectAccessible(page);
  await drop(page, files);

  await page.getByText("Modifier, real dice and more").click();
  await page.getByLabel("Times").fill("8");
  await page.getByLabel("Seed").fill("11");
  await page.getByLabel("Modifier", { exact: true }).fill("1");
  await page.keyboard.press("Enter");
  const rolled = table("roll", "--times", "8", "--seed", "11", "--modifier", "1", "--format", "json");
  await expect(results(page)).toHaveText(
    rolled
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).text),
  );
  await page.getByLabel("Times").fill("");
  await page.getByLabel("Modifier", { exact: true }).fill("");
  await page.getByLabel("My dice show").fill("7");
  await rollButton(page).click();
  await expect(results(page)).toHaveText(["Nothing"]);
  await expect(page.locator("tr[aria-current=true]")).toHaveText(/7\s*Nothing\s*16.7%/);
  await expectAccessible(page);

  await view(page, "Through links");
  await expect(page.getByRole("row", { name: "opal" })).toContainText("5/16");
  expect((await downloaded(button(page, "CSV"))).text).toBe(table("odds", "--nested", "--format", "csv"));
  await view(page, "Convert");
  await page.getByRole("combobox", { name: "Format" }).selectOption("roll20");
  await expect(page.getByLabel("The start of the file")).toHaveValue(/!import-table/);
  expect((await downloaded(button(page, "Download"))).text).toBe(table("convert", "--to", "roll20"));

  await page.getByRole("searchbox").fill("JET");
  await expect(contents(page).getByRole("link")).toHaveText([/gems.*jet/]);
  await page.reload();
  await expect(history(page)).toHaveCount(9);
  await button(page, "Clear the history").click();
  await button(page, "Bring it back").click();
  await expect(history(page).first()).toContainText("Nothing");
});

test("every format is read, and says how", async ({ page }) => {
  const fixture = (name: string) => readFileSync(inRepository(`crates/tables/tests/fixtures/${name}`));
  const converted = (format: string) => coldroll(["table", "convert", ...onDisk({ "gems.csv": GEMS }), "--to", format]);
  const oracle = {
    _id: "oracle_rollable:x/omens",
    type: "oracle_rollable",
    oracle_type: "table_text",
    name: "Omens",
    dice: "1d2",
  };
  const rows = [
    { min: 1, max: 1, text: "crow" },
    { min: 2, max: 2, text: "owl" },
  ];
  const formats: Record<string, [string | Buffer, string]> = {
    "a.md": [CELLAR, "Markdown"],
    "b.html": ["<table><tr><th>d2<th>Sky<tr><td>1<td>sun<tr><td>2<td>fog</table>", "HTML"],
    "c.txt": ["d8 Doors\n1-3 locked\n3-4 stuck\n6-8 open", "TXT"],
    "d.csv": [Buffer.from("\ufeffd2;Цвет\n1;алый\n2;синий", "utf16le"), "CSV"],
    "e.xlsx": [fixture("sheets.xlsx"), "XLSX, ODS"],
    "f.ods": [fixture("sheets.ods"), "XLSX, ODS"],
    "g.json": [converted("foundry"), "Foundry VTT"],
    "h.txt": [converted("roll20"), "Roll20"],
    "i.json": [JSON.stringify({ datasworn_version: "0.0.10", oracles: { omens: { ...oracle, rows } } }), "Datasworn"],
    "j.json": [fixture("tables.json"), "Coldroll JSON"],
    "k.toml": [fixture("tables.toml"), "Coldroll TOML"],
  };
  await visit(page);
  await choose(
    button(page, "Choose files"),
    Object.fromEntries(Object.entries(formats).map(([name, [content]]) => [name, content])),
  );
  for (const name of Object.keys(formats)) await expect(button(page, name)).toBeVisible();
  await page.reload();
  for (const [name, [, format]] of Object.entries(formats)) {
    await button(page, name).click();
    await expect(page.getByRole("dialog")).toContainText(`Read as ${format}`);
    if (name === "c.txt") await expect(page.getByRole("dialog")).toContainText(/c.txt:3.*both hold 3.*no row holds 5/);
    if (name === "e.xlsx") expect((await downloaded(button(page, "Download"))).bytes).toEqual(fixture("sheets.xlsx"));
    await page.keyboard.press("Escape");
  }
});

test("a file that cannot be read says why, spoils no other, and can be put right", async ({ page }) => {
  const cyrillic = Buffer.from([
    ...Buffer.from("d2,Name\n1,"),
    0xea,
    0xee,
    0xf2,
    ...Buffer.from("\n2,"),
    0xef,
    0xb8,
    0xf1,
  ]);
  await visit(page);
  await drop(page, { "old.csv": cyrillic, "gems.csv": GEMS });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("UTF-8");
  await expectAccessible(page);
  await page.getByRole("combobox", { name: "Encoding" }).selectOption("windows-1251");
  await button(page, "Read it").click();
  await expect(page.getByRole("cell", { name: "пёс" })).toBeVisible();

  await drop(page, { "gems.csv": GEMS.replace("jet", "ruby") });
  await expect(button(page, "gems (2).csv")).toBeVisible();
  await button(page, "gems.csv").click();
  await button(page, "Delete").click();
  await expect(contents(page).getByRole("link")).toHaveCount(2);
  await button(page, "Bring it back").click();
  await expect(contents(page).getByRole("link")).toHaveCount(3);
});

test("draws do not repeat through a reload, a second tab and a dead worker", async ({ page, context }) => {
  await visit(page);
  await button(page, "Paste or type").click();
  await page.keyboard.insertText("d4 Weather\n1 fog\n2 rain\n3 sleet\n4 hail");
  await page.reload();
  await button(page, "Paste or type").click();
  await button(page, "Read it").click();
  await page.getByLabel("No repeats").check();
  await rollButton(page).dblclick();
  await expect(history(page)).toHaveCount(2);
  await page.reload();
  await expect(page.locator("tr.out")).toHaveCount(2);

  const other = await context.newPage();
  await other.goto(page.url());
  await rollButton(other).click();
  await expect(page.locator("tr.out")).toHaveCount(3);
  await page.workers()[0]?.evaluate(() => {
    self.onmessage = () => reportError(new Error("out of memory"));
  });
  await rollButton(page).click();
  await expect(page.getByRole("alert")).toContainText("Nothing of yours is lost");
  await rollButton(page).click();
  await expect(history(other)).toHaveCount(4);
  expect((await history(other).locator(".lines").allTextContents()).sort()).toEqual(["fog", "hail", "rain", "sleet"]);
  await expect(page.getByRole("status").filter({ hasText: "drawn" })).toBeVisible();

  await rollButton(page).click();
  await expect(page.getByRole("alert")).toContainText("drawn");
  await button(page, "Put them back").click();
  await expect(page.getByRole("cell", { name: "25%" })).toHaveCount(4);
});

test.describe("on a phone, in the dark, in Russian", () => {
  test.use({ viewport: PHONE, colorScheme: "dark", locale: "ru", permissions: ["clipboard-read", "clipboard-write"] });

  test("a pasted table of hostile text stays text", async ({ page }) => {
    await page.goto("#/tables");
    await button(page, "Открыть пример").click();
    await page.getByRole("button", { name: "Бросить 2d6" }).click();
    await expect(results(page)).toHaveCount(1);
    await expectAccessible(page);

    const table = { name: HOSTILE, description: HOSTILE, rows: [{ result: `${HOSTILE} ${"W".repeat(90)}` }] };
    await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify({ version: 1, tables: [table] }));
    await page.keyboard.press("ControlOrMeta+v");
    await expect(page.getByRole("heading", { name: HOSTILE })).toBeVisible();
    await page.getByRole("button", { name: "Бросить" }).click();
    await expect(results(page)).toContainText(HOSTILE);
    await expectAccessible(page);
    await page.getByRole("link", { name: "Все таблицы" }).click();
    await expect(page.getByRole("link", { name: HOSTILE })).toBeVisible();
    await expectAccessible(page);
    await expect(page.locator("main img")).toHaveCount(0);
  });
});
