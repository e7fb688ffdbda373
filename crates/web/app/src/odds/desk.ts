// The program that this tab has open, and the visitor's others.

import { batch, computed, signal } from "@preact/signals";
import { BadLink, pack, unpack } from "../link.ts";
import { go, type Route } from "../route.ts";
import { Shelf } from "../storage/shelf.ts";
import { inLang } from "../words.ts";
import { knob, type Program, readProgram, trimmed } from "./program.ts";

export const programs = new Shelf<Partial<Program>>("programs");

interface Opened {
  /** Another number for each opening. */
  key: number;
  /** Where it is stored. A link or an example is stored only once it is changed, and then as a new program. */
  id?: string;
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

/** A browser allows only so many changes of address in a minute. */
const ADDRESS_PACE = 350;
let addressTimer: ReturnType<typeof setTimeout> | undefined;
let visits = 0;

export async function linkTo(program: Partial<Program>): Promise<string> {
  return new URL(`#/odds/${await pack(trimmed(program))}`, location.href).href;
}

/** Keeps the address a link to the open program, so that it can be sent as it stands. */
function updateAddress(): void {
  clearTimeout(addressTimer);
  const [visit, before] = [visits, location.href];
  addressTimer = setTimeout(async () => {
    const link = await linkTo(program.peek()).catch(() => "#/odds");
    if (visit === visits && location.href === before) history.replaceState({ id: opened.peek()?.id }, "", link);
  }, ADDRESS_PACE);
}

export function change(fields: Partial<Program>): void {
  const { key = 0, id: known } = opened.peek() ?? {};
  const changed = trimmed({ ...program.peek(), ...fields });
  batch(() => {
    const id = known ?? programs.add(changed);
    if (known) programs.put(id, changed);
    else history.replaceState({ id }, "");
    opened.value = { key, id, program: changed };
    badLink.value = undefined;
  });
  updateAddress();
}

/** Opens a stored program, or one that is not stored yet. */
export const open = (state: { id: string } | { program: Partial<Program> }) => go("#/odds", { state });

async function readLink(packed: string): Promise<Program> {
  const given = await unpack(packed);
  if (typeof Reflect.get(Object(given), "text") !== "string") throw new BadLink("damaged");
  return readProgram(given);
}

/** Opens what an address means: this tab's own program, or a link's, or else the last that was in use. */
export async function follow({ path: [packed], state }: Route): Promise<void> {
  const visit = ++visits;
  await programs.ready;
  const { id, program: given } = (state ?? {}) as Partial<Opened>;
  const stored = id ? programs.get(id) : undefined;
  const linked = !stored && packed ? await readLink(packed).catch((error: BadLink) => error) : given;
  if (visit !== visits) return;

  const [latest] = programs.items.peek();
  // Someone who comes for a quick roll types over what they find, so a new visit works on a copy.
  const last = opened.peek() ?? { program: latest?.value ?? firstProgram() };
  const isBad = linked instanceof BadLink;
  const next: Omit<Opened, "key"> = stored ? { id, program: stored } : linked && !isBad ? { program: linked } : last;
  batch(() => {
    opened.value = { ...next, key: visit };
    badLink.value = isBad ? linked.fault : undefined;
  });
  if (!packed && (next.id || given)) updateAddress();
}
