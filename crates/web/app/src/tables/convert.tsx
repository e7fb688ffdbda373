import { Copy, Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { copy, download } from "../ui/files.ts";
import { Failed, Problems } from "../ui/problems.tsx";
import { useTask } from "../ui/task.ts";
import { words } from "../words.ts";
import { bench, type Entry, type Library } from "./library.ts";
import { FORMATS } from "./report.tsx";

const t = words({
  format: ["Format", "Формат"],
  which: ["Tables", "Таблицы"],
  one: ["this one, and those it links to", "эта и те, на которые она ссылается"],
  all: ["all of them", "все"],
  download: ["Download", "Скачать"],
  copy: ["Copy", "Копировать"],
  preview: ["The start of the file", "Начало файла"],
});

const EXTENSIONS = { markdown: "md", csv: "csv", foundry: "json", roll20: "txt", json: "json", toml: "toml" };
const MOST_SHOWN = 3000;

type Format = keyof typeof EXTENSIONS;

/** Writes tables in another format, and says what that loses. */
export function Convert({ library: { files }, entry }: { library: Library; entry: Entry }) {
  const [format, setFormat] = useState<Format>("markdown");
  const [which, setWhich] = useState<"one" | "all">("one");
  const table = which === "one" ? String(entry.index) : undefined;
  const { value, failure, isRunning } = useTask(
    () => bench.call({ table: { files, table, action: { convert: format } } }),
    [files, table, format],
  );
  const text = failure ? undefined : value?.file;
  const name = `${which === "one" ? entry.name : "tables"}.${EXTENSIONS[format]}`;
  return (
    <>
      <div class="row converting">
        <Select
          label={t.format}
          value={format}
          options={(Object.keys(EXTENSIONS) as Format[]).map((name) => [name, FORMATS[name] ?? name])}
          onChange={(to) => setFormat(to)}
        />
        <Select
          label={t.which}
          value={which}
          options={[
            ["one", t.one],
            ["all", t.all],
          ]}
          onChange={(to) => setWhich(to)}
        />
        <Button icon={Download} disabled={isRunning || !text} onClick={() => download(name, text ?? "")}>
          {t.download}
        </Button>
        <Button icon={Copy} disabled={isRunning || !text} onClick={() => copy(text ?? "")}>
          {t.copy}
        </Button>
      </div>
      {failure ? <Failed failure={failure} /> : <Problems problems={value?.warnings ?? []} />}
      {text && (
        <textarea class="mono" readOnly rows={12} wrap="off" aria-label={t.preview} value={text.slice(0, MOST_SHOWN)} />
      )}
    </>
  );
}
