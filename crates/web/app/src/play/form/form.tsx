import { Plus, Trash2 } from "lucide-preact";
import { Button } from "../../ui/button.tsx";
import { words } from "../../words.ts";
import { type ControlProps, Single, textOf } from "./controls.tsx";
import { Items } from "./items.tsx";
import { labelOf, rankOf } from "./labels.ts";
import { isTable, type Shape, type Values } from "./shape.ts";
import "./form.css";

const t = words({
  add: ["Add", "Добавить"],
  fresh: ["new", "новый"],
  remove: ["Remove", "Убрать"],
});

interface Props {
  keys: Record<string, Shape>;
  values: Values;
  onChange(key: string, value: unknown): void;
  label?(key: string): string;
}

const isGroup = ({ type, item }: Shape) => type === "table" || item?.type === "table";

/** Single values come first, then switches, lists and groups. */
const tierOf = (shape: Shape) =>
  isGroup(shape) ? 3 : shape.type === "list" ? 2 : Number(shape.type === "flag" && !shape.isOptional);

/** A control for each key, and a fold for each group of them. */
export function Form({ keys, values, onChange, label = labelOf }: Props) {
  const shown = Object.entries(keys).filter(([, shape]) => !shape.keys || Object.keys(shape.keys).length > 0);
  shown.sort(([a, one], [b, other]) => tierOf(one) - tierOf(other) || rankOf(a) - rankOf(b));
  return (
    <div class="form">
      {shown.map(([key, shape]) => {
        const Control =
          shape.type === "table" ? Group : isGroup(shape) ? Records : shape.type === "list" ? Items : Single;
        const value = key in values ? values[key] : shape.usual;
        return (
          <Control key={key} label={label(key)} shape={shape} value={value} onChange={(to) => onChange(key, to)} />
        );
      })}
    </div>
  );
}

function Group({ label, shape, value, onChange, onRemove }: ControlProps & { onRemove?(): void }) {
  const values = isTable(value) ? value : {};
  return (
    <details class="group">
      <summary title={shape.about}>{label}</summary>
      <Form keys={shape.keys ?? {}} values={values} onChange={(key, to) => onChange({ ...values, [key]: to })} />
      {onRemove && (
        <Button class="small quiet danger" icon={Trash2} onClick={onRemove}>
          {t.remove}
        </Button>
      )}
    </details>
  );
}

/** A list of groups, such as the creatures. One by itself stands for a list of one. */
function Records({ label, shape: { item, about }, value, onChange }: ControlProps) {
  const records: unknown[] = value ? [value].flat() : [];
  const fresh = item?.keys?.name && !item.keys.name.isOptional ? { name: `${t.fresh} ${records.length + 1}` } : {};
  return (
    <details class="group">
      <summary title={about}>
        {label} <span class="badge">{records.length}</span>
      </summary>
      {records.map((record, index) => (
        <Group
          key={index}
          label={textOf(record) || `#${index + 1}`}
          shape={item ?? { type: "table" }}
          value={record}
          onChange={(to) => onChange(records.with(index, to))}
          onRemove={() => onChange(records.toSpliced(index, 1))}
        />
      ))}
      <Button class="small" icon={Plus} onClick={() => onChange([...records, fresh])}>
        {t.add}
      </Button>
    </details>
  );
}
