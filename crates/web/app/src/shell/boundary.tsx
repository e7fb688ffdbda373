import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { words } from "../words.ts";

const t = words({
  broken: ["This could not be drawn. Your work is safe.", "Не удалось это отобразить. Ваши данные целы."],
  again: ["Try again", "Повторить"],
});

/** Keeps a fault in drawing its children from taking the rest of the page with it. */
export function Boundary({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary((error) => reportError(error));
  if (!error) return <>{children}</>;
  return (
    <div class="screen">
      <Notice tone="bad">
        <p>{t.broken}</p>
        <pre>{String(error)}</pre>
        <div>
          <Button onClick={reset}>{t.again}</Button>
        </div>
      </Notice>
    </div>
  );
}
