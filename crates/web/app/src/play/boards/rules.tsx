import type { RulesView, Value } from "coldroll/schemas/rules-view";
import { words } from "../../words.ts";
import { Tray, useRolls } from "./last-roll.tsx";
import { Panel, Stats } from "./parts.tsx";

const t = words({
  table: ["On the table", "На столе"],
  result: ["Result", "Итог"],
  tallies: ["Tallies", "Счётчики"],
  yes: ["yes", "да"],
  no: ["no", "нет"],
});

const MOST_ITEMS = 100;

/** Any rules file: its last roll, and what it has to remember. */
export function RulesBoard({ view: { why, result, variables, tallies } }: { view: RulesView }) {
  const thrown = useRolls().at(-1);
  const stats = (values: Record<string, Value>) => (
    <Stats of={Object.entries(values).map(([name, value]) => [name.replaceAll("_", " "), <Shown value={value} />])} />
  );
  return (
    <>
      <Panel title={why || t.table} class="the-run">
        {thrown && <Tray thrown={thrown} />}
        {stats(result === null || result === undefined ? variables : { [t.result]: result })}
      </Panel>
      {Object.keys(tallies).length > 0 && <Panel title={t.tallies}>{stats(tallies)}</Panel>}
    </>
  );
}

function Shown({ value }: { value: Value }) {
  if (typeof value === "boolean") return <>{value ? t.yes : t.no}</>;
  if (typeof value !== "object") return <>{value}</>;
  const items: Value[][] = Array.isArray(value) ? value.map((item) => [item]) : value.table;
  return (
    <span class="items">
      {items.length === 0 && "—"}
      {items.slice(0, MOST_ITEMS).map(([item = "", its], index) => (
        <span key={index}>
          <Shown value={item} />
          {its !== undefined && ": "}
          {its !== undefined && <Shown value={its} />}
        </span>
      ))}
      {items.length > MOST_ITEMS && "…"}
    </span>
  );
}
