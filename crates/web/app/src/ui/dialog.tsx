import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../words.ts";
import { IconButton } from "./button.tsx";
import "./dialog.css";

const t = words({ close: ["Close", "Закрыть"] });

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.setAttribute("closedby", "any");
    element?.showModal();
    return () => element?.close();
  }, []);
  // The event for its own closing comes after it is gone, when another may be open.
  const onClosed = () => dialog.current && onClose();
  return (
    <dialog ref={dialog} class="dialog card stack" aria-label={title} onClose={onClosed}>
      <header class="row">
        <h2 class="grow">{title}</h2>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
