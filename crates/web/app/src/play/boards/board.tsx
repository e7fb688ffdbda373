import type { ComponentType } from "preact";
import { words } from "../../words.ts";
import type { Frame } from "../frame.ts";
import { useTable } from "../table.ts";
import { AppsBoard } from "./apps.tsx";
import { HackerBoard, placeInHacker } from "./hacker.tsx";
import { HeatBoard, placeInHeat } from "./heat.tsx";
import { DuelBoard, NetrunBoard, placeInNetrun } from "./netrun.tsx";
import { RulesBoard } from "./rules.tsx";
import { RunBoard } from "./run.tsx";
import { placeInStream, StreamBoard } from "./stream.tsx";
import "./boards.css";

const t = words({ notYet: ["The game begins with a roll.", "Игра начинается с броска."] });

interface Kind {
  Drawing: ComponentType<{ view: never }>;
  /** The place on the board that draws this action's button, if any does. */
  place?(action: never, view: never): string | undefined;
}

const KINDS: Record<string, Kind> = {
  run: { Drawing: RunBoard },
  apps: { Drawing: AppsBoard },
  hacker: { Drawing: HackerBoard, place: placeInHacker },
  netrun: { Drawing: NetrunBoard, place: placeInNetrun },
  duel: { Drawing: DuelBoard, place: placeInNetrun },
  stream: { Drawing: StreamBoard, place: placeInStream },
  heat: { Drawing: HeatBoard, place: placeInHeat },
  rules: { Drawing: RulesBoard },
};

// A reply's view and actions have the types of its scenario.
export const placeOf = ({ scenario, reply: { view } }: Frame, action: unknown) =>
  view ? KINDS[scenario]?.place?.(action as never, view as never) : undefined;

/** The table, drawn in the way of its game. */
export function Board() {
  const { scenario, reply } = useTable().frame;
  const Drawing = KINDS[scenario]?.Drawing;
  if (reply.view && Drawing) return <div class="board stack">{<Drawing view={reply.view as never} />}</div>;
  return <pre class="board panel picture">{reply.picture || t.notYet}</pre>;
}
