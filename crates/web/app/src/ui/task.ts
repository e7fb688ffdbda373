import type { CallOptions, Failure, Progress } from "coldroll";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { asFailure } from "../bench.ts";

export interface Task<T> {
  /** The latest value. It stays through later runs and their failures, so that a screen does not flicker. */
  value?: T;
  failure?: Failure;
  isRunning: boolean;
  progress?: Progress;
  /** Ends the run, whose failure is then `cancelled`. */
  stop(): void;
  retry(): void;
}

/** Runs `work` whenever its inputs change, and cancels the run before. Pass its options on to the workbench. */
export function useTask<T>(work: (options: CallOptions) => Promise<T>, inputs: unknown[]): Task<T> {
  const [state, setState] = useState<Omit<Task<T>, "stop" | "retry">>({ isRunning: true });
  const [tries, setTries] = useState(0);
  const running = useRef<AbortController | undefined>(undefined);

  useLayoutEffect(() => {
    const run = new AbortController();
    running.current = run;
    const update = (next: typeof state) => {
      if (running.current === run) setState(({ value }) => ({ value, ...next }));
    };
    setState((last) => ({ ...last, isRunning: true, progress: undefined }));
    work({ signal: run.signal, onProgress: (progress) => update({ isRunning: true, progress }) }).then(
      (value) => update({ isRunning: false, value }),
      (error) => update({ isRunning: false, failure: asFailure(error) }),
    );
    return () => {
      running.current = undefined;
      run.abort();
    };
  }, [...inputs, tries]);

  return { ...state, stop: () => running.current?.abort(), retry: () => setTries(tries + 1) };
}
