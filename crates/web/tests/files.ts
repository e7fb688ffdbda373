// Files, as a visitor hands them to the page.

import type { Locator, Page } from "@playwright/test";

export type Given = Record<string, string | Buffer>;

/** Presses a button that asks for files, and gives it these. */
export async function choose(button: Locator, files: Given): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent("filechooser"), button.click()]);
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(content),
  }));
  await chooser.setFiles(payloads);
}

export async function drop(page: Page, files: Given): Promise<void> {
  const bytes = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, bytes);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Text that would run or load something if it were ever taken for markup. */
export const HOSTILE = "<img src=//example.invalid onerror=alert(1)>";
