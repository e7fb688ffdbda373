// What a figure suffers from, and CY_BORG's rounds as times.

import type { Figure } from "coldroll/schemas/hacker-view";
import { counted, words } from "../../words.ts";
import { CardName } from "./parts.tsx";

const t = words({
  day: [(day: number) => `day ${day}`, (day: number) => `день ${day}`],
  rounds: [(n: number) => counted(n, "round", "rounds"), (n: number) => counted(n, "раунд", "раунда", "раундов")],
  minutes: ["min", "мин"],
  hours: ["h", "ч"],
  forFight: ["for the fight", "до конца боя"],
  until: [(dr: number) => `until a test at DR${dr}`, (dr: number) => `до теста со СЛ${dr}`],
});

const [MINUTE, HOUR, DAY] = [10, 600, 14_400];

export const timeOf = (clock: number) =>
  `${t.day(Math.floor(clock / DAY) + 1)}, ${new Date(((clock % DAY) / MINUTE) * 60_000).toISOString().slice(11, 19)}`;

export function timeSpan(rounds: number): string {
  if (rounds >= 2 * HOUR) return `${Math.round(rounds / HOUR)} ${t.hours}`;
  return rounds >= 2 * MINUTE ? `${Math.round(rounds / MINUTE)} ${t.minutes}` : t.rounds(rounds);
}

export function Conditions({ of: { conditions } }: { of: Figure }) {
  if (conditions.length === 0) return null;
  return (
    <ul class="conditions">
      {conditions.map(({ card, rounds_left, for_the_fight, until }, index) => (
        <li key={index} class="tag warn">
          <CardName id={card} />
          {[rounds_left && timeSpan(rounds_left), for_the_fight && t.forFight, until && t.until(until.dr)]
            .filter(Boolean)
            .join(", ")}
        </li>
      ))}
    </ul>
  );
}
