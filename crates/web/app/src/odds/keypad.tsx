import type { Typist } from "../editor/editor.tsx";
import { inLang, type Pair, words } from "../words.ts";

const t = words({ keypad: ["Dice keys", "Клавиши костей"] });

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20"];

const SIGNS: [text: string, about: Pair][] = [
  [" + ", ["add", "прибавить"]],
  ["kh", ["keep the highest: 4d6kh3", "оставить старшие: 4d6kh3"]],
  ["kl", ["keep the lowest: 2d20kl", "оставить младшие: 2d20kl"]],
  ["!", ["explode: 3d6!", "взрыв: 3d6!"]],
  [">=", ["count successes: 8d10>=7", "считать успехи: 8d10>=7"]],
  ["@", ["a setting with a slider: d20 + @bonus", "параметр с ползунком: d20 + @bonus"]],
];

/** After a bare number a die takes it as its count. After any other term it is added. */
const joined = (die: string) => (before: string) => (/([\p{L}!%\]]\d*|[<=>]\d+)$/u.test(before) ? ` + ${die}` : die);

/** The signs that a phone's keyboard hides. Pressing one leaves the focus in the editor. */
export function Keypad({ type }: Typist) {
  const key = (label: string, text: (before: string) => string, title?: string) => (
    <button
      key={label}
      type="button"
      title={title}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => type(text)}
    >
      {label}
    </button>
  );
  return (
    <fieldset class="keypad sideways" aria-label={t.keypad}>
      {DICE.map((die) => key(die, joined(die)))}
      {SIGNS.map(([text, about]) => key(text.trim(), () => text, inLang(about)))}
    </fieldset>
  );
}
