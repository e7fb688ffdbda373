import type { DescribedGame } from "coldroll";
import { ArrowLeft, Download } from "lucide-preact";
import { go } from "../route.ts";
import { IconButton } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { words } from "../words.ts";
import { downloadSave } from "./files.ts";
import { type Game, games } from "./games.ts";
import { OpenWindow } from "./players/open.tsx";
import { keyOf } from "./seats.ts";
import { seatName } from "./table.ts";

const t = words({
  back: ["All games", "Все игры"],
  title: ["The game's title", "Название игры"],
  seat: ["Seat", "Место"],
  follow: ["Follow the turn", "По ходу"],
  download: ["Download the save", "Скачать сохранение"],
});

interface Props {
  id: string;
  game: Game;
  described: DescribedGame | undefined;
  /** The key of the seat that the screen is kept for. */
  seat: string | undefined;
}

export function Toolbar({ id, game, described, seat = "" }: Props) {
  const seats = (described?.seats ?? []).map(({ seat, name }) => [keyOf(seat), seatName(seat, name)] as const);
  const sit = (key: string) => go(key ? `#/play/${id}/${key}` : `#/play/${id}`, { replace: true });
  return (
    <header class="toolbar">
      <a class="button icon quiet" href="#/play" aria-label={t.back} title={t.back}>
        <ArrowLeft />
      </a>
      <h1 class="unseen">{game.title}</h1>
      <input
        class="game-title"
        aria-label={t.title}
        value={game.title}
        maxLength={80}
        onInput={(event) => games.put(id, { ...game, title: event.currentTarget.value })}
      />
      <div class="row">
        <Select bare label={t.seat} value={seat} options={[["", t.follow], ...seats]} onChange={sit} />
        {described && <OpenWindow id={id} described={described} onOpen={() => sit("gm")} />}
        <IconButton icon={Download} label={t.download} onClick={() => downloadSave(game)} />
      </div>
    </header>
  );
}
