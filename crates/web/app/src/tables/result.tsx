import type { TableRolled } from "coldroll";
import { Copy } from "lucide-preact";
import { IconButton } from "../ui/button.tsx";
import { copy } from "../ui/files.ts";
import { words } from "../words.ts";

const t = words({
  copy: ["Copy", "Копировать"],
  again: ["rolled again", "переброшено"],
});

/** The most rolls of one result that are listed. */
const MOST_ROLLS = 40;

type Rolled = TableRolled["nested"][number];

/** A roll and those that it led to, each with its depth. */
const pathOf = (roll: Rolled, depth = 0): [Rolled, number][] => [
  [roll, depth],
  ...roll.nested.flatMap((next) => pathOf(next, depth + 1)),
];

/** A result, and the rolls that led to it. */
export function Result({ result, columns }: { result: TableRolled; columns: string[] }) {
  const [row, other] = result.rows;
  const cells = row && !other && columns.length > 1 && row.results.length === columns.length ? row.results : undefined;
  const path = pathOf(result);
  return (
    <div class="result">
      <b class="total">{result.total}</b>
      <div class="grow">
        {cells?.map((cell, index) => (
          <p key={index} class="text lines">
            <span class="muted">{columns[index]}: </span>
            {cell}
          </p>
        )) ?? <p class="text lines">{result.text}</p>}
        <ul class="path">
          {path.slice(0, MOST_ROLLS).map(([{ table, dice, total, missed, inline }, depth], index) => (
            <li key={index} style={{ marginLeft: `${Math.min(depth, 8)}em` }}>
              {[`${table}: ${dice} = ${total}`, ...inline.map(({ dice, total }) => `${dice} = ${total}`)].join(", ")}
              {missed.length > 0 && ` (${t.again}: ${missed.length})`}
            </li>
          ))}
          {path.length > MOST_ROLLS && <li>+{path.length - MOST_ROLLS}</li>}
        </ul>
      </div>
      <IconButton icon={Copy} label={t.copy} onClick={() => copy(result.text)} />
    </div>
  );
}
