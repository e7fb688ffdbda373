import { useEffect, useId, useRef } from "preact/hooks";
import type { Choosing } from "./field.tsx";
import "./segmented.css";

/** One of a few choices, all in view. They are radio buttons, so the arrow keys move between them. */
export function Segmented<T extends string>({ label, value, options, onChange }: Choosing<T>) {
  const group = useId();
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const chosen = row.current?.querySelector(":checked")?.parentElement;
    if (row.current && chosen)
      row.current.scrollLeft = chosen.offsetLeft - (row.current.clientWidth - chosen.clientWidth) / 2;
  }, [value, options.length]);
  return (
    <div ref={row} class="segmented sideways" role="radiogroup" aria-label={label}>
      {options.map(([option, name]) => (
        <label key={option}>
          <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
          {name}
        </label>
      ))}
    </div>
  );
}
