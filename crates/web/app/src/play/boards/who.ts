// Anyone or anything in a netrun.

import type { NetrunView, Who } from "coldroll/schemas/netrun-view";
import { useNames } from "../table.ts";

export const keyOfWho = (who: Who) => JSON.stringify(who);

/** The runner whose Program it is. */
export function ownerOf(who: Who): number | undefined {
  if ("program" in who) return who.program.runner;
  return "sighted" in who ? (who.sighted.runner ?? undefined) : undefined;
}

/** Gives the name of whoever is in sight. */
export function useWho({ runners, programs }: NetrunView) {
  const { card, thing } = useNames();
  return (who: Who): string => {
    if ("runner" in who) return thing(runners.find(({ runner }) => runner === who.runner)?.name ?? "?");
    const program = programs.find((program) => keyOfWho(program.who) === keyOfWho(who));
    // The ICE of a duel may have no card.
    return program ? card(program.card).replace(/^ice$/, "ICE") : "?";
  };
}
