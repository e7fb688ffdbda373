import { signal } from "@preact/signals";
import { Button } from "./button.tsx";
import "./toast.css";

interface Action {
  label: string;
  run(): void;
}

const shown = signal<{ text: string; action?: Action } | undefined>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

function hide(): void {
  shown.value = undefined;
}

/** Says something for a moment, perhaps with a way to undo it. */
export function toast(text: string, action?: Action): void {
  shown.value = { text, action };
  clearTimeout(timer);
  timer = setTimeout(hide, action ? 10_000 : 3000);
}

export function Toast() {
  const { text, action } = shown.value ?? {};
  const act = () => {
    hide();
    action?.run();
  };
  return (
    <div class="toast" aria-live="polite">
      {text && (
        <div class="card row">
          <span class="grow">{text}</span>
          {action && (
            <Button class="small primary" onClick={act}>
              {action.label}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
