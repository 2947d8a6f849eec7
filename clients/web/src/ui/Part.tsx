import type { ComponentChildren } from "preact";
import { useSignal } from "@preact/signals";

/** It reads nothing until it is unfolded. */
export function Part({
  title,
  opens = false,
  children,
}: {
  title: string;
  opens?: boolean;
  children: ComponentChildren;
}) {
  const isOpen = useSignal(opens);
  return (
    <details open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen.value && <div class="stack">{children}</div>}
    </details>
  );
}
