import type { Cause, Problem } from "./schemas/workbench-response.js";

/** Why a request has no answer. */
export class Failure extends Error {
  override name = "Failure";

  /**
   * @param cause The workbench's own cause; or `unavailable` if a module could not be loaded; or
   * `crashed` if it ran out of memory or its worker died. The next call starts afresh.
   * @param problems All that is wrong, with places and advice.
   */
  constructor(
    override readonly cause: Cause | "unavailable" | "crashed",
    readonly problems: Problem[],
  ) {
    super(problems.map((problem) => problem.message).join("\n"));
  }

  /** A failure with only a message. */
  static of(cause: Failure["cause"], error: unknown): Failure {
    const message = error instanceof Error ? error.message : String(error);
    return new Failure(cause, [{ message, advice: [] }]);
  }
}
