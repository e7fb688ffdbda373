// The visitor's files of tables. They are kept as they came, and read together so that links cross between them.

import { computed } from "@preact/signals";
import type { TableFile, TableListed, TableRequest, File as TextFile } from "coldroll";
import type { FileTable, Tables } from "coldroll/schemas/tables";
import { newBench } from "../bench.ts";
import { Shelf } from "../storage/shelf.ts";

/** What to tell the workbench of a file that it cannot make out by itself. */
export type Reading = Pick<TableRequest, "from" | "encoding" | "no_header">;

export interface Source {
  name: string;
  /** Its text, if it is UTF-8. */
  text?: string;
  /** Or else its bytes, in Base64. */
  bytes?: string;
  reading?: Reading;
  /** A reading applies to every file of a request, so a file that has one is used as it was converted alone. */
  converted?: { text: string; format: string; notes: string[] };
  /** Why it cannot be read. It is then left out, until it is put right. */
  refusal?: string;
}

/** A table, and the key by which it is known from one visit to the next. */
export interface Entry extends TableListed {
  key: string;
  table: FileTable;
}

export const sources = new Shelf<Source>("tables");

export const bench = newBench();

export function asGiven({ name, text, bytes = "" }: Source): TableFile {
  return text === undefined ? { name, bytes: Array.from(atob(bytes), (byte) => byte.charCodeAt(0)) } : { name, text };
}

export const asUsed = (source: Source): TableFile =>
  source.converted ? { name: source.name, text: source.converted.text } : asGiven(source);

export const byName = computed(() =>
  sources.items.value.toSorted((a, b) => a.value.name.localeCompare(b.value.name, "en", { numeric: true })),
);

export const files = computed(() =>
  byName.value.filter(({ value }) => !value.refusal).map(({ value }) => asUsed(value)),
);

export interface Library {
  files: TableFile[];
  entries: Entry[];
  /** All the tables in our own format. */
  json: string;
}

async function read(files: TableFile[]): Promise<Library> {
  if (files.length === 0) return { files, entries: [], json: "" };
  const { results } = await bench.call({ table: { files, action: "list" } });
  const json = (await bench.call({ table: { files, action: { convert: "json" } } })).file ?? "";
  const { tables }: Tables = JSON.parse(json);
  const seen = new Map<string, number>();
  const entries = results.map((listed, index) => {
    const name = `${listed.file}/${listed.name}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { ...listed, key: `${name}/${seen.get(name)}`, table: tables[index] as FileTable };
  });
  return { files, entries, json };
}

let cached: { files: TableFile[]; library: Promise<Library> } | undefined;

/** The tables in the files as they now are. */
export async function library(): Promise<Library> {
  await sources.ready;
  if (cached?.files !== files.peek()) cached = { files: files.peek(), library: read(files.peek()) };
  return cached.library.catch((error) => {
    cached = undefined;
    throw error;
  });
}

export const tableNames = async () => (await library()).entries.map(({ name }) => name);

/** The tables for a game to roll on. A game goes on without them if they cannot be had. */
export async function tablesForPlay(): Promise<TextFile[] | undefined> {
  const text = (await library().catch(() => undefined))?.json;
  return text ? [{ name: "tables.json", text }] : undefined;
}
