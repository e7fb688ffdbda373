// WebAssembly has 32-bit pointers and its own arithmetic library. Neither may change a result.

import { writeFileSync } from "node:fs";
import { type Dialect, type Request, SCENARIOS, Workbench } from "coldroll";
import { coldroll, expect, test } from "./harness.ts";

const bench = new Workbench();
const seed = "7";

const lines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

async function expectSame(request: Request, args: string[]): Promise<void> {
  const printed = lines(coldroll([...args, "--format", "json"]));
  expect.soft((await bench.call(request)).results, args.join(" ")).toEqual(printed);
}

const ROLLS: [Dialect, string][] = [
  ["native", "1d20+5"],
  ["native", "8d6!"],
  ["native", "10d10>=8"],
  ["native", "4dF + d66 + d%"],
  ["native", "let a = d6+1; max(a, d8!!) * (d4)d4"],
  ["native", "2d4000000000"],
  // These lie on each side of the line between sampling from a table and rolling die by die.
  ["native", "10d10!!kh5"],
  ["native", "30d10!!kh5"],
  ["native", "straight(8d10r1)"],
  ["roll20", "{3d6r1, 2d8!p}kh1"],
  ["foundry", "5d10x10cs>=8"],
  ["avrae", "4d6ro1mi2e6"],
];

test("dice roll and sample as at the command line", async () => {
  for (const [dialect, text] of ROLLS) {
    const [notation, flags] = [{ dialect }, [text, "--dialect", dialect, "--seed", seed]];
    await expectSame({ roll: { dice: text, notation, times: 6, source: { seed } } }, [
      "roll",
      ...flags,
      "--times",
      "6",
    ]);
    const simulate = { subjects: [{ text }], notation, trials: { count: 200, seed } };
    await expectSame({ simulate }, ["simulate", ...flags, "--trials", "200"]);
  }
});

test("exact odds and best play are the command line's", async () => {
  for (const text of ["100d6", "20d10kh10", "matches(12d6)", "2d6! - d8!"]) {
    await expectSame({ odds: { subjects: [{ text }] } }, ["odds", text]);
  }
  for (const text of ["run", "apps"]) {
    await expectSame({ solve: { subjects: [{ text }], exact: true } }, ["solve", text, "--exact"]);
  }
});

test("each game simulates as at the command line", async () => {
  for (const text of SCENARIOS.filter((name) => name !== "hacker")) {
    const simulate = { subjects: [{ text }], trials: { count: 64, seed } };
    await expectSame({ simulate }, ["simulate", text, "--trials", "64", "--seed", seed]);
  }
});

test("tables and architectures come out as at the command line", async () => {
  const text = "|2d6|Cellar|\n|-|-|\n|2-7|[[1d4]] rats|\n|8+|[[Gems]]|\n\n|Gems|Weight|\n|-|-|\n|opal|3|\n|jet|2|\n";
  const name = test.info().outputPath("cellar.md");
  writeFileSync(name, text);
  const table = { files: [{ name, text }], table: "Cellar", action: { roll: { times: 8, source: { seed } } } };
  await expectSame({ table }, ["table", "roll", name, "--table", "Cellar", "--times", "8", "--seed", seed]);
  await expectSame({ architecture: { seed } }, ["architecture", "--seed", seed]);
});

test("the deepest nesting is answered or refused, and overflows no stack", async () => {
  const nested = (depth: number) => ({
    odds: { subjects: [{ text: `${"(1+".repeat(depth)}d6${")".repeat(depth)}` }] },
  });
  expect((await bench.call(nested(250))).results).toMatchObject([{ mean: 253.5 }]);
  await expect(bench.call(nested(5000))).rejects.toMatchObject({ cause: "refused" });
});
