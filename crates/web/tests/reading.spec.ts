// The gallery and the manual.

import { readdirSync } from "node:fs";
import { Workbench } from "coldroll";
import { DICE, RULES, SCENARIOS } from "../app/src/gallery/catalogue.ts";
import { unpack } from "../app/src/link.ts";
import { type Program, readProgram } from "../app/src/odds/program.ts";
import { requestOf } from "../app/src/odds/question.ts";
import { expect, inRepository, test } from "./harness.ts";
import { button, results } from "./odds.ts";

const bench = new Workbench();

/** What is wrong with a program, or nothing once it has an answer or is well under way to one. */
async function faultIn(program: Program): Promise<string | undefined> {
  const [outline] = (await bench.call({ outline: { text: program.text, notation: { dialect: program.dialect } } }))
    .results;
  const lost = program.knobs.find(({ name }) => !outline?.settings.some((setting) => setting.name === name));
  if (!outline || lost) return `no setting ${lost?.name}`;
  const request = { ...requestOf(program, outline), results: false };
  return bench.call(request, { onProgress: ({ unit, done }) => unit === "settings" || done < 2000 }).then(
    () => undefined,
    ({ cause, message }) => (cause === "cancelled" ? undefined : message),
  );
}

test("the gallery has every shipped example, and each has an answer", async () => {
  const shipped = (await bench.call({ new: { name: "rules", example: "list" } })).results as { name: string }[];
  expect(RULES.map(({ file }) => file?.example).sort()).toEqual(shipped.map(({ name }) => name).sort());
  for (const { file, title, program } of [...DICE, ...RULES, ...SCENARIOS]) {
    const text = file ? (await bench.call({ new: file })).file : program.text;
    expect.soft(await faultIn(readProgram({ ...program, text })), title[0]).toBeUndefined();
  }
});

test("an example is found by game or by mechanic", async ({ page }) => {
  await page.goto("#/examples");
  await button(page, "Cards").click();
  await expect(page.locator(".examples strong")).toHaveText(["Hit or stand", "An opening hand, with mulligans"]);
  await button(page, "Cards").click();
  await page.getByRole("searchbox").fill("cy_borg save");
  await page.locator(".examples button").click();
  await expect(results(page)).toContainText("91.639%");
  await page.reload();
  await expect(results(page)).toContainText("91.639%");
});

test("the manual's links lead somewhere, and its examples have answers", async ({ page }) => {
  const [places, links] = [new Set<string>(), new Set<string>()];
  for (const file of readdirSync(inRepository("docs")).filter((name) => name.endsWith(".md"))) {
    const address = `#/manual/${file.replace(".md", "")}`;
    const before = await page.locator("article h1").allTextContents();
    await page.goto(address);
    await expect(page.locator("article h1")).not.toHaveText(before[0] ?? "");
    const attributes = (name: string) =>
      page.locator(`article [${name}]`).evaluateAll((all, name) => all.map((it) => it.getAttribute(name) ?? ""), name);
    for (const place of [address, ...(await attributes("id")).map((id) => `${address}/${id}`)]) places.add(place);
    for (const link of await attributes("href")) links.add(link);
  }
  expect([...links].filter((link) => link.startsWith("#/manual") && !places.has(link))).toEqual([]);

  const examples = [...links].filter((link) => link.startsWith("#/odds/"));
  expect(examples.length).toBeGreaterThan(100);
  for (const link of examples) {
    const program = readProgram(await unpack(link.replace("#/odds/", "")));
    if (program.title !== "typo") expect.soft(await faultIn(program), program.text).toBeUndefined();
  }
});

test("a command of the manual opens in the editor", async ({ page }) => {
  await page.goto("#/manual/rules-files/a-choice");
  await expect(page.getByRole("heading", { name: "A choice" })).toBeInViewport();
  await page
    .locator(".command", { hasText: "tune push.roll" })
    .getByRole("link", { name: "Open in the editor" })
    .click();
  await expect(results(page)).toContainText("Nearest to 3: SUCCESS=5, at 3.0882");
});
