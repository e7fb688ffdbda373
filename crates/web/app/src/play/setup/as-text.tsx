import type { Problem } from "coldroll";
import { Download, PackagePlus, X } from "lucide-preact";
import { asFailure } from "../../bench.ts";
import { Editor } from "../../editor/editor.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { download, pickFiles } from "../../ui/files.ts";
import { toast } from "../../ui/toast.tsx";
import { words } from "../../words.ts";
import { readText } from "../files.ts";
import type { DraftProps } from "./as-form.tsx";
import { isRules, settingsOf } from "./drafts.ts";

const t = words({
  file: ["The file", "Файл"],
  changes: ["Set on top of the file", "Задано поверх файла"],
  packs: ["Packs", "Наборы карточек"],
  remove: [(name: string) => `Remove ${name}`, (name: string) => `Убрать: ${name}`],
  addPack: ["Add a pack", "Добавить набор карточек"],
  download: ["Download the file", "Скачать файл"],
});

export function AsText({ draft, change, problems }: DraftProps & { problems: Problem[] | undefined }) {
  const { subject, set, changes } = draft;
  const { file, text = "", packs = [] } = subject;
  const addPacks = async () => {
    const added = await Promise.all((await pickFiles({ multiple: true })).map(readText));
    change({ subject: { ...subject, packs: [...packs, ...added] } });
  };
  const unset = (index: number) => {
    const kept = Object.entries(changes).filter((_, at) => at !== index - set.length);
    change({ set: set.filter((_, at) => at !== index), changes: Object.fromEntries(kept) });
  };
  return (
    <>
      <Editor
        label={t.file}
        value={text}
        onChange={(text) => change({ subject: { ...subject, text } })}
        language={isRules(subject) ? "rules" : "scenario"}
        problems={problems?.filter(({ place }) => place?.file === file)}
      />
      <Removable title={t.changes} names={settingsOf(draft)} onRemove={unset} />
      <Removable
        title={t.packs}
        names={packs.map(({ name }) => name)}
        onRemove={(index) => change({ subject: { ...subject, packs: packs.toSpliced(index, 1) } })}
      />
      <div class="row">
        {!isRules(subject) && (
          <Button icon={PackagePlus} onClick={() => addPacks().catch((error) => toast(asFailure(error).message))}>
            {t.addPack}
          </Button>
        )}
        {file && (
          <Button icon={Download} onClick={() => download(file, text)}>
            {t.download}
          </Button>
        )}
      </div>
    </>
  );
}

function Removable({ title, names, onRemove }: { title: string; names: string[]; onRemove(index: number): void }) {
  if (names.length === 0) return null;
  return (
    <div class="removable">
      <p class="eyebrow">{title}</p>
      {names.map((name, index) => (
        <div key={index} class="row">
          <code class="grow">{name}</code>
          <IconButton icon={X} label={t.remove(name.split("=")[0] ?? "")} onClick={() => onRemove(index)} />
        </div>
      ))}
    </div>
  );
}
