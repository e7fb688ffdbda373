import type { Failure } from "coldroll";
import { ArrowLeft, Play } from "lucide-preact";
import { useState } from "preact/hooks";
import { asFailure } from "../../bench.ts";
import { go } from "../../route.ts";
import { Button } from "../../ui/button.tsx";
import { Field } from "../../ui/field.tsx";
import { Failed, Problems } from "../../ui/problems.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { useTask } from "../../ui/task.ts";
import { lang, words } from "../../words.ts";
import { Board } from "../boards/board.tsx";
import { frameOf } from "../frame.ts";
import { describe, open } from "../games.ts";
import { MASTER } from "../seats.ts";
import { TableContext } from "../table.ts";
import { AsForm } from "./as-form.tsx";
import { AsText } from "./as-text.tsx";
import { type Draft, drafts, settingsOf, start, stockDraft } from "./drafts.ts";
import "./setup.css";

const t = words({
  heading: ["Set up a game", "Подготовка игры"],
  back: ["All games", "Все игры"],
  title: ["The game's title", "Название игры"],
  way: ["How to set it up", "Способ настройки"],
  form: ["Form", "Форма"],
  text: ["Text", "Текст"],
  dice: ["Dice", "Кости"],
  seeded: ["Rolled for me", "Бросает программа"],
  real: ["Real dice", "Настоящие кости"],
  seed: ["Seed", "Зерно"],
  anySeed: ["a fresh one", "случайное"],
  start: ["Start the game", "Начать игру"],
  preview: ["What the first player will see", "Что увидит первый игрок"],
});

/** A stored set-up, or one of the lobby's, which is stored once it is changed. */
export function SetupScreen({ id, tab }: { id: string; tab: string | undefined }) {
  const stored = drafts.get(id);
  const { value: stock, failure } = useTask(async () => (stored ? undefined : stockDraft(id)), [!stored]);
  const draft = stored ?? stock;
  if (draft) return <Setup id={id} draft={draft} tab={tab === "text" ? tab : "form"} />;
  return <div class="screen">{failure ? <Failed failure={failure} /> : <div class="loading" />}</div>;
}

/** The start of the game on dice of no account, which also shows whether the set-up is sound. */
async function previewOf(draft: Draft) {
  const { game, warnings } = await open("", draft.subject, settingsOf(draft), "0");
  const described = await describe(game, lang.peek());
  return { warnings, frame: await frameOf(game, described, described.seats[0]?.seat ?? MASTER, lang.peek()) };
}

function Setup({ id, draft, tab }: { id: string; draft: Draft; tab: "form" | "text" }) {
  const latest = () => drafts.get(id) ?? draft;
  const change = (fields: Partial<Draft>) => drafts.put(id, { ...latest(), ...fields });
  const preview = useTask(() => previewOf(draft), [JSON.stringify([draft.subject, settingsOf(draft)]), lang.value]);
  const [refusal, setRefusal] = useState<{ of: Draft; failure: Failure } | undefined>(undefined);
  const failure = preview.failure ?? (refusal?.of === draft ? refusal.failure : undefined);
  const begin = () => start(latest()).catch((error) => setRefusal({ of: latest(), failure: asFailure(error) }));

  return (
    <div class="screen stack setup">
      <header class="toolbar">
        <a class="button icon quiet" href="#/play" aria-label={t.back} title={t.back}>
          <ArrowLeft />
        </a>
        <h1 class="unseen">{t.heading}</h1>
        <input
          class="game-title"
          aria-label={t.title}
          value={draft.title}
          maxLength={80}
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
        <Segmented
          label={t.way}
          value={tab}
          options={[
            ["form", t.form],
            ["text", t.text],
          ]}
          onChange={(to) => go(`#/play/setup/${id}/${to}`, { replace: true })}
        />
      </header>
      <div class="halves">
        <section class="card stack">
          {tab === "form" ? (
            <AsForm draft={draft} change={change} />
          ) : (
            <AsText draft={draft} change={change} problems={failure?.problems} />
          )}
        </section>
        <div class="stack">
          <section class="card stack">
            <div class="row starting">
              <Segmented
                label={t.dice}
                value={draft.isReal ? "real" : "seeded"}
                options={[
                  ["seeded", t.seeded],
                  ["real", t.real],
                ]}
                onChange={(dice) => change({ isReal: dice === "real" })}
              />
              {!draft.isReal && (
                <Field label={t.seed}>
                  <input
                    inputMode="numeric"
                    placeholder={t.anySeed}
                    value={draft.seed}
                    onInput={(event) => change({ seed: event.currentTarget.value })}
                  />
                </Field>
              )}
              <Button class="primary" icon={Play} onClick={begin}>
                {t.start}
              </Button>
            </div>
            {failure ? <Failed failure={failure} /> : <Problems problems={preview.value?.warnings ?? []} />}
          </section>
          {preview.value && !preview.failure && (
            <section class={`stack ${preview.value.frame.scenario}`} aria-label={t.preview}>
              <p class="eyebrow">{t.preview}</p>
              <TableContext.Provider value={{ frame: preview.value.frame }}>
                <Board />
              </TableContext.Provider>
            </section>
          )}
        </div>
      </div>
    </div>
  );
}
