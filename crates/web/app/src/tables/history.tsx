import { Copy, Trash2 } from "lucide-preact";
import { IconButton } from "../ui/button.tsx";
import { copy } from "../ui/files.ts";
import { toast } from "../ui/toast.tsx";
import { when, words } from "../words.ts";
import { history, latestFirst } from "./rolling.ts";

const t = words({
  history: ["History", "История"],
  empty: ["Your rolls will be listed here.", "Здесь появятся ваши броски."],
  copy: ["Copy the history", "Копировать историю"],
  clear: ["Clear the history", "Очистить историю"],
  cleared: ["The history is cleared", "История очищена"],
  restore: ["Bring it back", "Вернуть"],
});

const MOST_SHOWN = 300;

/** The rolls on every table, the latest first. */
export function History() {
  const items = latestFirst.value;
  const rolls = items.flatMap(({ id, value }) =>
    value.results.map((result, index) => ({ key: `${id} ${index}`, at: value.at, ...result })).reverse(),
  );
  const clear = () => {
    for (const { id } of items) history.remove(id);
    const restore = () => {
      for (const { id, value } of items) history.put(id, value);
    };
    toast(t.cleared, { label: t.restore, run: restore });
  };
  const asText = () => rolls.map(({ table, total, text }) => `${table} (${total}): ${text}`).join("\n");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="card stack history" aria-label={t.history} tabIndex={0}>
      <header class="row">
        <h2 class="grow">{t.history}</h2>
        {rolls.length > 0 && <IconButton icon={Copy} label={t.copy} onClick={() => copy(asText())} />}
        {rolls.length > 0 && <IconButton icon={Trash2} label={t.clear} onClick={clear} />}
      </header>
      {rolls.length === 0 && <p class="muted small">{t.empty}</p>}
      <ol>
        {rolls.slice(0, MOST_SHOWN).map(({ key, at, table, dice, total, text }) => (
          <li key={key} title={when(at)}>
            <p class="muted small">{`${table} · ${dice} = ${total}`}</p>
            <p class="lines">{text}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}
