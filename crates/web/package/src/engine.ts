import bind from "../wasm/bind.js";
import type { ModuleName } from "./modules.js";
import type { Progress } from "./types.js";

/** Hears of long work, and stops it by returning false. */
// biome-ignore lint/suspicious/noConfusingVoidType: a watcher need not return anything
export type Watcher = (progress: Progress) => boolean | void;

interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  call(request: string, caps: string): string;
}

/** A call, with its request and the host's caps in JSON. */
export interface Order {
  name: ModuleName;
  module: WebAssembly.Module;
  request: string;
  caps: string;
}

/** Runs modules on this thread. */
export class Engine {
  #instances = new Map<ModuleName, Promise<Bindings>>();
  #watcher: Watcher | undefined;
  #panic: string | undefined;

  async run({ name, module, request, caps }: Order, watcher?: Watcher): Promise<string> {
    const instance = this.#instances.get(name) ?? this.#instantiate(module);
    this.#instances.set(name, instance);
    try {
      const bindings = await instance;
      [this.#watcher, this.#panic] = [watcher, undefined];
      return bindings.call(request, caps);
    } catch (error) {
      // A trap leaves the instance's stack and heap as they stood.
      this.#instances.delete(name);
      throw this.#panic ? new Error(this.#panic) : error;
    }
  }

  async #instantiate(module: WebAssembly.Module): Promise<Bindings> {
    const bindings = bind({
      progress: (unit: string, done: number, total?: number) => this.#watcher?.({ unit, done, total }) !== false,
      panicked: (message: string) => {
        this.#panic = message;
      },
    }) as Bindings;
    await bindings({ module_or_path: module });
    return bindings;
  }
}
