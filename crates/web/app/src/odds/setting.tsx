import type { Adjustable } from "coldroll";
import { ChartLine, Crosshair, RotateCcw } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { words } from "../words.ts";
import { change } from "./desk.ts";
import type { Knob } from "./program.ts";
import type { DeskProps } from "./props.ts";
import { knobOf, ownValue } from "./question.ts";

const t = words({
  sweep: ["Sweep", "Перебор"],
  sweepHelp: ["Try each of a range of values", "Перебрать диапазон значений"],
  tune: ["Tune", "Подбор"],
  tuneHelp: ["Find the value that comes nearest to a target", "Найти значение, ближайшее к цели"],
  range: ["Values to try", "Какие значения"],
  target: ["Target", "Цель"],
  targetHint: ["60% or 12", "60% или 12"],
  unset: ["not given", "не задано"],
  slider: [(name: string) => `Slider for ${name}`, (name: string) => `Ползунок: ${name}`],
  reset: ["Back to the text's value", "Вернуть значение из текста"],
});

const isWhole = (text: string) => /^-?\d{1,9}$/.test(text);

/** Some values round this one, written as a sweep takes them. */
function rangeRound(value: string): string {
  if (/^(true|false)$/i.test(value)) return "false,true";
  if (!isWhole(value)) return value;
  const middle = Number(value);
  const step = Math.round(Math.abs(middle) / 10);
  if (step > 2) return `${middle - 5 * step}..${middle + 5 * step}:${step}`;
  if (middle < 1) return `${middle}..${middle + 5}`;
  return middle < 6 ? `1..${Math.max(6, middle + 2)}` : `${middle - 5}..${middle + 5}`;
}

/** The control for one setting or `@name`. */
export function Setting({ program, outline, setting }: DeskProps & { setting: Adjustable }) {
  const knob = knobOf(program, setting);
  const { name, mode, value, range } = knob;
  const own = ownValue(setting);
  const others = program.knobs.filter((other) => other.name !== name);

  const set = (value: string) =>
    change({ knobs: [...others, { ...knob, value, over: setting.value === null ? "" : own }] });
  const setRange = (range: string) =>
    change({ knobs: program.knobs.map((it) => (it.name === name ? { ...it, range } : it)) });
  const toggle = (wanted: Knob["mode"]) => {
    // One setting is tuned, or any number are swept.
    const rest = others.map((it): Knob => (wanted === "tune" || it.mode === "tune" ? { ...it, mode: "set" } : it));
    const toggled: Knob = { ...knob, mode: mode === wanted ? "set" : wanted, range: range || rangeRound(value) };
    change({ knobs: [...rest, { ...toggled, over: setting.value === null ? "" : own }] });
  };

  return (
    <fieldset class="setting" aria-label={name}>
      <div class="row">
        <code class="grow">{setting.value === null ? `@${name}` : name}</code>
        {setting.value !== null && value !== own && (
          <IconButton class="quiet small" icon={RotateCcw} label={t.reset} onClick={() => change({ knobs: others })} />
        )}
        <Button
          class="quiet small"
          icon={ChartLine}
          title={t.sweepHelp}
          aria-pressed={mode === "sweep"}
          onClick={() => toggle("sweep")}
        >
          {t.sweep}
        </Button>
        {outline.subjects.length === 1 && isWhole(own) && (
          <Button
            class="quiet small"
            icon={Crosshair}
            title={t.tuneHelp}
            aria-pressed={mode === "tune"}
            onClick={() => toggle("tune")}
          >
            {t.tune}
          </Button>
        )}
      </div>
      {setting.about && <p class="muted small">{setting.about}</p>}
      {mode === "set" ? (
        <Value setting={setting} value={value} onChange={set} />
      ) : (
        <div class="pair">
          <Field label={t.range}>
            <input class="mono" value={range} onInput={(event) => setRange(event.currentTarget.value)} />
          </Field>
          {mode === "tune" && (
            <Field label={t.target}>
              <input
                class="mono"
                placeholder={t.targetHint}
                value={program.target}
                onInput={(event) => change({ target: event.currentTarget.value })}
              />
            </Field>
          )}
        </div>
      )}
    </fieldset>
  );
}

function Value({ setting, value, onChange }: { setting: Adjustable; value: string; onChange(value: string): void }) {
  const { name } = setting;
  /** What is being typed, which may be empty or only a minus on its way to a value. */
  const [typed, setTyped] = useState<string | undefined>(undefined);
  /** The slider's ends go by the last value that was typed, so that they hold still while it is dragged. */
  const [typedLast, setTypedLast] = useState(value);

  if (typeof setting.value === "boolean") {
    const isOn = value.toLowerCase() === "true";
    return (
      <label class="row">
        <input type="checkbox" aria-label={name} checked={isOn} onChange={() => onChange(String(!isOn))} />
        <code class="muted">{String(isOn)}</code>
      </label>
    );
  }
  const type = (text: string) => {
    setTyped(text);
    if (isWhole(ownValue(setting)) && text === "") return;
    setTypedLast(text);
    onChange(text);
  };
  const field = {
    class: "mono",
    "aria-label": name,
    value: typed ?? value,
    onInput: (event: { currentTarget: HTMLInputElement }) => type(event.currentTarget.value),
    onBlur: () => setTyped(undefined),
  };
  if (!isWhole(ownValue(setting))) return <input placeholder={t.unset} {...field} />;

  const known = [typedLast, ownValue(setting)].filter(isWhole).map(Number);
  const least = Math.min(0, ...known.map((number) => 2 * number), Number(value) || 0);
  const most = Math.max(10, ...known.map((number) => 2 * number), Number(value) || 0);
  return (
    <div class="value">
      <input
        type="range"
        aria-label={t.slider(name)}
        min={least}
        max={most}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <input type="number" {...field} />
    </div>
  );
}
