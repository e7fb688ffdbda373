import { words } from "../../words.ts";
import type { Moves } from "../moves.ts";
import { useTable } from "../table.ts";
import { Asides } from "./asides.tsx";
import { CastPanel } from "./cast.tsx";
import "./tools.css";

const t = words({
  master: ["The game master's tools", "Инструменты ведущего"],
  asides: ["Rolls, tables and notes", "Броски, таблицы и заметки"],
});

/** Only the game master is told what can be added, and so only they have these. */
export function MasterTools({ moves }: { moves: Moves }) {
  const { cast } = useTable().frame.reply;
  if (!cast || cast.kinds.length === 0) return null;
  return (
    <details class="panel tools neon">
      <summary>{t.master}</summary>
      <CastPanel cast={cast} moves={moves} />
    </details>
  );
}

/** What any seat can do beside the game's own choices. */
export function SeatTools({ moves }: { moves: Moves }) {
  return (
    <details class="panel tools">
      <summary>{t.asides}</summary>
      <Asides moves={moves} />
    </details>
  );
}
