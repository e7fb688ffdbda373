// The Odds screen, as its tests work it.

import { deflateSync, inflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect } from "./harness.ts";

export const editor = (page: Page) => page.getByRole("textbox", { name: "Dice or rules" });
export const results = (page: Page) => page.locator(".results");
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** The address of a link that holds any value. */
export const linkOf = (value: unknown) => `#/odds/1.${deflateSync(JSON.stringify(value)).toString("base64url")}`;

/** What an address holds, if it is a link. */
export function programIn(address: string): unknown {
  const [, packed] = address.split("#/odds/1.");
  return packed ? JSON.parse(inflateSync(Buffer.from(packed, "base64url")).toString()) : {};
}

export async function answered(page: Page): Promise<void> {
  await expect(results(page)).toHaveAttribute("aria-busy", "false");
}

/** Replaces the editor's text. */
export async function write(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** The whole answer, as "Copy as Markdown" gives it. */
export async function markdown(page: Page): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await answered(page);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Copy as Markdown").click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).not.toBe("");
  return copied();
}

/** Types at the end of the editor's text. */
export async function append(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type(text, { delay: 50 });
}
