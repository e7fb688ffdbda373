import { FolderOpen, Plus, Share2 } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { Editor, type Typist } from "../editor/editor.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { copy } from "../ui/files.ts";
import { useHasLasted } from "../ui/lasting.ts";
import { Notice } from "../ui/notice.tsx";
import { Failed, Problems } from "../ui/problems.tsx";
import { toast } from "../ui/toast.tsx";
import { words } from "../words.ts";
import { advise } from "./advice.tsx";
import { change, linkTo, open } from "./desk.ts";
import { Keypad } from "./keypad.tsx";
import { Library } from "./library.tsx";
import type { Program } from "./program.ts";
import type { AnswerProps } from "./props.ts";

const t = words({
  title: ["Title", "Название"],
  untitled: ["Untitled", "Без названия"],
  yours: ["Your programs", "Ваши программы"],
  new: ["New program", "Новая программа"],
  share: ["Share", "Ссылка"],
  linkCopied: ["Link copied. It holds the whole program.", "Ссылка скопирована. В ней вся программа."],
  tooLarge: ["This is too large for a link: download it.", "Для ссылки это слишком много: скачайте файл."],
  editor: ["Dice or rules", "Кости или правила"],
  hint: ["4d6kh3, or a rules file", "4d6kh3 или файл правил"],
  dialect: ["Dialect", "Диалект"],
  dice: ["One roll a line.", "Бросок на строку."],
  diceHelp: ["Notation", "Нотация"],
  rules: ["A rules file.", "Файл правил."],
  rulesHelp: ["The language", "О языке"],
  scenario: ["A scenario.", "Сценарий."],
  scenarioHelp: ["About scenarios", "О сценариях"],
  anyDice: [
    "This looks like AnyDice. Here a roll is written plainly: “output [highest 3 of 4d6]” is 4d6kh3.",
    "Похоже на AnyDice. Здесь запись короче: «output [highest 3 of 4d6]» — это 4d6kh3.",
  ],
  anyDiceHelp: ["Coming from AnyDice", "Переход с AnyDice"],
});

/** Signs of AnyDice's language, in a text that could not be read. */
const ANYDICE =
  /^\s*(output |function:|loop \w+ over)|\[(highest|lowest|middle|explode|count) .*d\d|\d@\d*d\d|\\ .* \\/m;

const PAGES = { dice: "notation", rules: "rules-files/reference", scenario: "scenarios" };
const DIALECTS = [
  ["native", "Coldroll"],
  ["roll20", "Roll20"],
  ["foundry", "Foundry"],
  ["avrae", "Avrae"],
] as const;

async function share(program: Program): Promise<void> {
  const url = await linkTo(program).catch(() => undefined);
  if (!url) return toast(t.tooLarge);
  const hasShareSheet = "share" in navigator && matchMedia("(pointer: coarse)").matches;
  if (!hasShareSheet) return copy(url, t.linkCopied);
  await navigator.share({ url }).catch((error) => (error.name === "AbortError" ? undefined : copy(url, t.linkCopied)));
}

/** The editor, with what is wrong in its text. */
export function Source({ program, outline: { kind, settings, has_choices }, task: { failure, value } }: AnswerProps) {
  const typist = useRef<Typist>(null);
  const [isChoosing, setChoosing] = useState(false);
  const names = useMemo(() => settings.map(({ name }) => ({ label: kind === "dice" ? `@${name}` : name })), [settings]);
  // Most mistakes are only half-typed dice, and a message for each would shake the page.
  const isStuck = useHasLasted(Boolean(failure) && failure?.cause !== "cancelled", 600);
  const isAnyDice = isStuck && kind === "dice" && ANYDICE.test(program.text);
  return (
    <section class="card stack source">
      <header>
        <input
          class="title"
          aria-label={t.title}
          placeholder={t.untitled}
          value={program.title}
          maxLength={80}
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
        <IconButton icon={Plus} label={t.new} onClick={() => open({ program: {} })} />
        <IconButton icon={FolderOpen} label={t.yours} onClick={() => setChoosing(true)} />
        <Button icon={Share2} onClick={() => share(program)}>
          {t.share}
        </Button>
      </header>
      <Editor
        label={t.editor}
        hint={t.hint}
        value={program.text}
        onChange={(text) => change({ text })}
        language={kind}
        problems={failure?.problems}
        names={names}
        typist={typist}
      />
      {kind === "dice" && !has_choices && <Keypad type={(text) => typist.current?.type(text)} />}
      <footer class="row small">
        <p class="grow muted">
          <span>{t[kind]}</span> <a href={`#/manual/${PAGES[kind]}`}>{t[`${kind}Help`]}</a>
        </p>
        {kind === "dice" && !has_choices && (
          <Select
            bare
            label={t.dialect}
            value={program.dialect}
            options={DIALECTS}
            onChange={(dialect) => change({ dialect })}
          />
        )}
      </footer>
      {isAnyDice && (
        <Notice>
          <p>
            {t.anyDice} <a href="#/manual/from-anydice">{t.anyDiceHelp}</a>
          </p>
        </Notice>
      )}
      {failure && isStuck && !isAnyDice && <Failed failure={failure} advise={advise} />}
      {!failure && value && <Problems problems={value.response.warnings} advise={advise} />}
      {isChoosing && <Library onClose={() => setChoosing(false)} />}
    </section>
  );
}
