import { Square } from "lucide-preact";
import { Button } from "../ui/button.tsx";
import { lang, words } from "../words.ts";
import { change } from "./desk.ts";
import type { AnswerProps } from "./props.ts";

const t = words({
  working: ["Working…", "Считаю…"],
  states: ["States", "Состояний"],
  trials: ["Trials", "Испытаний"],
  steps: ["Steps", "Шагов"],
  settings: ["Settings", "Вариантов"],
  stop: ["Stop", "Стоп"],
  stopped: ["Stopped.", "Остановлено."],
  again: ["Start again", "Запустить снова"],
  simulate: ["Simulate it instead", "Посчитать симуляцией"],
});

const UNITS = ["states", "trials", "steps", "settings"] as const;

export function Working({ task: { progress, stop } }: Pick<AnswerProps, "task">) {
  const unit = UNITS.find((known) => known === progress?.unit);
  return (
    <div class="working row">
      <progress
        class="grow"
        aria-label={t.working}
        {...(progress?.total ? { value: progress.done / progress.total } : {})}
      />
      <span class="muted small">{unit ? `${t[unit]}: ${progress?.done.toLocaleString(lang.value)}` : t.working}</span>
      <Button class="small" icon={Square} onClick={stop}>
        {t.stop}
      </Button>
    </div>
  );
}

/** The ways on from work that was stopped, or that died. */
export function Interrupted({ program, task }: Omit<AnswerProps, "outline">) {
  return (
    <div class="working row">
      <span class="grow muted">{t.stopped}</span>
      <Button class="small" onClick={task.retry}>
        {t.again}
      </Button>
      {!program.simulate && (
        <Button class="small" onClick={() => change({ simulate: true })}>
          {t.simulate}
        </Button>
      )}
    </div>
  );
}
