import { ChevronsDown, ChevronsUp, Percent, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { Failed, Sentence } from "../ui/problems.tsx";
import { words } from "../words.ts";
import { Choices } from "./choices.tsx";
import { CommandLine } from "./command-line.tsx";
import { odds, type useHints } from "./hints.ts";
import { Log } from "./log.tsx";
import type { Moves } from "./moves.ts";
import { RealDice } from "./real-dice.tsx";
import type { Sitting } from "./sitting.ts";
import { Status } from "./status.tsx";
import { useTable } from "./table.ts";

const t = words({
  dock: ["Play", "Ход игры"],
  odds: ["Odds", "Шансы"],
  undo: ["Undo", "Отменить"],
  expand: ["Log and typed commands", "Журнал и ввод команд"],
  working: ["Working out the odds…", "Считаем шансы…"],
});

interface Props {
  sitting: Sitting;
  moves: Moves;
  hints: ReturnType<typeof useHints>;
  /** What else can be done now. */
  children: ComponentChildren;
}

/** The log, with the choices and the command line below it. On a phone it is a drawer. */
export function Dock({ sitting, moves, hints, children }: Props) {
  const { status } = useTable().frame.reply;
  const [isOpen, setOpen] = useState(false);
  const toggleOdds = () => {
    odds.value = odds.value === "shown" ? "hidden" : "shown";
  };
  return (
    <section class={`dock panel ${isOpen ? "open" : ""}`} aria-label={t.dock}>
      <Log />
      <header>
        <Status />
        <Button class="quiet small" icon={Percent} aria-pressed={odds.value === "shown"} onClick={toggleOdds}>
          {t.odds}
        </Button>
        <IconButton icon={Undo2} label={t.undo} onClick={moves.undo} />
        <IconButton
          class="quiet drawer"
          icon={isOpen ? ChevronsDown : ChevronsUp}
          label={t.expand}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </header>
      <div class="offers stack">
        {moves.failure && <Failed failure={moves.failure} />}
        {moves.refusal && (
          <Notice tone="bad">
            <p>
              <Sentence text={moves.refusal} />
            </p>
          </Notice>
        )}
        {hints.failure && hints.failure.cause !== "cancelled" && <Failed failure={hints.failure} />}
        {hints.isRunning && <p class="hints">{t.working}</p>}
        {hints.others.length > 0 && <p class="hints">{hints.others.join("\n")}</p>}
        {"dice" in status && <RealDice wanted={status.dice} onFace={(face) => moves.send({ faces: [face] })} />}
        <Choices />
        {children}
      </div>
      <CommandLine sitting={sitting} moves={moves} />
    </section>
  );
}
