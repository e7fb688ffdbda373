// The line to the players' window. Each seat has its own, and nothing but that seat's frames goes down it.

import type { Frame } from "../frame.ts";

/** A window says `hello`, and is answered with frames. A game's screen says `here` when it opens, and `gone` after. */
export type Signal = "hello" | "here" | "gone" | Frame;

export function openChannel(game: string, seat: string, hear: (signal: Signal) => void) {
  const channel = new BroadcastChannel(`coldroll.players.${game}.${seat}`);
  channel.onmessage = (event) => hear(event.data);
  return { send: (signal: Signal) => channel.postMessage(signal), close: () => channel.close() };
}
