import { RotateCcw } from "lucide-preact";
import { Button } from "../ui/button.tsx";
import { words } from "../words.ts";
import type { Game } from "./games.ts";
import { begin } from "./setup/drafts.ts";

const t = words({ again: ["Play again", "Сыграть ещё"] });

/** Starts a new game with the same set-up, if that is known. */
export function Again({ game: { draft } }: { game: Game }) {
  if (!draft) return null;
  return (
    <Button class="primary" icon={RotateCcw} onClick={() => begin({ ...draft, seed: "" })}>
      {t.again}
    </Button>
  );
}
