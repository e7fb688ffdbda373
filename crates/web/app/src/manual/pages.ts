// The manual's contents. The pages themselves are those of `docs/`, in English.

import type { Pair } from "../words.ts";

export interface ManualPage {
  html: string;
  sections: { id: string; title: string }[];
}

const FILES = import.meta.glob<ManualPage>("../../../../../docs/*.md", { import: "default" });

export const loaderOf = (name: string) => FILES[`../../../../../docs/${name}.md`];

type Chapter = [title: Pair, pages: Record<string, Pair>];

const CHAPTERS: Chapter[] = [
  [
    ["Start", "Начало"],
    {
      browser: ["In the browser", "В браузере"],
      "from-anydice": ["Coming from AnyDice", "Переход с AnyDice"],
      notation: ["Dice notation", "Запись бросков"],
      "rules-files": ["Rules files", "Файлы правил"],
      "balance-a-rule": ["Balance a rule", "Баланс правила"],
    },
  ],
  [
    ["Odds", "Шансы"],
    {
      odds: ["Exact odds", "Точные шансы"],
      analysis: ["Solving and simulating", "Решение и симуляция"],
      solver: ["The solver", "Решатель"],
    },
  ],
  [
    ["At the table", "За столом"],
    {
      playing: ["Playing", "Игра"],
      tables: ["Random tables", "Случайные таблицы"],
      scenarios: ["Scenarios and packs", "Сценарии и наборы"],
      languages: ["Languages", "Языки"],
    },
  ],
  [
    ["Rulebooks", "Своды правил"],
    {
      "cyborg-hack": ["Hacking in CY_BORG", "Взлом в CY_BORG"],
      "netrun-combat": ["Combat in the NET", "Бой в Сети"],
      "stream-hack": ["The stream", "Поток"],
      "implant-heat": ["Implants and Heat", "Импланты и нагрев"],
    },
  ],
];

const FOR_PROGRAMMERS: Record<string, Pair> = {
  "write-your-own-game": ["Write your own game", "Своя игра на Rust"],
  sessions: ["Sessions and bots", "Сессии и боты"],
  limits: ["Limits and promises", "Пределы и гарантии"],
  performance: ["Performance", "Скорость"],
  architecture: ["Architecture", "Архитектура"],
};

const listed = [...CHAPTERS.map(([, pages]) => pages), FOR_PROGRAMMERS].flatMap(Object.keys);
const unlisted = Object.keys(FILES)
  .map((path) => path.replace(/.*\/|\.md$/g, ""))
  .filter((name) => !listed.includes(name))
  .map((name) => [name, [name, name]]);

/** Every page. One that has no title here goes last, under its file's name. */
export const CONTENTS: Chapter[] = [
  ...CHAPTERS,
  [["More", "Ещё"], { ...FOR_PROGRAMMERS, ...Object.fromEntries(unlisted) }],
];
