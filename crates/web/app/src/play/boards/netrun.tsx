import type { NetrunAction } from "coldroll/schemas/netrun-action";
import type { NetrunView } from "coldroll/schemas/netrun-view";
import { BrainCircuit, Skull } from "lucide-preact";
import { counted, words } from "../../words.ts";
import { Floors } from "./floors.tsx";
import { Cells, Panel } from "./parts.tsx";
import { Program } from "./program.tsx";
import { Runner } from "./runner.tsx";
import { keyOfWho, ownerOf, useWho } from "./who.ts";

const t = words({
  architecture: ["Architecture", "Архитектура"],
  dark: [
    "Nothing is mapped yet. Jack in to see the first floor.",
    "Карты пока нет. Подключитесь, чтобы увидеть первый этаж.",
  ],
  demons: ["Demons", "Демоны"],
  ice: ["Black ICE", "Чёрный Лёд"],
  initiative: ["Initiative", "Инициатива"],
  left: [
    (n: number) => `${counted(n, "action", "actions")} left`,
    (n: number) => `ещё ${counted(n, "действие", "действия", "действий")}`,
  ],
});

export function placeInNetrun(action: NetrunAction, view: NetrunView): string | undefined {
  if (action.type === "move") {
    const floors = [...view.floors.map(({ id }) => id), ...view.unexplored.map(([, id]) => id)];
    return floors.includes(action.to) ? `floor ${action.to}` : undefined;
  }
  const subject = "program" in action ? { program: action.program } : "ice" in action && action.ice;
  const place = subject && keyOfWho(subject);
  const program = view.programs.find(({ who }) => keyOfWho(who) === place);
  const isDrawn = program && (ownerOf(program.who) !== undefined || program.class === "demon" || program.floor);
  return isDrawn && place ? place : undefined;
}

export function NetrunBoard({ view }: { view: NetrunView }) {
  const demons = view.programs.filter((program) => program.class === "demon");
  return (
    <>
      <Initiative view={view} />
      <div class="sides">
        <Panel title={t.architecture} class="grid-paper">
          {view.floors.length > 0 ? <Floors view={view} /> : <p class="muted dark">{t.dark}</p>}
        </Panel>
        <div class="stack">
          {view.runners.map((runner) => (
            <Runner key={runner.runner} runner={runner} view={view} />
          ))}
          {demons.length > 0 && (
            <Panel title={t.demons}>
              <Programs programs={demons} view={view} />
            </Panel>
          )}
        </div>
      </div>
    </>
  );
}

export function DuelBoard({ view }: { view: NetrunView }) {
  return (
    <>
      <Initiative view={view} />
      <div class="sides duellists">
        <Panel title={t.ice} class="grid-paper">
          <Skull class="portrait bad" />
          <Programs programs={view.programs.filter(({ who }) => ownerOf(who) === undefined)} view={view} />
        </Panel>
        {view.runners.map((runner) => (
          <Runner key={runner.runner} runner={runner} view={view}>
            <BrainCircuit class="portrait accent" />
          </Runner>
        ))}
      </div>
    </>
  );
}

function Programs({ programs, view }: { programs: NetrunView["programs"]; view: NetrunView }) {
  return (
    <ul class="chips">
      {programs.map((program) => (
        <Program key={keyOfWho(program.who)} program={program} view={view} />
      ))}
    </ul>
  );
}

function Initiative({ view }: { view: NetrunView }) {
  const { initiative, acting, actions_left } = view;
  const nameOf = useWho(view);
  return (
    <ol class="turns" aria-label={t.initiative}>
      {initiative.map((who) => {
        const isActing = !!acting && keyOfWho(acting) === keyOfWho(who);
        return (
          <li key={keyOfWho(who)} aria-current={isActing}>
            {nameOf(who)}
            {isActing && <Cells class="pips" runs={[["accent", actions_left]]} />}
            {isActing && <small>{t.left(actions_left)}</small>}
          </li>
        );
      })}
    </ol>
  );
}
