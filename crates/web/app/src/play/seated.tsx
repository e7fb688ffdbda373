import { EyeOff } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Problems } from "../ui/problems.tsx";
import { words } from "../words.ts";
import { Again } from "./again.tsx";
import { Board, placeOf } from "./boards/board.tsx";
import { Dock } from "./dock.tsx";
import type { Frame } from "./frame.ts";
import { useHints } from "./hints.ts";
import { MasterTools, SeatTools } from "./master/tools.tsx";
import { useMoves } from "./moves.ts";
import { MASTER, shareAll } from "./seats.ts";
import type { Sitting } from "./sitting.ts";
import { type Table, TableContext } from "./table.ts";

const t = words({ pass: ["Pass the screen", "Передать экран"] });

interface Props {
  id: string;
  sitting: Sitting;
  frame: Frame;
  isSeatFixed: boolean;
  /** Whether the game has moved on, and this is about to be redrawn. */
  isStale: boolean;
  /** Hands the screen over, if the game waits for a seat that this one must not see. */
  onPass: (() => void) | undefined;
}

/** The table from one seat, with the means to play. */
export function Seated({ id, sitting, frame, isSeatFixed, isStale, onPass }: Props) {
  const moves = useMoves(id, sitting, isSeatFixed);
  const hints = useHints(sitting);
  const area = useFocusKept(sitting);
  const isBusy = moves.isBusy || isStale;

  const controls: Table["controls"] = {
    choicesAt: (place) => sitting.choices.filter(({ action }) => placeOf(frame, action) === place),
    oddsOf: hints.oddsOf,
    // A second click would land on a table that its sender has not seen.
    choose: ({ seat, action }) => void (isBusy || moves.send({ seat, act: action })),
  };
  return (
    <TableContext.Provider value={{ frame, controls }}>
      <div class={`table ${frame.scenario}`} ref={area} aria-busy={isBusy}>
        <div class="stack">
          {shareAll(sitting.described, frame.reply.seat, MASTER) && <Problems problems={sitting.warnings} />}
          <MasterTools moves={moves} />
          <Board />
          <SeatTools moves={moves} />
        </div>
        <Dock sitting={sitting} moves={moves} hints={hints}>
          {onPass && (
            <Button class="primary" icon={EyeOff} onClick={onPass}>
              {t.pass}
            </Button>
          )}
          {"over" in frame.reply.status && <Again game={sitting.game} />}
        </Dock>
      </div>
    </TableContext.Provider>
  );
}

/** When a step takes away the button that had the keyboard's focus, the first choice gets it. */
function useFocusKept(sitting: Sitting) {
  const area = useRef<HTMLDivElement>(null);
  const hadFocus = !!area.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!hadFocus || document.activeElement !== document.body) return;
    area.current?.querySelector<HTMLElement>(".offers button, .command-line input")?.focus({ preventScroll: true });
  }, [sitting]);
  return area;
}
