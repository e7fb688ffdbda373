import type { ComponentChildren } from "preact";
import type { Choice } from "./sitting.ts";
import { useTable } from "./table.ts";

interface Props<Action> {
  /** The place on the board whose choices these are. With none, they are all the others. */
  at?: string;
  /** A shorter label than the command, where the place says the rest. */
  label?(action: Action): ComponentChildren;
}

/** Choices as buttons, with their notes and any odds that were asked for. */
export function Choices<Action>({ at, label }: Props<Action>) {
  const { controls } = useTable();
  const choices = controls?.choicesAt(at) ?? [];
  if (!controls || choices.length === 0) return null;

  const about = ({ note, command }: Choice) => {
    const odds = controls.oddsOf(command).join(" · ");
    return [note && <small key="note">{note}</small>, odds && <em key="odds">{odds}</em>];
  };
  const button = (choice: Choice, children?: ComponentChildren) => (
    // The second half of a double tap would land on whichever choice has slid under the finger.
    <button
      key={choice.command}
      type="button"
      class="choice"
      onClick={({ detail }) => detail <= 1 && controls.choose(choice)}
    >
      <Label command={choice.command}>{label?.(choice.action as Action)}</Label>
      {children}
    </button>
  );
  if (at === undefined)
    return <div class="choice-list loose">{choices.map((choice) => button(choice, about(choice)))}</div>;

  // On a card, choices that differ only in their target share a note.
  const alike = Map.groupBy(choices, ({ note, command }) => [note, ...controls.oddsOf(command)].join());
  return (
    <div class="choice-list placed">
      {[...alike.values()].flatMap(([first, ...others]) => {
        if (!first) return [];
        if (others.length === 0) return [button(first, about(first))];
        return [<p key={`about ${first.command}`}>{about(first)}</p>, ...[first, ...others].map((one) => button(one))];
      })}
    </div>
  );
}

/** A screen reader hears the whole command, since it does not see the place. */
function Label({ command, children }: { command: string; children: ComponentChildren }) {
  if (!children) return <b>{command}</b>;
  return (
    <>
      <b aria-hidden="true" title={command}>
        {children}
      </b>
      <span class="unseen">{command}</span>
    </>
  );
}
