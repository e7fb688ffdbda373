// A page that a bundler builds, which asks on its own thread and in a worker.

import { Workbench, WorkerWorkbench } from "coldroll";

for (const bench of [new Workbench(), new WorkerWorkbench()]) {
  const { results } = await bench.call({
    solve: { subjects: [{ file: "pick.roll", text: "return choose(3, roll('d6'))" }] },
  });
  document.body.append(`${results[0]?.value};`);
}
