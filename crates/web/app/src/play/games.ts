// The visitor's games. A game is its save: each step sends that to the workbench, and stores the one that comes back.

import type { DescribedGame, File, Lang, ModuleName, Reply, SessionMessage, Subject } from "coldroll";
import { newBench } from "../bench.ts";
import { Shelf } from "../storage/shelf.ts";
import type { Draft } from "./setup/drafts.ts";

export interface Game {
  title: string;
  scenario: string;
  /** The command line's save. */
  save: string;
  /** What it was started from, unless it came as a save. */
  draft?: Draft;
}

export const games = new Shelf<Game>("games");

/** Plays. Hints have a worker of their own, so that a long one holds nothing up. */
export const bench = newBench();

const SAVE = "save.json";

/** A rules file does without the large module of the four systems. */
const moduleOf = ({ scenario }: Game): ModuleName => (scenario === "rules" ? "rules" : "games");

interface Asking {
  worker?: typeof bench;
  signal?: AbortSignal;
  tables?: File[];
}

/** A game's reply to each message, and its save after them. */
export async function ask(game: Game, messages: SessionMessage[], { worker = bench, signal, tables }: Asking = {}) {
  const play = { subject: { file: SAVE, text: game.save }, messages, tables };
  const { results, file, warnings } = await worker.call(
    { play },
    { module: tables ? "games" : moduleOf(game), signal },
  );
  return { replies: results, save: file ?? game.save, warnings };
}

export async function describe(game: Game, lang: Lang): Promise<DescribedGame> {
  const save = { name: SAVE, text: game.save };
  const { results } = await bench.call({ describe: { save, lang } }, { module: moduleOf(game) });
  return results[0] as DescribedGame;
}

/** Starts a scenario or opens a save, without storing it. With no seed, a scenario is played on real dice. */
export async function open(title: string, subject: Subject, set: string[] = [], seed?: string) {
  const { file, warnings } = await bench.call({ play: { subject, set, seed, messages: [{ seat: "game-master" }] } });
  const save = file ?? "";
  const { save: scenario, setup }: { save: string; setup: unknown } = JSON.parse(save);
  return { game: { title, scenario, save } satisfies Game, setup, warnings };
}

/** Sends one message, and stores its outcome before anyone is shown it. */
export async function step(id: string, message: SessionMessage, tables?: File[]): Promise<Reply | undefined> {
  const before = games.get(id);
  if (!before) return undefined;
  const { replies, save } = await ask(before, [message], { tables });
  const now = games.get(id);
  if (save === before.save) return replies[0];
  // If another tab has moved meanwhile, neither move is thrown away.
  if (now && now.save !== before.save && now.save !== save) games.add(now);
  games.put(id, { ...(now ?? before), save });
  return replies[0];
}
