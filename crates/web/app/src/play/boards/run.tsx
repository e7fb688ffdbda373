import type { RunEvent } from "coldroll/schemas/run-event";
import type { RunView } from "coldroll/schemas/run-view";
import { words } from "../../words.ts";
import { Tray, useRolls } from "./last-roll.tsx";
import { Cells, Panel, Tag } from "./parts.tsx";

const t = words({
  run: ["The Run", "Прогон"],
  attempt: [
    (now: number, all: number) => `Attempt ${now} of ${all}`,
    (now: number, all: number) => `Заход ${now} из ${all}`,
  ],
  nodes: ["Nodes", "Узлы"],
  node: ["a Node", "Узел"],
  ice: ["ICE", "Лёд"],
  attempts: ["Attempts", "Заходы"],
  ofNodes: [
    ({ saved, nodes, nodes_needed }: RunView) => `${saved} saved, ${nodes} at stake, ${nodes_needed} win`,
    ({ saved, nodes, nodes_needed }: RunView) => `сохранено ${saved}, на кону ${nodes}, нужно ${nodes_needed}`,
  ],
  ofIce: [
    ({ ice, ice_limit }: RunView) => `${ice}, limit ${ice_limit}`,
    ({ ice, ice_limit }: RunView) => `${ice}, предел ${ice_limit}`,
  ],
  ofAttempts: [(left: number) => `${left} left`, (left: number) => `осталось ${left}`],
  won: ["The data is yours", "Данные ваши"],
  booted: ["Booted", "Вас вышибли"],
});

/** What a roll of the Run showed. In a hacker's day, the Run's events are wrapped. */
function shownBy(told: unknown): Extract<RunEvent, { type: "rolled" }> | undefined {
  const event = told as RunEvent | { type: "run" | "own"; event: unknown } | undefined;
  if (event?.type === "run" || event?.type === "own") return shownBy(event.event);
  return event?.type === "rolled" ? event : undefined;
}

export function RunBoard({ view }: { view: RunView }) {
  const { saved, nodes, nodes_needed, ice, ice_limit, attempts, attempts_spent, phase } = view;
  const isOn = phase === "opening" || phase === "choosing";
  const left = Math.max(0, attempts - attempts_spent);
  const aside = isOn ? (
    <Tag tone="accent">{t.attempt(attempts_spent + 1, attempts)}</Tag>
  ) : (
    <Tag tone={phase === "won" ? "good" : "bad"}>{phase === "won" ? t.won : t.booted}</Tag>
  );
  return (
    <Panel title={t.run} aside={aside} class="the-run">
      <RunDice />
      <div class="tracks">
        <Track
          name={t.nodes}
          text={t.ofNodes(view)}
          runs={[
            ["good", saved],
            ["good faint", nodes],
            ["", nodes_needed - saved - nodes],
          ]}
        />
        <Track
          name={t.ice}
          text={t.ofIce(view)}
          runs={[
            ["bad", ice],
            ["", ice_limit - ice],
          ]}
        />
        <Track
          name={t.attempts}
          text={t.ofAttempts(left)}
          runs={[
            ["accent", left],
            ["", attempts - left],
          ]}
        />
      </div>
    </Panel>
  );
}

function Track({ name, text, runs }: { name: string; text: string; runs: [string, number][] }) {
  return (
    <p>
      <strong>{name}</strong> <span class="muted">{text}</span>
      <Cells runs={runs} class="slanted" />
    </p>
  );
}

/** The rules say how many dice were Nodes and ICE: those are the highest and the lowest. */
function RunDice() {
  const thrown = useRolls().findLast(({ event }) => shownBy(event));
  const shown = shownBy(thrown?.event);
  if (!thrown || !shown) return null;
  const faces = thrown.roll.faces.map(({ face }) => face);
  const look = (index: number) => {
    const face = faces[index] ?? 0;
    if (faces.filter((other) => other >= face).length <= shown.nodes) return { tone: "good", note: t.node } as const;
    return faces.filter((other) => other <= face).length <= shown.ice ? ({ tone: "bad", note: t.ice } as const) : {};
  };
  return <Tray thrown={thrown} look={look} />;
}
