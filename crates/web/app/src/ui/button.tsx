import type { LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";

type Props = Omit<ComponentProps<"button">, "class" | "icon"> & {
  icon?: LucideIcon;
  /** Any of `primary`, `quiet`, `danger` and `small`. */
  class?: string;
};

export function Button({ icon: Icon, class: look = "", children, ...rest }: Props) {
  return (
    <button type="button" class={`button ${look}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

/** A button whose label is only a tooltip. */
export function IconButton({ label, class: look = "quiet", ...rest }: Props & { icon: LucideIcon; label: string }) {
  return <Button class={`icon ${look}`} aria-label={label} title={label} {...rest} />;
}
