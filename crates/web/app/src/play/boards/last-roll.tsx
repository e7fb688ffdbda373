import type { Throw } from "coldroll";
import { Die, type DieProps } from "../../ui/die.tsx";
import { useTable } from "../table.ts";

export interface Thrown {
  /** Its place in the log. */
  key: number;
  roll: Throw;
  /** The event that came of it. */
  event: unknown;
}

/** Every roll that the seat has seen, the latest last. */
export function useRolls(): Thrown[] {
  const happened = useTable().frame.reply.steps.flatMap((step) => step.happened);
  return happened.flatMap(({ roll }, key) => (roll ? [{ key, roll, event: happened[key + 1]?.event }] : []));
}

const MOST_DICE = 60;

/** A roll's dice, large. */
export function Tray({ thrown, look }: { thrown: Thrown; look?(index: number): Pick<DieProps, "tone" | "note"> }) {
  return (
    <div class="tray" key={thrown.key}>
      {thrown.roll.faces.slice(0, MOST_DICE).map((die, index) => (
        <Die key={index} {...die} {...look?.(index)} />
      ))}
    </div>
  );
}
