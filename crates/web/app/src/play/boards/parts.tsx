// The pieces that every board is made of.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/dialog.tsx";
import { inWords, useTable } from "../table.ts";

export type Tone = "accent" | "good" | "warn" | "bad" | "neon" | "plain";

export const signed = (number: number) => (number < 0 ? `−${-number}` : `+${number}`);

interface PanelProps {
  title: ComponentChildren;
  /** What stands at the other end of its heading. */
  aside?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

export function Panel({ title, aside, class: look = "", children }: PanelProps) {
  return (
    <section class={`panel stack ${look}`}>
      <header class="row">
        <h2 class="grow">{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Tag({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`tag ${tone}`}>{children}</span>;
}

/** Figures, each under its label. */
export function Stats({ of }: { of: [label: string, value: ComponentChildren][] }) {
  return (
    <dl class="stats">
      {of.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A bar that empties, such as HP. */
export function Meter({
  label,
  value,
  most,
  tone = "good",
}: {
  label: string;
  value: number;
  most: number;
  tone?: Tone;
}) {
  const share = Math.max(0, Math.min(1, value / Math.max(1, most)));
  return (
    <p class={`meter ${tone}`}>
      <span>{label}</span>
      <i style={{ "--share": `${share * 100}%` }} />
      <b>{`${value}/${most}`}</b>
    </p>
  );
}

const MOST_CELLS = 40;

/** A row of cells, in runs of a look each. It is a picture of figures that stand beside it. */
export function Cells({ runs, class: look = "" }: { runs: [look: string, count: number][]; class?: string }) {
  const total = runs.reduce((sum, [, count]) => sum + Math.max(0, count), 0);
  // Past what can be counted by eye, each run is one long cell.
  const cells = runs.flatMap(([look, count]) => {
    if (count <= 0) return [];
    return total > MOST_CELLS ? [{ look, count }] : Array.from({ length: count }, () => ({ look, count: 1 }));
  });
  return (
    <span class={`cells ${look}`} aria-hidden="true">
      {cells.map(({ look, count }, index) => (
        <i key={index} class={look} style={{ flexGrow: count }} />
      ))}
    </span>
  );
}

/** A card's name, which opens the card. */
export function CardName({ id, otherwise = id }: { id: string; otherwise?: string }) {
  const [isOpen, setOpen] = useState(false);
  const card = useTable().frame.cards.find((card) => card.id === id);
  if (!card) return <span class="card-name">{otherwise}</span>;
  return (
    <>
      <button type="button" class="card-name" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {inWords(card.name)}
      </button>
      {isOpen && (
        <Dialog title={inWords(card.name)} onClose={() => setOpen(false)}>
          <p class="eyebrow">{card.kind}</p>
          <p>{card.description}</p>
          <dl class="details">
            {card.details.map(([heading, text], index) => (
              <div key={index}>
                <dt>{heading}</dt>
                <dd>{text}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}

/** What a card does, in its own words. */
export function CardText({ id }: { id: string }) {
  const card = useTable().frame.cards.find((card) => card.id === id);
  return card?.description ? <p class="card-text">{card.description}</p> : null;
}
