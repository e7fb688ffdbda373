import { signal } from "@preact/signals";

/** Why the visitor's work is not being kept, if it is not. The shell says so. */
export const trouble = signal<"full" | "off" | undefined>(undefined);

export function reportTrouble(error: unknown): void {
  trouble.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "off";
}
