// A program: the text in the editor, and all that is asked of it. Links and storage hold this, so a field is never
// renamed, and its usual value never changes. An older page ignores a new field, so a link that has one needs a new
// version.

import type { Dialect } from "coldroll";

export const DIALECTS = ["native", "roll20", "foundry", "avrae"] as const satisfies Dialect[];
const VIEWS = ["usual", "totals", "at-least", "at-most", "summary", "versus", "figure"] as const;
const MODES = ["set", "sweep", "tune"] as const;

export type View = (typeof VIEWS)[number];

/** What is done with one setting or `@name`. */
export interface Knob {
  name: string;
  mode: (typeof MODES)[number];
  /** Its value, or empty for the text's own. */
  value: string;
  /** The text's own value when this one was given. Once the text says otherwise, the text wins. */
  over: string;
  /** The values to sweep or to tune over, such as `1..6`. */
  range: string;
}

export const BLANK = {
  title: "",
  text: "",
  dialect: "native" as Dialect,
  knobs: [] as Knob[],
  /** What a tuning aims for: a number or a percentage. */
  target: "",

  view: "usual" as View,
  /** The figure of the `figure` view, such as `at-least=15`. */
  stat: "mean",
  /** The measure whose odds are shown, in place of the result. */
  of: "",
  log: false,
  exact: false,
  all: false,
  transposed: false,

  policy: "",
  /** `maximise NAME` or `minimise NAME`. */
  goal: "",
  /** The one part of a game's answer to show: a section, `distribution NAME` or `timeline NAME`. */
  part: "",
  longCard: false,

  simulate: false,
  trials: 100_000,
  seed: "0",
};

export type Program = typeof BLANK;

export const BLANK_KNOB: Knob = { name: "", mode: "set", value: "", over: "", range: "" };

export const MOST_TRIALS = 10_000_000;
const MOST_KNOBS = 200;

/** The fields of `given` that have the types of those of `blank`, and the rest from `blank`. */
function fitted<T extends object>(blank: T, given: unknown): T {
  const fields = Object.entries(blank).map(([key, usual]) => {
    const value: unknown = Reflect.get(Object(given), key);
    const fits = Array.isArray(usual) ? Array.isArray(value) : typeof value === typeof usual;
    return [key, fits ? value : usual];
  });
  return Object.fromEntries(fields);
}

const oneOf = <T>(choices: readonly [T, ...T[]], value: T) => (choices.includes(value) ? value : choices[0]);

/** A sound program from anything, since a link is a stranger's. It has no field that could raise a limit. */
export function readProgram(given: unknown): Program {
  const program = fitted(BLANK, given);
  const knobs = program.knobs.slice(0, MOST_KNOBS).map((knob) => fitted(BLANK_KNOB, knob));
  return {
    ...program,
    dialect: oneOf(DIALECTS, program.dialect),
    view: oneOf(VIEWS, program.view),
    knobs: knobs.map((knob) => ({ ...knob, mode: oneOf(MODES, knob.mode) })),
    trials: Math.min(MOST_TRIALS, Math.max(1, Math.round(program.trials))),
  };
}

/** Only the fields that are not at their usual values, which keeps a link short. */
export function trimmed(program: Partial<Program>): Partial<Program> {
  const isUsual = (key: string, value: unknown) => JSON.stringify(value) === JSON.stringify(Reflect.get(BLANK, key));
  return Object.fromEntries(Object.entries(program).filter(([key, value]) => key === "text" || !isUsual(key, value)));
}

export const knob = (name: string, fields: Partial<Knob>): Knob => ({ ...BLANK_KNOB, name, ...fields });
