// Asking the workbench about a program, as it is typed.

import type { CallOptions, Outlined, Request, Response } from "coldroll";
import { useState } from "preact/hooks";
import { newBench } from "../bench.ts";
import { type Task, useTask } from "../ui/task.ts";
import type { Program } from "./program.ts";
import { requestOf } from "./question.ts";

const solver = newBench();

/** For rolls and downloads, which need not wait for the solver. */
export const errands = newBench();

export interface Answer {
  request: Request;
  response: Response;
}

const NOTHING: Outlined = {
  kind: "dice",
  subjects: [],
  settings: [],
  has_choices: false,
  measures: [],
  goals: [],
  policies: [],
};

export async function outlineOf({ text, title, dialect }: Program, bench = errands, options: CallOptions = {}) {
  const draft = { text, name: title.trim() || undefined, notation: { dialect } };
  const { results } = await bench.call({ outline: draft }, options);
  return results[0] ?? NOTHING;
}

/** What the text holds, and the answer about it, which is null if it holds nothing. */
export function useAnswer(program: Program): [Outlined, Task<Answer | null>] {
  const [outline, setOutline] = useState(NOTHING);
  const task = useTask(
    async (options) => {
      const found = await outlineOf(program, solver, options);
      // A text with a slip in it seems to have no settings, and its controls should not vanish at every other key.
      const isBare = found.settings.length === 0 && !found.has_choices;
      setOutline((last) => (isBare && last.kind === found.kind ? { ...last, subjects: found.subjects } : found));
      const request = requestOf(program, found);
      const asked = { ...request, results: false, render: ["markdown" as const] };
      const response = found.subjects.length > 0 ? await solver.call(asked, options) : undefined;
      setOutline(found);
      return response ? { request, response } : null;
    },
    [JSON.stringify(program)],
  );
  return [outline, task];
}
