// What every part of a board can reach.

import type { Seat, Text } from "coldroll";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { lang, words } from "../words.ts";
import type { Frame } from "./frame.ts";
import { keyOf, MASTER } from "./seats.ts";
import type { Choice } from "./sitting.ts";

const t = words({ master: ["Game master", "Ведущий"] });

export interface Table {
  frame: Frame;
  /** How to play. The players' window only watches. */
  controls?: {
    /** The choices that belong at a place on the board, or with none, beside the log. */
    choicesAt(place?: string): Choice[];
    oddsOf(command: string): string[];
    choose(choice: Choice): void;
  };
}

export const TableContext = createContext<Table | undefined>(undefined);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("a board is drawn outside a table");
  return table;
}

/** A name or description in the reader's language. */
export const inWords = (text: Text) => (typeof text === "string" ? text : (text[lang.value] ?? text.en));

export const seatName = (seat: Seat, name = "") => (seat === MASTER ? t.master : name || keyOf(seat));

/** What the ids and seats in a view are called. */
export function useNames() {
  const { cards, reply, players } = useTable().frame;
  const find = (name: string) => reply.cast?.things.find((thing) => thing.name === name);
  const thing = (name: string) => find(name)?.label ?? name;
  return {
    card: (id: string) => inWords(cards.find((card) => card.id === id)?.name ?? id),
    thing,
    /** Only the game master knows of anything that is. */
    isHidden: (name: string) => !!find(name)?.keys.some(({ key, value }) => key === "hidden" && value === true),
    seat: (seat: Seat) => seatName(seat, thing(players[keyOf(seat)] ?? "")),
  };
}
