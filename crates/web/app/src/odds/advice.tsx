import type { Advice } from "coldroll";
import { Button } from "../ui/button.tsx";
import { words } from "../words.ts";
import { change } from "./desk.ts";
import { DIALECTS, type Program } from "./program.ts";

const t = words({
  simulate: ["Simulate it instead", "Посчитать симуляцией"],
  dialect: [(name: string) => `Read it as ${name}`, (name: string) => `Прочитать как ${name}`],
  all: ["Show every total", "Показать все значения"],
  longCard: ["Allow a longer card", "Разрешить памятку длиннее"],
});

function wayToFollow({ request, option }: Advice): [label: string, fields: Partial<Program>] | undefined {
  const [, name, value = ""] = /^(\S+) ?(.*)/.exec(option ?? "") ?? [];
  const dialect = DIALECTS.find((known) => name === "dialect" && known === value);
  if (request?.startsWith("simulate")) return [t.simulate, { simulate: true, policy: name === "policy" ? value : "" }];
  if (dialect) return [t.dialect(dialect), { dialect }];
  if (name === "all") return [t.all, { all: true }];
  if (name === "lines") return [t.longCard, { longCard: true }];
  return undefined;
}

/** A button that follows the workbench's advice. Limits cannot be raised here, since a tab has little to spare. */
export function advise(advice: Advice) {
  const [label, fields] = wayToFollow(advice) ?? [];
  return (
    fields && (
      <Button key={label} class="small" onClick={() => change(fields)}>
        {label}
      </Button>
    )
  );
}
