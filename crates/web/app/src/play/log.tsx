import type { Told, ToldStep } from "coldroll";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Die } from "../ui/die.tsx";
import { words } from "../words.ts";
import { useNames, useTable } from "./table.ts";

const t = words({
  log: ["Log", "Журнал"],
  empty: ["Nothing has happened yet.", "Пока ничего не произошло."],
  earlier: ["Show earlier steps", "Показать более ранние шаги"],
  secret: ["secret", "втайне"],
});

/** The steps that are drawn at a time, and the most dice of one roll that are drawn as dice. */
const STEPS = 150;
const MOST_DICE = 24;

/** The game so far, which keeps its end in view. */
export function Log() {
  const { steps } = useTable().frame.reply;
  const [batches, setBatches] = useState(1);
  const box = useRef<HTMLDivElement>(null);
  const first = Math.max(0, steps.length - batches * STEPS);
  const toEnd = () => box.current?.scrollTo({ top: box.current.scrollHeight });
  useLayoutEffect(toEnd, [steps]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(toEnd);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="log" ref={box} role="log" aria-label={t.log} tabIndex={0}>
      {steps.length === 0 && <p class="muted">{t.empty}</p>}
      {first > 0 && (
        <Button class="quiet small" onClick={() => setBatches(batches + 1)}>
          {t.earlier}
        </Button>
      )}
      {steps.slice(first).map((step, index) => (
        <Step key={first + index} step={step} />
      ))}
    </div>
  );
}

function Step({ step: { seat, command, happened } }: { step: ToldStep }) {
  const names = useNames();
  return (
    <>
      {seat && command && (
        <p class="said">
          <span>{names.seat(seat)}</span> {command}
        </p>
      )}
      {happened.map((told, index) => told.text && <Line key={index} told={told} />)}
    </>
  );
}

function Line({ told: { text, roll } }: { told: Told }) {
  if (!roll || roll.faces.length > MOST_DICE) return <p class="told">{text}</p>;
  return (
    <p class="thrown">
      <span aria-hidden="true">
        {roll.faces.map((die, index) => (
          <Die key={index} {...die} />
        ))}
      </span>
      <span class="told">{text}</span>
      {roll.secret && <span class="tag neon">{t.secret}</span>}
    </p>
  );
}
