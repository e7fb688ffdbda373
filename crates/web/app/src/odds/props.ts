import type { Outlined } from "coldroll";
import type { Task } from "../ui/task.ts";
import type { Answer } from "./answer.ts";
import type { Program } from "./program.ts";

/** What each part of the screen is drawn from. */
export interface DeskProps {
  program: Program;
  outline: Outlined;
}

export interface AnswerProps extends DeskProps {
  task: Task<Answer | null>;
}
