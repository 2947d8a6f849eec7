import { signal } from "@preact/signals";
import { t } from "../words/t";

const message = signal("");
let timer: number | undefined;

/** A refusal stays until it is dismissed, since the phone may have been in a pocket. */
export function toast(text: string, { passing = false } = {}): void {
  message.value = text;
  clearTimeout(timer);
  if (passing) timer = window.setTimeout(() => (message.value = ""), 3000);
}

export function Toast() {
  return (
    <div role="alert">
      {message.value && (
        <p class="toast">
          <span class="grow">{message.value}</span>
          <button onClick={() => (message.value = "")}>{t("ok")}</button>
        </p>
      )}
    </div>
  );
}
