import type { HeatAction } from "coldroll/schemas/heat-action";
import type { HeatView, Sent } from "coldroll/schemas/heat-view";
import { words } from "../../words.ts";
import { useNames } from "../table.ts";
import { GaugePanel } from "./gauge.tsx";
import { CardName, Panel } from "./parts.tsx";

const t = words({
  atRest: ["At rest", "Затишье"],
  round: ["Round", "Раунд"],
  order: ["The order of turns", "Порядок ходов"],
  queue: ["Sends that have not run", "Отправки в очереди"],
  kept: ["Kept up", "Поддерживаются"],
  delay: ["rounds to go", "ждать раундов"],
});

export function placeInHeat(action: HeatAction, { gauges }: HeatView): string | undefined {
  const card = action.type === "use" ? action.card : action.type === "attack" && action.with;
  const gauge = gauges.find(({ who }) => "who" in action && who === action.who);
  return gauge?.cards.some((held) => held.card === card) ? `card ${gauge.who} ${card}` : undefined;
}

export function HeatBoard({ view }: { view: HeatView }) {
  const { conflict, gauges, queue, kept } = view;
  const { thing } = useNames();
  const nameOf = (who: number) => thing(gauges.find((gauge) => gauge.who === who)?.name ?? "?");
  const sends = (title: string, all: Sent[]) =>
    all.length > 0 && (
      <Panel title={title}>
        {all.map(({ ticket, script, who, target, delay }) => (
          <div key={ticket} class="row small">
            <span class="tag">#{ticket}</span> <CardName id={script} />
            <span>{typeof target === "number" ? `${nameOf(who)} → ${nameOf(target)}` : nameOf(who)}</span>
            {delay > 0 && <span class="muted">{`${t.delay}: ${delay}`}</span>}
          </div>
        ))}
      </Panel>
    );
  return (
    <>
      <ol class="turns" aria-label={t.order}>
        <li class="round">{conflict ? `${t.round} ${conflict.round}` : t.atRest}</li>
        {conflict?.order.map((who) => (
          <li key={who} aria-current={who === conflict.turn}>
            {nameOf(who)}
          </li>
        ))}
      </ol>
      {gauges.map((gauge) => (
        <GaugePanel key={gauge.who} gauge={gauge} view={view} nameOf={nameOf} />
      ))}
      {sends(t.queue, queue)}
      {sends(t.kept, kept)}
    </>
  );
}
