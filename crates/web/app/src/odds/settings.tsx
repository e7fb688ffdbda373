import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { words } from "../words.ts";
import type { DeskProps } from "./props.ts";
import { Setting } from "./setting.tsx";

const t = words({
  settings: ["Settings", "Параметры"],
  all: [(count: number) => `All ${count} settings`, (count: number) => `Все параметры (${count})`],
  fewer: ["Fewer", "Свернуть"],
});

/** The settings that are shown unasked, besides any that have been changed. */
const FEW = 6;

export function Settings({ program, outline }: DeskProps) {
  const [showsAll, setShowsAll] = useState(false);
  // Keys that a scenario leaves out come last.
  const settings = outline.settings.toSorted((a, b) => Number(a.value === "") - Number(b.value === ""));
  if (settings.length === 0) return null;
  const isChanged = (name: string) => program.knobs.some((knob) => knob.name === name);
  const shown = settings.filter(({ name }, index) => showsAll || index < FEW || isChanged(name));
  return (
    <section class="card stack settings" aria-label={t.settings}>
      {shown.map((setting) => (
        <Setting key={setting.name} program={program} outline={outline} setting={setting} />
      ))}
      {settings.length > FEW && (
        <Button class="quiet small" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t.fewer : t.all(settings.length)}
        </Button>
      )}
    </section>
  );
}
