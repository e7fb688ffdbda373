import type { NetrunView, RunnerView } from "coldroll/schemas/netrun-view";
import type { ComponentChildren } from "preact";
import { words } from "../../words.ts";
import { useNames } from "../table.ts";
import { Meter, Panel, signed, Tag, type Tone } from "./parts.tsx";
import { Program } from "./program.tsx";
import { keyOfWho, ownerOf } from "./who.ts";

const t = words({
  hp: ["HP", "ПЗ"],
  interface: ["Interface", "Интерфейс"],
  outside: ["not jacked in", "не в сети"],
  "jacked-in": ["jacked in", "в сети"],
  gone: ["gone", "вне игры"],
  flatlined: ["flatlined", "без признаков жизни"],
  hostile: ["hostile", "враг"],
  hasFile: ["has the File", "с Файлом"],
  wounded: ["wounded", "ранение"],
  burning: ["burning", "горит"],
  held: ["turns held", "в захвате, ходов"],
  slowed: ["actions lost", "потеряно действий"],
  attack: ["attack", "атака"],
  backdoor: ["Backdoor", "Взлом"],
  cloak: ["Cloak", "Маскировка"],
  control: ["Control", "Контроль"],
  defence: ["defence", "защита"],
  "eye-dee": ["Eye-Dee", "Опознание"],
  pathfinder: ["Pathfinder", "Разведка"],
  scanner: ["Scanner", "Сканер"],
  slide: ["Slide", "Скрытность"],
  speed: ["Speed", "Скорость"],
  virus: ["Virus", "Вирус"],
  zap: ["Zap", "Разряд"],
});

const PRESENCE = { outside: "plain", "jacked-in": "good", gone: "plain", flatlined: "bad" } as const;

/** A runner, what ails them, and their deck. */
export function Runner({
  runner,
  view,
  children,
}: {
  runner: RunnerView;
  view: NetrunView;
  children?: ComponentChildren;
}) {
  const { name, hp, max_hp, presence, hostile, has_file, wounded, burning, held, slowed } = runner;
  const isViewer = view.seat !== "game-master" && view.seat.player === runner.runner;
  const deck = view.programs.filter(({ who }) => ownerOf(who) === runner.runner);
  const tags: [Tone, string | false][] = [
    ["plain", `${t.interface} ${runner.interface}`],
    ["bad", hostile && t.hostile],
    ["neon", has_file && t.hasFile],
    ["warn", wounded && t.wounded],
    ["warn", burning > 0 && `${t.burning}: ${burning}`],
    ["warn", held > 0 && `${t.held}: ${held}`],
    ["warn", slowed > 0 && `${t.slowed}: ${slowed}`],
  ];
  if (isViewer) {
    for (const [check, by] of view.marks) tags.push(["warn", `${signed(by)} ${t[check]}`]);
    for (const [stat, by] of view.drained) tags.push(["warn", `${signed(-by)} ${stat.toUpperCase()}`]);
  }
  return (
    <Panel title={useNames().thing(name)} aside={<Tag tone={PRESENCE[presence]}>{t[presence]}</Tag>}>
      {children}
      <Meter label={t.hp} value={hp} most={max_hp} tone={hostile ? "bad" : "good"} />
      <div class="row">
        {tags.map(
          ([tone, text]) =>
            text && (
              <Tag key={text} tone={tone}>
                {text}
              </Tag>
            ),
        )}
      </div>
      {deck.length > 0 && (
        <ul class="chips">
          {deck.map((program) => (
            <Program key={keyOfWho(program.who)} program={program} view={view} />
          ))}
        </ul>
      )}
    </Panel>
  );
}
