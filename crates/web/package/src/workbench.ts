import { compile } from "./compile.js";
import { Engine, type Order, type Watcher } from "./engine.js";
import { Failure } from "./error.js";
import { type ModuleName, moduleOf, moduleOfSubjects, urlOf } from "./modules.js";
import type { Outlined, WorkbenchResponse } from "./schemas/workbench-response.js";
import type { Request, Response, ResultOf } from "./types.js";

export interface Options {
  /** Gives a compiled module, for a host that keeps the files of `coldroll/wasm/` in its own way. */
  load?: (name: ModuleName) => Promise<WebAssembly.Module>;
  /** The most that a request may ask of each limit, as in `{ max_dice: 1000 }`. Others stay at their usual values. */
  caps?: Record<string, number>;
}

export interface CallOptions {
  /** The module to ask, in place of the smallest that can answer. */
  module?: ModuleName;
  /** Hears of long work, many times a second. It stops the work by returning false. */
  onProgress?: Watcher;
  /** Cancels the call. Only a `WorkerWorkbench` can heed it in the middle of the work. */
  signal?: AbortSignal;
}

/** Answers requests on the thread that asks. Each module is loaded when it is first needed. */
export class Workbench {
  #load: NonNullable<Options["load"]>;
  #caps: string;
  #modules = new Map<ModuleName, Promise<WebAssembly.Module>>();
  #engine = new Engine();

  constructor({ load = (name) => compile(urlOf(name)), caps = {} }: Options = {}) {
    this.#load = load;
    this.#caps = JSON.stringify(caps);
  }

  /**
   * Answers a request.
   *
   * @throws {Failure} If it has no answer.
   */
  async call<R extends Request>(request: R, options: CallOptions = {}): Promise<Response<ResultOf<R>>> {
    const name = options.module ?? moduleOf(request);
    const module = await this.module(name);
    if (options.signal?.aborted) throw Failure.of("cancelled", "cancelled");
    const order = { name, module, request: JSON.stringify(request), caps: this.#caps };
    const reply: WorkbenchResponse = JSON.parse(await this.run(order, options));
    if ("problems" in reply) throw new Failure(reply.cause, reply.problems);

    // The smallest module tells what a text is, and then the one that knows it gives its settings.
    if ("outline" in request && !options.module) {
      const needed = moduleOfSubjects((reply.results[0] as Outlined).subjects);
      if (needed !== name) return this.call<R>(request, { ...options, module: needed });
    }
    return reply as Response<ResultOf<R>>;
  }

  /** Loads a module, which a host may do ahead of its first call. */
  module(name: ModuleName): Promise<WebAssembly.Module> {
    const module =
      this.#modules.get(name) ??
      this.#load(name).catch((error) => {
        this.#modules.delete(name);
        throw Failure.of("unavailable", error);
      });
    this.#modules.set(name, module);
    return module;
  }

  protected run(order: Order, options: CallOptions): Promise<string> {
    return this.#engine.run(order, options.onProgress).catch((error) => {
      throw Failure.of("crashed", error);
    });
  }
}
