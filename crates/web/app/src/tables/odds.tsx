import type { TableRequest } from "coldroll";
import { Copy, Download } from "lucide-preact";
import { newBench } from "../bench.ts";
import { Blocks } from "../ui/blocks.tsx";
import { Button } from "../ui/button.tsx";
import { copy, download } from "../ui/files.ts";
import { Failed, Problems } from "../ui/problems.tsx";
import { useTask } from "../ui/task.ts";
import { words } from "../words.ts";

const t = words({
  nested: [
    "How often each row at the end of the links comes up in one result.",
    "Как часто в одном результате выпадает каждая строка, которой кончаются ссылки.",
  ],
});

/** Following links can take long, and must not hold up a roll. */
const bench = newBench();

/** The exact odds of a table's rows, or of those that its links end at. */
export function OddsView({
  request,
  isNested,
  inputs,
}: {
  request: TableRequest;
  isNested: boolean;
  inputs: unknown[];
}) {
  const table = { ...request, action: isNested ? "nested-odds" : "odds" } as const;
  const { value, failure } = useTask(
    ({ signal }) => bench.call({ table, render: ["csv", "markdown"] }, { signal }),
    inputs,
  );
  if (failure) return <Failed failure={failure} />;
  if (!value) return <div class="loading" />;
  return (
    <>
      {isNested && <p class="muted small">{t.nested}</p>}
      {isNested && <Problems problems={value.warnings} />}
      <Blocks blocks={value.page.filter((block) => !("heading" in block))} />
      <div class="row">
        <Button class="small" icon={Download} onClick={() => download("odds.csv", value.rendered.csv ?? "")}>
          CSV
        </Button>
        <Button class="small" icon={Copy} onClick={() => copy(value.rendered.markdown ?? "")}>
          Markdown
        </Button>
      </div>
    </>
  );
}
