// Seeded properties of a link's decoder, which needs no browser. `LINK_CASES` makes the run longer.

import { deepStrictEqual, ok } from "node:assert/strict";
import { test } from "@playwright/test";
import { BadLink, pack, unpack } from "../app/src/link.ts";
import { BLANK, BLANK_KNOB, MOST_TRIALS, readProgram, trimmed } from "../app/src/odds/program.ts";

const CASES = Number(process.env.LINK_CASES ?? 200);
const KEYS = [...Object.keys(BLANK), ...Object.keys(BLANK_KNOB), "__proto__", "constructor"];
const LEAVES = [null, true, false, 0, -1, 0.5, 1e300, "", "2d6", "кубы 🎲", "\ud800", "versus", "roll20", "sweep"];

test("a link opens as the program that it holds, or is refused as a bad one", async () => {
  test.setTimeout(0);
  let state = 1;
  const below = (end: number) => {
    state = (state * 48271) % 2147483647;
    return state % end;
  };
  const some = <T>(make: () => T) => Array.from({ length: below(8) }, make);
  const fields = (depth: number) => Object.fromEntries(some(() => [KEYS[below(KEYS.length)], value(depth - 1)]));
  const value = (depth: number): unknown => {
    if (depth <= 0 || below(3) > 0) return LEAVES[below(LEAVES.length)];
    return below(2) ? fields(depth) : some(() => fields(depth - 1));
  };

  for (let done = 0; done < CASES; done++) {
    const given = fields(4);
    const link = await pack(given);
    deepStrictEqual(await unpack(link), given);

    const program = readProgram(given);
    ok(Number.isInteger(program.trials) && program.trials >= 1 && program.trials <= MOST_TRIALS, link);
    deepStrictEqual(readProgram(await unpack(await pack(trimmed(program)))), program);

    const at = below(link.length);
    const damaged = link.slice(0, at) + some(() => "Aa1-_.%é"[below(8)]).join("") + link.slice(at + below(4));
    const opened = await unpack(damaged).catch((error: unknown) => error);
    if (!(opened instanceof BadLink)) deepStrictEqual(opened, given, damaged);
  }
});
