import type { HackerAction } from "coldroll/schemas/hacker-action";
import type { HackerView, Offer, Question } from "coldroll/schemas/hacker-view";
import { words } from "../../words.ts";
import { useNames } from "../table.ts";
import { Conditions, timeOf, timeSpan } from "./conditions.tsx";
import { Deck } from "./deck.tsx";
import { CardName, Meter, Panel, Stats, signed, Tag } from "./parts.tsx";
import { Places } from "./places.tsx";
import { RunBoard } from "./run.tsx";

const t = words({
  hp: ["HP", "ПЗ"],
  abilities: ["Agi Kno Pre Str Tou", "Лов Зна Ощу Сил Вын"],
  credits: ["Credits", "Кредиты"],
  glitches: ["Glitches", "Глитчи"],
  fight: ["fight", "бой"],
  coming: ["Coming", "Скоро"],
  offer: ["On offer", "Продаётся"],
  favour: ["for a favour", "за услугу"],
  trade: ["in trade for an App", "в обмен на приложение"],
  creditor: ["on credit", "в долг"],
  test: ["Your test is rolled. Spend a Glitch?", "Тест брошен. Потратить Глитч?"],
  backlash: ["Backlash is next. Spend a Glitch?", "Сейчас будет Противодействие. Потратить Глитч?"],
  damage: [
    (n: number) => `You will take ${n} damage. Spend a Glitch?`,
    (n: number) => `Вы получите урон: ${n}. Потратить Глитч?`,
  ],
  ice: [
    (n: number) => `${n} more ICE will catch you. Spend a Glitch?`,
    (n: number) => `Ещё Лёд (${n}): вас поймают. Потратить Глитч?`,
  ],
  hack: [(by: string) => `A hack is coming from ${by}. Defend?`, (by: string) => `Вас взламывает ${by}. Защититься?`],
  divide: [(n: number) => `Divide ${n} damage among:`, (n: number) => `Разделите урон (${n}) между:`],
});

export function placeInHacker(action: HackerAction, { deck, others, places }: HackerView): string | undefined {
  if ("app" in action && [...deck.loaded, ...deck.spare].includes(action.app)) return `app ${action.app}`;
  if (action.type === "attack" && others.some(({ name }) => name === action.target)) return `figure ${action.target}`;
  if (action.type === "go" && places.some(({ name }) => name === action.place)) return `place ${action.place}`;
  return undefined;
}

export function HackerBoard({ view }: { view: HackerView }) {
  const { hacker, clock, fight, credits, glitches, coming, offer, question, run } = view;
  const names = useNames();
  const abilities = t.abilities
    .split(" ")
    .map((name, index): [string, string] => [name, signed(hacker.abilities[index] ?? 0)]);
  const aside = (
    <>
      {fight && <Tag tone="bad">{t.fight}</Tag>}
      <Tag>{timeOf(clock)}</Tag>
    </>
  );
  return (
    <>
      <Panel title={names.thing(hacker.name)} aside={aside}>
        <div class="vitals">
          <Meter label={t.hp} value={hacker.hp} most={hacker.full_hp} />
          <Stats of={[...abilities, [t.credits, `${credits}¤`], [t.glitches, glitches]]} />
        </div>
        <Conditions of={hacker} />
        {coming.map(({ card, who, rounds }, index) => (
          <p key={index} class="row small">
            <Tag tone="warn">{t.coming}</Tag> <CardName id={card} />
            <span class="muted">{`${names.thing(who)} · ${timeSpan(rounds)}`}</span>
          </p>
        ))}
        {offer && <Offered offer={offer} />}
        {question && <Asked question={question} />}
      </Panel>
      {run && <RunBoard view={run} />}
      <div class="sides">
        <Deck deck={view.deck} risk={view.risk} />
        <div class="stack">
          <Places view={view} />
        </div>
      </div>
    </>
  );
}

function Offered({ offer: { app, price } }: { offer: Offer }) {
  return (
    <p class="row small">
      <Tag tone="neon">{t.offer}</Tag> <CardName id={app} />
      <span class="muted">{typeof price === "string" ? t[price] : `${price.credits}¤`}</span>
    </p>
  );
}

function Asked({ question }: { question: Question }) {
  const { thing } = useNames();
  const parts = (): [text: string, card?: string] => {
    switch (question.type) {
      case "test":
        return [t.test];
      case "backlash":
        return [t.backlash, question.card];
      case "damage":
        return [t.damage(question.amount)];
      case "ice":
        return [t.ice(question.ice)];
      case "hack":
        return [t.hack(thing(question.by)), question.app];
      case "divide":
        return [`${t.divide(question.total)} ${question.among.map(thing).join(", ")}`];
    }
  };
  const [text, card] = parts();
  return (
    <div class="alarm row">
      {text} {card && <CardName id={card} />}
    </div>
  );
}
