const PATHS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M17 5l-7 7 7 7M6 5v14",
  last: "M7 5l7 7-7 7M18 5v14",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  help: "M12 2a10 10 0 100 20 10 10 0 000-20M9 9.5a3 3 0 114.5 2.6c-1 .6-1.5 1-1.5 1.9M12 17.5v.1",
  story: "M9 6h11M9 12h11M9 18h11M4 6v.1M4 12v.1M4 18v.1",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  dice: "M4 4h16v16H4zM8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  cup: "M7 4h10v5a5 5 0 01-10 0zM7 6H3c0 3 1 5 4 5M17 6h4c0 3-1 5-4 5M12 14v6M8 20h8",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4 21c0-8 16-8 16 0",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  hasNews?: boolean;
}

export function IconButton({ icon, label, onClick, hasNews }: ButtonProps) {
  return (
    <button
      type="button"
      class={hasNews ? "bare has-news" : "bare"}
      aria-label={label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
