import type { Subject } from "coldroll";
import { useEffect } from "preact/hooks";
import { route } from "../route.ts";
import { Notice } from "../ui/notice.tsx";
import { useTask } from "../ui/task.ts";
import { words } from "../words.ts";
import { GameScreen } from "./game.tsx";
import { games } from "./games.ts";
import { Lobby } from "./lobby.tsx";
import { begin, drafts, newDraft } from "./setup/drafts.ts";
import { SetupScreen } from "./setup/setup.tsx";
import "./play.css";

const t = words({
  gone: [
    "That game is not in this browser. A game is shared by its save, not by its address.",
    "Этой игры нет в этом браузере. Игрой делятся через сохранение, а не через адрес.",
  ],
});

/** `#/play` is the lobby, `#/play/ID/SEAT` a game, and `#/play/setup/ID` a set-up. `#/play/new` starts its state. */
export default function PlayScreen() {
  const { path, state } = route.value;
  const [id, ...rest] = path;
  const { isRunning } = useTask(() => Promise.all([games.ready, drafts.ready]), []);
  useEffect(() => scrollTo(0, 0), [id]);
  if (isRunning) return <div class="loading" />;

  if (id === "new" && state) return <Starting {...(state as Given)} />;
  if (id === "setup" && rest[0]) return <SetupScreen key={rest[0]} id={rest[0]} tab={rest[1]} />;
  const game = id && games.get(id);
  if (game) return <GameScreen key={id} id={id} game={game} seat={rest[0]} />;
  return (
    <>
      {id && (
        <div class="screen">
          <Notice tone="warn">{t.gone}</Notice>
        </div>
      )}
      <Lobby />
    </>
  );
}

interface Given {
  subject: Subject;
  set: string[];
}

function Starting({ subject, set }: Given) {
  useEffect(() => {
    const title = subject.name ?? subject.file?.replace(/\.\w+$/, "") ?? subject.text ?? "";
    begin({ ...newDraft(title, subject), set }, { replace: true });
  }, []);
  return <div class="loading" />;
}
