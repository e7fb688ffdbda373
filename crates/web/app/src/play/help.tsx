import { Dialog } from "../ui/dialog.tsx";
import { Sentence } from "../ui/problems.tsx";
import { words } from "../words.ts";
import { MASTER, shareAll } from "./seats.ts";
import type { Sitting } from "./sitting.ts";

const t = words({
  title: ["Commands", "Команды"],
  about: [
    "Type what a button says, or any of these. `;` parts several commands, ↑ recalls a line, and → completes one.",
    "Введите надпись с кнопки или любую из этих команд. `;` разделяет команды, ↑ повторяет строку, → дополняет её.",
  ],
  master: ["game master", "ведущий"],
  rulebook: ["The rulebook", "Книга правил"],
  seed: ["Seed", "Зерно"],
  realDice: ["Played on real dice", "Игра на настоящих костях"],
  asText: ["The table as text", "Стол в виде текста"],
});

/** The game's commands, and where its rules and dice come from. */
export function Help({ sitting, onPick, onClose }: { sitting: Sitting; onPick(verb: string): void; onClose(): void }) {
  const { described, frame } = sitting;
  const { usage, seed, system, scenario } = described;
  // The seed foretells every roll.
  const maySeeSeed = frame && shareAll(described, frame.reply.seat, MASTER);
  return (
    <Dialog title={t.title} onClose={onClose}>
      <p class="muted small">
        <Sentence text={t.about} />
      </p>
      <p class="row small">
        <a href={`#/manual/${scenario === "rules" ? "rules-files" : system}`}>{t.rulebook}</a>
        {!seed && <span class="badge">{t.realDice}</span>}
        {seed && maySeeSeed && <span class="badge">{`${t.seed} ${seed}`}</span>}
      </p>
      <ul class="usage">
        {usage.map(({ form, about, game_master }) => (
          <li key={form}>
            <button type="button" onClick={() => onPick(form.split(" ")[0] ?? "")}>
              <code>{form}</code> {game_master && <span class="tag neon">{t.master}</span>}
              <small>
                <Sentence text={about} />
              </small>
            </button>
          </li>
        ))}
      </ul>
      <details>
        <summary>{t.asText}</summary>
        <pre class="picture">{frame?.reply.picture}</pre>
      </details>
    </Dialog>
  );
}
