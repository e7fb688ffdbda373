import type { Improvisation } from "coldroll/schemas/session-message";
import type { Key, Thing } from "coldroll/schemas/session-reply";
import { Check, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Failed, Sentence } from "../../ui/problems.tsx";
import { words } from "../../words.ts";
import { Form } from "../form/form.tsx";
import { hasLabel, spaced } from "../form/labels.ts";
import { type Shape, shapeOfValue, type Values } from "../form/shape.ts";
import type { Moves } from "../moves.ts";

const t = words({
  add: ["Add", "Добавить"],
  change: ["Change", "Изменить"],
  remove: ["Remove from the game", "Убрать из игры"],
});

/** The keys whose options may be all that they take. A runner's `side` is any name. */
const CLOSED = ["side", "kind", "holds", "deck", "preset", "security"];

function shapeOf({ key, type, value, options }: Key): Shape {
  const item = type === "list" ? { item: shapeOfValue([value].flat()).item } : {};
  const choices = type === "text" && CLOSED.includes(key) && options?.every(hasLabel) ? options : undefined;
  return { ...shapeOfValue(value), ...item, type, options, choices, isOptional: value === null };
}

/** The keys of something in the game, or of a new one of a kind. Only those that are changed are sent. */
export function ThingDialog({ thing, moves, onClose }: { thing: Thing; moves: Moves; onClose(): void }) {
  const { kind, name, label } = thing;
  const keys = thing.keys.filter(({ fixed, type, value }) => !fixed && (type !== "table" || value));
  const [changes, setChanges] = useState<Values>({});
  // Enter changes a field and submits the form before the next render.
  const latest = useRef(changes);
  const [stage, setStage] = useState<"writing" | "sending" | "refused" | "taken">("writing");
  // An effect, so that a reply which comes after this dialog is gone closes no other.
  useLayoutEffect(() => {
    if (stage === "taken") onClose();
  }, [stage]);

  const onChange = (key: string, value: unknown) => {
    latest.current = { ...latest.current, [key]: value };
    setChanges(latest.current);
  };
  const send = async (improvise: Improvisation) => {
    if (stage === "sending") return;
    setStage("sending");
    const reply = await moves.send({ improvise });
    setStage(reply && !reply.error ? "taken" : "refused");
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const keys = latest.current;
    if (!name) send({ type: "add", kind, keys });
    else if (Object.keys(keys).length > 0) send({ type: "set", kind, name, keys });
    else onClose();
  };
  return (
    <Dialog title={name ? label : `${t.add}: ${label}`} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <Form
          keys={Object.fromEntries(keys.map((key) => [key.key, shapeOf(key)]))}
          values={{ ...Object.fromEntries(keys.map(({ key, value }) => [key, value])), ...changes }}
          label={(wanted) => spaced(keys.find(({ key }) => key === wanted)?.label ?? wanted)}
          onChange={onChange}
        />
        {stage === "refused" && moves.failure && <Failed failure={moves.failure} />}
        {stage === "refused" && moves.refusal && (
          <Notice tone="bad">
            <p>
              <Sentence text={moves.refusal} />
            </p>
          </Notice>
        )}
        <div class="row">
          <Button type="submit" class="primary" icon={Check}>
            {name ? t.change : t.add}
          </Button>
          {name && kind !== "game" && (
            <Button class="quiet danger" icon={Trash2} onClick={() => send({ type: "remove", kind, name })}>
              {t.remove}
            </Button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
