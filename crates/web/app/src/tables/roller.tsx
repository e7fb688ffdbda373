import { Dices, Shuffle } from "lucide-preact";
import type { ComponentProps } from "preact";
import { Button } from "../ui/button.tsx";
import { Field, Select } from "../ui/field.tsx";
import { words } from "../words.ts";
import type { Entry } from "./library.ts";
import { isDeck, MOST_TIMES, setDeck, type Throwing } from "./rolling.ts";

const t = words({
  roll: ["Roll", "Бросить"],
  draw: ["Draw", "Вытянуть"],
  deck: ["No repeats", "Без повторов"],
  reshuffle: ["Put them back", "Вернуть строки"],
  more: ["Modifier, real dice and more", "Модификатор, свои кости и другое"],
  times: ["Times", "Сколько раз"],
  modifier: ["Modifier", "Модификатор"],
  dice: ["Other dice", "Другие кости"],
  total: ["My dice show", "У меня выпало"],
  seed: ["Seed", "Зерно"],
  column: ["Column", "Столбец"],
  all: ["all", "все"],
});

interface Props {
  entry: Entry;
  throwing: Throwing;
  onChange(throwing: Throwing): void;
  onRoll(): void;
  onReshuffle(): void;
}

export function Roller({ entry, throwing, onChange, onRoll, onReshuffle }: Props) {
  const drawing = isDeck(entry);
  const { modifier, dice, total } = throwing;
  const field = (key: "times" | "modifier" | "dice" | "total" | "seed", props: ComponentProps<"input"> = {}) => (
    <Field label={t[key]}>
      <input
        {...props}
        onInput={({ currentTarget: { value } }) =>
          onChange({
            ...throwing,
            [key]: key === "times" ? Number(value) || 1 : key === "modifier" ? Number(value) : value,
          })
        }
      />
    </Field>
  );
  const submit = (event: Event) => {
    event.preventDefault();
    onRoll();
  };
  return (
    <form class="stack table-roller" onSubmit={submit}>
      <div class="row">
        <Button type="submit" class="primary" icon={Dices}>
          {drawing ? t.draw : t.roll}{" "}
          <code>
            {total || dice || entry.die}
            {modifier !== 0 && `${modifier > 0 ? "+" : ""}${modifier}`}
          </code>
        </Button>
        <label class="row small">
          <input
            type="checkbox"
            checked={drawing}
            disabled={entry.table.replacement === false}
            onChange={() => setDeck(entry, !drawing)}
          />
          {t.deck}
        </label>
        {drawing && (
          <Button class="quiet small" icon={Shuffle} onClick={onReshuffle}>
            {t.reshuffle}
          </Button>
        )}
      </div>
      <details>
        <summary class="muted small">{t.more}</summary>
        <div class="options">
          {field("times", { type: "number", min: 1, max: MOST_TIMES, placeholder: "1" })}
          {field("modifier", { type: "number", placeholder: "0" })}
          {field("dice", { placeholder: entry.die })}
          {field("total", { type: "number" })}
          {field("seed", { inputMode: "numeric" })}
          {entry.columns.length > 1 && (
            <Select
              label={t.column}
              value={throwing.column}
              options={[["", t.all], ...entry.columns.map((name, index) => [String(index + 1), name] as const)]}
              onChange={(column) => onChange({ ...throwing, column })}
            />
          )}
        </div>
      </details>
    </form>
  );
}
