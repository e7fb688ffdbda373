import "./die.css";

const TRIANGLE = "M20 3 38.5 36h-37z";
const SQUARE = "M9 3h22a6 6 0 0 1 6 6v22a6 6 0 0 1-6 6H9a6 6 0 0 1-6-6V9a6 6 0 0 1 6-6z";
const KITE = "M20 1 38 16v9L20 39 2 25v-9z";

/** The outline of each usual die. Any other is a disc. */
const OUTLINES: Record<number, string> = {
  4: TRIANGLE,
  6: SQUARE,
  8: "M20 1 39 20 20 39 1 20z",
  10: KITE,
  12: "M20 1.5 38.5 15 31.5 37h-23L1.5 15z",
  20: "M20 1 37 10.5v19L20 39 3 29.5v-19z",
  100: KITE,
};
const DISC = "M20 2a18 18 0 1 0 0 36 18 18 0 1 0 0-36z";

export interface DieProps {
  sides: number;
  /** What it shows. */
  face: number | string;
  tone?: "good" | "bad" | "hot" | "dropped";
  /** What the tone means, for a tooltip and a screen reader. */
  note?: string;
}

/** A die, which tumbles in when it is first drawn. Its size follows the font's. */
export function Die({ sides, face, tone, note }: DieProps) {
  const label = `d${sides}: ${face}${note ? `, ${note}` : ""}`;
  const size = Math.min(16, 44 / String(face).length);
  return (
    <svg class={`die ${tone ?? ""}`} viewBox="0 0 40 40" role="img">
      <title>{label}</title>
      <path d={OUTLINES[sides] ?? DISC} />
      <text x="20" y={sides === 4 ? 26 : 20.5} font-size={size}>
        {face}
      </text>
    </svg>
  );
}
