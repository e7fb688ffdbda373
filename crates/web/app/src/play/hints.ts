// The odds of the choices, for those who ask for them.

import { newBench } from "../bench.ts";
import { preference } from "../storage/preference.ts";
import { useTask } from "../ui/task.ts";
import { lang } from "../words.ts";
import { ask } from "./games.ts";
import type { Sitting } from "./sitting.ts";

export const odds = preference("play.odds", ["hidden", "shown"], "hidden");

const worker = newBench();

/** What a line of a hint says after this command, if it is about it. */
function after(line: string, command: string): string[] {
  const rest = line.startsWith(command) ? line.slice(command.length) : "";
  return /^(: | {2})/.test(rest) ? rest.slice(1).trim().split(/ {2,}/) : [];
}

export function useHints(sitting: Sitting) {
  const { game, actor, choices, frame } = sitting;
  const isWanted = odds.value === "shown" && !!frame && choices.length > 0;
  const { value, failure, isRunning } = useTask(
    async ({ signal }) => {
      if (!isWanted) return undefined;
      const { replies } = await ask(game, [{ seat: actor, lang: lang.peek(), do: "hint" }], { worker, signal });
      return { sitting, lines: replies.flatMap(({ hints }) => hints.map((line) => line.trim())) };
    },
    [sitting, isWanted],
  );
  const lines = isWanted && value?.sitting === sitting ? value.lines : [];
  return {
    failure,
    isRunning: isWanted && isRunning,
    oddsOf: (command: string) => lines.flatMap((line) => after(line, command)),
    /** The lines that are about no one choice. */
    others: lines.filter((line) => choices.every(({ command }) => after(line, command).length === 0)),
  };
}
