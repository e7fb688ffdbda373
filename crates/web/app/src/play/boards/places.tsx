import type { DeviceKind, Figure, Group, HackerView } from "coldroll/schemas/hacker-view";
import { Box, Crosshair, DoorClosed, Lightbulb, type LucideIcon, SquareTerminal, User } from "lucide-preact";
import { inLang, type Pair, words } from "../../words.ts";
import { Choices } from "../choices.tsx";
import { useNames } from "../table.ts";
import { Conditions } from "./conditions.tsx";
import { Meter, Panel, Tag } from "./parts.tsx";

const t = words({
  here: ["you are here", "вы здесь"],
  marked: ["marked", "помечена"],
  unseen: ["not seen", "не осмотрена"],
  hp: ["HP", "ПЗ"],
  metres: ["m", "м"],
  hostile: ["hostile", "враг"],
  friend: ["friend", "союзник"],
  down: ["down", "выбыл"],
  hidden: ["hidden", "скрыт"],
  going: ["set going", "в действии"],
  attack: ["attack", "атаковать"],
  go: ["go there", "идти сюда"],
});

const DEVICES: Record<DeviceKind, LucideIcon> = {
  door: DoorClosed,
  light: Lightbulb,
  defence: Crosshair,
  terminal: SquareTerminal,
  other: Box,
};

const GROUPS: Partial<Record<Group, Pair>> = {
  hacker: ["deck", "дека"],
  augmented: ["cybertech", "кибертех"],
  insured: ["insured", "страховка"],
  "locked-door": ["locked", "на замке"],
  powered: ["powered", "от энергосети"],
};

/** A place has one name, so those of the built-in scene are translated here. */
const STOCK_PLACES = new Map<string, Pair>([
  ["lobby", ["lobby", "вестибюль"]],
  ["vault", ["vault", "хранилище"]],
]);

const SIDES = { hostile: "bad", friend: "good", neutral: "plain" } as const;

/** The creatures and devices, place by place, from the hacker's own. */
export function Places({ view: { places, others, marks, hacker } }: { view: HackerView }) {
  const ordered = places.toSorted((a, b) => Number(b.name === hacker.place) - Number(a.name === hacker.place));
  return (
    <>
      {ordered.map(({ name, seen }) => {
        const figures = others.filter(({ place }) => place === name);
        const aside = (
          <>
            {name === hacker.place && <Tag tone="accent">{t.here}</Tag>}
            {marks.includes(name) && <Tag tone="neon">{t.marked}</Tag>}
            {!seen && <Tag>{t.unseen}</Tag>}
            <Choices at={`place ${name}`} label={() => t.go} />
          </>
        );
        return (
          <Panel key={name} title={inLang(STOCK_PLACES.get(name) ?? [name, name])} aside={aside}>
            {figures.length > 0 && (
              <ul class="chips">
                {figures.map((figure) => (
                  <Standee key={figure.name} figure={figure} />
                ))}
              </ul>
            )}
          </Panel>
        );
      })}
    </>
  );
}

function Standee({ figure }: { figure: Figure }) {
  const { name, device, side, hp, full_hp, distance, groups, going, dossier } = figure;
  const names = useNames();
  const Icon = device ? DEVICES[device] : User;
  const traits = groups.flatMap((group) => (GROUPS[group] ? [inLang(GROUPS[group])] : []));
  const scanned = dossier && [...dossier.cybertech.map(nameOf), ...dossier.weapons, dossier.payment];
  return (
    <li class={`chip ${SIDES[side]} ${hp > 0 ? "" : "spent"}`}>
      <div class="row">
        <Icon />
        <strong class="grow">{names.thing(name)}</strong>
        <span class="muted small">{`${distance} ${t.metres}`}</span>
      </div>
      <Meter label={t.hp} value={hp} most={full_hp} tone={SIDES[side]} />
      <div class="row small">
        {hp <= 0 && <Tag>{t.down}</Tag>}
        {side !== "neutral" && <Tag tone={SIDES[side]}>{t[side]}</Tag>}
        {names.isHidden(name) && <Tag tone="neon">{t.hidden}</Tag>}
        {going && <Tag tone="neon">{t.going}</Tag>}
        <span class="muted">{traits.join(", ")}</span>
      </div>
      {scanned && <p class="card-text">{scanned.filter(Boolean).join(" · ")}</p>}
      <Conditions of={figure} />
      <Choices at={`figure ${name}`} label={() => t.attack} />
    </li>
  );
}

const nameOf = (piece: string | { name?: string }) => (typeof piece === "string" ? piece : piece.name);
