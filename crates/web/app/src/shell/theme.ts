import { effect } from "@preact/signals";
import { preference } from "../storage/preference.ts";
import { lang } from "../words.ts";

const theme = preference("theme", ["system", "light", "dark"], "system");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.lang = lang.value;
});

/** Goes to the other theme. If that is the system's own, the page follows the system again. */
export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  theme.value = theme.value === other ? "system" : other;
}
