export { Failure } from "./error.js";
export { type ModuleName, SCENARIOS } from "./modules.js";
export type { SessionMessage } from "./schemas/session-message.js";
export type {
  Dialect,
  File,
  Lang,
  New,
  Question,
  Subject,
  TableFile,
  TableRequest,
} from "./schemas/workbench-request.js";
export type * from "./schemas/workbench-response.js";
export type { Progress, Request, Response, ResultOf } from "./types.js";
export { type CallOptions, type Options, Workbench } from "./workbench.js";
export { WorkerWorkbench } from "./worker-workbench.js";

/** A fresh seed for a roll or a game. Seeds are strings, since JavaScript rounds large numbers. */
export function randomSeed(): string {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}
