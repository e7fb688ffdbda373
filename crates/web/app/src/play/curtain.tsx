import type { DescribedGame } from "coldroll";
import { EyeOff } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { words } from "../words.ts";
import { hasRivals, isSame } from "./seats.ts";
import { seatName } from "./table.ts";

const t = words({
  pass: [(name: string) => `Pass the screen on: ${name}`, (name: string) => `Передайте экран: ${name}`],
  whoever: ["whoever is next", "тому, чей ход"],
  why: ["They may see what others must not.", "Дальше может быть то, что другим видеть нельзя."],
  take: ["I have it: show my seat", "Экран у меня: показать"],
});

/** Covers the table while the screen passes between two seats that keep secrets from each other. */
export function Curtain({ described, onTake }: { described: DescribedGame; onTake(): void }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  // Among rivals, even whose turn it is may be a secret.
  const next = hasRivals(described) ? undefined : described.seats.find(({ seat }) => isSame(seat, described.awaited));
  return (
    <section class="panel curtain">
      <EyeOff />
      <h2 ref={heading} tabIndex={-1}>
        {t.pass(next ? seatName(next.seat, next.name) : t.whoever)}
      </h2>
      <p class="muted">{t.why}</p>
      <button type="button" class="button primary" onClick={onTake}>
        {t.take}
      </button>
    </section>
  );
}
