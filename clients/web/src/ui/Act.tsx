/** What sets a command off. It runs one at a time, and shows a failure right where it was asked for. */
import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { isOnline } from "../state/service";
import { explain } from "../words/errors";
import { t } from "../words/t";

/** There is one at most: it goes with its control, at the next attempt, or when the network is back. */
const failure = signal<{ owner: unknown; error: unknown } | null>(null);
const clear = () => void (failure.value = null);
isOnline.subscribe((isBack) => isBack && clear());

function useAttempt(work: () => unknown) {
  const isBusy = useSignal(false);
  const attempt = async () => {
    if (isBusy.value) return;
    isBusy.value = true;
    clear();
    try {
      await work();
    } catch (error) {
      failure.value = { owner: isBusy, error };
    } finally {
      isBusy.value = false;
    }
  };
  const error = failure.value?.owner === isBusy ? failure.value.error : null;
  return { attempt, isBusy: isBusy.value, error };
}

const bringIntoView = (fault: Element | null) => fault?.scrollIntoView({ block: "nearest" });

export function Fault({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <p class="warning fault" role="alert" ref={bringIntoView}>
      {explain(error)}
    </p>
  );
}

interface ActProps {
  does: () => unknown;
  /** Asked once, as the button appears: whether it has in effect been pressed already. */
  isDue?: () => boolean;
  class?: string;
  /** Whom or what it is about, for someone who cannot see the row that it stands in. */
  about?: string;
  disabled?: boolean;
  children: string;
}

export function Act({ does, isDue, about, children, ...button }: ActProps) {
  const { attempt, isBusy, error } = useAttempt(does);
  useEffect(() => void (isDue?.() && attempt()), []);
  return (
    <>
      <button
        type="button"
        {...button}
        aria-label={about && `${children}: ${about}`}
        aria-busy={isBusy}
        onClick={attempt}
      >
        {children}
      </button>
      <Fault error={error} />
    </>
  );
}

interface FormProps {
  id?: string;
  onSubmit: () => unknown;
  children: ComponentChildren;
}

/** Points at the first field that is not. The browser's own words would be in its own language. */
function isFilledIn(form: HTMLFormElement): boolean {
  for (const field of form.querySelectorAll<HTMLInputElement>("input, select, textarea")) {
    field.setCustomValidity("");
    const { valid, valueMissing } = field.validity;
    const usual = valid ? "" : t(valueMissing ? "field.missing" : "field.invalid");
    field.setCustomValidity(field.dataset.fault ?? usual);
    if (field.validity.valid) continue;
    // A browser cannot point at a field that is folded away.
    field.closest("details")?.toggleAttribute("open", true);
    return field.reportValidity();
  }
  return true;
}

export function Form({ id, onSubmit, children }: FormProps) {
  const { attempt, isBusy, error } = useAttempt(onSubmit);
  const submit = (event: Event) => {
    event.preventDefault();
    if (isFilledIn(event.currentTarget as HTMLFormElement)) void attempt();
  };
  const edit = (event: Event) => {
    (event.target as HTMLInputElement).setCustomValidity("");
    clear();
  };
  return (
    <form id={id} class="stack" aria-busy={isBusy} onSubmit={submit} onInput={edit} noValidate>
      {children}
      <Fault error={error} />
    </form>
  );
}
