import { Check, Download, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { asFailure } from "../bench.ts";
import { local } from "../storage/local.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, Select } from "../ui/field.tsx";
import { download } from "../ui/files.ts";
import { toast } from "../ui/toast.tsx";
import { words } from "../words.ts";
import { freeName, tried } from "./adding.ts";
import { asGiven, type Reading, type Source, sources } from "./library.ts";
import { FORMATS, Report } from "./report.tsx";

const t = words({
  fresh: ["Paste or type tables", "Вставьте или введите таблицы"],
  name: ["Name", "Название"],
  text: ["Text", "Текст"],
  hint: ["d4 Weather\n1 fog\n2-3 rain\n4 sleet", "d4 Погода\n1 туман\n2-3 дождь\n4 снег"],
  format: ["Format", "Формат"],
  byLook: ["by its look", "угадать"],
  encoding: ["Encoding", "Кодировка"],
  noHeader: ["The first row is a result", "Первая строка — тоже результат"],
  save: ["Read it", "Прочитать"],
  download: ["Download", "Скачать"],
  remove: ["Delete", "Удалить"],
  removed: ["Deleted", "Удалено"],
  restore: ["Bring it back", "Вернуть"],
});

const ENCODINGS = ["windows-1252", "windows-1251", "windows-1250", "koi8-r", "macintosh", "shift_jis", "gbk"];

/** A longer file would stall the field. */
const MOST_EDITED = 300_000;

/** The last reading and storing of a file. A dialog that opened before its end would offer the same text again. */
export let lastSave: Promise<unknown> = Promise.resolve();

interface Props {
  /** A new file has none. */
  id: string | undefined;
  source: Source;
  onSaved(name: string): void;
  onClose(): void;
}

/** How a file was read, and the means to read it otherwise. Closing it keeps what was typed. */
export function FileDialog({ id: known, source, onSaved, onClose }: Props) {
  const [id, setId] = useState(known);
  const [isSaving, setSaving] = useState(false);
  // What is typed outlives a reload, and is there when the file is next opened.
  const typing = `tables.typing.${id ?? "new"}`;
  const [edited, setEdited] = useState<Source>({ ...source, text: local.get(typing) ?? source.text });
  const type = (text: string) => {
    local.set(typing, text);
    setEdited({ ...edited, text });
  };
  const stored = id ? sources.get(id) : undefined;
  const { name, text, reading = {} } = edited;
  const read = (fields: Reading) => setEdited({ ...edited, reading: { ...reading, ...fields } });

  async function save(): Promise<boolean> {
    const next = await tried({ ...edited, name: name === stored?.name ? name : freeName(name.trim() || source.name) });
    if (id) sources.put(id, next);
    else setId(sources.add(next));
    local.remove(typing);
    setEdited(next);
    onSaved(next.name);
    return !next.refusal;
  }
  const saving = () => {
    setSaving(true);
    lastSave = save()
      .catch((error) => void toast(asFailure(error).message))
      .finally(() => setSaving(false));
    return lastSave;
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    if (!isSaving && (await saving())) onClose();
  };
  const close = () => {
    if (!text?.trim() || text === stored?.text) local.remove(typing);
    else if (!isSaving) saving();
    onClose();
  };
  const remove = (id: string, value: Source) => {
    sources.remove(id);
    toast(`${t.removed}: ${value.name}`, { label: t.restore, run: () => sources.put(id, value) });
    onClose();
  };

  return (
    <Dialog title={stored?.name ?? t.fresh} onClose={close}>
      {stored && <Report source={stored} />}
      <form class="stack file-form" aria-busy={isSaving} onSubmit={submit}>
        {text !== undefined && text.length <= MOST_EDITED && (
          <textarea
            class="mono"
            aria-label={t.text}
            placeholder={t.hint}
            rows={9}
            wrap="off"
            spellcheck={false}
            required
            readOnly={isSaving}
            autofocus={!known}
            value={text}
            onInput={(event) => type(event.currentTarget.value)}
          />
        )}
        <div class="row">
          <Field label={t.name}>
            <input value={name} onInput={(event) => setEdited({ ...edited, name: event.currentTarget.value })} />
          </Field>
          <Select
            label={t.format}
            value={reading.from ?? ""}
            options={[["", t.byLook], ...Object.entries(FORMATS)]}
            onChange={(from) => read({ from: from || undefined })}
          />
          {text === undefined && (
            <Select
              label={t.encoding}
              value={reading.encoding ?? ""}
              options={[["", "UTF-8, UTF-16"], ...ENCODINGS.map((label) => [label, label] as const)]}
              onChange={(encoding) => read({ encoding: encoding || undefined })}
            />
          )}
        </div>
        <label class="row small">
          <input
            type="checkbox"
            checked={!!reading.no_header}
            onChange={() => read({ no_header: !reading.no_header })}
          />
          {t.noHeader}
        </label>
        <div class="row">
          <Button type="submit" class="primary" icon={Check}>
            {t.save}
          </Button>
          {id && stored && (
            <>
              <Button icon={Download} onClick={() => download(stored.name, contentOf(stored))}>
                {t.download}
              </Button>
              <Button class="quiet danger" icon={Trash2} disabled={isSaving} onClick={() => remove(id, stored)}>
                {t.remove}
              </Button>
            </>
          )}
        </div>
      </form>
    </Dialog>
  );
}

const contentOf = (source: Source) => source.text ?? new Blob([new Uint8Array(asGiven(source).bytes ?? [])]);
