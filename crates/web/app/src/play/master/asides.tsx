import type { Improvisation } from "coldroll/schemas/session-message";
import { useId, useState } from "preact/hooks";
import { tableNames } from "../../tables/library.ts";
import { Button } from "../../ui/button.tsx";
import { Field } from "../../ui/field.tsx";
import { useTask } from "../../ui/task.ts";
import { words } from "../../words.ts";
import { Suggestions } from "../form/controls.tsx";
import type { Moves } from "../moves.ts";

const t = words({
  aloud: ["Tell everyone", "Объявить всем"],
  dice: ["Any dice", "Любые кости"],
  table: ["One of your tables", "Ваша таблица"],
  rule: ["A card or a rule", "Карточка или правило"],
  note: ["A note for the log", "Заметка в журнал"],
  roll: ["Roll", "Бросить"],
  draw: ["Roll on it", "Бросить по ней"],
  show: ["Show", "Показать"],
  write: ["Write", "Записать"],
});

/** What goes into the log and leaves the game as it is. */
export function Asides({ moves }: { moves: Moves }) {
  const [aloud, setAloud] = useState(false);
  const [isChoosingTable, setChoosingTable] = useState(false);
  const tables = useTask(async () => (isChoosingTable ? tableNames() : []), [isChoosingTable]).value;
  const send = async (improvise: Improvisation) => (await moves.send({ improvise }))?.error === null;
  return (
    <div class="asides">
      <Line label={t.dice} verb={t.roll} hint="2d6" onSend={(dice) => send({ type: "roll", dice, aloud })} />
      <Line
        label={t.table}
        verb={t.draw}
        options={tables}
        onFocus={() => setChoosingTable(true)}
        onSend={(table) => send({ type: "table", table, aloud })}
      />
      <Line label={t.rule} verb={t.show} onSend={(name) => send({ type: "show", name, aloud })} />
      <Line label={t.note} verb={t.write} isOnce onSend={(text) => send({ type: "note", text, aloud })} />
      <label class="row small">
        <input type="checkbox" checked={aloud} onChange={() => setAloud(!aloud)} />
        {t.aloud}
      </label>
    </div>
  );
}

interface LineProps {
  label: string;
  verb: string;
  hint?: string;
  options?: string[];
  /** Whether its text is cleared as it is sent. It comes back if the game does not take it. */
  isOnce?: boolean;
  onFocus?(): void;
  onSend(text: string): Promise<boolean>;
}

function Line({ label, verb, hint, options, isOnce, onFocus, onSend }: LineProps) {
  const [text, setText] = useState("");
  const list = useId();
  const submit = async (event: Event) => {
    event.preventDefault();
    if (isOnce) setText("");
    const isTaken = await onSend(text.trim());
    if (isOnce && !isTaken) setText((next) => `${text} ${next}`.trim());
  };
  return (
    <form onSubmit={submit}>
      <Field label={label}>
        <input
          required
          value={text}
          placeholder={hint}
          list={options && list}
          onFocus={onFocus}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      <Suggestions id={list} options={options} />
      <Button type="submit">{verb}</Button>
    </form>
  );
}
