import type { Seat } from "coldroll";
import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Failed } from "../ui/problems.tsx";
import { useTask } from "../ui/task.ts";
import { lang, words } from "../words.ts";
import { Curtain } from "./curtain.tsx";
import type { Game } from "./games.ts";
import { usePlayersWindows } from "./players/publish.ts";
import { Seated } from "./seated.tsx";
import { isSame, shareAll } from "./seats.ts";
import { sit } from "./sitting.ts";
import { Toolbar } from "./toolbar.tsx";

const t = words({ retry: ["Try again", "Повторить"] });

/** A stored game, from the seat with this key, or else from that of whoever has the turn. */
export function GameScreen({ id, game, seat }: { id: string; game: Game; seat: string | undefined }) {
  const [holder, setHolder] = useState<Seat | undefined>(undefined);
  const [isPassing, setPassing] = useState(false);
  const task = useTask(
    async () => ({ seat, holder, sitting: await sit(game, seat, holder, lang.peek()) }),
    [game.save, seat, holder, lang.value],
  );
  // What was drawn for another seat must not linger.
  const sitting = task.value?.seat === seat && task.value?.holder === holder ? task.value?.sitting : undefined;
  usePlayersWindows(id, task.value?.sitting);

  const { described, frame } = sitting ?? {};
  const next = described?.awaited ?? described?.seats[0]?.seat;
  const mustPass = !seat && frame && described?.awaited && !shareAll(described, frame.reply.seat, described.awaited);
  const take = () => {
    if (!isSame(holder, next)) setHolder(next);
    setPassing(false);
  };
  return (
    <div class="screen stack game" aria-busy={task.isRunning}>
      <Toolbar id={id} game={game} described={task.value?.sitting.described} seat={seat} />
      {task.failure && (
        <div class="stack">
          <Failed failure={task.failure} />
          <div>
            <Button onClick={task.retry}>{t.retry}</Button>
          </div>
        </div>
      )}
      {!sitting && !task.failure && <div class="loading" />}
      {sitting && (!frame || (isPassing && !seat)) ? (
        <Curtain described={sitting.described} onTake={take} />
      ) : (
        sitting &&
        frame && (
          <Seated
            id={id}
            sitting={sitting}
            frame={frame}
            isSeatFixed={seat !== undefined}
            isStale={sitting.game.save !== game.save}
            onPass={mustPass ? () => setPassing(true) : undefined}
          />
        )
      )}
    </div>
  );
}
