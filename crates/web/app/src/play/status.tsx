import type { Standing } from "coldroll";
import { inLang, type Pair, words } from "../words.ts";
import { useNames, useTable } from "./table.ts";

const t = words({
  turn: ["Turn", "Ход"],
  dice: ["Roll", "Бросок"],
  over: ["Game over", "Игра окончена"],
});

/** The endings of the built-in games. Those of a rules file are in its own words. */
const ENDINGS: Record<string, Pair> = {
  won: ["won", "победа"],
  booted: ["booted", "вас вышибли"],
  clean: ["clean", "без последствий"],
  burned: ["burned", "приложение сожжено"],
  done: ["done", "день завершён"],
  down: ["down", "хакер выбыл"],
  "got-file": ["out with the File", "Файл добыт"],
  retreated: ["retreated", "отступление"],
  flatlined: ["flatlined", "смерть в сети"],
  ejected: ["ejected", "вылет из сети"],
};

/** What the game waits for. */
export function Status() {
  const { scenario, reply } = useTable().frame;
  const names = useNames();
  const [label, text] = describe(reply.status);

  function describe(status: Standing): [string, string] {
    if ("turn" in status) return [t.turn, names.seat(status.turn)];
    if ("dice" in status) {
      const { dice, why, who } = status.dice.roll;
      return [t.dice, [dice, why, who].filter(Boolean).join(" · ")];
    }
    const ending = scenario === "rules" ? undefined : ENDINGS[status.over];
    return [t.over, ending ? inLang(ending) : status.over];
  }
  return (
    <p class={`status ${"over" in reply.status ? "over" : ""}`} role="status">
      <span class="eyebrow">{label}</span> <strong>{text}</strong>
    </p>
  );
}
