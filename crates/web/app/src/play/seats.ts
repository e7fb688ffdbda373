// Who is at the table, and who may have the screen.

import type { DescribedGame, Seat } from "coldroll";

export const MASTER = "game-master" satisfies Seat;

/** A seat as an address has it: `gm`, or a player's number from 1. */
export const keyOf = (seat: Seat) => (seat === MASTER ? "gm" : String(seat.player + 1));

export const isSame = (one?: Seat | null, other?: Seat | null) => !!one && !!other && keyOf(one) === keyOf(other);

export const seatAt = ({ seats }: DescribedGame, key?: string) => seats.find(({ seat }) => keyOf(seat) === key)?.seat;

export const playersOf = ({ seats }: DescribedGame) => seats.filter(({ seat }) => seat !== MASTER);

const circleOf = ({ seats }: DescribedGame, wanted: Seat) => seats.find(({ seat }) => isSame(seat, wanted))?.circle;

/** Whether neither seat knows anything that is kept from the other. */
export const shareAll = (game: DescribedGame, one: Seat, other: Seat) => circleOf(game, one) === circleOf(game, other);

export const hasRivals = (game: DescribedGame) => new Set(playersOf(game).map(({ circle }) => circle)).size > 1;

/**
 * The seat that a screen shows when it follows the turn. It moves by itself only between seats that share all they
 * know, and among rivals it is nobody's until someone takes it.
 */
export function following(game: DescribedGame, holder: Seat | undefined): Seat | undefined {
  const from = (holder && seatAt(game, keyOf(holder))) ?? (hasRivals(game) ? undefined : game.seats[0]?.seat);
  return from && game.awaited && shareAll(game, from, game.awaited) ? game.awaited : from;
}
