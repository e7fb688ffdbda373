import { coldroll, downloaded, expect, expectAccessible, inRepository, PHONE, test } from "./harness.ts";
import { answered, append, button, editor, linkOf, markdown, results, write } from "./odds.ts";

/** The command line's Markdown, but for its spelling of advice as a flag. */
const printed = (...args: string[]) => coldroll([...args, "--format", "markdown"]).replace("\\--all", "\\`all\\`");

test("it opens on a chart, which follows the typing and gives its figures", async ({ page }) => {
  await page.goto("");
  await expect(results(page)).toContainText("12.2446");
  await page.getByRole("slider").press("ArrowRight");
  await expect(results(page)).toContainText("13.4302");

  await write(page, "2");
  await button(page, "d6").click();
  await button(page, "d4").click();
  await expect(editor(page)).toHaveText("2d6 + d4");
  await expect(results(page)).toContainText("mean 9.5,");
  await page.locator(".canvas").press("ArrowRight");
  await expect(page.locator(".tip")).toHaveText(/total 3.*0\.694%/);
  await page.locator(".canvas").hover();
  await expect(page.locator(".tip")).toHaveText(/total (9|10).*13\.889%/);
});

test("every view and every download is the command line's", async ({ page }) => {
  const rolls = ["sword: 2d6+3", "axe: d12!"];
  await page.goto(linkOf({ text: rolls.join("\n") }));
  for (const view of ["At least", "At most", "Summary", "Versus"]) {
    await page.getByRole("radio", { name: view }).check();
    expect(await markdown(page)).toBe(printed("odds", ...rolls, `--${view.toLowerCase().replace(" ", "-")}`));
  }
  await page.getByRole("radio", { name: "Statistic" }).check();
  await page.getByRole("combobox", { name: "Statistic" }).selectOption("At least");
  expect(await markdown(page)).toBe(printed("odds", ...rolls, "--stat", "at-least=10"));

  await page.getByRole("radio", { name: "Chance" }).check();
  for (const toggle of ["Log scale", "Fractions", "Every total"]) await button(page, toggle).click();
  await answered(page);
  await expect(results(page).getByRole("cell", { name: "1/1728", exact: true }).first()).toBeVisible();
  const file = (format: string) => coldroll(["odds", ...rolls, "--exact", "--all", "--format", ...format.split(" ")]);
  expect((await downloaded(button(page, "Download CSV"))).text).toBe(file("csv"));
  expect((await downloaded(button(page, "Download SVG"))).text).toBe(file("svg --log"));
  const { bytes } = await downloaded(button(page, "Download PNG"));
  expect(bytes.toString("ascii", 1, 4)).toBe("PNG");
  expect(bytes.readUInt32BE(16)).toBeGreaterThan(1000);
});

test("a mistake is underlined where it is, and advice is a button", async ({ page }) => {
  await page.goto("");
  await write(page, "fine: d6\nодин: 3d6cs>3df + d4 ");
  await expect(page.locator(".cm-line").nth(1).locator(".cm-lintRange-error").first()).toBeVisible();
  await button(page, "Read it as foundry").click();
  await expect(results(page).getByRole("columnheader", { name: "один" })).toBeVisible();

  await write(page, 'if roll("d20") >= 11:\n    damage = roll("d8")\nreturn damage');
  await expect(page.getByRole("alert")).toContainText("is read before it is set");
  await expect(page.locator(".cm-line").nth(2).locator(".cm-lintRange-error")).toHaveText("damage");

  await write(page, "output [highest 3 of 4d6]");
  await expect(page.getByRole("link", { name: "Coming from AnyDice" })).toBeVisible();
});

test("names are completed", async ({ page }) => {
  await page.goto(linkOf({ text: "d20 + @strength" }));
  await answered(page);
  await editor(page).focus();
  await expect(editor(page)).toHaveAttribute("aria-autocomplete", "list");
  await append(page, "\nd8 + @s");
  await page.getByRole("option", { name: "@strength" }).click();
  await expect(page.locator(".cm-line").last()).toHaveText("d8 + @strength");
  await write(page, "return 1 + ");
  await expect(page.locator(".cm-gutters")).toBeVisible();
  await page.keyboard.type("choose_");
  await expect(page.getByRole("option", { name: "choose_some" })).toBeVisible();
});

test("a setting is set, swept and tuned", async ({ page }) => {
  const roll = "d20+@bonus >= @dc";
  await page.goto(linkOf({ text: roll }));
  await page.getByRole("spinbutton", { name: "dc" }).fill("15");
  const bonus = page.getByRole("group", { name: "bonus" });
  await bonus.getByRole("button", { name: "Sweep" }).click();
  expect(await markdown(page)).toBe(printed("odds", roll, "--set", "dc=15", "--sweep", "bonus=1..6"));
  await bonus.getByRole("button", { name: "Tune" }).click();
  await bonus.getByLabel("Target").fill("55%");
  await expect(results(page)).toContainText("Nearest to 55.000%: bonus=5");
  await write(page, "d20+@bonus");
  await button(page, "Of at least some total").click();
  await expect(results(page)).toContainText("Nearest to 55.000%: bonus=1");
});

test("a value in the text wins over an older one from its control", async ({ page }) => {
  await page.goto(linkOf({ text: "N = 2\nreturn N * 100" }));
  await page.getByRole("spinbutton", { name: "N" }).fill("3");
  await expect(results(page)).toContainText("mean 300");
  await write(page, "N = 5\nreturn N * 100");
  await expect(results(page)).toContainText("mean 500");
});

test("a game has its value, its card and its rules of thumb", async ({ page }) => {
  await page.goto(linkOf({ text: "run" }));
  await expect(results(page).getByRole("heading", { name: "91.639%" })).toBeVisible();
  await expect(results(page).getByRole("row", { name: "push otherwise" })).toBeVisible();
  expect(await markdown(page)).toBe(printed("solve", "run"));
  await page.getByLabel("Played by").selectOption("save-any");
  await button(page, "Simulate").click();
  await page.getByLabel("Seed of the trials").fill("9");
  expect(await markdown(page)).toBe(printed("simulate", "run", "--policy", "save-any", "--seed", "9"));
});

test("seeded dice are the command line's", async ({ page }) => {
  await page.goto(linkOf({ text: "8d6!kh5 + 2d20" }));
  await page.getByLabel("Seed", { exact: true }).fill("18446744073709551615");
  await button(page, "Roll it").click();
  const { text, dice } = JSON.parse(
    coldroll(["roll", "8d6!kh5 + 2d20", "--seed", "18446744073709551615", "--format", "json"]),
  );
  await expect(page.locator(".rolled code")).toHaveText(text);
  await expect(page.locator(".die text")).toHaveText(dice.map(({ value }: { value: number }) => String(value)));
});

test("a total too large for JavaScript keeps its digits", async ({ page }) => {
  await page.goto(linkOf({ text: "9007199254740992 + d1" }));
  await expect(results(page).getByRole("cell", { name: "9007199254740993", exact: true })).toBeVisible();
  await button(page, "Roll it").click();
  await expect(page.locator(".rolled strong")).toHaveText("9007199254740993");
});

const SLOW = { text: "5000d6 + d1000", simulate: true, trials: 10_000_000 };

test("long work shows progress and can be stopped, and typing goes on", async ({ page }) => {
  await page.goto(linkOf(SLOW));
  await expect(results(page)).toContainText(/Trials: \d/);
  await button(page, "Stop").click();
  await button(page, "Start again").click();
  await expect(button(page, "Stop")).toBeVisible();
  await write(page, "d1 + 41");
  await expect(results(page).getByRole("heading", { name: "1d1+41" })).toBeVisible();
});

test("what is out of reach can be simulated", async ({ page }) => {
  await page.goto(linkOf({ text: "50000d6", trials: 100 }));
  await button(page, "Simulate it instead").click();
  expect(await markdown(page)).toBe(printed("simulate", "50000d6", "--trials", "100", "--seed", "0"));
});

test("a worker that dies loses nothing", async ({ page }) => {
  await page.goto(linkOf({ text: "2d6" }));
  await answered(page);
  await page.workers()[0]?.evaluate(() => {
    self.onmessage = () => reportError(new Error("out of memory"));
  });
  await write(page, "3d8");
  await expect(page.getByRole("alert")).toContainText("Nothing of yours is lost");
  await button(page, "Start again").click();
  await expect(results(page)).toContainText("mean 13.5");
});

test("a file is opened, downloaded, deleted and brought back", async ({ page }) => {
  await page.goto("");
  await button(page, "Your programs").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a file").click()]);
  await chooser.setFiles(inRepository("crates/script/examples/blades.roll"));
  await expect(results(page)).toContainText("44.444%");
  await button(page, "Your programs").click();
  expect((await downloaded(button(page, "Download"))).name).toBe("blades.roll");
  await button(page, "Delete").click();
  await expect(page.getByRole("dialog").getByRole("button", { name: "blades" })).toBeDisabled();
  await button(page, "Bring it back").click();
  await page.goto("#/odds");
  await page.reload();
  await expect(editor(page)).toContainText("Blades in the Dark");
});

for (const [colorScheme, viewport] of [
  ["light", { width: 1440, height: 900 }],
  ["dark", PHONE],
] as const) {
  test(`every screen is accessible in ${colorScheme}, ${viewport.width} px wide`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const rules = 'N = 2  # dice\nif choose("a", "b", thumb="a") == "a":\n    return roll(f"{N}d6")\nreturn 7';
    for (const [address, sign] of [
      ["", "12.2446"],
      [linkOf({ text: rules }), "rule of thumb"],
      [linkOf({ text: "2d6 +" }), "expected"],
      ["#/examples", "Blackjack"],
      ["#/manual/from-anydice", "One-liners"],
    ] as const) {
      await page.goto(address);
      await expect(page.locator("main")).toContainText(sign);
      await expectAccessible(page);
    }
  });
}
