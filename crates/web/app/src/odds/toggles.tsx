import { Button } from "../ui/button.tsx";
import { words } from "../words.ts";
import { change } from "./desk.ts";
import type { DeskProps } from "./props.ts";
import { listsTotals, methodOf, viewOf } from "./question.ts";

const t = words({
  log: ["Log scale", "Лог. шкала"],
  exact: ["Fractions", "Дроби"],
  all: ["Every total", "Все значения"],
  transposed: ["Transposed", "Транспонировать"],
  simulate: ["Simulate", "Симуляция"],
});

/** The switches that the present view heeds. */
export function Toggles({ program, outline }: DeskProps) {
  const method = methodOf(program, outline);
  const hasTotals = method === "odds" && listsTotals(viewOf(program, outline));
  const heeded = { log: true, exact: method !== "simulate", all: hasTotals, transposed: hasTotals, simulate: true };
  const names = (Object.keys(heeded) as (keyof typeof heeded)[]).filter((name) => heeded[name]);
  return (
    <div class="toggles">
      {names.map((name) => (
        <Button
          key={name}
          class="quiet small"
          aria-pressed={program[name]}
          onClick={() => change({ [name]: !program[name] })}
        >
          {t[name]}
        </Button>
      ))}
    </div>
  );
}
