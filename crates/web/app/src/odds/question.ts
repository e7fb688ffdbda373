// The request that a program and its controls stand for.

import type { Adjustable, Outlined, Question, Request } from "coldroll";
import { BLANK_KNOB, type Knob, type Program, type View } from "./program.ts";

/** The solver's memory, in bytes. Its own limit is more than a phone gives a tab. */
const MEMORY = 500_000_000;
const LONG_CARD = 60;

/** The value of an `@name` that has been given none. */
const UNSET = "1";

export const ownValue = ({ value }: Adjustable) => (value === null ? UNSET : String(value));

/** What is done with a setting, with the value that is in force. */
export function knobOf(program: Program, setting: Adjustable): Knob {
  const own = ownValue(setting);
  const knob = program.knobs.find(({ name }) => name === setting.name) ?? { ...BLANK_KNOB, name: setting.name };
  const isInForce = knob.value !== "" && (knob.over === "" || knob.over === own);
  return isInForce ? knob : { ...knob, value: own };
}

/** `NAME=VALUE` for each of these settings that the text does not give that value itself. */
export function valuesOf(program: Program, settings: Adjustable[]): string[] {
  return settings.flatMap((setting) => {
    const { name, value } = knobOf(program, setting);
    return setting.value === null || value !== ownValue(setting) ? [`${name}=${value}`] : [];
  });
}

export const isDice = ({ kind, has_choices }: Outlined) => kind === "dice" && !has_choices;

/** The settings that are swept or tuned, in the order in which that was asked for. */
export const variedKnobs = (program: Program, { settings }: Outlined) =>
  program.knobs.filter(({ name, mode }) => mode !== "set" && settings.some((setting) => setting.name === name));

/** The views that suit a program. For a game or a sweep, the usual one is not the chance of each total. */
export function viewsOf(program: Program, outline: Outlined): View[] {
  const varied = variedKnobs(program, outline);
  if (tuningOf(program, outline)) return ["usual", "figure"];
  const totals: View[] = outline.has_choices || varied.length > 0 ? ["totals"] : [];
  const versus: View[] = outline.subjects.length > 1 ? ["versus"] : [];
  return ["usual", ...totals, "at-least", "at-most", "summary", ...versus, "figure"];
}

export function viewOf(program: Program, outline: Outlined): View {
  return viewsOf(program, outline).includes(program.view) ? program.view : "usual";
}

export function methodOf(program: Program, outline: Outlined): "odds" | "solve" | "simulate" {
  if (program.simulate) return "simulate";
  return outline.has_choices && viewOf(program, outline) === "usual" ? "solve" : "odds";
}

/** The number or the percentage that a tuning aims for, if it can be read. */
export function targetOf({ target }: Program): number | undefined {
  const number = Number(target.replace(",", ".").replace(/\s*%\s*$/, "e-2"));
  return target.trim() !== "" && Number.isFinite(number) ? number : undefined;
}

/** Until it has a target, a setting that is tuned is only swept. */
export function tuningOf(program: Program, outline: Outlined): Question["tune"] {
  const [only, ...others] = variedKnobs(program, outline);
  const target = targetOf(program);
  const canTune = only?.mode === "tune" && others.length === 0 && outline.subjects.length === 1;
  if (!canTune || target === undefined) return undefined;
  return { vary: `${only.name}=${only.range}`, target };
}

/** `maximise won` as its two parts. */
const split = (text: string) => [text.split(" ", 1)[0], text.slice(text.indexOf(" ") + 1)] as const;

function strategyOf({ policy, goal }: Program, { policies, goals }: Outlined): Question["strategy"] {
  const [way, name] = split(goal);
  return {
    policy: policies.includes(policy) || policy === "best" ? policy : undefined,
    maximise: way === "maximise" && goals.includes(name) ? name : undefined,
    minimise: way === "minimise" && goals.includes(name) ? name : undefined,
    limit: { memory: MEMORY },
  };
}

export const SECTIONS = ["card", "tactics", "endings", "measures", "length"] as const;

function partsOf({ part, longCard }: Program, { measures }: Outlined): Question["parts"] {
  const [kind, name] = split(part);
  return {
    show: SECTIONS.filter((section) => section === part),
    distribution: kind === "distribution" && measures.includes(name) ? [name] : [],
    timeline: kind === "timeline" && measures.includes(name) ? [name] : [],
    lines: longCard ? LONG_CARD : undefined,
  };
}

/** Whether a view has a row for each total, which can be transposed or given in full. */
export const listsTotals = (view: View) => !["summary", "versus", "figure"].includes(view);

function layoutOf(program: Program, outline: Outlined): Question["view"] {
  const view = viewOf(program, outline);
  const of = outline.measures.includes(program.of) ? program.of : undefined;
  if (view === "figure") return { of, stat: program.stat };
  if (view === "summary" || view === "versus") return { of, layout: view };
  return {
    of,
    all: program.all,
    layout: program.transposed ? "transposed" : view === "totals" ? "totals" : undefined,
    reading: view === "at-least" || view === "at-most" ? view : undefined,
  };
}

/** It has only the options that its method heeds, since the workbench refuses any other. */
export function requestOf(program: Program, outline: Outlined): Request {
  const varied = variedKnobs(program, outline);
  const fixed = outline.settings.filter((setting) => !varied.some(({ name }) => name === setting.name));
  const tune = tuningOf(program, outline);
  const question: Question = {
    subjects: outline.subjects,
    set: valuesOf(program, fixed),
    sweep: tune ? [] : varied.map(({ name, range }) => `${name}=${range}`),
    tune,
    // One subject is its own title.
    look: { log: program.log, title: outline.subjects.length > 1 ? program.title.trim() || undefined : undefined },
    ...(isDice(outline) ? { notation: { dialect: program.dialect } } : { strategy: strategyOf(program, outline) }),
  };
  const parts = isDice(outline) ? undefined : partsOf(program, outline);
  const { exact, trials: count, seed } = program;
  switch (methodOf(program, outline)) {
    case "odds":
      return { odds: { ...question, exact, view: layoutOf(program, outline) } };
    case "solve":
      return { solve: { ...question, exact, parts } };
    case "simulate":
      return { simulate: { ...question, parts, trials: { count, seed: seed.trim() || "0" } } };
  }
}
