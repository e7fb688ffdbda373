import { useId } from "preact/hooks";
import type { Choosing } from "./field.tsx";
import "./segmented.css";

/** One of a few choices, all in view. They are radio buttons, so the arrow keys move between them. */
export function Segmented<T extends string>({ label, value, options, onChange }: Choosing<T>) {
  const group = useId();
  return (
    <div class="segmented sideways" role="radiogroup" aria-label={label}>
      {options.map(([option, name]) => (
        <label key={option}>
          <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
          {name}
        </label>
      ))}
    </div>
  );
}
