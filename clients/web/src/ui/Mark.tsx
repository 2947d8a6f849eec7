/** A player's mark, made from their id, so that two of one name differ at a glance. */
const SHAPES = [
  "M10 2a8 8 0 100 16 8 8 0 000-16",
  "M3 3h14v14H3z",
  "M10 2l9 15H1z",
  "M12 2a8 8 0 106 12A7 7 0 0112 2",
  "M10 1l8 9-8 9-8-9z",
  "M6 2h8l5 8-5 8H6l-5-8z",
  "M10 1l2.6 6 6.4.6-4.8 4.3L15.6 18 10 15l-5.6 3 1.4-6.1L1 7.6 7.4 7z",
  "M7 2h6v5h5v6h-5v5H7v-5H2V7h5z",
  "M10 18C-6 8 5-3 10 6c5-9 16 2 0 12",
  "M3 2h14v8q0 6-7 9-7-3-7-9z",
  "M2 17V4l4 5 4-7 4 7 4-5v13z",
  "M10 1c14 15 2 18 0 18S-4 16 10 1",
];
const HUES = [5, 35, 95, 160, 195, 230, 275, 325];
const FILLS = ["solid", "hollow", "dotted"];

export function markOf(id: string) {
  // FNV-1a, stirred. Another hash would give every player a new mark.
  let hash = 0x811c9dc5;
  for (const letter of id) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x1000193) >>> 0;
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0;
  const pick = <T,>(from: T[], shift: number) => from[(hash >>> shift) % from.length]!;
  return { shape: pick(SHAPES, 4), hue: pick(HUES, 14), fill: pick(FILLS, 22) };
}

/** At one table no two have the same shape. Whoever sits later takes one that nobody there has. */
export function shapesAt(ids: string[]): string[] {
  const own = ids.map((id) => markOf(id).shape);
  const spare = SHAPES.filter((shape) => !own.includes(shape));
  return own.map((shape, at) => (own.indexOf(shape) < at ? spare.pop()! : shape));
}

export function Mark({ id, among = [id] }: { id: string; among?: string[] }) {
  const { hue, fill } = markOf(id);
  const shape = shapesAt(among)[among.indexOf(id)];
  return (
    <svg class={`mark ${fill}`} style={{ "--hue": hue }} viewBox="-1 -1 22 22" aria-hidden="true">
      <path d={shape} />
      {fill === "dotted" && <circle cx="10" cy="10.5" r="2.3" />}
    </svg>
  );
}

/** Those at a table, where a list would have a portrait. */
export function Marks({ ids }: { ids: string[] }) {
  return (
    <span class="marks">
      {ids.slice(0, 4).map((id) => (
        <Mark key={id} id={id} among={ids} />
      ))}
    </span>
  );
}
