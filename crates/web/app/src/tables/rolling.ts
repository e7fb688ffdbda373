// Rolls, their history, and the rows that have been drawn.

import { computed } from "@preact/signals";
import { randomSeed, type TableRequest, type TableRolled } from "coldroll";
import { Shelf } from "../storage/shelf.ts";
import { bench, type Entry, type Library } from "./library.ts";

export interface Throwing {
  times: number;
  modifier: number;
  /** Other dice than the table's. */
  dice: string;
  column: string;
  /** What real dice showed. */
  total: string;
  seed: string;
}

export const PLAIN: Throwing = { times: 1, modifier: 0, dice: "", column: "", total: "", seed: "" };

/** What one press of Roll gave. */
export interface Past {
  /** When it was, in milliseconds. */
  at: number;
  /** The key of its table. */
  table: string;
  columns: string[];
  results: TableRolled[];
}

interface Draws {
  /** The command line's file of drawn rows. */
  state: string;
  /** The keys of the tables that are drawn from without repeats. */
  tables: string[];
}

export const history = new Shelf<Past>("table-rolls");
export const draws = new Shelf<Draws>("table-draws");

export const latestFirst = computed(() => history.items.value.toSorted((a, b) => b.value.at - a.value.at));

export const MOST_TIMES = 100;
const MOST_KEPT = 200;
const DRAWS = "draws";

const drawn = (): Draws => draws.get(DRAWS) ?? { state: "", tables: [] };

export const isDeck = ({ key, table }: Entry) => table.replacement === false || drawn().tables.includes(key);

export function setDeck({ key }: Entry, isOn: boolean): void {
  const others = drawn().tables.filter((other) => other !== key);
  draws.put(DRAWS, { ...drawn(), tables: isOn ? [...others, key] : others });
}

/** The request that rolls on a table or gives its odds, but for its action. */
export function requestFor({ files }: Library, entry: Entry, { modifier, dice, column }: Throwing) {
  const state = isDeck(entry) ? { file: { name: "draws.json", text: drawn().state } } : undefined;
  const options = { modifier, dice: dice.trim() || undefined, column: column || undefined, state };
  return { files, table: String(entry.index), throw: options } satisfies TableRequest;
}

let queue: Promise<unknown> = Promise.resolve();

/** One at a time, so that each draw sees the one before. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** Rolls, and gives the warnings. The draws are stored before the result is shown. */
export const roll = (library: Library, entry: Entry, throwing: Throwing) =>
  inTurn(async () => {
    const request = requestFor(library, entry, throwing);
    const total = throwing.total.trim() ? Number(throwing.total) : undefined;
    const rolls = { times: throwing.times, source: { seed: throwing.seed.trim() || randomSeed() } };
    const table = { ...request, throw: { ...request.throw, total }, action: { roll: rolls } };
    const { results, file, warnings } = await bench.call({ table });
    if (file) draws.put(DRAWS, { ...drawn(), state: file });
    history.add({ at: Date.now(), table: entry.key, columns: entry.columns, results });
    for (const { id } of latestFirst.peek().slice(MOST_KEPT)) history.remove(id);
    return warnings;
  });

/** Puts a table's drawn rows back. */
export const reshuffle = (library: Library, entry: Entry) =>
  inTurn(async () => {
    const request = requestFor(library, entry, PLAIN);
    const rolls = { times: 0, source: { seed: "0" } };
    const { file } = await bench.call({
      table: { ...request, throw: { ...request.throw, reset: true }, action: { roll: rolls } },
    });
    draws.put(DRAWS, { ...drawn(), state: file ?? "" });
  });
