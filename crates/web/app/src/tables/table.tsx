import type { Failure, Problem } from "coldroll";
import { ArrowLeft } from "lucide-preact";
import { useState } from "preact/hooks";
import { asFailure } from "../bench.ts";
import { Failed, Problems } from "../ui/problems.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { useTask } from "../ui/task.ts";
import { counted, words } from "../words.ts";
import { Convert } from "./convert.tsx";
import { bench, type Entry, type Library } from "./library.ts";
import { OddsView } from "./odds.tsx";
import { Result } from "./result.tsx";
import { Roller } from "./roller.tsx";
import { isDeck, latestFirst, PLAIN, requestFor, reshuffle, roll } from "./rolling.ts";
import { Rows } from "./rows.tsx";

const t = words({
  back: ["All tables", "Все таблицы"],
  rows: [(n: number) => counted(n, "row", "rows"), (n: number) => counted(n, "строка", "строки", "строк")],
  inferred: ["dice inferred", "кости угаданы"],
  weighted: ["by weights", "по весам"],
  result: ["Result", "Результат"],
  view: ["View", "Вид"],
  asRows: ["Rows", "Строки"],
  odds: ["Odds", "Шансы"],
  nested: ["Through links", "Ссылки"],
  convert: ["Convert", "Экспорт"],
});

type View = "rows" | "odds" | "nested" | "convert";

/** One table: rolling on it, its rows and its odds. */
export function TableView({ library, entry }: { library: Library; entry: Entry }) {
  const [throwing, setThrowing] = useState(PLAIN);
  const [view, setView] = useState<View>("rows");
  const [outcome, setOutcome] = useState<{ failure?: Failure; warnings?: Problem[] }>({});
  const attempt = (work: Promise<Problem[] | undefined>) =>
    work.then(
      (warnings) => setOutcome({ warnings }),
      (error) => setOutcome({ failure: asFailure(error) }),
    );

  const request = requestFor(library, entry, throwing);
  const inputs = [library, JSON.stringify(request.throw)];
  const odds = useTask(() => bench.call({ table: { ...request, action: "odds" } }), inputs);
  const last = latestFirst.value.find(({ value }) => value.table === entry.key);
  const notes = [...(outcome.warnings ?? []), ...(odds.value?.warnings ?? [])].filter(
    ({ message, advice }, index, all) =>
      advice.length === 0 && all.findIndex((one) => one.message === message) === index,
  );
  return (
    <article class="card stack table-view" aria-label={entry.name}>
      <header class="row">
        <a class="button icon quiet back" href="#/tables" aria-label={t.back}>
          <ArrowLeft />
        </a>
        <h2 class="grow">{entry.name}</h2>
        <span class="badge">{t.rows(entry.rows)}</span>
        {entry.inferred && <span class="badge">{t.inferred}</span>}
        {entry.weighted && <span class="badge">{t.weighted}</span>}
      </header>
      {entry.table.description && <p class="muted lines">{entry.table.description}</p>}
      <Roller
        entry={entry}
        throwing={throwing}
        onChange={setThrowing}
        onRoll={() => attempt(roll(library, entry, throwing))}
        onReshuffle={() => attempt(reshuffle(library, entry).then(() => []))}
      />
      {outcome.failure && <Failed failure={outcome.failure} />}
      <section class="latest" aria-label={t.result} aria-live="polite">
        {last?.value.results.map((result, index) => (
          <Result key={`${last.id} ${index}`} result={result} columns={last.value.columns} />
        ))}
      </section>
      <Problems problems={notes} />
      {view === "rows" && !outcome.failure && odds.failure?.cause === "refused" && (
        <Problems problems={odds.failure.problems} />
      )}
      <Segmented
        label={t.view}
        value={view}
        options={[
          ["rows", t.asRows],
          ["odds", t.odds],
          ["nested", t.nested],
          ["convert", t.convert],
        ]}
        onChange={(to) => setView(to)}
      />
      {view === "rows" && (
        <Rows
          entry={entry}
          odds={odds.failure ? undefined : odds.value?.results[0]}
          last={last?.value}
          isDeck={isDeck(entry)}
        />
      )}
      {(view === "odds" || view === "nested") && (
        <OddsView key={view} request={request} isNested={view === "nested"} inputs={inputs} />
      )}
      {view === "convert" && <Convert library={library} entry={entry} />}
    </article>
  );
}
