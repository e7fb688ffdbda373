import { type Failure, type Rolled, type RolledDie, type RolledFile, randomSeed, type Subject } from "coldroll";
import { Dices, Gamepad2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { asFailure } from "../bench.ts";
import { go } from "../route.ts";
import { Button } from "../ui/button.tsx";
import { Die, type DieProps } from "../ui/die.tsx";
import { Failed } from "../ui/problems.tsx";
import { words } from "../words.ts";
import { errands } from "./answer.ts";
import type { DeskProps } from "./props.ts";
import { valuesOf } from "./question.ts";

const t = words({
  roll: ["Roll", "Бросок"],
  rollIt: ["Roll it", "Бросить"],
  rollOne: [(name: string) => `Roll ${name}`, (name: string) => `Бросить: ${name}`],
  play: ["Play it", "Сыграть"],
  seed: ["Seed", "Зерно"],
  anySeed: ["any seed", "любое зерно"],
  seedHelp: [
    "The same seed gives the same dice, here and at the command line",
    "Одно зерно даёт одни и те же кости, здесь и в терминале",
  ],
  earlier: ["Earlier", "Раньше"],
  dropped: ["dropped", "отброшена"],
  success: ["success", "успех"],
  failure: ["failure", "провал"],
  exploded: ["exploded", "взорвалась"],
});

const MOST_BUTTONS = 8;
const MOST_DICE = 60;
const MOST_RESULTS = 20;
const MOST_EARLIER = 12;
const LINE_LENGTH = 400;

/** One press of a button. */
interface Throw {
  key: number;
  seed: string;
  set: string[];
  results: (Rolled | RolledFile)[];
}

const totalOf = (result: Rolled | RolledFile) => {
  if ("value" in result) return Array.isArray(result.value) ? result.value.join(", ") : String(result.value);
  // JavaScript would round a huge total. The line of text has every digit.
  return Number.isSafeInteger(result.total) ? String(result.total) : result.text.split("= ").at(-1);
};

function lookOf({ sides, value, ...die }: RolledDie): DieProps {
  const look = { sides, face: value };
  if (die.dropped || die.rerolled) return { ...look, tone: "dropped", note: t.dropped };
  if (die.success || die.critical) return { ...look, tone: "good", note: t.success };
  if (die.failure || die.fumble) return { ...look, tone: "bad", note: t.failure };
  return die.exploded ? { ...look, tone: "hot", note: t.exploded } : look;
}

export function Roller({ program, outline }: DeskProps) {
  const [seed, setSeed] = useState("");
  const [[last, ...earlier], setThrows] = useState<Throw[]>([]);
  const [failure, setFailure] = useState<Failure | undefined>(undefined);
  const { subjects, has_choices, settings } = outline;
  const set = valuesOf(program, settings);
  useEffect(() => {
    setThrows([]);
    setFailure(undefined);
  }, [program.text]);
  if (subjects.length === 0) return null;

  if (has_choices) {
    const play = () => go("#/play/new", { state: { subject: subjects[0], set } });
    return (
      <Button class="primary roller" icon={Gamepad2} onClick={play}>
        {t.play}
      </Button>
    );
  }
  const roll = async ({ text = "", file }: Subject) => {
    const source = { seed: seed.trim() || randomSeed() };
    const notation = file ? undefined : { dialect: program.dialect };
    try {
      const { results } = await errands.call({ roll: { dice: text, file, source, set, notation } });
      setThrows((throws) => [
        { key: (throws[0]?.key ?? 0) + 1, ...source, set, results },
        ...throws.slice(0, MOST_EARLIER),
      ]);
      setFailure(undefined);
    } catch (error) {
      setFailure(asFailure(error));
    }
  };
  return (
    <section class="card stack roller" aria-label={t.roll}>
      <header class="row">
        <h2 class="eyebrow grow">{t.roll}</h2>
        <input
          class="small"
          aria-label={t.seed}
          title={t.seedHelp}
          placeholder={t.anySeed}
          inputMode="numeric"
          value={seed}
          onInput={(event) => setSeed(event.currentTarget.value)}
        />
      </header>
      <div class="row">
        {subjects.slice(0, MOST_BUTTONS).map((subject, index) => {
          const name = subjects.length > 1 ? (subject.name ?? subject.text) : undefined;
          return (
            <Button
              key={index}
              class="primary"
              icon={Dices}
              aria-label={name && t.rollOne(name)}
              onClick={() => roll(subject)}
            >
              <span>{name ?? t.rollIt}</span>
            </Button>
          );
        })}
      </div>
      {failure && <Failed failure={failure} />}
      <output class="stack">
        {last?.results.slice(0, MOST_RESULTS).map((result, index) => (
          <Result key={`${last.key}.${index}`} result={result} />
        ))}
        {last && last.results.length > MOST_RESULTS && <p class="muted">+{last.results.length - MOST_RESULTS}</p>}
      </output>
      {last && (
        <p class="muted small">
          {[`${t.seed} ${last.seed}`, ...last.set].join(", ")}
          {earlier.length > 0 && <br />}
          {earlier.length > 0 &&
            `${t.earlier}: ${earlier.map(({ results }) => results.slice(0, MOST_RESULTS).map(totalOf).join(" ")).join(" · ")}`}
        </p>
      )}
    </section>
  );
}

function Result({ result }: { result: Rolled | RolledFile }) {
  const isFile = "value" in result;
  const dice: DieProps[] = isFile ? result.rolls.flatMap(({ faces }) => faces) : result.dice.map(lookOf);
  const text = isFile ? result.told.join("\n") : result.text;
  return (
    <div class="rolled">
      <div class="row">
        {dice.slice(0, MOST_DICE).map((die, index) => (
          <Die key={index} {...die} />
        ))}
        {dice.length > MOST_DICE && <span class="muted">+{dice.length - MOST_DICE}</span>}
      </div>
      <strong>{totalOf(result)}</strong>
      <code class="muted">{text.length > LINE_LENGTH ? `${text.slice(0, LINE_LENGTH)}…` : text}</code>
    </div>
  );
}
