import { CircleAlert, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import "./notice.css";

const ICONS = { info: Info, warn: TriangleAlert, bad: CircleAlert };

export type Tone = keyof typeof ICONS;

export function Notice({ tone = "info", children }: { tone?: Tone; children: ComponentChildren }) {
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div class="stack grow">{children}</div>
    </div>
  );
}
