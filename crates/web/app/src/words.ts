// The page's own words, in English and Russian. Each file keeps those that it shows.

import { preference } from "./storage/preference.ts";

export const lang = preference("lang", ["en", "ru"], navigator.language.startsWith("ru") ? "ru" : "en");

/** A phrase, or a function that makes one, in English and then in Russian. */
export type Pair<Phrase = string> = readonly [en: Phrase, ru: Phrase];

/** The phrase in the reader's language. A component that calls this follows a change of language. */
export const inLang = <Phrase>(pair: Pair<Phrase>) => pair[lang.value === "ru" ? 1 : 0];

/** Makes `{ roll: ["Roll", "Бросить"] }` an object whose `roll` is in the reader's language. */
export function words<Pairs extends Record<string, Pair<string> | Pair<(...values: never[]) => string>>>(pairs: Pairs) {
  const getters = Object.entries(pairs).map(([key, pair]) => [key, { get: () => inLang<unknown>(pair) }]);
  return Object.defineProperties({}, Object.fromEntries(getters)) as { readonly [Key in keyof Pairs]: Pairs[Key][0] };
}

/** A count and its noun: `counted(2, "die", "dice")`, or `counted(2, "кость", "кости", "костей")`. */
export function counted(count: number, one: string, few: string, many = few): string {
  const form = new Intl.PluralRules(lang.value).select(count);
  return `${count.toLocaleString(lang.value)} ${form === "one" ? one : form === "few" ? few : many}`;
}

/** When something was changed, to the minute. */
export const when = (time: number) =>
  new Date(time).toLocaleString(lang.value, { dateStyle: "medium", timeStyle: "short" });
