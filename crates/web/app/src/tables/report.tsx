import { Notice } from "../ui/notice.tsx";
import { Failed, Problems, Sentence } from "../ui/problems.tsx";
import { useTask } from "../ui/task.ts";
import { counted, words } from "../words.ts";
import { bench, library, type Source } from "./library.ts";

const t = words({
  read: [
    (format: string, tables: number) => `Read as ${format}: ${counted(tables, "table", "tables")}.`,
    (format: string, tables: number) => `Прочитан как ${format}: ${counted(tables, "таблица", "таблицы", "таблиц")}.`,
  ],
  sound: ["Nothing had to be assumed, and nothing is amiss.", "Ничего не пришлось угадывать, ошибок нет."],
});

/** The formats that are read, under the names that their users know. */
export const FORMATS: Record<string, string> = {
  markdown: "Markdown",
  html: "HTML",
  list: "TXT",
  csv: "CSV",
  workbook: "XLSX, ODS",
  foundry: "Foundry VTT",
  roll20: "Roll20",
  datasworn: "Datasworn",
  json: "Coldroll JSON",
  toml: "Coldroll TOML",
};

async function reportOn({ name, converted }: Source) {
  const { files, entries } = await library();
  const own = entries.filter(({ file }) => file === name);
  const { results, warnings } = await bench.call({ table: { files, action: "check" } });
  const notes = [
    ...(converted?.notes ?? []),
    ...warnings.map(({ message }) => message).filter((message) => message.startsWith(`${name}:`)),
    ...results
      .filter(({ file }) => file === name)
      .map(({ line, message }) => `${name}${line ? `:${line}` : ""}: ${message}`),
  ];
  return { format: converted?.format ?? own[0]?.format ?? "", tables: own.length, notes };
}

/** What a file was taken for, what had to be assumed, and what is wrong in its tables. */
export function Report({ source }: { source: Source }) {
  const { value, failure } = useTask(async () => (source.refusal ? undefined : reportOn(source)), [source]);
  if (source.refusal) {
    return (
      <Notice tone="bad">
        <p class="lines">
          <Sentence text={source.refusal} />
        </p>
      </Notice>
    );
  }
  if (failure) return <Failed failure={failure} />;
  if (!value) return null;
  const { format, tables, notes } = value;
  return (
    <>
      <p role="status">
        {t.read(FORMATS[format] ?? format, tables)} {notes.length === 0 && <span class="muted">{t.sound}</span>}
      </p>
      <Problems problems={notes.map((message) => ({ message, advice: [] }))} />
    </>
  );
}
