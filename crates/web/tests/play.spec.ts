import { readFileSync, writeFileSync } from "node:fs";
import { choose, drop, HOSTILE } from "./files.ts";
import { coldroll, downloaded, expect, expectAccessible, inRepository, PHONE, test } from "./harness.ts";
import { button, linkOf } from "./odds.ts";
import {
  begin,
  board,
  choice,
  commandLine,
  log,
  replies,
  settled,
  sit,
  start,
  startText,
  told,
  toldIn,
  type,
} from "./play.ts";

const PLAYER = { player: 0 };

/** Some moves of each game, and what its board then shows. */
const GAMES: Record<string, { seed: string; moves: string[]; shows: RegExp }> = {
  run: { seed: "4", moves: ["push"], shows: /ICE 2, limit 3/ },
  apps: { seed: "2", moves: ["use"], shows: /Uses 1 of 3/ },
  hacker: { seed: "3", moves: ["jack in", "use Buzzkill on guard"], shows: /Buzzkill\s*burned/ },
  netrun: {
    seed: "3",
    moves: ["jack-in", "activate skeleton-key", "pathfinder"],
    shows: /Password\s*DV 8\s*closed\s*Runner/,
  },
  duel: { seed: "3", moves: ["zap ice"], shows: /REZ\s*11\/15/ },
  stream: { seed: "3", moves: ["strm_open eye", "trap", "log_dump"], shows: /cycle 004/ },
  heat: { seed: "3", moves: ["start", "use arc-lance", "leak 2"], shows: /Heat 5\/9/ },
  "rules-pig": { seed: "1", moves: ["roll", "hold"], shows: /banked/ },
};

for (const [id, { seed, moves, shows }] of Object.entries(GAMES)) {
  test(`${id} offers the command line's choices as buttons, and rolls its dice`, async ({ page }) => {
    await start(page, id, seed);
    for (const move of moves) {
      await choice(page, move).click();
      await settled(page);
    }
    const subject = id === "rules-pig" ? inRepository("crates/script/examples/pig.roll") : id;
    const last = replies(["play", subject, "--seed", seed], [...moves.map((say) => ({ say })), { do: "log" }]).at(-1);
    expect(await told(page)).toEqual(toldIn(last));
    const commands = await page.locator(".choice > :is(b:not([aria-hidden]), .unseen)").allTextContents();
    expect(commands.sort()).toEqual(last?.choices.map(({ command }) => command).sort());
    await expect(board(page)).toContainText(shows);
    await expectAccessible(page);
  });
}

test.describe("on a phone, in the dark, in Russian", () => {
  test.use({ viewport: PHONE, colorScheme: "dark", locale: "ru", hasTouch: true });

  test("each system is played by touch, with its odds", async ({ page }) => {
    await page.goto("#/play");
    await expect(page.getByRole("heading", { name: "День хакера" })).toBeVisible();
    await expectAccessible(page);
    await page.goto("#/play/setup/hacker");
    await expect(page.getByLabel("СЛ в бою")).toHaveValue("12");
    await expectAccessible(page);
    for (const id of ["netrun", "stream", "heat", "hacker"]) {
      await start(page, id, "3");
      await page.locator(".choice-list.loose .choice, .stream .choice").first().tap();
      await expect(log(page).locator(".said").last()).toContainText(/› ?[а-я]| [а-я]{4}/);
      await settled(page);
      await expectAccessible(page);
    }
    await button(page, "Шансы").tap();
    await expect(board(page).locator("em").first()).toContainText("55%");
  });
});

test("the Run is played by keyboard, with odds, a refusal, undo and another game", async ({ page }) => {
  await start(page, "run", "1");
  await button(page, "Odds").press("Enter");
  await expect(choice(page, "push")).toContainText("89.290% · best");
  await expect(choice(page, "save")).toContainText("79.938%");

  await type(page, "psh");
  await expect(page.getByRole("alert")).toContainText("did you mean push");
  await expect(commandLine(page)).toHaveValue("psh");
  await commandLine(page).fill("sa");
  await page.keyboard.press("ArrowRight");
  await expect(commandLine(page)).toHaveValue("save");
  await page.keyboard.press("Enter");
  await expect(board(page)).toContainText("Attempt 2 of 4");
  await type(page, "undo");
  await expect(board(page)).toContainText("Attempt 1 of 4");
  await page.keyboard.press("ArrowUp");
  await expect(commandLine(page)).toHaveValue("undo");

  await choice(page, "save").focus();
  while (await choice(page, "save").count()) {
    await page.keyboard.press("Enter");
    await settled(page);
  }
  await expect(page.locator(".status")).toContainText("Game over");
  await expect(button(page, "Play again")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(board(page)).toContainText("Attempt 1 of 4");
});

test("real dice are pressed or typed, and a half-given roll outlives a reload", async ({ page }) => {
  await page.goto("#/play/setup/run");
  await page.getByText("Real dice").click();
  await button(page, "Start the game").click();
  await button(page, "6").click();
  await expect(page.getByText("Die 2, a d6")).toBeVisible();
  await page.reload();
  await type(page, "9");
  await expect(page.getByRole("alert")).toContainText("9");
  await type(page, "2, 3");
  await expect(board(page)).toContainText("0 saved, 1 at stake");
  await expect(board(page).getByRole("img")).toHaveText([/d6: 6, a Node/, /d6: 2, ICE/, /d6: 3/]);
});

test("a save goes to the command line and comes back", async ({ page }, info) => {
  await start(page, "hacker", "5");
  await type(page, "jack in; attack guard");
  const { name, text } = await downloaded(button(page, "Download the save"));
  const path = info.outputPath(name);
  writeFileSync(path, text);
  coldroll(["replay", path]);
  const last = replies(["resume", path], [{ say: "attack guard" }, { do: "log" }]).at(-1);

  await page.getByRole("link", { name: "All games" }).click();
  await choose(page.getByRole("button", { name: "Open a save" }), { "torn.json": text.slice(0, 900) });
  await expect(page.getByRole("alert")).toContainText("torn.json");
  await drop(page, { "tuesday.json": readFileSync(path) });
  await settled(page);
  expect(await told(page)).toEqual(toldIn(last));

  await page.getByRole("link", { name: "All games" }).click();
  const kept = page.getByRole("region", { name: "Your games" });
  await expect(kept.getByRole("link")).toHaveText([/tuesday/, /A hacker's day/]);
  await kept.getByRole("button", { name: "Delete" }).first().click();
  await button(page, "Bring it back").click();
  await expect(kept.getByRole("link")).toHaveCount(2);
});

test("a game outlives a reload and a dead worker, and two tabs play it as one", async ({ page, context }) => {
  await start(page, "heat", "1");
  await type(page, "leak 1");
  await page.reload();
  await expect(board(page)).toContainText("Heat 1/9");

  const other = await context.newPage();
  await other.goto(page.url());
  await type(other, "leak 2");
  await expect(board(page)).toContainText("Heat 3/9");
  await settled(page);

  await page.workers()[0]?.evaluate(() => {
    self.onmessage = () => reportError(new Error("out of memory"));
  });
  await type(page, "leak 3");
  await expect(page.getByRole("alert")).toContainText("Nothing of yours is lost");
  await commandLine(page).press("Enter");
  await expect(board(other)).toContainText("Heat 6/9");
  await button(other, "Undo").click();
  await expect(board(page)).toContainText("Heat 3/9");
});

test("the form sets keys on top of the file, and is kept", async ({ page }) => {
  await page.goto("#/play/setup/netrun");
  await page.getByText("runners", { exact: false }).first().click();
  await page.locator("summary", { hasText: /^Runner$/ }).click();
  await page.getByLabel("Interface").fill("77");
  await page.getByLabel("name", { exact: true }).fill("Ада");
  await expect(page.getByRole("alert")).toContainText("interface");
  await page.getByLabel("Interface").fill("7");
  await button(page, "Remove Lantern").click();
  await page.getByRole("combobox", { name: "deck" }).fill("Gauze");
  await page.keyboard.press("Enter");
  await expect(board(page)).toContainText("Interface 7");
  await expectAccessible(page);

  await page.reload();
  await page.getByText("Text", { exact: true }).click();
  await expect(page.locator(".removable")).toContainText('"interface" = 7');
  await begin(page, "1");
  await expect(board(page).getByRole("heading", { name: "Ада" })).toBeVisible();
  await expect(board(page).getByRole("button", { name: "Gauze", exact: true })).toHaveCount(2);
  await expect(board(page)).not.toContainText("Lantern");
});

test("a scenario opens with its pack, and a rules file comes from the Odds screen", async ({ page }) => {
  const pack = coldroll(["new", "netrun-combat"])
    .replace('id = "pickaxe"', 'id = "spade"')
    .replace('"Pickaxe"', '"Spade"')
    .replace("Кирка", "Лопата");
  await page.goto("#/play");
  await expect(page.getByRole("heading", { name: "Netrun" })).toBeVisible();
  await drop(page, {
    "dig.toml": 'scenario = "duel"\npacks = ["spade.toml"]\nrunner.deck = ["Spade"]',
    "spade.toml": pack,
  });
  await begin(page, "1");
  await board(page).getByRole("button", { name: "Spade", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("2d8 to a Program");

  await page.goto(linkOf({ text: 'prize = 5\nif choose("take", "leave") == "take":\n    return prize\nreturn 0' }));
  await button(page, "Play it").click();
  await choice(page, "take").click();
  await expect(board(page)).toContainText(/Result\s*5/);
});

test("the game master adds, changes, hides and removes, and the players' window gets no secret", async ({
  page,
  context,
}) => {
  await context.addInitScript(() => {
    const heard: unknown[] = [];
    const Channel = BroadcastChannel;
    class Overheard extends Channel {
      constructor(name: string) {
        super(name);
        this.addEventListener("message", (event) => heard.push(event.data));
      }
    }
    Object.assign(window, { heard, BroadcastChannel: Overheard });
  });
  await page.goto("#/tables");
  await button(page, "Try a sample").click();
  await expect(page.getByRole("link", { name: "Stranger" })).toBeVisible();
  await start(page, "hacker", "987654321");
  const [players] = await Promise.all([context.waitForEvent("page"), button(page, "Players' window").click()]);
  await expect(board(players)).toContainText("guard");
  await expect(board(page)).toContainText("turret");

  await page.getByText("The game master's tools").click();
  await button(page, "Add: creature").click();
  await page.getByLabel("name", { exact: true }).fill("sniper");
  await page.getByLabel("hidden", { exact: true }).check();
  await expectAccessible(page);
  await button(page, "Add").click();
  await expect(board(page)).toContainText("sniper");
  await page.getByText("Rolls, tables and notes").click();
  await page.getByLabel("A note for the log").fill("the partner is a traitor");
  await button(page, "Write").click();
  await page.getByLabel("One of your tables").fill("Stranger");
  await button(page, "Roll on it").click();
  await expect(log(page)).toContainText("Stranger");
  await button(page, "Change guard").click();
  await page.getByRole("dialog").getByLabel(/^hp$/i).fill("3");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await settled(page);
  await type(page, "jack in");
  await expect(log(page)).toContainText("hacker jacks in");
  await expect(log(players)).toContainText("hacker jacks in");
  await expect(board(players)).toContainText(/guard\s*6 m\s*HP\s*3\//);
  await expectAccessible(players);

  const received = await players.evaluate(() => JSON.stringify(Reflect.get(window, "heard")));
  expect(received).toContain("jacks in");
  for (const secret of ["sniper", "turret", "traitor", "Stranger", "987654321", "payroll chip"]) {
    expect(received + (await players.content())).not.toContain(secret);
  }
  expect(players.workers()).toEqual([]);

  await button(page, "Reveal sniper").click();
  await players.reload();
  await expect(board(players)).toContainText("sniper");
  await button(page, "Change sniper").click();
  await button(page, "Remove from the game").click();
  await expect(board(players)).not.toContainText("sniper");
  await page.getByRole("link", { name: "All games" }).click();
  await expect(players.getByText("The game master has stepped away")).toBeVisible();
});

test("rivals pass the screen, and each window shows one's own view", async ({ page, context }) => {
  const text = `scenario = "netrun"
architecture.floors = [{ holds = "password" }, { ice = ["Bailiff"] }, { holds = "file", name = "Ledger" }]
runners = [{ name = "Ada", interface = 9, deck = ["Gauze"] }, { name = "Bo", side = "rivals", deck = ["Espresso"] }]`;
  await startText(page, text, "1");
  await button(page, "I have it: show my seat").click();
  await expect(board(page)).toContainText("Gauze");
  await choice(page, "end").click();
  await button(page, "Pass the screen").click();
  await expect(board(page)).toHaveCount(0);
  await button(page, "I have it: show my seat").click();
  await expect(board(page)).toContainText("Espresso");
  await expect(page.locator(".table")).not.toContainText(/Gauze|Ada/);

  await button(page, "Players' window").click();
  const [ada] = await Promise.all([context.waitForEvent("page"), button(page, "Ada").click()]);
  await expect(board(page)).toContainText("Ledger");
  await choice(page, "jack-in").click();
  await expect(log(page)).toContainText("Bo jacks in");
  await expect(board(ada)).toContainText("Gauze");
  const save = await downloaded(button(page, "Download the save"));
  const path = test.info().outputPath("rivals.json");
  writeFileSync(path, save.text);
  const resumed = replies(["resume", path], [{ seat: PLAYER, do: "log" }]).at(-1);
  await expect.poll(() => told(ada)).toEqual(toldIn(resumed));
  expect(await ada.content()).not.toMatch(/\bBo\b|Espresso|Bailiff|Ledger/);
  await sit(page, "Ada");
  await expect(page.locator(".table")).not.toContainText(/\bBo\b|Ledger/);
});

test("hostile names stay text", async ({ page }) => {
  await page.setViewportSize(PHONE);
  const text = `scenario = "stream"\ntargets = [{ id = "x", name = "${HOSTILE}", description = "${"W".repeat(90)}", infected = true, log = ["${HOSTILE}"] }]`;
  await startText(page, text, "1");
  await choice(page, "strm_open x").click();
  await choice(page, "log_dump").click();
  await expect(log(page)).toContainText(`log   ${HOSTILE}`);
  await expect(board(page).getByRole("heading", { name: HOSTILE })).toBeVisible();
  await page.getByRole("textbox", { name: "The game's title" }).fill(HOSTILE);
  await expectAccessible(page);
  await expect(page.locator("main img")).toHaveCount(0);
  await page.getByRole("link", { name: "All games" }).click();
  await expect(page.getByRole("link", { name: HOSTILE })).toBeVisible();
  await expect(page.locator("main img")).toHaveCount(0);
});
