import type { Reply } from "coldroll";
import { CircleHelp, CornerDownLeft } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/button.tsx";
import { words } from "../words.ts";
import { Help } from "./help.tsx";
import { odds } from "./hints.ts";
import type { Moves } from "./moves.ts";
import type { Sitting } from "./sitting.ts";

const t = words({
  command: ["Command", "Команда"],
  type: ["type a command", "введите команду"],
  faces: ["faces, such as 6 2 3", "грани, например 6 2 3"],
  send: ["Send", "Отправить"],
  help: ["Commands", "Команды"],
});

const UNDO = ["undo", "отмена", "отменить"];
const HINT = ["hint", "подсказка"];
const HELP = ["help", "?", "помощь", "справка"];

/** Typed commands and faces. The arrow keys recall earlier lines, and → takes the completion that is shown. */
export function CommandLine({ sitting, moves }: { sitting: Sitting; moves: Moves }) {
  const [line, setLine] = useState("");
  const [isHelping, setHelping] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const earlier = useRef({ lines: [] as string[], at: 0 });
  const wantsDice = !!sitting.frame && "dice" in sitting.frame.reply.status;
  const begun = line && sitting.choices.find(({ command }) => command.toLowerCase().startsWith(line.toLowerCase()));
  const completion = begun ? begun.command.slice(line.length) : "";

  /** Whether the game took the line, and if it took only a part, the rest. */
  const leftOf = (typed: string, reply: Reply | undefined) =>
    !reply || (reply.error && reply.steps.length === 0) ? typed : (reply.untried ?? []).join("; ");

  async function submit(event: Event) {
    event.preventDefault();
    const typed = line.trim();
    if (!typed) return;
    earlier.current.at = earlier.current.lines.push(typed);
    setLine("");
    const word = typed.toLowerCase();
    if (UNDO.includes(word)) return void moves.undo();
    if (HELP.includes(word)) return setHelping(true);
    if (HINT.includes(word)) {
      odds.value = "shown";
      return;
    }
    const isFaces = wantsDice && /^\d[\d\s,]*$/.test(typed);
    const reply = await (isFaces ? moves.send({ faces: typed.match(/\d+/g)?.map(Number) }) : moves.enter(typed));
    setLine((next) => next || leftOf(typed, reply));
  }

  function onKeyDown(event: KeyboardEvent) {
    const { lines, at } = earlier.current;
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by) {
      event.preventDefault();
      earlier.current.at = Math.max(0, Math.min(lines.length, at + by));
      setLine(lines[earlier.current.at] ?? "");
    } else if (event.key === "ArrowRight" && input.current?.selectionStart === line.length) {
      setLine(line + completion);
    }
  }

  const begin = (verb: string) => {
    setHelping(false);
    setLine(`${verb} `);
    requestAnimationFrame(() => input.current?.focus());
  };
  return (
    <form class="command-line" onSubmit={submit}>
      <div class="typed">
        <input
          ref={input}
          aria-label={t.command}
          placeholder={wantsDice ? t.faces : t.type}
          value={line}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          enterKeyHint="send"
          onInput={(event) => setLine(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {completion && <span aria-hidden="true" data-typed={line} data-rest={completion} />}
      </div>
      <IconButton type="submit" icon={CornerDownLeft} label={t.send} />
      <IconButton icon={CircleHelp} label={t.help} onClick={() => setHelping(true)} />
      {isHelping && <Help sitting={sitting} onPick={begin} onClose={() => setHelping(false)} />}
    </form>
  );
}
