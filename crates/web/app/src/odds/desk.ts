// The program that this tab has open, and the visitor's others.

import { batch, computed, effect, signal } from "@preact/signals";
import { BadLink, pack, unpack } from "../link.ts";
import { go, type Route, route } from "../route.ts";
import { Shelf } from "../storage/shelf.ts";
import { inLang } from "../words.ts";
import { knob, type Program, readProgram, trimmed } from "./program.ts";

export const programs = new Shelf<Partial<Program>>("programs");

interface Opened {
  /** Another number for each opening. */
  key: number;
  /** The visit to the screen that opened it. */
  at: Route;
  /** Where it is stored. A link or an example is stored only once it is changed, and then as a new program. */
  id?: string;
  /** Whether it is a link's or an example. */
  isGiven?: boolean;
  program: Partial<Program>;
}

export const opened = signal<Opened | undefined>(undefined);

/** Why the link in the address could not be opened. */
export const badLink = signal<BadLink["fault"] | undefined>(undefined);

export const program = computed(() => {
  const { id, program } = opened.value ?? {};
  return readProgram((id && programs.get(id)) || program);
});

const firstProgram = (): Partial<Program> => ({
  text: inLang(["three dice: 3d6\nbest three: (@dice)d6kh3", "три кости: 3d6\nтри лучшие: (@dice)d6kh3"]),
  knobs: [knob("dice", { value: "4" })],
});

export async function linkTo(program: Partial<Program>): Promise<string> {
  return new URL(`#/odds/${await pack(trimmed(program))}`, location.href).href;
}

/** A browser allows only so many changes of address in a minute. */
const ADDRESS_PACE = 350;

// Keeps the address a link to the visitor's program or example, so that it can be sent as it stands.
effect(() => {
  const { at, id, isGiven } = opened.value ?? {};
  const shown = program.value;
  if (at !== route.value || badLink.value) return;
  // A new visit keeps its plain address, and a link its own, until something is changed.
  if (!id && (!isGiven || at.path[0])) return;
  const before = location.href;
  let isLatest = true;
  const timer = setTimeout(async () => {
    const link = await linkTo(shown).catch(() => "#/odds");
    if (isLatest && location.href === before) history.replaceState({ id }, "", link);
  }, ADDRESS_PACE);
  return () => {
    isLatest = false;
    clearTimeout(timer);
  };
});

export function change(fields: Partial<Program>): void {
  const { key = 0, at = route.peek(), id: known } = opened.peek() ?? {};
  const changed = trimmed({ ...program.peek(), ...fields });
  batch(() => {
    const id = known ?? programs.add(changed);
    if (known) programs.put(id, changed);
    else if (at === route.peek()) history.replaceState({ id }, "");
    opened.value = { key, at, id, program: changed };
    badLink.value = undefined;
  });
}

/** Opens a stored program, or one that is not stored yet. */
export const open = (state: { id: string } | { program: Partial<Program> }) => go("#/odds", { state });

async function readLink(packed: string): Promise<Program> {
  const given = await unpack(packed);
  if (typeof Reflect.get(Object(given), "text") !== "string") throw new BadLink("damaged");
  return readProgram(given);
}

let visits = 0;

/** Opens what an address means: this tab's own program, or a link's, or else the last that was in use. */
export async function follow(at: Route): Promise<void> {
  const [visit, packed] = [++visits, at.path[0]];
  await programs.ready;
  const { id, program: given } = (at.state ?? {}) as Partial<Opened>;
  const stored = id ? programs.get(id) : undefined;
  const linked = !stored && packed ? await readLink(packed).catch((error: BadLink) => error) : given;
  if (visit !== visits) return;

  const [latest] = programs.items.peek();
  // Someone who comes for a quick roll types over what they find, so a new visit works on a copy.
  const last = opened.peek() ?? { program: latest?.value ?? firstProgram() };
  const isBad = linked instanceof BadLink;
  const next = stored ? { id, program: stored } : linked && !isBad ? { program: linked, isGiven: true } : last;
  batch(() => {
    opened.value = { ...next, key: visit, at };
    badLink.value = isBad ? linked.fault : undefined;
  });
}
