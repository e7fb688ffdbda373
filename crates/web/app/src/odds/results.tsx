import type { Block } from "coldroll";
import { useMemo } from "preact/hooks";
import { ChartFigure } from "../chart/chart.tsx";
import { Blocks } from "../ui/blocks.tsx";
import { useHasLasted } from "../ui/lasting.ts";
import { words } from "../words.ts";
import { advise } from "./advice.tsx";
import type { Answer } from "./answer.ts";
import { Caveats } from "./caveats.tsx";
import { Exports } from "./exports.tsx";
import { Interrupted, Working } from "./progress.tsx";
import type { AnswerProps } from "./props.ts";
import { Toggles } from "./toggles.tsx";
import { Views } from "./views.tsx";

const t = words({
  results: ["Results", "Результаты"],
  figures: ["Figures", "Числа"],
  empty: ["Type some dice, such as 2d20kh1 + 5.", "Введите кости, например 2d20kh1 + 5."],
  examples: ["Or start from an example.", "Или начните с примера."],
});

/**
 * Cuts a page at its headings. The first heading and the lines under it lead; what has a heading of its own, as best
 * play's card and a tuning's verdict have, is the point of the answer; the tables between them are its detail.
 */
function arrange({ response: { page, chart } }: Answer) {
  const [first] = page;
  const heading = first && "heading" in first ? first.heading : undefined;
  const body = page.slice(heading === undefined ? 0 : 1);
  const upTo = (isEnd: (block: Block) => boolean) =>
    body.splice(0, body.some(isEnd) ? body.findIndex(isEnd) : body.length);
  const lead = upTo((block) => !("line" in block));
  const detail = upTo((block) => "heading" in block);
  return { title: heading ?? chart?.title, lead, detail, point: body };
}

export function Results({ program, outline, task }: AnswerProps) {
  const { value: answer, failure, isRunning } = task;
  const isSlow = useHasLasted(isRunning, 250);
  const isInterrupted = !isRunning && ["cancelled", "crashed", "unavailable"].includes(failure?.cause ?? "");
  const stale = failure || isSlow ? "stale" : "";
  const [main, detail] = useMemo(() => (answer ? draw(answer) : []), [answer]);
  return (
    <div class="stack results" aria-busy={isRunning}>
      <section class="card stack answer" aria-label={t.results}>
        <Views program={program} outline={outline} />
        <Caveats program={program} outline={outline} task={task} />
        {isSlow && <Working task={task} />}
        {isInterrupted && <Interrupted program={program} task={task} />}
        <div class={`stack main ${stale}`} inert={Boolean(stale)}>
          {main}
          {answer === null && (
            <p class="empty muted">
              {t.empty} <a href="#/examples">{t.examples}</a>
            </p>
          )}
        </div>
        <footer class="row sideways">
          <Toggles program={program} outline={outline} />
          <Exports answer={(!stale && answer) || undefined} name={program.title.trim() || "odds"} />
        </footer>
      </section>
      {detail && (
        <section class={`card stack detail ${stale}`} aria-label={t.figures} inert={Boolean(stale)}>
          {detail}
        </section>
      )}
    </div>
  );
}

function draw(answer: Answer) {
  const { title, lead, detail, point } = arrange(answer);
  const isNew = (note: string) => !lead.some((block) => "line" in block && block.line === note);
  const given = answer.response.chart;
  const chart = given && { ...given, notes: given.notes.filter(isNew) };
  const blocks = (blocks: Block[]) => <Blocks blocks={blocks} advise={advise} />;
  const main = (
    <>
      <header>
        <Headline text={title} />
        {blocks(lead)}
      </header>
      {blocks(point)}
      {chart && lead.length > 0 && point.length > 0 && <h3>{chart.title}</h3>}
      {chart ? <ChartFigure chart={chart} /> : blocks(detail)}
    </>
  );
  return [main, chart && detail.length > 0 && blocks(detail)];
}

/** A heading that ends in the value of a game shows it large. */
function Headline({ text = "" }: { text?: string }) {
  const [, words = text, value] = /^(.* is )(\S*\d%?)$/.exec(text) ?? [];
  return (
    <h2>
      {words}
      {value && <strong>{value}</strong>}
    </h2>
  );
}
