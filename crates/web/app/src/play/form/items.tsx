import { Plus, X } from "lucide-preact";
import { useId, useState } from "preact/hooks";
import { IconButton } from "../../ui/button.tsx";
import { words } from "../../words.ts";
import { type ControlProps, Suggestions, textOf } from "./controls.tsx";

const t = words({
  add: [(list: string) => `Add to ${list}`, (list: string) => `Добавить: ${list}`],
  more: ["add…", "добавить…"],
  remove: [(item: string) => `Remove ${item}`, (item: string) => `Убрать: ${item}`],
});

/** A list of names or numbers, such as a deck. */
export function Items({ label, shape, value, onChange }: ControlProps) {
  const items: unknown[] = Array.isArray(value) ? value : [];
  const [text, setText] = useState("");
  const list = useId();
  const add = () => {
    if (text.trim()) onChange([...items, shape.item?.type === "number" ? Number(text) : text.trim()]);
    setText("");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  };
  return (
    <fieldset class="list" title={shape.about}>
      <legend>{label}</legend>
      {items.map((item, index) => (
        <span key={index} class="item">
          {textOf(item)}
          <IconButton icon={X} label={t.remove(textOf(item))} onClick={() => onChange(items.toSpliced(index, 1))} />
        </span>
      ))}
      <span class="adding">
        <input
          aria-label={label}
          placeholder={t.more}
          type={shape.item?.type === "number" ? "number" : "text"}
          value={text}
          list={shape.options && list}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton icon={Plus} label={t.add(label)} onClick={add} />
        <Suggestions id={list} options={shape.options} />
      </span>
    </fieldset>
  );
}
