// What the person at the screen sends to a game.

import type { Failure, Reply, SessionMessage } from "coldroll";
import { useRef, useState } from "preact/hooks";
import { asFailure } from "../bench.ts";
import { tablesForPlay } from "../tables/library.ts";
import { toast } from "../ui/toast.tsx";
import { lang, words } from "../words.ts";
import { step } from "./games.ts";
import { isSame, MASTER } from "./seats.ts";
import type { Sitting } from "./sitting.ts";

const t = words({
  undone: ["Taken back", "Отменено"],
});

export type Moves = ReturnType<typeof useMoves>;

/** Moves are made one at a time and in order. Each gives the reply that it got, unless the workbench failed. */
export function useMoves(id: string, { frame, actor }: Sitting, isSeatFixed: boolean) {
  const [trouble, setTrouble] = useState<{ refusal?: string; failure?: Failure }>({});
  const [waiting, setWaiting] = useState(0);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const seat = frame?.reply.seat ?? actor;

  const post = async (message: SessionMessage) => {
    const mayRollOnTable = message.enter !== undefined || message.improvise?.type === "table";
    return step(id, { seat, lang: lang.peek(), ...message }, mayRollOnTable ? await tablesForPlay() : undefined);
  };

  function inTurn(move: () => Promise<Reply | undefined>): Promise<Reply | undefined> {
    setWaiting((count) => count + 1);
    const made = queue.current.then(move).then(
      (reply) => {
        setTrouble({ refusal: reply?.error?.message });
        return reply;
      },
      (error) => void setTrouble({ failure: asFailure(error) }),
    );
    queue.current = made.finally(() => setWaiting((count) => count - 1));
    return made;
  }

  /** What the game master cannot do themselves, they do for the player whose turn it is. */
  async function enter(line: string) {
    const own = await post({ enter: line });
    if (!own?.error || own.steps.length > 0 || isSame(seat, actor)) return own;
    const theirs = await post({ enter: line, seat: actor });
    return theirs?.error && theirs.steps.length === 0 && own.error.kind === "not-understood" ? own : theirs;
  }

  /** A screen that follows the turn may undo for anyone, but is not told what a rival or the game master had done. */
  async function undo() {
    const reply = await post({ do: "undo", seat: isSeatFixed ? seat : MASTER });
    const { seat: whose, command } = reply?.undone ?? {};
    if (whose) toast(command && (seat === MASTER || isSame(seat, whose)) ? `${t.undone}: ${command}` : t.undone);
    return reply;
  }

  return {
    ...trouble,
    isBusy: waiting > 0,
    send: (message: SessionMessage) => inTurn(() => post(message)),
    enter: (line: string) => inTurn(() => enter(line)),
    undo: () => inTurn(undo),
  };
}
