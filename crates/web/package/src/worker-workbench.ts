import type { Order } from "./engine.js";
import { Failure } from "./error.js";
import { type CallOptions, Workbench } from "./workbench.js";
import type { Report } from "./worker.js";

/** How long a cancelled call may run on, in milliseconds. Most end sooner than a new worker starts. */
const GRACE = 40;

interface Job {
  order: Order;
  onProgress: CallOptions["onProgress"];
  resolve(reply: string): void;
  reject(failure: Failure): void;
}

/**
 * Answers requests in a web worker of its own, one at a time and in order, so that a page never
 * stalls. Cancelling ends the worker, and the calls that wait behind it get a new one.
 */
export class WorkerWorkbench extends Workbench {
  #worker: Worker | undefined;
  /** The job that is running, and then those that wait. */
  #jobs: Job[] = [];

  #isClosed = false;

  /** Ends the worker for good. Every call is cancelled, and so is any that is made later. */
  close(): void {
    this.#isClosed = true;
    for (const job of this.#jobs.splice(0)) job.reject(Failure.of("cancelled", "cancelled"));
    this.#replaceWorker();
  }

  protected override run(order: Order, options: CallOptions) {
    return new Promise<string>((resolve, reject) => {
      if (this.#isClosed) throw Failure.of("cancelled", "cancelled");
      const job = { order, onProgress: options.onProgress, resolve, reject };
      options.signal?.addEventListener("abort", () => this.#cancel(job), { once: true });
      if (this.#jobs.push(job) === 1) this.#start();
    });
  }

  #start(): void {
    if (!this.#jobs[0]) return;
    try {
      this.#worker ??= this.#newWorker();
      this.#worker.postMessage(this.#jobs[0].order);
    } catch (error) {
      this.#jobs[0].reject(Failure.of("unavailable", `no web worker could be started, so use Workbench: ${error}`));
      this.#replaceWorker();
    }
  }

  #newWorker(): Worker {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => this.#hear(event.data);
    worker.onerror = (event) => this.#hear({ crash: event.message ?? "the worker could not start" });
    return worker;
  }

  #hear(report: Report): void {
    const job = this.#jobs[0];
    if ("progress" in report) {
      if (job?.onProgress?.(report.progress) === false) this.#cancel(job);
    } else if ("reply" in report) {
      job?.resolve(report.reply);
      this.#jobs.shift();
      this.#start();
    } else {
      job?.reject(Failure.of("crashed", report.crash));
      this.#replaceWorker();
    }
  }

  #cancel(job: Job): void {
    job.reject(Failure.of("cancelled", "cancelled"));
    job.onProgress = undefined;
    if (this.#jobs[0] === job) {
      setTimeout(() => this.#jobs[0] === job && this.#replaceWorker(), GRACE);
    } else {
      this.#jobs = this.#jobs.filter((other) => other !== job);
    }
  }

  /** Drops the running job with its worker. */
  #replaceWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#jobs.shift();
    this.#start();
  }
}
