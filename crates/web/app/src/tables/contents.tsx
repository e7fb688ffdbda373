import { ClipboardPaste, FileText, FileUp, TriangleAlert } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { words } from "../words.ts";
import { byName, type Entry } from "./library.ts";
import type { Ways } from "./welcome.tsx";

const t = words({
  contents: ["Your tables", "Ваши таблицы"],
  search: ["Search names and rows", "Поиск по названиям и строкам"],
  nothing: ["No table has that.", "Ни в одной таблице этого нет."],
  pick: ["Add files", "Добавить"],
  write: ["Paste", "Вставить"],
  how: [(name: string) => `${name}: how it was read`, (name: string) => `${name}: как прочитан`],
  unread: ["not read", "не прочитан"],
  more: [(left: number) => `Show more (${left} left)`, (left: number) => `Показать ещё (осталось ${left})`],
});

const AT_A_TIME = 300;

export const addressOf = ({ key }: Entry) => `#/tables/${encodeURIComponent(key.toWellFormed())}`;

const folded = (text: string) => text.toLowerCase().replaceAll("ё", "е");

/** The tables whose names have every word, and then those with a row that has. */
function search(entries: Entry[], query: string): { entry: Entry; row?: string }[] {
  const wanted = folded(query).split(/\s+/);
  const fits = (text: string) => wanted.every((word) => folded(text).includes(word));
  return entries.flatMap((entry) => {
    if (fits(`${entry.name} ${entry.file}`)) return [{ entry }];
    const row = entry.table.rows.map(({ result }) => [result].flat().join(" · ")).find(fits);
    return row ? [{ entry, row }] : [];
  });
}

interface Props extends Ways {
  entries: Entry[];
  current: Entry | undefined;
  onOpen(id: string): void;
}

/** Every file, with its tables. */
export function Contents({ entries, current, onOpen, onPick, onWrite }: Props) {
  const [query, setQuery] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const found = useMemo(() => search(entries, query), [entries, query]);
  const shown = Map.groupBy(found.slice(0, most), ({ entry }) => entry.file);
  const listed = byName.value.filter(({ value }) => !query || shown.has(value.name));
  return (
    <nav class="card stack contents-list" aria-label={t.contents}>
      <div class="row">
        <Button class="grow" icon={FileUp} onClick={onPick}>
          {t.pick}
        </Button>
        <Button class="grow" icon={ClipboardPaste} onClick={onWrite}>
          {t.write}
        </Button>
      </div>
      <input
        type="search"
        aria-label={t.search}
        placeholder={t.search}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      {query && found.length === 0 && <p class="muted small">{t.nothing}</p>}
      {listed.map(({ id, value: { name, refusal } }) => (
        <div key={id}>
          <button
            type="button"
            class={`file ${refusal ? "refused" : ""}`}
            title={t.how(name)}
            onClick={() => onOpen(id)}
          >
            {refusal ? <TriangleAlert /> : <FileText />}
            <span class="grow">{name}</span>
            {refusal && t.unread}
          </button>
          {shown.get(name)?.map(({ entry, row }) => (
            <a key={entry.key} href={addressOf(entry)} aria-current={entry === current}>
              <span class="grow">{entry.name}</span>
              <code>{entry.die}</code>
              {row && <small>{row}</small>}
            </a>
          ))}
        </div>
      ))}
      {found.length > most && (
        <Button class="quiet small" onClick={() => setMost(most + AT_A_TIME)}>
          {t.more(found.length - most)}
        </Button>
      )}
    </nav>
  );
}
