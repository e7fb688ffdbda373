import { Download, type LucideIcon, SlidersHorizontal, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Item, Shelf } from "../storage/shelf.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { toast } from "../ui/toast.tsx";
import { when, words } from "../words.ts";
import { iconOf } from "./catalogue.ts";
import { downloadSave } from "./files.ts";
import { games } from "./games.ts";
import { drafts } from "./setup/drafts.ts";

const t = words({
  games: ["Your games", "Ваши игры"],
  drafts: ["Your set-ups", "Ваши заготовки"],
  untitled: ["Untitled", "Без названия"],
  download: ["Download the save", "Скачать сохранение"],
  remove: ["Delete", "Удалить"],
  removed: ["Deleted", "Удалено"],
  restore: ["Bring it back", "Вернуть"],
  all: [(count: number) => `Show all ${count}`, (count: number) => `Показать все (${count})`],
});

const AT_FIRST = 3;

/** The games and set-ups that this browser holds. */
export function Kept() {
  return (
    <>
      <List title={t.games}>
        {games.items.value.map((item) => (
          <Entry key={item.id} item={item} shelf={games} at="#/play" icon={iconOf(item.value.scenario)}>
            <IconButton icon={Download} label={t.download} onClick={() => downloadSave(item.value)} />
          </Entry>
        ))}
      </List>
      <List title={t.drafts}>
        {drafts.items.value.map((item) => (
          <Entry key={item.id} item={item} shelf={drafts} at="#/play/setup" icon={SlidersHorizontal} />
        ))}
      </List>
    </>
  );
}

function List({ title, children }: { title: string; children: ComponentChildren[] }) {
  const [isWhole, setWhole] = useState(false);
  if (children.length === 0) return null;
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      <ul class="kept">{isWhole ? children : children.slice(0, AT_FIRST)}</ul>
      {!isWhole && children.length > AT_FIRST && (
        <div>
          <Button class="quiet small" onClick={() => setWhole(true)}>
            {t.all(children.length)}
          </Button>
        </div>
      )}
    </section>
  );
}

interface EntryProps<T> {
  item: Item<T>;
  shelf: Shelf<T>;
  /** The address that its id is added to. */
  at: string;
  icon: LucideIcon;
  children?: ComponentChildren;
}

function Entry<T extends { title: string }>({ item, shelf, at, icon: Icon, children }: EntryProps<T>) {
  const { id, changed, value } = item;
  const remove = () => {
    shelf.remove(id);
    toast(`${t.removed}: ${value.title}`, { label: t.restore, run: () => shelf.put(id, value) });
  };
  return (
    <li class="panel">
      <Icon />
      <a class="grow" href={`${at}/${id}`}>
        <strong>{value.title || t.untitled}</strong>
        <span class="muted small">{when(changed)}</span>
      </a>
      {children}
      <IconButton icon={Trash2} label={t.remove} onClick={remove} />
    </li>
  );
}
