import type { Subject } from "./schemas/workbench-request.js";
import type { Request } from "./types.js";

/** The modules. Each has dice, and `games` has everything. */
export type ModuleName = "dice" | "rules" | "tables" | "games";

/** The built-in scenarios. */
export const SCENARIOS = ["run", "hacker", "apps", "netrun", "duel", "heat", "stream"] as const;

/** Where a module is. Each address is written out, so that a bundler finds it. */
export function urlOf(name: ModuleName): URL {
  return {
    dice: new URL("../wasm/dice.wasm", import.meta.url),
    rules: new URL("../wasm/rules.wasm", import.meta.url),
    tables: new URL("../wasm/tables.wasm", import.meta.url),
    games: new URL("../wasm/games.wasm", import.meta.url),
  }[name];
}

/** The smallest module that knows all of these subjects. */
export function moduleOfSubjects(subjects: Subject[] = []): ModuleName {
  const needs = subjects.map(({ file, text = "" }) => {
    if (file) return /\.roll(\.txt)?$/i.test(file) ? "rules" : "games";
    const name = text.split(":").at(-1)?.trim().toLowerCase();
    return SCENARIOS.some((scenario) => scenario === name) ? "games" : "dice";
  });
  return (["games", "rules"] as const).find((name) => needs.includes(name)) ?? "dice";
}

/** The smallest module that can answer a request. */
export function moduleOf(request: Request): ModuleName {
  if ("table" in request) return "tables";
  if ("roll" in request) return request.roll.file ? "rules" : "dice";
  if ("odds" in request) return moduleOfSubjects(request.odds.subjects);
  if ("solve" in request) return moduleOfSubjects(request.solve.subjects);
  if ("simulate" in request) return moduleOfSubjects(request.simulate.subjects);
  if ("outline" in request) return "dice";
  if ("new" in request && request.new.name === "rules") return "rules";

  const subject = "play" in request ? request.play.subject : "check" in request && request.check.subject;
  return subject && moduleOfSubjects([subject]) === "rules" ? "rules" : "games";
}
