import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { words } from "../words.ts";
import { change } from "./desk.ts";
import type { AnswerProps } from "./props.ts";
import { targetOf, tuningOf, variedKnobs, viewOf } from "./question.ts";

const t = words({
  noChance: [
    "The target is a percentage, but what is tuned is not a chance. The chance of what?",
    "Цель задана в процентах, но подбирается не шанс. Шанс чего именно?",
  ],
  atLeast: ["Of at least some total", "Выбросить не меньше числа"],
  noTarget: [
    "A target is a number or a percentage, such as 12 or 60%.",
    "Цель — это число или процент, например 12 или 60%.",
  ],
  noViews: [
    "Trials have only this view. For the chance of at least a total, write a test, such as 4d6 >= 15.",
    "У симуляции только этот вид. Чтобы узнать шанс «не меньше», запишите проверку, например 4d6 >= 15.",
  ],
});

/** Says where the answer is not to the question that the controls seem to ask. */
export function Caveats({ program, outline, task: { value, isRunning } }: AnswerProps) {
  const isTuned = variedKnobs(program, outline).some(({ mode }) => mode === "tune");
  const isNoChance = !isRunning && value?.response.chart?.is_chance === false;
  return (
    <>
      {isTuned && program.target.trim() && targetOf(program) === undefined && <Notice tone="warn">{t.noTarget}</Notice>}
      {tuningOf(program, outline) && program.target.includes("%") && isNoChance && (
        <Notice tone="warn">
          <p>{t.noChance}</p>
          <div>
            <Button class="small" onClick={() => change({ view: "figure", stat: "at-least=10", simulate: false })}>
              {t.atLeast}
            </Button>
          </div>
        </Notice>
      )}
      {program.simulate && !["usual", "totals"].includes(viewOf(program, outline)) && <Notice>{t.noViews}</Notice>}
    </>
  );
}
