import type { HeatAction } from "coldroll/schemas/heat-action";
import type { Gauge, HeatView } from "coldroll/schemas/heat-view";
import { words } from "../../words.ts";
import { Choices } from "../choices.tsx";
import { CardName, CardText, Cells, Panel, Tag } from "./parts.tsx";

const t = words({
  heat: ["Heat", "Нагрев"],
  none: ["It keeps no Heat of its own.", "Своего Нагрева у него нет."],
  overheated: ["Overheated: answer the Dilemma", "Перегрев: решите Дилемму"],
  "next-turn": ["locked through the next turn", "заблокирован до конца следующего хода"],
  "this-turn": ["locked this turn", "заблокирован в этот ход"],
  actions: ["Actions", "Действия"],
  reactions: ["Reactions", "Реакции"],
  operator: ["run by", "оператор:"],
  on: ["on", "включено"],
  boost: ["boost", "усиление"],
  used: ["used", "уже применено"],
  stock: ["stock", "запас"],
  use: ["use", "применить"],
  attack: ["attack", "атаковать"],
});

/** One character or device: its Heat against its capacity, and its cards. */
export function GaugePanel({ gauge, view, nameOf }: { gauge: Gauge; view: HeatView; nameOf(who: number): string }) {
  const { who, heat, capacity, choosing, lock, options, cards, running, operator } = gauge;
  const aside = (
    <>
      {typeof operator === "number" && <Tag>{`${t.operator} ${nameOf(operator)}`}</Tag>}
      {lock && <Tag tone="warn">{t[lock]}</Tag>}
      {options.map((id) => (
        <Tag key={id} tone="bad">
          <CardName id={id} />
        </Tag>
      ))}
      {view.conflict && <Tag>{`${t.actions} ${gauge.actions} · ${t.reactions} ${gauge.reactions}`}</Tag>}
    </>
  );
  const label = (action: HeatAction) =>
    action.type === "use"
      ? [action.mode ?? t.use, typeof action.target === "number" && `→ ${nameOf(action.target)}`]
          .filter(Boolean)
          .join(" ")
      : t.attack;
  return (
    <Panel title={nameOf(who)} aside={aside} class={view.conflict?.turn === who ? "lit" : ""}>
      {capacity ? <Thermometer heat={heat} safe={Math.max(0, capacity.total)} /> : <p class="muted small">{t.none}</p>}
      {choosing && <p class="alarm">{t.overheated}</p>}
      <ul class="chips">
        {cards.map(({ card, copies, stock, used }) => {
          const modes = running.filter((mode) => mode.card === card);
          return (
            <li key={card} class={`chip ${modes.length > 0 ? "good" : ""}`}>
              <div class="row">
                <CardName id={card} />
                {copies > 1 && <Tag>×{copies}</Tag>}
                {modes.length > 0 && <Tag tone="good">{modes.some(({ boost }) => boost) ? t.boost : t.on}</Tag>}
                {used && <Tag>{t.used}</Tag>}
                {typeof stock === "number" && <Tag>{`${t.stock} ${stock}`}</Tag>}
              </div>
              <CardText id={card} />
              <Choices at={`card ${who} ${card}`} label={label} />
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

/** Cells warm as they near the capacity, and what is over it stands past a mark. */
function Thermometer({ heat, safe }: { heat: number; safe: number }) {
  const upTo = (share: number) => Math.min(heat, Math.round(safe * share));
  const tone = heat > safe ? "bad" : heat > upTo(0.55) ? "warn" : "accent";
  const runs: [string, number][] = [
    ["accent", upTo(0.55)],
    ["warn", upTo(1) - upTo(0.55)],
    ["", safe - heat],
    ["bad over", heat - safe],
  ];
  return (
    <p class={`thermometer ${tone}`}>
      <span>
        <span class="eyebrow">{t.heat}</span> <b>{heat}</b>/{safe}
      </span>
      <Cells class="slanted" runs={runs} />
    </p>
  );
}
