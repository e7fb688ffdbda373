import type { Failure } from "coldroll";
import { useLayoutEffect, useState } from "preact/hooks";
import { asFailure } from "../bench.ts";
import { go, route } from "../route.ts";
import { Button } from "../ui/button.tsx";
import { useDrop } from "../ui/drop.ts";
import { pickFiles } from "../ui/files.ts";
import { Failed } from "../ui/problems.tsx";
import { useTask } from "../ui/task.ts";
import { words } from "../words.ts";
import { add, freeName, sourceOf } from "./adding.ts";
import { addressOf, Contents } from "./contents.tsx";
import { FileDialog, lastSave } from "./file.tsx";
import { History } from "./history.tsx";
import { byName, files, library, type Source, sources } from "./library.ts";
import { draws, history } from "./rolling.ts";
import { sample } from "./samples.ts";
import { TableView } from "./table.tsx";
import { Welcome } from "./welcome.tsx";
import "./tables.css";

const t = words({
  title: ["Tables", "Таблицы"],
  pasted: ["Pasted", "Вставка"],
  retry: ["Try again", "Повторить"],
});

/** Takes the files or the text that are pasted anywhere but in a field. */
function usePaste(take: (given: Promise<Source[]>) => void): void {
  useLayoutEffect(() => {
    const hear = ({ target, clipboardData }: ClipboardEvent) => {
      if (!clipboardData || (target instanceof Element && target.closest("input, dialog"))) return;
      const text = clipboardData.getData("text/plain");
      if (text.trim()) take(Promise.resolve([{ name: t.pasted, text }]));
      else if (clipboardData.files.length > 0) take(Promise.all([...clipboardData.files].map(sourceOf)));
    };
    document.addEventListener("paste", hear);
    return () => document.removeEventListener("paste", hear);
  }, []);
}

export default function TablesScreen() {
  const task = useTask(() => Promise.all([draws.ready, history.ready]).then(library), [files.value]);
  const [failure, setFailure] = useState<Failure | undefined>(undefined);
  const [opened, setOpened] = useState<{ id?: string } | undefined>(undefined);
  const [isAdding, setAdding] = useState(false);

  /** Adds files, and then shows the first that cannot be read, or else the first new table. */
  async function take(given: Promise<Source[]>) {
    setFailure(undefined);
    setAdding(true);
    try {
      const names = await add(await given);
      const refused = byName.peek().find(({ value }) => value.refusal && names.includes(value.name));
      if (refused) setOpened({ id: refused.id });
      await show(names);
    } catch (error) {
      setFailure(asFailure(error));
    }
    setAdding(false);
  }
  async function show(names: string[]) {
    const first = (await library()).entries.find(({ file }) => names.includes(file));
    if (first && route.peek().screen === "tables") go(addressOf(first));
  }
  const takeFiles = (given: File[]) => take(Promise.all(given.map(sourceOf)));
  const isOver = useDrop(takeFiles);
  usePaste(take);

  const open = (id?: string) => lastSave.then(() => setOpened({ id }));
  const ways = { onPick: () => pickFiles({ multiple: true }).then(takeFiles), onWrite: () => open() };
  const entries = task.value?.entries ?? [];
  const named = entries.find((entry) => addressOf(entry) === `#/tables/${route.value.path[0]}`);
  const entry = named ?? entries[0];
  const source = opened && (opened.id ? sources.get(opened.id) : { name: freeName(t.pasted), text: "" });
  const isEmpty = byName.value.length === 0;
  return (
    <div class={`screen stack tables ${isOver ? "dropping" : ""}`} aria-busy={isAdding || task.isRunning}>
      <h1 class="unseen">{t.title}</h1>
      {failure && <Failed failure={failure} />}
      {task.failure && <Failed failure={task.failure} />}
      {task.failure && <Button onClick={task.retry}>{t.retry}</Button>}
      {isEmpty && task.value && !isAdding && <Welcome {...ways} onSample={() => take(Promise.resolve([sample()]))} />}
      {!task.failure && (!task.value || (isEmpty && isAdding)) && <div class="loading" />}
      {!isEmpty && (task.value || task.failure) && (
        <div class={`shelves ${named ? "at-table" : ""}`}>
          <Contents entries={entries} current={entry} onOpen={open} {...ways} />
          {task.value && entry ? <TableView key={entry.key} library={task.value} entry={entry} /> : <div />}
          <History />
        </div>
      )}
      {source && (
        <FileDialog
          key={opened}
          id={opened.id}
          source={source}
          onSaved={(name) => show([name])}
          onClose={() => setOpened((now) => (now === opened ? undefined : now))}
        />
      )}
    </div>
  );
}
