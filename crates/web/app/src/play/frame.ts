// All that is drawn for one seat.

import type { DescribedGame, Lang, Listing, Reply, Seat, SessionMessage } from "coldroll";
import type { SessionReply } from "coldroll/schemas/session-reply";
import { ask, type Game } from "./games.ts";
import { isSame, keyOf, shareAll } from "./seats.ts";

/** It holds only what its seat may know, so it can be sent to the players' window as it is. */
export interface Frame {
  scenario: string;
  /** The seat's reply, with the whole log and the cast. */
  reply: SessionReply;
  /** The cards that the view names. */
  cards: Listing[];
  /** The names of the seat's allies and of whomever it is told to wait for, by the keys of their seats. */
  players: Record<string, string>;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

/** What a seat is asked for its frame. */
export const questionsFor = (seat: Seat, lang: Lang): SessionMessage[] => [
  { seat, lang, do: "log" },
  { seat, lang, do: "cast" },
];

export async function frameOf(game: Game, described: DescribedGame, seat: Seat, lang: Lang): Promise<Frame> {
  return framed(described, (await ask(game, questionsFor(seat, lang))).replies);
}

/** The frame of the replies to those questions. */
export function framed(described: DescribedGame, replies: Reply[]): Frame {
  const [told, { cast }] = replies as [SessionReply, SessionReply];
  const { seat } = told;
  const inView = new Set(stringsIn(told.view));
  const turn = "turn" in told.status ? told.status.turn : undefined;
  const isKnown = (other: Seat) => seat === "game-master" || shareAll(described, seat, other) || isSame(other, turn);
  const known = described.seats.filter((other) => isKnown(other.seat));
  return {
    scenario: described.scenario,
    reply: { ...told, cast },
    cards: described.cards.filter(({ id }) => inView.has(id)),
    players: Object.fromEntries(known.map(({ seat, name }) => [keyOf(seat), name])),
  };
}
