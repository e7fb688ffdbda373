// A control for each sort of single value. A typed one reports when it is left, or on Enter.

import type { Text } from "coldroll";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { words } from "../../words.ts";
import { inWords } from "../table.ts";
import { labelOf } from "./labels.ts";
import { isTable, type Shape } from "./shape.ts";

const t = words({
  usual: ["not set", "не задано"],
  yes: ["yes", "да"],
  no: ["no", "нет"],
});

export interface ControlProps {
  label: string;
  shape: Shape;
  value: unknown;
  onChange(value: unknown): void;
}

/** A value in a few words. One that is a table goes by its name. */
export function textOf(value: unknown): string {
  if (!isTable(value)) return String(value ?? "");
  return "en" in value ? inWords(value as Text) : textOf(value.name ?? value.card ?? value.text ?? value.id);
}

export function Single(props: ControlProps) {
  const { label, shape, value, onChange } = props;
  if (shape.type === "flag" && !shape.isOptional) {
    return (
      <label class="flag" title={shape.about}>
        <input type="checkbox" checked={value === true} onChange={(event) => onChange(event.currentTarget.checked)} />
        {label}
      </label>
    );
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class={`field ${shape.type}`} title={shape.about}>
      <span>{label}</span>
      {shape.type === "flag" || shape.choices ? <Picked {...props} /> : <Typed {...props} />}
    </label>
  );
}

function Picked({ label, shape: { choices, isOptional }, value, onChange }: ControlProps) {
  const listed = choices?.map((choice) => [choice, labelOf(choice)] as const) ?? [
    [true, t.yes] as const,
    [false, t.no] as const,
  ];
  const options = isOptional || value === undefined ? [[null, t.usual] as const, ...listed] : listed;
  return (
    <select
      aria-label={label}
      value={String(value ?? null)}
      onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.[0])}
    >
      {options.map(([option, name]) => (
        <option key={option} value={String(option)}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Typed({ shape: { type, isOptional, options }, value, onChange }: ControlProps) {
  const given = textOf(value);
  const [text, setText] = useState(given);
  useLayoutEffect(() => setText(given), [given]);
  const list = useId();
  const report = ({ currentTarget: { value: text } }: { currentTarget: HTMLInputElement }) => {
    if (text.trim() !== "") onChange(type === "number" ? Number(text) : text);
    else if (isOptional || type === "text") onChange(isOptional ? null : "");
    else setText(given);
  };
  return (
    <>
      <input
        type={type === "number" ? "number" : "text"}
        value={text}
        placeholder={isOptional ? t.usual : undefined}
        list={options && list}
        autocomplete="off"
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={report}
      />
      <Suggestions id={list} options={options} />
    </>
  );
}

export function Suggestions({ id, options }: { id: string; options: string[] | undefined }) {
  if (!options) return null;
  return (
    <datalist id={id}>
      {options.map((option) => (
        <option key={option} value={option} />
      ))}
    </datalist>
  );
}
