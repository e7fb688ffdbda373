import { type Signal, signal } from "@preact/signals";
import { local } from "./local.ts";

/** One of a few choices, which is remembered and is the same in every tab. */
export function preference<const T extends string>(key: string, choices: readonly T[], usual: NoInfer<T>): Signal<T> {
  const stored = () => choices.find((choice) => choice === local.get(key)) ?? usual;
  const chosen = signal(stored());
  chosen.subscribe((choice) => choice !== stored() && local.set(key, choice));
  addEventListener("storage", () => {
    chosen.value = stored();
  });
  return chosen;
}
