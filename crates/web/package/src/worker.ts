// The far end of a `WorkerWorkbench`.

import { Engine, type Order } from "./engine.js";
import type { Progress } from "./types.js";

export type Report = { progress: Progress } | { reply: string } | { crash: string };

/** The least time between two reports of progress, in milliseconds. */
const PACE = 100;

const engine = new Engine();
const report = (report: Report) => postMessage(report);

self.onmessage = ({ data: order }: MessageEvent<Order>) => {
  let last = performance.now();
  const watch = (progress: Progress) => {
    if (performance.now() - last < PACE) return;
    last = performance.now();
    report({ progress });
  };
  engine.run(order, watch).then(
    (reply) => report({ reply }),
    (error) => report({ crash: String(error) }),
  );
};
