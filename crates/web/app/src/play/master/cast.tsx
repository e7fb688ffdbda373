import type { Cast, Thing } from "coldroll/schemas/session-reply";
import { Eye, EyeOff, Pencil, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../../ui/button.tsx";
import { words } from "../../words.ts";
import type { Moves } from "../moves.ts";
import { ThingDialog } from "./thing.tsx";

const t = words({
  add: ["Add", "Добавить"],
  change: [(name: string) => `Change ${name}`, (name: string) => `Изменить: ${name}`],
  hide: [(name: string) => `Hide ${name}`, (name: string) => `Спрятать: ${name}`],
  reveal: [(name: string) => `Reveal ${name}`, (name: string) => `Раскрыть: ${name}`],
});

/** All that is in the game, kind by kind, to add to, change, hide and remove. */
export function CastPanel({ cast: { kinds, things }, moves }: { cast: Cast; moves: Moves }) {
  const [opened, setOpened] = useState<Thing | undefined>(undefined);
  const rows = new Set([...kinds, ...things].map(({ kind }) => kind));
  return (
    <div class="cast">
      {[...rows].map((kind) => {
        const addable = kinds.find((one) => one.kind === kind);
        return (
          <div key={kind} class="row">
            {things
              .filter((thing) => thing.kind === kind)
              .map((thing) => (
                <Member key={thing.name} thing={thing} moves={moves} onOpen={() => setOpened(thing)} />
              ))}
            {addable && (
              <Button
                class="small quiet"
                icon={Plus}
                aria-label={`${t.add}: ${addable.label}`}
                onClick={() => setOpened(addable)}
              >
                {addable.label}
              </Button>
            )}
          </div>
        );
      })}
      {opened && <ThingDialog thing={opened} moves={moves} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

function Member({
  thing: { kind, name = "", label, keys },
  moves,
  onOpen,
}: {
  thing: Thing;
  moves: Moves;
  onOpen(): void;
}) {
  const hidden = keys.find(({ key }) => key === "hidden");
  const isHidden = hidden?.value === true;
  return (
    <span class={`member ${isHidden ? "hidden" : ""}`}>
      <Button class="small quiet" icon={Pencil} aria-label={t.change(label)} onClick={onOpen}>
        {label}
      </Button>
      {hidden && (
        <IconButton
          class="small quiet"
          icon={isHidden ? EyeOff : Eye}
          label={isHidden ? t.reveal(label) : t.hide(label)}
          onClick={() => moves.send({ improvise: { type: isHidden ? "reveal" : "hide", kind, name } })}
        />
      )}
    </span>
  );
}
