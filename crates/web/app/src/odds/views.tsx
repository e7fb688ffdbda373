import { Field, Select } from "../ui/field.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { words } from "../words.ts";
import { change } from "./desk.ts";
import type { View } from "./program.ts";
import type { DeskProps } from "./props.ts";
import { methodOf, SECTIONS, variedKnobs, viewOf, viewsOf } from "./question.ts";

const t = words({
  view: ["View", "Вид"],
  best: ["Best play", "Лучшая игра"],
  overview: ["Overview", "Обзор"],
  totals: ["Chance", "Шанс"],
  "at-least": ["At least", "Не меньше"],
  "at-most": ["At most", "Не больше"],
  summary: ["Summary", "Сводка"],
  versus: ["Versus", "Кто кого"],
  figure: ["Statistic", "Статистика"],

  mean: ["Mean", "Среднее"],
  deviation: ["Deviation", "Отклонение"],
  median: ["Median", "Медиана"],
  min: ["Lowest", "Минимум"],
  max: ["Highest", "Максимум"],
  percentile: ["Percentile", "Процентиль"],
  exactly: ["Exactly", "Ровно"],
  argument: ["Of what", "Значение"],

  of: ["Odds of", "Шансы для"],
  result: ["the result", "результата"],
  policy: ["Played by", "Стратегия"],
  usualPolicy: ["best play", "лучшая"],
  goal: ["Played for", "Цель игры"],
  ownGoal: ["its own goal", "заданная"],
  most: [(name: string) => `most: ${name}`, (name: string) => `больше: ${name}`],
  least: [(name: string) => `least: ${name}`, (name: string) => `меньше: ${name}`],
  part: ["Show", "Показать"],
  everything: ["an overview", "обзор"],
  card: ["the card", "памятку"],
  tactics: ["rules of thumb", "простые правила"],
  endings: ["endings", "исходы"],
  measures: ["measures", "показатели"],
  length: ["length", "длину игры"],
  distribution: [(name: string) => `total ${name}`, (name: string) => `сумму: ${name}`],
  timeline: [(name: string) => `${name} so far`, (name: string) => `по ходам: ${name}`],

  trials: ["Trials", "Испытаний"],
  seed: ["Seed of the trials", "Зерно испытаний"],
});

const STATISTICS = [
  "mean",
  "deviation",
  "median",
  "min",
  "max",
  "percentile",
  "at-least",
  "at-most",
  "exactly",
] as const;
const ARGUMENTS: Record<string, string | undefined> = {
  percentile: "90",
  "at-least": "10",
  "at-most": "10",
  exactly: "10",
};
const TRIALS = [1000, 10_000, 100_000, 1_000_000, 10_000_000];

type Options = [value: string, label: string][];

/** The choice of a view, and the choices that the view then has. */
export function Views({ program, outline }: DeskProps) {
  const view = viewOf(program, outline);
  const method = methodOf(program, outline);
  const usual = outline.has_choices ? t.best : variedKnobs(program, outline).length > 0 ? t.overview : t.totals;
  const views = viewsOf(program, outline).map((view): [View, string] => [view, view === "usual" ? usual : t[view]]);
  const tallies = outline.measures.filter((name) => name !== "result" && (outline.has_choices || name !== "choices"));
  return (
    <>
      {method !== "simulate" && (
        <Segmented label={t.view} value={view} options={views} onChange={(view) => change({ view })} />
      )}
      <div class="row choices">
        {method === "odds" && view === "figure" && <Statistic stat={program.stat} />}
        {method === "odds" && tallies.length > 0 && (
          <Choice
            label={t.of}
            field="of"
            usual={t.result}
            options={tallies.map((name) => [name, name])}
            value={program.of}
          />
        )}
        {outline.has_choices && <Strategy program={program} outline={outline} />}
        {method === "simulate" && <Trials program={program} outline={outline} />}
      </div>
    </>
  );
}

interface ChoiceProps {
  label: string;
  field: "of" | "policy" | "goal" | "part";
  /** The name of the choice that is made when the field is empty. */
  usual: string;
  options: Options;
  value: string;
}

function Choice({ label, field, usual, options, value }: ChoiceProps) {
  const known = options.some(([option]) => option === value) ? value : "";
  return (
    <Select
      label={label}
      value={known}
      options={[["", usual], ...options]}
      onChange={(value) => change({ [field]: value })}
    />
  );
}

function Statistic({ stat }: { stat: string }) {
  const [, name = "", argument] = /^([^=]*)(?:=(.*))?/.exec(stat) ?? [];
  const choose = (name: string) => change({ stat: ARGUMENTS[name] ? `${name}=${ARGUMENTS[name]}` : name });
  return (
    <>
      <Select label={t.figure} value={name} options={STATISTICS.map((name) => [name, t[name]])} onChange={choose} />
      {argument !== undefined && (
        <Field label={t.argument}>
          <input
            size={8}
            value={argument}
            onInput={(event) => change({ stat: `${name}=${event.currentTarget.value}` })}
          />
        </Field>
      )}
    </>
  );
}

function Strategy({ program, outline }: DeskProps) {
  const { policies, goals, measures } = outline;
  const aims = goals.flatMap(
    (name): Options => [
      [`maximise ${name}`, t.most(name)],
      [`minimise ${name}`, t.least(name)],
    ],
  );
  const parts: Options = [
    ...SECTIONS.map((section): Options[0] => [section, t[section]]),
    ...measures.flatMap(
      (name): Options => [
        [`distribution ${name}`, t.distribution(name)],
        [`timeline ${name}`, t.timeline(name)],
      ],
    ),
  ];
  return (
    <>
      {policies.length > 0 && (
        <Choice
          label={t.policy}
          field="policy"
          usual={t.usualPolicy}
          options={policies.map((name) => [name, name])}
          value={program.policy}
        />
      )}
      <Choice label={t.goal} field="goal" usual={t.ownGoal} options={aims} value={program.goal} />
      {methodOf(program, outline) !== "odds" && (
        <Choice label={t.part} field="part" usual={t.everything} options={parts} value={program.part} />
      )}
    </>
  );
}

function Trials({ program: { trials, seed } }: DeskProps) {
  const counts = [...new Set([...TRIALS, trials])].map((count): Options[0] => [String(count), count.toLocaleString()]);
  return (
    <>
      <Select
        label={t.trials}
        value={String(trials)}
        options={counts}
        onChange={(count) => change({ trials: Number(count) })}
      />
      <Field label={t.seed}>
        <input
          size={10}
          inputMode="numeric"
          value={seed}
          onInput={(event) => change({ seed: event.currentTarget.value })}
        />
      </Field>
    </>
  );
}
