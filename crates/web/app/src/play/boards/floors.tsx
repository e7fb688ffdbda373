import type { FloorId, FloorView, Holds, NetrunView } from "coldroll/schemas/netrun-view";
import { FileKey, FileText, Lock, LockOpen, type LucideIcon, Minus, Skull, SlidersVertical, User } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { words } from "../../words.ts";
import { Choices } from "../choices.tsx";
import { inWords, useNames } from "../table.ts";
import { Tag } from "./parts.tsx";
import { Program } from "./program.tsx";
import { keyOfWho, ownerOf, useWho } from "./who.ts";

const t = words({
  floors: ["Floors", "Этажи"],
  password: ["Password", "Пароль"],
  file: ["File", "Файл"],
  node: ["Control Node", "Узел управления"],
  ice: ["ICE", "Лёд"],
  nothing: ["Empty", "Пусто"],
  prize: ["The File", "Главный Файл"],
  unknown: ["Not mapped", "Не разведан"],
  dv: ["DV", "СЛ"],
  closed: ["closed", "закрыт"],
  open: ["open", "открыт"],
  copied: ["copied", "скопирован"],
  held: [(name: string) => `held by ${name}`, (name: string) => `держит ${name}`],
  virus: ["Virus", "Вирус"],
  hidden: ["hidden", "скрыт"],
  bottom: ["the bottom", "дно"],
  move: ["move here", "идти сюда"],
});

const ICONS: Record<Holds, LucideIcon> = {
  password: Lock,
  file: FileText,
  node: SlidersVertical,
  ice: Skull,
  nothing: Minus,
};

/** The letter of a floor's branch, which the main line lacks. */
const lineOf = (id: FloorId) => String(id).replace(/^\d+/, "");

/** The known floors as a map: a line goes straight down, and its branches hang to one side. */
export function Floors({ view }: { view: NetrunView }) {
  const top = view.floors.find(({ above }) => !above) ?? view.floors[0];
  return top ? <Line from={top.id} view={view} /> : null;
}

function Line({ from, view }: { from: FloorId; view: NetrunView }) {
  const ways = [...view.floors.map(({ above, id }) => [above, id] as const), ...view.unexplored];
  const below = (id: FloorId) => ways.filter(([above]) => above === id).map(([, next]) => next);
  const line: FloorId[] = [];
  for (let id: FloorId | undefined = from; id; id = below(id).find((next) => lineOf(next) === lineOf(from)))
    line.push(id);
  return (
    <ol class="floors" aria-label={`${t.floors} ${lineOf(from)}`}>
      {line.map((id) => (
        <li key={id}>
          <Floor id={id} view={view} />
          {below(id)
            .filter((next) => !line.includes(next))
            .map((branch) => (
              <Line key={branch} from={branch} view={view} />
            ))}
        </li>
      ))}
    </ol>
  );
}

/** Brings a floor into view when a runner comes to it. */
function useFollowed(isOccupied: boolean) {
  const box = useRef<HTMLDivElement>(null);
  const was = useRef(isOccupied);
  useEffect(() => {
    if (isOccupied && !was.current) box.current?.scrollIntoView({ block: "nearest" });
    was.current = isOccupied;
  }, [isOccupied]);
  return box;
}

function Floor({ id, view }: { id: FloorId; view: NetrunView }) {
  const floor = view.floors.find((floor) => floor.id === id);
  const runners = view.runners.filter((runner) => runner.floor === id);
  const programs = view.programs.filter((program) => program.floor === id && program.class !== "demon");
  const nameOf = useWho(view);
  const look = floor ? `${floor.holds} ${floor.prize ? "prize" : ""}` : "unknown";
  const box = useFollowed(runners.length > 0);
  return (
    <div ref={box} class={`floor ${look} ${runners.length > 0 ? "occupied" : ""}`}>
      <b class="number">{id}</b>
      <div class="room">
        <div class="row">
          {floor ? <Contents floor={floor} view={view} /> : <span class="muted grow">{t.unknown}</span>}
          {runners.map(({ runner, hostile }) => (
            <span key={runner} class={`pawn ${hostile ? "bad" : "accent"}`}>
              <User /> {nameOf({ runner })}
            </span>
          ))}
          <Choices at={`floor ${id}`} label={() => t.move} />
        </div>
        {programs.length > 0 && (
          <ul class="chips">
            {programs.map((program) =>
              // A runner's own ICE has its card in their deck.
              ownerOf(program.who) === undefined ? (
                <Program key={keyOfWho(program.who)} program={program} view={view} />
              ) : (
                <li key={keyOfWho(program.who)}>
                  <Tag tone={program.hostile ? "bad" : "good"}>{nameOf(program.who)}</Tag>
                </li>
              ),
            )}
          </ul>
        )}
      </div>
    </div>
  );
}

function Contents({ floor, view }: { floor: FloorView; view: NetrunView }) {
  const { holds, prize, name, dv, closed, copied, holder, virus, bottom } = floor;
  const nameOf = useWho(view);
  const isHidden = useNames().isHidden(String(floor.id));
  const Icon = prize ? FileKey : holds === "password" && !closed ? LockOpen : ICONS[holds];
  return (
    <div class="row grow contents">
      <Icon />
      <strong>{prize ? t.prize : t[holds]}</strong>
      {name && <span>{inWords(name)}</span>}
      {typeof dv === "number" && <Tag>{`${t.dv} ${dv}`}</Tag>}
      {holds === "password" && <Tag tone={closed ? "warn" : "good"}>{closed ? t.closed : t.open}</Tag>}
      {copied && <Tag tone="good">{t.copied}</Tag>}
      {holder && <Tag tone="accent">{t.held(nameOf(holder))}</Tag>}
      {typeof virus === "number" && <Tag tone="neon">{`${t.virus} ${t.dv} ${virus}`}</Tag>}
      {bottom && <Tag>{t.bottom}</Tag>}
      {isHidden && <Tag tone="neon">{t.hidden}</Tag>}
    </div>
  );
}
