// Text and files, into the page and out of it.

import { words } from "../words.ts";
import { toast } from "./toast.tsx";

const t = words({
  copied: ["Copied", "Скопировано"],
  notCopied: ["The browser did not allow copying", "Браузер не разрешил копирование"],
});

export function download(name: string, content: string | Blob): void {
  const href = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Copies text, and says whether that worked. */
export async function copy(text: string, done = t.copied): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    toast(t.notCopied);
  }
}

/** Asks for files, and gives none if the visitor thinks better of it. */
export function pickFiles(options: { accept?: string; multiple?: boolean } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
