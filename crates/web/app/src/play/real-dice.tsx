import type { Wanted } from "coldroll";
import { words } from "../words.ts";

const t = words({
  faces: [(sides: number) => `What the d${sides} shows`, (sides: number) => `Что выпало на d${sides}`],
  next: [
    (number: number, sides: number) => `Die ${number}, a d${sides}: press its face, or type all the faces below.`,
    (number: number, sides: number) => `Кость ${number}, d${sides}: нажмите её грань или введите все грани ниже.`,
  ],
});

const MOST_FACES = 20;

/** Asks what a real die showed. */
export function RealDice({ wanted: { sides, given }, onFace }: { wanted: Wanted; onFace(face: number): void }) {
  const faces = sides <= MOST_FACES ? Array.from({ length: sides }, (_, index) => index + 1) : [];
  return (
    <fieldset class="faces" aria-label={t.faces(sides)}>
      <p class="muted small">{t.next(given + 1, sides)}</p>
      {faces.map((face) => (
        <button key={face} type="button" class="choice" onClick={() => onFace(face)}>
          <b>{face}</b>
        </button>
      ))}
    </fieldset>
  );
}
