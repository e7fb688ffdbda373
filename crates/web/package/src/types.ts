import type { SessionMessage } from "./schemas/session-message.js";
import type { Play, TableAction, WorkbenchRequest } from "./schemas/workbench-request.js";
import type * as Out from "./schemas/workbench-response.js";

/** A question for the workbench: an object with one key, such as `odds` or `roll`. */
export type Request =
  Exclude<WorkbenchRequest, { play: unknown }> | { play: Omit<Play, "messages"> & { messages?: SessionMessage[] } };

/** The answer to a request, with results of the type that it gives. */
export type Response<Result = Out.Output> = Omit<Exclude<Out.WorkbenchResponse, Out.Failure>, "results"> & {
  results: Result[];
};

interface Results {
  roll: Out.Rolled | Out.RolledFile;
  odds: Out.Odds | Out.Versus;
  solve: Out.Answer;
  simulate: Out.Answer | Out.Sampled;
  merge: Out.Answer;
  play: Out.Reply;
  describe: Out.DescribedGame;
  check: Out.Checked;
  outline: Out.Outlined;
  show: Out.Shown;
  sheet: Out.Sheets;
}

type TableResult<Action extends TableAction | undefined> = Action extends { roll: unknown }
  ? Out.TableRolled
  : Action extends "odds" | "nested-odds"
    ? Out.TableOdds
    : Action extends "check"
      ? Out.TableFlaw
      : Action extends "list"
        ? Out.TableListed
        : unknown;

/** The type of the results of a request. */
export type ResultOf<R extends Request> = R extends { table: { action: infer Action extends TableAction } }
  ? TableResult<Action>
  : R extends { roll: { file?: null; dice: string } }
    ? Out.Rolled
    : [keyof R & keyof Results] extends [never]
      ? unknown
      : Results[keyof R & keyof Results];

/** How far long work has come. */
export interface Progress {
  /** What is counted: `states`, `trials`, `steps`, `settings`, `rolls` or `messages`. */
  unit: string;
  done: number;
  /** How many there are at most, if that is known. */
  total: number | undefined;
}
