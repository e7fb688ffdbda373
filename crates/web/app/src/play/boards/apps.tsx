import type { AppsEvent } from "coldroll/schemas/apps-event";
import type { AppsView } from "coldroll/schemas/apps-view";
import { words } from "../../words.ts";
import { Tray, useRolls } from "./last-roll.tsx";
import { Cells, Panel, Stats, signed, Tag } from "./parts.tsx";

const t = words({
  app: ["The App", "Приложение"],
  burned: ["burned", "сожжено"],
  ready: ["loaded", "загружено"],
  uses: ["Uses", "Запуски"],
  used: [(used: number, all: number) => `${used} of ${all}`, (used: number, all: number) => `${used} из ${all}`],
  knowledge: ["Knowledge", "Знания"],
  dr: ["DR", "СЛ"],
  risk: ["Risk", "Риск"],
  fumble: ["a fumble", "критический провал"],
  failure: ["a failure", "провал"],
  success: ["a success", "успех"],
  crit: ["a crit", "крит"],
});

const TONES = { fumble: "bad", failure: "bad", success: "good", crit: "good" } as const;

export function AppsBoard({ view: { used, uses, burned, test } }: { view: AppsView }) {
  const thrown = useRolls().findLast(({ event }) => (event as AppsEvent | undefined)?.type === "used");
  const event = thrown?.event as AppsEvent | undefined;
  const look = () => (event?.type === "used" ? { tone: TONES[event.verdict], note: t[event.verdict] } : {});
  const failed = Number(burned);
  return (
    <Panel
      title={t.app}
      aside={<Tag tone={burned ? "bad" : "good"}>{burned ? t.burned : t.ready}</Tag>}
      class="the-run"
    >
      {thrown && <Tray thrown={thrown} look={look} />}
      <Stats
        of={[
          [t.knowledge, signed(test.bonus)],
          [t.dr, test.dr],
          [t.risk, test.risk],
        ]}
      />
      <div class="tracks">
        <p>
          <strong>{t.uses}</strong> <span class="muted">{t.used(used, uses)}</span>
          <Cells
            class="slanted"
            runs={[
              ["good", used - failed],
              ["bad", failed],
              ["", uses - used],
            ]}
          />
        </p>
      </div>
    </Panel>
  );
}
