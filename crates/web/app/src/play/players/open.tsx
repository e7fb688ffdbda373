import type { DescribedGame, Seat } from "coldroll";
import { MonitorUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { words } from "../../words.ts";
import { keyOf, playersOf } from "../seats.ts";

const t = words({
  open: ["Players' window", "Окно игроков"],
  whose: [
    "Whose view should it show? Each player can have a window.",
    "Чей вид показать? У каждого игрока может быть своё окно.",
  ],
});

/** Opens a window for a second screen. */
export function OpenWindow({ id, described, onOpen }: { id: string; described: DescribedGame; onOpen(): void }) {
  const [isChoosing, setChoosing] = useState(false);
  const players = playersOf(described);
  const open = (seat: Seat) => {
    window.open(`#/players/${id}/${keyOf(seat)}`, "_blank", "popup,noopener,width=1280,height=800");
    setChoosing(false);
    onOpen();
  };
  const [first, second] = players;
  if (!first) return null;
  return (
    <>
      <Button icon={MonitorUp} class="second-screen" onClick={() => (second ? setChoosing(true) : open(first.seat))}>
        <span>{t.open}</span>
      </Button>
      {isChoosing && (
        <Dialog title={t.open} onClose={() => setChoosing(false)}>
          <p class="muted">{t.whose}</p>
          <div class="row">
            {players.map(({ seat, name }) => (
              <Button key={keyOf(seat)} onClick={() => open(seat)}>
                {name}
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
