import type { TableOdds } from "coldroll";
import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { lang, words } from "../words.ts";
import type { Entry } from "./library.ts";
import type { Past } from "./rolling.ts";

const t = words({
  result: ["Result", "Результат"],
  weight: ["Weight", "Вес"],
  chance: ["Chance", "Шанс"],
  out: ["out", "выбыла"],
  more: [(left: number) => `Show more (${left} left)`, (left: number) => `Показать ещё (осталось ${left})`],
});

const AT_A_TIME = 200;

/** A cell as it was written, with its dice and links marked. */
function Written({ text }: { text: string }) {
  return <>{text.split(/\[\[(.*?)\]\]/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

interface Props {
  entry: Entry;
  odds: TableOdds | undefined;
  last: Past | undefined;
  isDeck: boolean;
}

/** A table's rows, with the last that came up marked, and those that can no longer be drawn struck out. */
export function Rows({ entry: { table, die, columns, weighted }, odds, last, isDeck }: Props) {
  const [most, setMost] = useState(AT_A_TIME);
  const hit = new Set(last?.results.flatMap(({ rows }) => rows.map(({ index }) => index)));
  const byKey = new Map(odds?.rows.map(({ key, p }) => [key, p]));
  const width = table.rows.reduce((most, { result }) => Math.max(most, [result].flat().length), 1);
  const percent = new Intl.NumberFormat(lang.value, { style: "percent", maximumSignificantDigits: 3 });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="grid-table rows" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th class="short">{weighted ? t.weight : die}</th>
            {Array.from({ length: width }, (_, index) => (
              <th key={index}>{columns[index] || t.result}</th>
            ))}
            <th class="chance">{t.chance}</th>
          </tr>
        </thead>
        <tbody>
          {table.rows.slice(0, most).map(({ roll, weight, result }, index) => {
            const chance = weighted ? odds?.rows[index]?.p : byKey.get(String(roll));
            const isOut = isDeck && chance === 0;
            return (
              <tr key={index} class={isOut ? "out" : ""} aria-current={hit.has(index)}>
                <td class="short key">{weighted ? (weight ?? 1) : roll}</td>
                {Array.from({ length: width }, (_, column) => (
                  <td key={column} class="cell lines">
                    <Written text={[result].flat()[column] ?? ""} />
                  </td>
                ))}
                <td class="chance short muted">{isOut ? t.out : chance !== undefined && percent.format(chance)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {table.rows.length > most && (
        <Button class="quiet small" onClick={() => setMost(most + AT_A_TIME)}>
          {t.more(table.rows.length - most)}
        </Button>
      )}
    </div>
  );
}
