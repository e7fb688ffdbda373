import type { HackerAction } from "coldroll/schemas/hacker-action";
import type { Deck as DeckView } from "coldroll/schemas/hacker-view";
import { words } from "../../words.ts";
import { Choices } from "../choices.tsx";
import { useNames } from "../table.ts";
import { CardName, CardText, Panel, Tag } from "./parts.tsx";

const t = words({
  basic: ["Cyberdeck", "Кибердека"],
  plus: ["Cyberdeck+", "Кибердека+"],
  exploded: ["exploded", "взорвалась"],
  dead: [(dr: number) => `dead: repair at DR${dr}`, (dr: number) => `сгорела: ремонт со СЛ${dr}`],
  frozen: [(fine: number) => `frozen: fine ${fine}¤`, (fine: number) => `заморожена: штраф ${fine}¤`],
  jackedIn: ["jacked in", "подключена"],
  jackedOut: ["not jacked in", "не подключена"],
  risk: ["risk", "риск"],
  burned: ["burned", "сожжено"],
  empty: [(count: number) => `Empty slots: ${count}`, (count: number) => `Пустых слотов: ${count}`],
  spare: ["Spare", "В запасе"],
  use: ["use", "запустить"],
  load: ["load", "загрузить"],
});

/** A hacker's deck, with each App's choices on its card. */
export function Deck({ deck, risk }: { deck: DeckView; risk: number }) {
  const free = deck.slots - deck.loaded.length;
  const aside = (
    <>
      <Tag tone={risk > 1 ? "warn" : "plain"}>{`${t.risk} ${risk}`}</Tag>
      <Link deck={deck} />
    </>
  );
  return (
    <Panel title={t[deck.kind]} aside={aside}>
      <ul class={`chips ${deck.jacked_in ? "live" : ""}`}>
        {deck.loaded.map((id) => (
          <li key={id} class={`chip ${deck.burned.includes(id) ? "spent" : ""}`}>
            <div class="row">
              <CardName id={id} />
              {deck.burned.includes(id) && <Tag tone="bad">{t.burned}</Tag>}
            </div>
            <CardText id={id} />
            <Uses id={id} />
          </li>
        ))}
        {free > 0 && <li class="chip empty">{t.empty(free)}</li>}
      </ul>
      {deck.spare.length > 0 && (
        <div class="row small">
          <span class="eyebrow">{t.spare}</span>
          {deck.spare.map((id) => (
            <div key={id} class="spare row">
              <CardName id={id} />
              <Uses id={id} />
            </div>
          ))}
        </div>
      )}
    </Panel>
  );
}

function Link({ deck: { exploded, repair_dr, fine, jacked_in } }: { deck: DeckView }) {
  if (exploded) return <Tag tone="bad">{t.exploded}</Tag>;
  if (typeof repair_dr === "number") return <Tag tone="bad">{t.dead(repair_dr)}</Tag>;
  if (typeof fine === "number") return <Tag tone="bad">{t.frozen(fine)}</Tag>;
  return jacked_in ? <Tag tone="good">{t.jackedIn}</Tag> : <Tag>{t.jackedOut}</Tag>;
}

function Uses({ id }: { id: string }) {
  const { thing } = useNames();
  const label = (action: HackerAction) => {
    if (action.type !== "use") return action.type === "load" && t.load;
    const aims = [...(action.targets ?? []), ...(action.at ? [action.at] : [])];
    return aims.length > 0 ? `→ ${aims.map(thing).join(", ")}` : t.use;
  };
  return <Choices at={`app ${id}`} label={label} />;
}
