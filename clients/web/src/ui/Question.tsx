/** Says what a step will do, and asks before it is taken. */
import { signal } from "@preact/signals";
import { place } from "../state/router";
import { t } from "../words/t";
import { Sheet } from "./Sheet";

interface Asked {
  /** Also the label of the button that says yes. */
  action: string;
  consequence: string;
  /** The label of a line of text that the step needs. */
  text?: string;
}

const open = signal<(Asked & { answer: (text: string | null) => void }) | null>(null);

/** Resolves to null for no, and otherwise to the text, or to "yes" if none was asked for. */
export function ask(asked: Asked): Promise<string | null> {
  return new Promise((answer) => (open.value = { ...asked, answer }));
}

function close(answer: string | null): void {
  open.peek()?.answer(answer);
  open.value = null;
}

place.subscribe(() => close(null));

export function Question() {
  const asked = open.value;
  if (!asked) return null;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    close((event.target as HTMLFormElement).querySelector("input")?.value ?? "yes");
  };
  return (
    <Sheet title={`${asked.action}?`} onClose={() => close(null)}>
      <form class="stack" onSubmit={submit}>
        <p>{asked.consequence}</p>
        {asked.text && (
          <label>
            {asked.text}
            <input required maxLength={500} />
          </label>
        )}
        <div class="buttons">
          <button type="button" onClick={() => close(null)}>
            {t("not_now")}
          </button>
          <button class="primary">{asked.action}</button>
        </div>
      </form>
    </Sheet>
  );
}
