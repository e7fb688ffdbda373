import type { NetrunAction } from "coldroll/schemas/netrun-action";
import type { NetrunView, ProgramView } from "coldroll/schemas/netrun-view";
import { words } from "../../words.ts";
import { Choices } from "../choices.tsx";
import { CardName, Meter, Tag } from "./parts.tsx";
import { keyOfWho, ownerOf, useWho } from "./who.ts";

const t = words({
  booster: ["Booster", "Усилитель"],
  defender: ["Defender", "Защитник"],
  attacker: ["Attacker", "Атакующая"],
  "anti-personnel": ["anti-personnel ICE", "противонетраннерский Лёд"],
  "anti-program": ["anti-program ICE", "противопрограммный Лёд"],
  demon: ["Demon", "Демон"],
  rez: ["REZ", "Зд."],
  running: ["running", "работает"],
  waiting: ["waiting", "ждёт"],
  derezzed: ["derezzed", "отключено"],
  destroyed: ["destroyed", "уничтожено"],
  spent: ["spent", "истрачено"],
  used: ["used", "уже применено"],
  after: [(name: string) => `after ${name}`, (name: string) => `цель: ${name}`],
  activate: ["activate", "активировать"],
  deactivate: ["deactivate", "остановить"],
  "take-over": ["take over", "взять себе"],
  "hand-back": ["hand back", "отпустить"],
});

/** A Program, ICE or Demon, with its choices. */
export function Program({ program, view }: { program: ProgramView; view: NetrunView }) {
  const { who, card, mode, rez, max_rez, target, hostile, spent, used } = program;
  const nameOf = useWho(view);
  const isFoe = hostile || ownerOf(who) === undefined;
  const isOn = mode === "running" || mode === "waiting";
  const isOut = mode === "derezzed" || mode === "destroyed";
  const state = mode === "idle" ? (spent && t.spent) || (used && t.used) : t[mode];
  const label = (action: NetrunAction) => {
    if (action.type === "activate") return action.target ? `→ ${nameOf(action.target)}` : t.activate;
    return (action.type === "deactivate" || "ice" in action) && t[action.type];
  };
  return (
    <li class={`chip program ${isFoe ? "bad" : isOn ? "good" : ""} ${isOut || (spent && !isOn) ? "spent" : ""}`}>
      <div class="row">
        <CardName id={card} otherwise={nameOf(who)} />
        <span class="muted small class">{t[program.class]}</span>
        {target && isOn ? (
          <Tag tone="bad">{t.after(nameOf(target))}</Tag>
        ) : (
          state && <Tag tone={isOn && !isFoe ? "good" : "plain"}>{state}</Tag>
        )}
      </div>
      {max_rez > 0 && !isOut && (isOn || isFoe) && (
        <Meter label={t.rez} value={rez} most={max_rez} tone={isFoe ? "bad" : "good"} />
      )}
      <Choices at={keyOfWho(who)} label={label} />
    </li>
  );
}
