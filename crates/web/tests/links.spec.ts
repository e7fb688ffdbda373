import { expect, test } from "./harness.ts";
import { answered, button, editor, linkOf, programIn, results, write } from "./odds.ts";

/** Links that were made with a release. They are never rewritten. */
const OLD_LINKS = [
  [
    "1.eJwdizEOwjAQBL8SbYtpAFFcxS8ogOLApygisZF9cSJFqfgQSBQ0_MH8CJlyZjQTVEYFoQ7CGgcfLFUru13sooajy6_vPT_zO3_ygyq7gYE22goIe-GbdxEGV-fPEXSY4LgrKWqAQeftH0RhkLjtC61h4JMEEGAQ2NXFYj4ZpEYGEFiXrXAsk4x8UZCGXuYfk646ew",
    "35/36",
  ],
  [
    "1.eJwVi0EKwjAQRa8y_E1bHApRcBHwCr1AdRHtoGCakUlahdK7S3bvPXgbivwKPAa6kLsmk7JYosdLNUs70IGOTKYxts10brqOwHgnvWf4cUMKs9QXjFmnivkr8gFjDXGpDoauYvBwYFhIz1pd35-w3_Y_T_IkoQ",
    "5.1667",
  ],
  [
    "1.eJwVyDEKgDAMQNG7_DlDVVDI4F2KzVCICG0Kgnh38Y3vIewOlKWs-4JQanY7_mmX-5wQej2H5zA02jAhWs3e0SmlJHSzgrLxfohMFys",
    "1,000 trials with seed 7",
  ],
  [
    "1.eNoljMEKgzAQRH9FBnrSSix4UCj0P0oPK26DqAkkG1sQ_90s3t6bYWaH8F_QY3yYoixeAyrMzg8R_XuHo5Vzp-HqR0VJjrNttCTVjH7jcFEgZzU0dd3h-FQQCpb1vDU3HU38y_KdbAp6EoW0JLkvTFGeTYvjBLnPKeU",
    "Nearest to 50.000%: b=4",
  ],
  [
    "1.eNqrVirJLMlJVbJSCinPV9JRKkmtKAFyEq0UjFLMsjMMY_KSrBRSTIAyKZmJOanJIMmi_JwcIwOgUGpFIkigpKg0VUcpMScHxiwpSswrLsgvTk2BieTkp8OYZZmp5SAbSnRz84tLlGoBfKQqOw",
    "25/36",
  ],
  [
    "1.eNpFkMFuwjAMhl_FyiWtVA4DaYdKPXHnBdZpCtSUiMRGToKYEO8-ZwXh0_f_svXbvpuMt2x6s4MBNiMdWeAHPIE4mrHZwQo-2n4k0Jo8apNwCI2dPm27uNmF8NvYLB7Ty_NHOJyYEzb2jHixHVg3O08K-VTifljsFoYBFnxG1BLMRaimjfTkd6bpzJl4n0z_dTfkItbV1Yw8VUyYVVxdKFWtlfmKorhR_D9J2Ty-OzOzC8rRk48-oaamEurwxUn9x8HJpCowzduKfZaCjz9HZFu3",
    "2.75",
  ],
  [
    "1.eNpFjsEKwjAQRH9lySUp1IMIHgr5hX5BQWK7bRfjRtJULeK_u7EV5zTzWHbmpRI-k6pUDRYODfchwgmIIToe0NSwg31RNQyijlCOYvDe6O6oi5Um5_1idIqE049RD-0YwoRGXxBvugTtBkcsJo3z9WxXXIC1sNqtIitimiPntoY3_-9UpboFT-0ik7-vBNwJHzkGmTJJDn1OeY96fwAir0Pl",
    "mean 1,",
  ],
] as const;

test("old links open, even with a full stop after them", async ({ page }) => {
  for (const [link, sign] of OLD_LINKS) {
    await page.goto(`#/odds/${link}.`);
    await expect(results(page)).toContainText(sign);
  }
});

test("a link holds the program and its view, and so does the address", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("");
  await write(page, "кубы: 2d6 + @x");
  await page.getByRole("spinbutton", { name: "x" }).fill("40");
  await page.getByRole("radio", { name: "At most" }).check();
  await button(page, "Share").click();
  await expect(page.getByText("Link copied")).toBeVisible();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(async () => programIn(await copied())).toMatchObject({ view: "at-most" });
  const link = await copied();
  await expect(page).toHaveURL(link);

  const friend = await browser.newPage();
  await friend.goto(link);
  await expect(results(friend)).toContainText("mean 47");
  await expect(friend.getByRole("radio", { name: "At most" })).toBeChecked();
  await friend.close();
});

test("a link never replaces the visitor's own work", async ({ page }) => {
  await page.goto("");
  await write(page, "mine: 7d7");
  await page.goto(linkOf({ text: "theirs: d4", id: "1", title: "Theirs" }));
  await expect(editor(page)).toHaveText("theirs: d4");
  await write(page, "changed: d8");
  await page.goBack();
  await expect(editor(page)).toHaveText("mine: 7d7");
  await button(page, "Your programs").click();
  await expect(page.locator(".library strong")).toHaveText(["Theirs", "mine: 7d7"]);
});

test("a bad link says why, and leaves the visitor's work open", async ({ page }) => {
  await page.goto("");
  await write(page, "mine: 7d7");
  const good = linkOf({ text: "4d6kh3 + 1234567" });
  for (const [link, says] of [
    [good.slice(0, -6), "damaged"],
    [good.replace("/1.", "/2."), "newer"],
    [good.slice(0, 30) + (good[30] === "A" ? "B" : "A") + good.slice(31), "damaged"],
    [linkOf({ text: "d6".padEnd(30_000_000) }), "over 1 MiB"],
    [linkOf(null), "damaged"],
    ["#/odds/%E0%A4%A", "damaged"],
  ] as const) {
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText(says);
    await expect(editor(page)).toHaveText("mine: 7d7");
    await page.goto("#/odds");
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("a link is in the address again after a look at another screen", async ({ page }) => {
  await page.goto(linkOf({ text: "d4" }));
  await answered(page);
  await page.getByRole("link", { name: "Manual" }).click();
  await page.getByRole("link", { name: "Odds", exact: true }).click();
  await expect.poll(() => programIn(page.url())).toMatchObject({ text: "d4" });
});

test("an address that names no screen opens the first", async ({ page }) => {
  await page.goto(linkOf({ text: "d4" }).replace("odds", "Odds"));
  await expect(editor(page)).toHaveText("d4");
  await write(page, "2d6");
  await expect.poll(() => programIn(page.url())).toMatchObject({ text: "2d6" });
});

test("a link's fields of the wrong shape, and its limits, are ignored", async ({ page }) => {
  const wrong = { view: "x", dialect: [], knobs: [null, { name: 1 }], trials: "many", notation: { max_dice: 1e9 } };
  await page.goto(linkOf({ text: "d6 + @constructor", ...wrong }));
  await expect(results(page)).toContainText("mean 4.5");
  await page.goto(linkOf({ text: "2000000d6", ...wrong }));
  await expect(page.getByRole("alert")).toContainText("limit");
});

test("markup in a link stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)><b id=made>";
  for (const text of [`${markup}: d6\n</text></svg>${markup}: d8`, `return roll(["${markup}", "b"])`, `d6 ${markup}`]) {
    await page.goto(linkOf({ title: markup, text }));
    await expect(editor(page)).toContainText(text.split("\n")[0] ?? "");
    await answered(page);
    await expect(page.locator(".results, [role=alert]").filter({ hasText: markup }).first()).toBeVisible();
    await expect(page.locator("main img, #made")).toHaveCount(0);
  }
});
