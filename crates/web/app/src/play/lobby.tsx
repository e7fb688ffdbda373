import { type Failure, randomSeed } from "coldroll";
import { FileUp, Play, SlidersHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { asFailure } from "../bench.ts";
import { Button } from "../ui/button.tsx";
import { useDrop } from "../ui/drop.ts";
import { pickFiles } from "../ui/files.ts";
import { Failed } from "../ui/problems.tsx";
import { inLang, words } from "../words.ts";
import { type Offer, RULES_FILES, SCENARIOS } from "./catalogue.ts";
import { openFiles } from "./files.ts";
import { Kept } from "./kept.tsx";
import { begin, stockDraft } from "./setup/drafts.ts";
import "./lobby.css";

const t = words({
  title: ["Play", "Игра"],
  about: [
    "The rules are kept for you, on seeded dice or your own. Every step is saved in this browser.",
    "Правила считаются сами, кости — программные или ваши. Каждый шаг сохраняется в этом браузере.",
  ],
  open: ["Open a save, scenario or rules file", "Открыть сохранение или сценарий"],
  systems: ["Cyberpunk games", "Киберпанк-игры"],
  rules: ["Rules files", "Файлы правил"],
  aboutRules: ["Any game that you can write down can be played.", "Сыграть можно в любую игру, которую вы опишете."],
  write: ["Write your own", "Написать свою"],
  play: ["Play", "Играть"],
  setUp: ["Set up", "Настроить"],
});

/** The visitor's games, and those that can be started. */
export function Lobby() {
  const [failure, setFailure] = useState<Failure | undefined>(undefined);
  const fail = (error: unknown) => setFailure(asFailure(error));
  const isOver = useDrop((files) => openFiles(files).catch(fail));
  return (
    <div class={`screen stack lobby ${isOver ? "dropping" : ""}`}>
      <header class="row">
        <div class="stack grow">
          <h1>{t.title}</h1>
          <p class="muted">{t.about}</p>
        </div>
        <Button icon={FileUp} onClick={() => pickFiles({ multiple: true }).then(openFiles).catch(fail)}>
          {t.open}
        </Button>
      </header>
      {failure && <Failed failure={failure} />}
      <Kept />
      <section class="stack">
        <h2>{t.systems}</h2>
        <Offers offers={SCENARIOS} />
      </section>
      <section class="stack">
        <h2>{t.rules}</h2>
        <p class="muted">
          {t.aboutRules} <a href="#/play/setup/rules-starter/text">{t.write}</a>
        </p>
        <Offers offers={RULES_FILES} />
      </section>
    </div>
  );
}

function Offers({ offers }: { offers: Offer[] }) {
  return (
    <div class="offered">
      {offers.map((offer) => (
        <OfferCard key={offer.id} offer={offer} />
      ))}
    </div>
  );
}

function OfferCard({ offer: { id, system, title, about, icon: Icon } }: { offer: Offer }) {
  const [isStarting, setStarting] = useState(false);
  const start = async () => {
    if (isStarting) return;
    setStarting(true);
    // Left to itself, every netrun would have the same architecture.
    const set = id === "netrun" ? [`architecture.seed="${randomSeed()}"`] : [];
    await begin(stockDraft(id).then((draft) => ({ ...draft, set })));
    setStarting(false);
  };
  return (
    <article class={`panel ${about ? "large" : ""}`} aria-label={inLang(title)} aria-busy={isStarting}>
      {about && <Icon class="emblem" />}
      {system && <p class="eyebrow">{system}</p>}
      <h3>{inLang(title)}</h3>
      {about && <p class="muted small">{inLang(about)}</p>}
      <div class="row">
        <Button class={about ? "primary" : ""} icon={Play} onClick={start}>
          {t.play}
        </Button>
        <a class="button quiet" href={`#/play/setup/${id}`}>
          <SlidersHorizontal />
          {t.setUp}
        </a>
      </div>
    </article>
  );
}
