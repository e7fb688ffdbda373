import type { Advice, Failure, Problem } from "coldroll";
import type { ComponentChildren } from "preact";
import { words } from "../words.ts";
import { Notice, type Tone } from "./notice.tsx";

const t = words({
  unavailable: [
    "This part of Coldroll could not be loaded. Check the connection, and try again.",
    "Не удалось загрузить эту часть Coldroll. Проверьте соединение и повторите.",
  ],
  crashed: [
    "The work stopped short, perhaps for lack of memory. Nothing of yours is lost.",
    "Вычисление прервалось, возможно, из-за нехватки памяти. Ваши данные целы.",
  ],
});

/** Turns advice into a button, or into nothing if the screen has no way to follow it. */
export type Advise = (advice: Advice) => ComponentChildren;

/** The workbench's words, in which `this` is code. */
export function Sentence({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

const MOST_SHOWN = 20;

/** Errors or warnings, each with its place and its help. */
export function Problems({ problems, tone = "warn", advise }: { problems: Problem[]; tone?: Tone; advise?: Advise }) {
  return (
    <>
      {problems.slice(0, MOST_SHOWN).map(({ message, place, help, advice }, index) => (
        <Notice key={index} tone={tone}>
          <p>
            <Sentence text={message} />
          </p>
          {place && (
            <pre>
              {place.file && <span class="muted">{`${place.file}:${place.line}  `}</span>}
              {place.before.trimStart().slice(-60)}
              <mark>{place.meant.slice(0, 200)}</mark>
              {place.after.slice(0, 60)}
            </pre>
          )}
          {help && (
            <p class="muted">
              <Sentence text={help} />
            </p>
          )}
          {advise && advice.length > 0 && <div class="row">{advice.map(advise)}</div>}
        </Notice>
      ))}
      {problems.length > MOST_SHOWN && <p class="muted small">+{problems.length - MOST_SHOWN}</p>}
    </>
  );
}

/** Why a request has no answer. */
export function Failed({ failure, advise }: { failure: Failure; advise?: Advise }) {
  const { cause, message } = failure;
  const isOurs = cause === "unavailable" || cause === "crashed";
  const problems = isOurs ? [{ message: t[cause], help: message, advice: [] }] : failure.problems;
  return <Problems problems={problems} tone="bad" advise={advise} />;
}
