import { useState } from "preact/hooks";
import { asFailure, newBench } from "../bench.ts";
import { errand, go } from "../route.ts";
import { Button } from "../ui/button.tsx";
import { toast } from "../ui/toast.tsx";
import { inLang, words } from "../words.ts";
import { DICE, type Example, MECHANICS, type Mechanic, RULES, SCENARIOS } from "./catalogue.ts";
import "./gallery.css";

const t = words({
  title: ["Examples", "Примеры"],
  about: ["Each opens in the editor, and is yours to change.", "Каждый открывается в редакторе, и его можно менять."],
  anyDice: ["Coming from AnyDice?", "Переходите с AnyDice?"],
  search: ["Search by game or mechanic", "Поиск по игре или механике"],
  nothing: ["No example fits that.", "Подходящих примеров нет."],
  dice: ["A line of dice", "Одна строка костей"],
  rules: ["Rules files: any mechanic, with choices", "Файлы правил: любая механика, с выбором"],
  scenarios: ["The built-in games", "Встроенные игры"],
  anyGame: ["Any game", "Любая игра"],
});

const SHELVES = [
  ["dice", DICE],
  ["rules", RULES],
  ["scenarios", SCENARIOS],
] as const;

const bench = newBench();

async function open({ file, title, program }: Example): Promise<void> {
  const isWanted = errand();
  const text = file ? (await bench.call({ new: file })).file : program.text;
  // A scenario's file begins with lines for a desktop editor.
  const opened = {
    ...program,
    text: text?.replace(/^#:schema.*\n.*\n\n/, ""),
    title: file?.example ?? file?.name ?? inLang(title),
  };
  if (isWanted()) go("#/odds", { state: { program: opened } });
}

function matches({ game, title, mechanics, file, program }: Example, search: string): boolean {
  const about = [
    game,
    ...title,
    ...mechanics.flatMap((name) => MECHANICS[name]),
    file?.name,
    file?.example,
    program.text,
  ];
  const text = about.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export default function GalleryScreen() {
  const [search, setSearch] = useState("");
  const [mechanic, setMechanic] = useState<Mechanic | undefined>(undefined);
  const fits = (example: Example) => matches(example, search) && (!mechanic || example.mechanics.includes(mechanic));
  const shelves = SHELVES.map(([name, all]) => ({ name, examples: all.filter(fits) })).filter(
    ({ examples }) => examples.length > 0,
  );
  return (
    <div class="screen stack gallery">
      <header class="stack">
        <h1>{t.title}</h1>
        <p class="muted">
          {t.about} <a href="#/manual/from-anydice">{t.anyDice}</a>
        </p>
        <div class="row">
          <input
            type="search"
            aria-label={t.search}
            placeholder={t.search}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          {(Object.keys(MECHANICS) as Mechanic[]).map((name) => (
            <Button
              key={name}
              class="small"
              aria-pressed={name === mechanic}
              onClick={() => setMechanic(name === mechanic ? undefined : name)}
            >
              {inLang(MECHANICS[name])}
            </Button>
          ))}
        </div>
      </header>
      {shelves.length === 0 && <p class="muted">{t.nothing}</p>}
      {shelves.map(({ name, examples }) => (
        <section key={name} class="stack">
          <h2>{t[name]}</h2>
          <div class="examples">
            {examples.map((example) => (
              <Card key={example.title[0]} example={example} />
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

function Card({ example }: { example: Example }) {
  const [isOpening, setOpening] = useState(false);
  const { game, title, mechanics, program } = example;
  const choose = async () => {
    setOpening(true);
    await open(example).catch((error) => toast(asFailure(error).message));
    setOpening(false);
  };
  return (
    <button type="button" class="card" aria-busy={isOpening} onClick={choose}>
      <span class="eyebrow">{game || t.anyGame}</span>
      <strong>{inLang(title)}</strong>
      {program.text && <code>{program.text}</code>}
      <span class="row">
        {mechanics.map((name) => (
          <span key={name} class="badge">
            {inLang(MECHANICS[name])}
          </span>
        ))}
      </span>
    </button>
  );
}
