// Set-ups: a file, and the changes that the form makes to it, as `--set` does.

import { randomSeed, type Subject } from "coldroll";
import { asFailure } from "../../bench.ts";
import { errand, go } from "../../route.ts";
import { Shelf } from "../../storage/shelf.ts";
import { toast } from "../../ui/toast.tsx";
import { inLang } from "../../words.ts";
import { RULES_FILES, SCENARIOS } from "../catalogue.ts";
import { isTable, type Values } from "../form/shape.ts";
import { bench, games, open } from "../games.ts";

export interface Draft {
  title: string;
  subject: Subject;
  /** Settings as `KEY=VALUE`. The form shows their outcome, and its changes come after them. */
  set: string[];
  changes: Values;
  isReal: boolean;
  /** Empty for a fresh one in each game. */
  seed: string;
}

export const drafts = new Shelf<Draft>("setups");

export function newDraft(title: string, subject: Subject): Draft {
  return { title, subject, set: [], changes: {}, isReal: false, seed: "" };
}

export const isRules = ({ file = "" }: Subject) => /\.roll(\.txt)?$/i.test(file ?? "");

/** The set-up of one of the lobby's offers. */
export async function stockDraft(id: string): Promise<Draft> {
  const [, example] = /^rules-(.*)/.exec(id) ?? [];
  const offer = [...SCENARIOS, ...RULES_FILES].find((offer) => offer.id === id);
  const { file } = await bench.call({ new: example ? { name: "rules", example } : { name: id } });
  // A scenario's file begins with lines for a desktop editor.
  const text = file?.replace(/^#:schema.*\n.*\n\n/, "");
  return newDraft(offer ? inLang(offer.title) : id, { file: example ? `${example}.roll` : `${id}.toml`, text });
}

/** A value as `set` takes it, which is TOML. That has no null, and a missing key means the same. */
function written(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (!isTable(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).filter(([, part]) => part !== null && part !== undefined);
  return `{ ${pairs.map(([key, part]) => `${JSON.stringify(key)} = ${written(part)}`).join(", ")} }`;
}

export const settingsOf = ({ set, changes }: Draft) => [
  ...set,
  ...Object.entries(changes).map(([key, value]) => `${key}=${written(value)}`),
];

/** Starts a game, stores it and goes to it, if it is still wanted by then. */
export async function start(draft: Draft, { replace = false, isWanted = errand() } = {}): Promise<void> {
  const seed = draft.isReal ? undefined : draft.seed.trim() || randomSeed();
  const { game } = await open(draft.title, draft.subject, settingsOf(draft), seed);
  if (isWanted()) go(`#/play/${games.add({ ...game, draft })}`, { replace });
}

/** Starts a game from outside its set-up's screen. If the set-up is at fault it goes there, where that is shown. */
export async function begin(given: Draft | Promise<Draft>, { replace = false } = {}): Promise<void> {
  const isWanted = errand();
  let draft: Draft | undefined;
  try {
    draft = await given;
    await start(draft, { replace, isWanted });
  } catch (error) {
    if (!isWanted()) return;
    const { cause, message } = asFailure(error);
    if (draft && cause !== "unavailable" && cause !== "crashed")
      return go(`#/play/setup/${drafts.add(draft)}/text`, { replace });
    toast(message);
    if (replace) go("#/play", { replace });
  }
}
