interface Props<T> {
  value: T | undefined;
  set: (value: T) => void;
  label: string;
  options: readonly T[];
  name: (option: T) => string;
}

/** A row of choices, of which one is in view. */
export function Chips<T extends string>({ label, value, set, options, name }: Props<T>) {
  return (
    <div class="chips" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          type="button"
          key={option}
          aria-pressed={option === value}
          onClick={() => set(option)}
        >
          {name(option)}
        </button>
      ))}
    </div>
  );
}
