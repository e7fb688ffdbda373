import type { TargetView } from "coldroll/schemas/stream-view";
import { words } from "../../words.ts";
import { CardName, Stats, Tag } from "./parts.tsx";

const t = words({
  cycle: ["cycle", "такт"],
  roll: ["Hacking roll", "Бросок взлома"],
  trap: ["Trap", "Ловушка"],
  trace: ["To the trace", "Лёд возьмёт след через"],
  traced: ["ICE has the trace", "Лёд взял след"],
});

/** The ticks of the dial when its end is unknown, or too far off to count. */
const TICKS = 48;

/** A stream's clock, against the hacker's own rolls. It shows of the ICE only what the seat has been told. */
export function Clock({ stream: { clock, roll, trap, ice } }: { stream: NonNullable<TargetView["stream"]> }) {
  const end = typeof roll === "number" ? Math.max(1, roll + (trap ?? 0)) : undefined;
  const ticks = Math.min(end ?? TICKS, TICKS);
  const lit = end ? (clock / end) * ticks : 0;
  const isTraced = !!ice && typeof ice.trace_in !== "number";
  const tone = isTraced || lit >= ticks ? "bad" : lit > 0.7 * ticks ? "warn" : "accent";
  const stats: [string, string][] = [[t.roll, String(roll ?? "?")]];
  if (typeof trap === "number") stats.push([t.trap, `+${trap}`]);
  if (ice && !isTraced) stats.push([t.trace, String(ice.trace_in)]);
  return (
    <div class="clock">
      <div class={`dial ${tone}`}>
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          {Array.from({ length: ticks }, (_, tick) => (
            <circle
              key={tick}
              r="43"
              class={tick < lit ? "lit" : ""}
              pathLength={ticks}
              stroke-dasharray={`0.78 ${ticks}`}
              transform={`rotate(${(360 * (tick + 0.11)) / ticks - 90})`}
            />
          ))}
        </svg>
        <p>
          <span class="eyebrow">{t.cycle}</span> <b>{String(clock).padStart(3, "0")}</b>
        </p>
      </div>
      <div class="stack">
        <Stats of={stats} />
        {isTraced && <p class="alarm">{t.traced}</p>}
        <div class="row">
          {ice?.operations.map((id, index) => (
            <Tag key={index} tone="bad">
              <CardName id={id} />
            </Tag>
          ))}
        </div>
      </div>
    </div>
  );
}
