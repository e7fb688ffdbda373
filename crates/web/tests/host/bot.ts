// A bot under Node.

import { Failure, randomSeed, Workbench, WorkerWorkbench } from "coldroll";
import type { RunView } from "coldroll/schemas/run-view";

const bench = new Workbench();

const rolled = await bench.call({ roll: { dice: "2d20kh1+5", source: { faces: [4, 17] } } });
const total: number | undefined = rolled.results[0]?.total;

const started = await bench.call({ play: { subject: { text: "run" }, seed: randomSeed() } });
const view = started.results[0]?.view as RunView;

const refusal = await bench
  .call({ odds: { subjects: [{ text: "2d6 +" }] } })
  .catch((error) => error instanceof Failure && error.cause);

const endless = { simulate: { subjects: [{ text: "5000d6" }], trials: { count: 1e9 } } };
const stopped = await bench.call(endless, { onProgress: () => false }).catch((error: Failure) => error.cause);

const strict = new Workbench({ caps: { max_dice: 10 } });
const capped = await strict
  .call({ roll: { dice: "11d6", source: { seed: "1" }, notation: { max_dice: 11 } } })
  .catch((error: Failure) => error.problems[0]?.message);

// Node has no web workers.
const worker = new WorkerWorkbench();
const ask = () => worker.call({ outline: { text: "d6" } }).catch((error: Failure) => error.cause);
const asked = [await ask(), await ask(), ask()];
worker.close();
const inWorker = await Promise.all(asked);

// @ts-expect-error: the types know each request's fields
export const mistyped = () => bench.call({ odds: { subjects: "2d6" } });

console.log(JSON.stringify({ total, hasView: typeof view === "object", refusal, stopped, capped, inWorker }));
