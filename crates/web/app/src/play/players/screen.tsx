// The players' window. It opens no save and loads no workbench: it draws the frames that it is sent.

import { Maximize } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { route } from "../../route.ts";
import { IconButton } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { words } from "../../words.ts";
import { Board } from "../boards/board.tsx";
import type { Frame } from "../frame.ts";
import { Log } from "../log.tsx";
import { Status } from "../status.tsx";
import { TableContext } from "../table.ts";
import { openChannel } from "./channel.ts";
import "../play.css";

const t = words({
  title: ["Players' window", "Окно игроков"],
  waiting: [
    "Waiting for the game master's window. The game must be open there, in this same browser.",
    "Ждём окно ведущего. Игра должна быть открыта в нём, в этом же браузере.",
  ],
  away: ["The game master has stepped away from the game.", "Ведущий отошёл от игры."],
  fullScreen: ["Full screen", "На весь экран"],
});

function useFrames(game: string, seat: string) {
  const [state, setState] = useState<{ frame?: Frame; isLive: boolean }>({ isLive: false });
  useEffect(() => {
    const channel = openChannel(game, seat, (signal) => {
      if (typeof signal === "object") return setState({ frame: signal, isLive: true });
      if (signal === "gone") setState(({ frame }) => ({ frame, isLive: false }));
      // After `gone`, another tab may still have the game open.
      if (signal !== "hello") channel.send("hello");
    });
    channel.send("hello");
    return channel.close;
  }, [game, seat]);
  return state;
}

export default function PlayersScreen() {
  const [game = "", seat = ""] = route.value.path;
  const { frame, isLive } = useFrames(game, seat);
  return (
    <div class="screen stack game watching">
      <h1 class="unseen">{t.title}</h1>
      {!isLive && (frame ? <p class="muted small">{t.away}</p> : <Notice>{t.waiting}</Notice>)}
      {frame && (
        <TableContext.Provider value={{ frame }}>
          <div class={`table ${frame.scenario}`}>
            <Board />
            <section class="dock panel open">
              <Log />
              <header>
                <Status />
                <IconButton
                  icon={Maximize}
                  label={t.fullScreen}
                  onClick={() => document.documentElement.requestFullscreen?.().catch(() => {})}
                />
              </header>
            </section>
          </div>
        </TableContext.Provider>
      )}
    </div>
  );
}
