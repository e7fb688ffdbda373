// A game as the person at this screen has it.

import type { DescribedGame, Lang, Offered, Problem, Seat } from "coldroll";
import { type Frame, framed, questionsFor } from "./frame.ts";
import { ask, describe, type Game } from "./games.ts";
import { following, MASTER, seatAt } from "./seats.ts";

export interface Choice extends Offered {
  /** Who makes it. */
  seat: Seat;
}

export interface Sitting {
  game: Game;
  described: DescribedGame;
  /** There is none while the screen is nobody's. */
  frame?: Frame;
  choices: Choice[];
  /** Whom typed commands and hints are for: the seat itself, or the player for whom the game master acts. */
  actor: Seat;
  warnings: Problem[];
}

/** Looks at a game from the seat with this key, or else from the one that follows the turn after `holder`. */
export async function sit(game: Game, key: string | undefined, holder: Seat | undefined, lang: Lang): Promise<Sitting> {
  const described = await describe(game, lang);
  const seat = seatAt(described, key) ?? following(described, holder);
  if (!seat) return { game, described, choices: [], actor: MASTER, warnings: [] };

  const actor = seat === MASTER ? (described.awaited ?? seat) : seat;
  const { replies, warnings } = await ask(game, [...questionsFor(seat, lang), { seat: actor, lang }]);
  const frame = framed(described, replies);
  const offered = replies.toReversed().flatMap(({ seat, choices }) => choices.map((one) => ({ ...one, seat })));
  const isFirst = ({ command }: Choice, index: number) => offered.findIndex((one) => one.command === command) === index;
  return { game, described, frame, choices: offered.filter(isFirst), actor, warnings };
}
