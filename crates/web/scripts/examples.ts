// The programs that the manual's commands stand for.

import { parseArgs } from "node:util";
import { knob, type Program, type View } from "../app/src/odds/program.ts";

const VIEWS = ["at-least", "at-most", "summary", "versus"] as const satisfies View[];

const options = <Name extends string, const Kind>(names: readonly Name[], kind: Kind) =>
  Object.fromEntries(names.map((name) => [name, kind])) as Record<Name, Kind>;

const OPTIONS = {
  ...options([...VIEWS, "exact", "log", "all", "transposed"], { type: "boolean" }),
  ...options(["set", "var", "sweep", "show", "distribution", "timeline"], { type: "string", multiple: true }),
  ...options(["stat", "of", "policy", "maximise", "minimise", "vary", "target", "dialect"], { type: "string" }),
  ...options(["trials", "seed", "title", "format", "x-label", "y-label", "expect"], { type: "string" }),
};

/** The words of a command as a shell would split them, up to a comment or a redirection. */
function wordsOf(command: string): string[] {
  const words = command.match(/(?:'[^']*'|[^\s'])+/g) ?? [];
  const end = words.findIndex((word) => /^[#>|]/.test(word));
  return words.slice(0, end < 0 ? undefined : end).map((word) => word.replaceAll("'", ""));
}

function read(command: string) {
  try {
    return parseArgs({ args: wordsOf(command), options: OPTIONS, allowPositionals: true });
  } catch {
    return undefined;
  }
}

/** The program for a command, if the page can ask the same. `files` are those that its page of the manual gives. */
export function programOf(command: string, files: Map<string, string>): Partial<Program> | undefined {
  const { values: given, positionals: [name, verb = "", ...subjects] = [] } = read(command) ?? {};
  if (!given || name !== "coldroll" || !["odds", "solve", "simulate", "tune"].includes(verb)) return undefined;
  const file = subjects.find((subject) => /\.(roll|toml|json)$/.test(subject));
  const text = file ? subjects.length === 1 && files.get(file) : subjects.join("\n");
  if (!text) return undefined;

  const knobs = (texts: string[] | undefined, mode: "set" | "sweep" | "tune") =>
    (texts ?? []).map((text) => {
      const [, name = "", value] = /^([^=]*)=(.*)/.exec(text) ?? [];
      return knob(name, mode === "set" ? { value } : { mode, range: value });
    });
  const prefixed = (prefix: string, names: (string | undefined)[] = []) =>
    names.flatMap((name) => (name ? [prefix + name] : []));
  const parts = [
    ...(given.show ?? []),
    ...prefixed("distribution ", given.distribution),
    ...prefixed("timeline ", given.timeline),
  ];
  const usual = verb === "odds" && file && !given.sweep ? "totals" : "usual";
  return {
    text,
    title: given.title ?? file?.replace(/\.\w+$/, ""),
    dialect: given.dialect as Program["dialect"],
    knobs: [
      ...knobs(given.set ?? given.var, "set"),
      ...knobs(given.sweep, "sweep"),
      ...knobs(prefixed("", [given.vary]), "tune"),
    ],
    target: given.target,
    view: given.stat ? "figure" : (VIEWS.find((view) => given[view]) ?? (given.of ? "totals" : usual)),
    stat: given.stat,
    of: given.of,
    log: given.log,
    exact: given.exact,
    all: given.all,
    transposed: given.transposed,
    policy: given.policy,
    goal: [...prefixed("maximise ", [given.maximise]), ...prefixed("minimise ", [given.minimise])][0],
    part: parts.length === 1 ? parts[0] : undefined,
    simulate: verb === "simulate" || given.trials !== undefined,
    trials: given.trials === undefined ? undefined : Number(given.trials),
    seed: given.seed,
  };
}
