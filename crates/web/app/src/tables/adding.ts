// Files on their way into the library.

import type { Problem } from "coldroll";
import { asFailure } from "../bench.ts";
import { words } from "../words.ts";
import { asGiven, asUsed, bench, byName, type Source, sources } from "./library.ts";

const t = words({
  tooLarge: [(name: string) => `${name} is over 16 MiB`, (name: string) => `${name} больше 16 МиБ`],
});

const MOST_BYTES = 16 << 20;

export async function sourceOf(file: File): Promise<Source> {
  if (file.size > MOST_BYTES) throw new Error(t.tooLarge(file.name));
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    return { name: file.name, bytes: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  }
}

const inFull = ({ message, help }: Problem) => (help ? `${message}\n${help}` : message);

/** Why some reading of files failed, if it did. */
async function refusalOf(work: Promise<unknown>): Promise<string | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    const failure = asFailure(error);
    if (failure.cause === "unavailable") throw failure;
    return failure.problems.map(inFull).join("\n");
  }
}

const list = (all: Source[]) => bench.call({ table: { files: all.map(asUsed), action: "list" } });

async function convert(source: Source): Promise<Source["converted"]> {
  const request = { files: [asGiven(source)], ...source.reading };
  const { results } = await bench.call({ table: { ...request, action: "list" } });
  if (!Object.values(source.reading ?? {}).some(Boolean)) return undefined;
  const { file, warnings } = await bench.call({ table: { ...request, action: { convert: "json" } } });
  return { text: file ?? "", format: results[0]?.format ?? "", notes: warnings.map(inFull) };
}

/** A file as its reading has it, or with the reason that it cannot be read. */
export async function tried(source: Source): Promise<Source> {
  const conversion = convert(source);
  const refusal = await refusalOf(conversion);
  return { ...source, refusal, converted: refusal ? undefined : await conversion };
}

/** A name that no other file has. */
export function freeName(name: string): string {
  const taken = byName.peek().map(({ value }) => value.name);
  let free = name;
  for (let copy = 2; taken.includes(free); copy++) free = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  return free;
}

/** Adds files, and gives their names. One that is already there is not added twice, and none replaces another. */
export async function add(given: Source[]): Promise<string[]> {
  await sources.ready;
  // The rows of an unpacked compendium can be read only together.
  const areSound = given.length > 0 && !(await refusalOf(list(given)));
  const names = [];
  for (const source of given) {
    const isSame = ({ name, text, bytes }: Source) =>
      name === source.name && text === source.text && bytes === source.bytes;
    const isKept = byName.peek().some(({ value }) => isSame(value));
    const named = isKept ? source : { ...source, name: freeName(source.name) };
    if (!isKept) sources.add(areSound ? named : await tried(named));
    names.push(named.name);
  }
  return names;
}
