import { expect, expectAccessible, PHONE, test } from "./harness.ts";

test("the language and the theme are remembered, and reach another tab", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto(""), other.goto("#/examples")]);
  await page.getByRole("button", { name: "Light or dark" }).click();
  await page.getByRole("button", { name: "по-русски" }).click();
  await page.reload();
  for (const tab of [page, other]) {
    await expect(tab.getByRole("link", { name: "Шансы", exact: true })).toBeVisible();
    await expect(tab.locator("html")).toHaveCSS("color-scheme", "dark");
  }
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
});
