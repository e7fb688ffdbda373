// The keys that a set-up's form offers, with the values that its file gives them.

import type { Listing, Subject } from "coldroll";
import { type Schema, type Shape, shapeOfSchema, shapeOfValue, type Values } from "../form/shape.ts";
import { bench, describe, open } from "../games.ts";
import { isRules } from "./drafts.ts";

export interface Keys {
  keys: Record<string, Shape>;
  values: Values;
}

/** The keys of the file itself, and those that only solving reads. */
const NOT_FOR_PLAY = [
  "$schema",
  "scenario",
  "version",
  "packs",
  "script",
  "objectives",
  "penalties",
  "rounds",
  "leak",
  "health",
];

/** The kinds of card that each key names. */
const CARD_KINDS: Record<string, RegExp> = {
  apps: /^App$/,
  sellers: /^App list$/,
  deck: /Attacker|Defender|Booster|ICE|Hardware/,
  ice: /ICE$|ICE grade/,
  card: /anti-personnel|device/,
  demons: /Demon/,
  difficulty: /Difficulty/,
  implants: /Core|implant|covering/,
  settings: /Setting/,
  clothing: /clothing/,
  abilities: /ability/,
  items: /item/,
  dilemma: /Dilemma/,
};

function suggestCards(shape: Shape, cards: Listing[]): void {
  for (const [key, part] of Object.entries(shape.keys ?? shape.item?.keys ?? {})) {
    const named = cards.filter(({ kind }) => CARD_KINDS[key]?.test(kind));
    if (named.length > 0) part.options = named.map(({ name }) => (typeof name === "string" ? name : name.en));
    suggestCards(part, cards);
  }
}

async function keysOfRules({ text = "" }: Subject): Promise<Keys> {
  const { results } = await bench.call({ outline: { text } }, { module: "rules" });
  const settings = results[0]?.settings ?? [];
  return {
    keys: Object.fromEntries(settings.map(({ name, value, about }) => [name, { ...shapeOfValue(value), about }])),
    values: Object.fromEntries(settings.map(({ name, value }) => [name, value])),
  };
}

export async function keysOf(subject: Subject, set: string[]): Promise<Keys> {
  if (isRules(subject)) return keysOfRules(subject);
  const { game, setup } = await open("", subject, set, "0");
  const { results: schemas } = await bench.call({ schema: { name: `${game.scenario}-scenario` } });
  const { system } = await describe(game, "en");
  const { results: shown } = await bench.call({ show: { name: system, packs: subject.packs } });
  const shape = shapeOfSchema(schemas[0] as Schema);
  suggestCards(
    shape,
    shown.flatMap((one) => ("card" in one ? [one.card] : [])),
  );
  const keys = Object.entries(shape.keys ?? {}).filter(([key]) => !NOT_FOR_PLAY.includes(key));
  return { keys: Object.fromEntries(keys), values: setup as Values };
}
