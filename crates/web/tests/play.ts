// The Play screen, as its tests work it.

import type { Page } from "@playwright/test";
import type { Reply } from "coldroll";
import { coldroll, expect } from "./harness.ts";
import { button } from "./odds.ts";

export const log = (page: Page) => page.getByRole("log");
export const board = (page: Page) => page.locator(".board");
export const commandLine = (page: Page) => page.locator(".command-line input");

/** The button of the choice with this command. */
export const choice = (page: Page, command: string) =>
  page.locator(".choice").filter({ has: page.getByText(command, { exact: true }) });

export async function settled(page: Page): Promise<void> {
  await expect(page.locator(".table")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator(".game")).toHaveAttribute("aria-busy", "false");
}

/** Starts the game whose set-up is open. */
export async function begin(page: Page, seed: string): Promise<void> {
  await page.locator(".starting input[inputmode]").fill(seed);
  await page.locator(".starting > .button").click();
  await settled(page);
}

export async function start(page: Page, id: string, seed: string): Promise<void> {
  await page.goto(`#/play/setup/${id}`);
  await begin(page, seed);
}

/** Starts a game from the text of a scenario file. */
export async function startText(page: Page, text: string, seed: string): Promise<void> {
  await page.goto("#/play/setup/run/text");
  await page.getByRole("textbox", { name: "The file" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await page.locator(".starting input[inputmode]").fill(seed);
  await button(page, "Start the game").click();
}

export async function type(page: Page, line: string): Promise<void> {
  await commandLine(page).fill(line);
  await commandLine(page).press("Enter");
  await settled(page);
}

export async function sit(page: Page, seat: string): Promise<void> {
  await page.getByRole("combobox", { name: "Seat" }).selectOption({ label: seat });
  await settled(page);
}

/** The command line's reply to each message, after its opening one. */
export function replies(args: string[], messages: object[]): Reply[] {
  const input = messages.map((message) => `${JSON.stringify(message)}\n`).join("");
  const lines = coldroll([...args, "--format", "json"], input)
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export const toldIn = (reply: Reply | undefined) =>
  reply?.steps.flatMap(({ happened }) => happened.map(({ text }) => text)).filter(Boolean);

export const told = (page: Page) => log(page).locator(".told").allTextContents();
