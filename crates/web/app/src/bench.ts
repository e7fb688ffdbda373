// The page's way to the workbench.

import { Failure, type ModuleName, Workbench, WorkerWorkbench } from "coldroll";

const modules = new Workbench();

/** Fetches and compiles a module, once for the whole page. */
export const loadModule = (name: ModuleName) => modules.module(name);

/** A workbench in a worker of its own, so that stopping its work disturbs no other. */
export const newBench = () => new WorkerWorkbench({ load: loadModule });

/** Whatever was thrown, as a failure that can be shown. */
export const asFailure = (error: unknown) => (error instanceof Failure ? error : Failure.of("refused", error));
