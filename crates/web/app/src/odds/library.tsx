import { Download, FileUp, Trash2, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { MOST_BYTES } from "../link.ts";
import type { Item } from "../storage/shelf.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { download, pickFiles } from "../ui/files.ts";
import { Notice } from "../ui/notice.tsx";
import { when, words } from "../words.ts";
import { outlineOf } from "./answer.ts";
import { open, opened, programs } from "./desk.ts";
import { type Program, readProgram } from "./program.ts";

const t = words({
  yours: ["Your programs", "Ваши программы"],
  none: ["Whatever you type is kept here, in this browser.", "Всё, что вы вводите, хранится здесь, в этом браузере."],
  empty: ["(empty)", "(пусто)"],
  openFile: ["Open a file", "Открыть файл"],
  unreadable: ["That file is not UTF-8 text of up to 1 MiB.", "Этот файл — не текст в UTF-8 размером до 1 МиБ."],
  download: ["Download", "Скачать"],
  remove: ["Delete", "Удалить"],
  restore: ["Bring it back", "Вернуть"],
});

type Stored = Item<Partial<Program>>;

const nameOf = ({ title, text = "" }: Partial<Program>) => title || text.trim().split("\n", 1)[0] || t.empty;

async function save(program: Program): Promise<void> {
  const { subjects } = await outlineOf(program).catch(() => ({ subjects: [] }));
  download(subjects[0]?.file ?? `${program.title || "dice"}.txt`, program.text);
}

/** The visitor's stored programs. */
export function Library({ onClose }: { onClose(): void }) {
  const [removed, setRemoved] = useState<Stored[]>([]);
  const [isUnreadable, setUnreadable] = useState(false);

  const openFile = async () => {
    const [file] = await pickFiles();
    if (!file) return;
    try {
      if (file.size > MOST_BYTES) return setUnreadable(true);
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      open({ id: programs.add({ title: file.name.replace(/(\.(roll|toml|json|txt))+$/i, ""), text }) });
    } catch {
      setUnreadable(true);
    }
  };
  const remove = (item: Stored) => {
    programs.remove(item.id);
    setRemoved([...removed, item]);
  };
  const gone = removed.filter(({ id }) => !programs.get(id));
  const items = [...programs.items.value, ...gone].sort((a, b) => b.changed - a.changed);

  return (
    <Dialog title={t.yours} onClose={onClose}>
      {items.length === 0 && <p class="muted">{t.none}</p>}
      <ul class="library">
        {items.map((item) => {
          const { id, changed, value } = item;
          const isGone = gone.includes(item);
          return (
            <li key={id} aria-current={id === opened.value?.id}>
              <button type="button" class="grow" disabled={isGone} onClick={() => open({ id })}>
                <strong>{nameOf(value)}</strong>
                <span class="muted small">{when(changed)}</span>
              </button>
              <IconButton icon={Download} label={t.download} onClick={() => save(readProgram(value))} />
              <IconButton
                icon={isGone ? Undo2 : Trash2}
                label={isGone ? t.restore : t.remove}
                onClick={() => (isGone ? programs.put(id, value) : remove(item))}
              />
            </li>
          );
        })}
      </ul>
      {isUnreadable && <Notice tone="bad">{t.unreadable}</Notice>}
      <div>
        <Button icon={FileUp} onClick={openFile}>
          {t.openFile}
        </Button>
      </div>
    </Dialog>
  );
}
