import { Notice } from "../../ui/notice.tsx";
import { useTask } from "../../ui/task.ts";
import { words } from "../../words.ts";
import { Form } from "../form/form.tsx";
import { labelOf, spaced } from "../form/labels.ts";
import { type Draft, isRules } from "./drafts.ts";
import { keysOf } from "./keys.ts";

const t = words({
  broken: [
    "The form needs a file that can be read. Put it right under Text.",
    "Для формы нужен файл без ошибок. Исправьте его на вкладке «Текст».",
  ],
  none: ["This file has no settings.", "У этого файла нет настроек."],
});

export interface DraftProps {
  draft: Draft;
  change(fields: Partial<Draft>): void;
}

export function AsForm({ draft: { subject, set, changes }, change }: DraftProps) {
  const { value, failure } = useTask(() => keysOf(subject, set), [JSON.stringify([subject, set])]);
  if (failure) return <Notice tone="warn">{t.broken}</Notice>;
  if (!value) return <div class="loading" />;
  if (Object.keys(value.keys).length === 0) return <p class="muted">{t.none}</p>;

  // A key that is emptied goes back to what the file says.
  const onChange = (key: string, to: unknown) => {
    const { [key]: _, ...others } = changes;
    change({ changes: to === null ? others : { ...others, [key]: to } });
  };
  return (
    <Form
      keys={value.keys}
      values={{ ...value.values, ...changes }}
      onChange={onChange}
      label={isRules(subject) ? spaced : labelOf}
    />
  );
}
