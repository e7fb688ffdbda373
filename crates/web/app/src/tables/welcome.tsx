import { ClipboardPaste, Dices, FileUp, Table2 } from "lucide-preact";
import { Button } from "../ui/button.tsx";
import { words } from "../words.ts";

const t = words({
  title: ["Roll on your own tables", "Бросайте по своим таблицам"],
  about: [
    "Drop files here, or paste a table. They stay in this browser, and are here on your next visit.",
    "Перетащите сюда файлы или вставьте таблицу. Они останутся в этом браузере до следующего раза.",
  ],
  pick: ["Choose files", "Выбрать файлы"],
  write: ["Paste or type", "Вставить или ввести"],
  sample: ["Try a sample", "Открыть пример"],
  lists: ["lists and text from a PDF", "списки и текст из PDF"],
  formats: ["What can be read", "Какие форматы читаются"],
});

const FORMATS = ["Markdown", "Obsidian", "CSV", "Excel", "ODS", "HTML", "Foundry VTT", "Roll20", "Datasworn"];

export interface Ways {
  onPick(): void;
  onWrite(): void;
}

/** The screen before it has any tables. */
export function Welcome({ onPick, onWrite, onSample }: Ways & { onSample(): void }) {
  return (
    <section class="welcome">
      <Table2 />
      <h2>{t.title}</h2>
      <p class="muted">{t.about}</p>
      <div class="row">
        <Button class="primary" icon={FileUp} onClick={onPick}>
          {t.pick}
        </Button>
        <Button icon={ClipboardPaste} onClick={onWrite}>
          {t.write}
        </Button>
        <Button icon={Dices} onClick={onSample}>
          {t.sample}
        </Button>
      </div>
      <p class="row">
        {[...FORMATS, t.lists].map((format) => (
          <span key={format} class="badge">
            {format}
          </span>
        ))}
      </p>
      <a class="small" href="#/manual/tables/formats">
        {t.formats}
      </a>
    </section>
  );
}
