/** A part that few players open is a file of its own, which the first visit does not wait for. */
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { t } from "../words/t";

export function lazy<P extends object>(load: () => Promise<FunctionComponent<P>>) {
  const loaded = signal<FunctionComponent<P> | "failed" | null>(null);
  return function Lazy(props: P) {
    const Part = loaded.value;
    // A new release may have taken the file away.
    if (Part === "failed")
      return <button onClick={() => location.reload()}>{t("try_again")}</button>;
    if (Part) return <Part {...props} />;
    load().then(
      (part) => (loaded.value = part),
      () => (loaded.value = "failed"),
    );
    return null;
  };
}
