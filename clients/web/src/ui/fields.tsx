/** The parts of a form. Each takes a `value` and a `set`, as `useDraft` gives them. */
import { useSignal } from "@preact/signals";
import { numberIn, typeable } from "../words/numbers";
import { t } from "../words/t";
import { unitOf, UNITS, type Unit } from "../words/time";

export interface Field<T> {
  value: T;
  set: (value: T) => void;
}

export type Fields<T> = <K extends keyof T>(key: K) => Field<T[K]>;
type Labelled<T> = Field<T> & { label: string };

export function fieldsOf<T>({ value, set }: Field<T>): Fields<T> {
  return (key) => ({ value: value[key], set: (part) => set({ ...value, [key]: part }) });
}

export function useDraft<T>(initial: T): [draft: T, field: Fields<T>] {
  const draft = useSignal(initial);
  const whole = { value: draft.value, set: (value: T) => void (draft.value = value) };
  return [draft.value, fieldsOf(whole)];
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, at) => from + at);
}

export function Choice<T extends string | number>(
  props: Labelled<T> & { options: readonly T[]; name?: (option: T) => string },
) {
  const { options, name = String } = props;
  return (
    <label>
      {props.label}
      <select
        value={props.value}
        onChange={(e) => props.set(options[e.currentTarget.selectedIndex]!)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {name(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Toggle({ label, value, set }: Labelled<boolean>) {
  return (
    <label class="toggle">
      <input type="checkbox" checked={value} onChange={(e) => set(e.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Text({
  label,
  value,
  set,
  most,
  optional,
  inputMode,
}: Labelled<string> & { most: number; optional?: boolean; inputMode?: "email" }) {
  return (
    <label>
      {label}
      <input
        inputMode={inputMode}
        autoComplete={inputMode}
        value={value}
        required={!optional}
        maxLength={most}
        onInput={(e) => set(e.currentTarget.value)}
      />
    </label>
  );
}

export function Lines({
  label,
  value,
  set,
  most,
  required,
}: Labelled<string> & { most: number; required?: boolean }) {
  return (
    <label>
      {label}
      <textarea
        rows={2}
        value={value}
        required={required}
        maxLength={most}
        onInput={(e) => set(e.currentTarget.value)}
      />
    </label>
  );
}

interface Limits {
  min: number;
  max: number;
  required?: boolean;
  hasFractions?: boolean;
}

/** Null stands for an empty field. What is typed stays as it is, also while it is no number yet. */
export function Count(props: Labelled<number | null> & Limits) {
  const { label, value, set, min, max, required, hasFractions = false } = props;
  const typed = useSignal("");
  const isAsTyped = Object.is(numberIn(typed.value, hasFractions), value);
  const isWrong = value !== null && !(min <= value && value <= max);
  const limits = { min: Math.ceil(min * 100) / 100, max: Math.floor(max * 100) / 100 };
  return (
    <label>
      {label}
      <input
        inputMode={hasFractions ? "decimal" : "numeric"}
        value={isAsTyped ? typed.value : value === null ? "" : typeable(value)}
        required={required}
        data-fault={isWrong ? t(hasFractions ? "field.number" : "field.whole", limits) : undefined}
        onInput={(e) => set(numberIn((typed.value = e.currentTarget.value), hasFractions))}
      />
    </label>
  );
}

/** In seconds, typed in any unit. */
export function Duration(
  props: Labelled<number | null> & { min?: number; max: number; required?: boolean },
) {
  const typed = useSignal<{ unit: Unit; count: number | null; seconds: number | null } | null>(
    null,
  );
  // Only a time that was set from outside, as by a preset, brings its own unit.
  const own = Object.is(typed.value?.seconds, props.value) ? typed.value : null;
  const shown = own?.unit ?? unitOf(props.value ?? 0);
  const count = own ? own.count : props.value && props.value / UNITS[shown];
  const set = (count: number | null, unit: Unit) => {
    const seconds = count && Math.round(count * UNITS[unit]);
    typed.value = { unit, count, seconds };
    props.set(seconds);
  };
  return (
    <fieldset class="pair" aria-label={props.label}>
      <Count
        label={props.label}
        value={count}
        set={(n) => set(n, shown)}
        min={(props.min ?? 2) / UNITS[shown]}
        max={props.max / UNITS[shown]}
        required={props.required}
        hasFractions
      />
      <Choice
        label={t("unit")}
        value={shown}
        set={(unit) => set(count, unit)}
        options={Object.keys(UNITS) as Unit[]}
        name={(each) => t(`unit.${each}`)}
      />
    </fieldset>
  );
}

/** An instant, typed in the viewer's own time zone. */
export function Moment({
  label,
  value,
  set,
  required,
}: Labelled<string | null> & { required?: boolean }) {
  const local = (date: Date) => new Date(+date - date.getTimezoneOffset() * 60_000).toISOString();
  return (
    <label>
      {label}
      <input
        type="datetime-local"
        required={required}
        value={value ? local(new Date(value)).slice(0, 16) : ""}
        onChange={({ currentTarget: input }) =>
          set(input.value ? new Date(input.value).toISOString() : null)
        }
      />
    </label>
  );
}
