/** Reads the part of a picture that is in view. */
import { useSignal } from "@preact/signals";
import type { Schemas, Tournament } from "pokerdice-sdk";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isWide } from "../../device/screen";
import { lasting } from "../../state/lasting";
import { useRead } from "../../state/read";
import { client, me } from "../../state/service";
import { anchorOf, COLUMN, GAP, pitchOf, WIDEST, windowOver, type TreeView } from "./measures";
import { CUP, knockoutOf, presentStage } from "./parts";
import { useViewport } from "./viewport";

// A larger field, or a phone, opens near the viewer's stage, since later matches lie far apart.
const WHOLE_FIELD = 32;

const polling = (cup: Tournament) => ({
  topic: cup.id,
  isFinal: () => cup.status !== "playing",
});

export function useTree(cup: Tournament) {
  const stages = [...new Set(knockoutOf(cup).map((each) => each.stage))];
  const present = cup.me?.stage ?? presentStage(cup);
  const usual = Math.max(stages.indexOf(present) - 1, 0);
  const isSmall = knockoutOf(cup)[0]!.slots <= WHOLE_FIELD / 2;
  const first = lasting(`first stage ${cup.id}`, () => (isSmall && isWide.value ? 0 : usual));
  const stage = stages[first.value] ?? stages[0]!;

  const viewport = useViewport();
  // The last that came stays in view while the next rows are read.
  const shown = useRef<{ stage: number; tree: TreeView }>(null);
  const centredOn = useSignal(0);
  const known = centredOn.value === stage ? shown.current?.tree : undefined;
  const { top, height, width } = viewport.view.value;
  const pitch = pitchOf(known?.seats ?? 2);
  const over = windowOver(top / pitch, height / pitch, known?.rows ?? 0);
  const isWhole = !known || known.rows <= over.rows;
  const asked = { stage, ...over, top: isWhole ? undefined : over.top };

  const read = useRead(
    `${cup.id} tree ${Object.values(asked).join()}`,
    () =>
      client.get(`${CUP}/tree`, {
        tournament_id: cup.id,
        ...asked,
        player_id: me.value ?? undefined,
      }),
    { ...polling(cup), isSettling: ({ items }) => items.some(isAboutToOpen) },
  );
  if (read.data) shown.current = { stage, tree: read.data };
  const tree = shown.current?.tree;

  // Spare width goes to the names.
  const column = Math.min(Math.max((width + GAP) / (tree?.columns ?? 1), COLUMN), WIDEST);

  function showFocus() {
    if (!tree?.focus) return;
    const [left, middle] = anchorOf(tree.focus, tree.seats, column);
    viewport.centre(left - GAP / 2, middle);
  }
  const hasStepped = useRef(false);
  // The view follows a player to their next match. A watcher's stays where they have put it.
  const own = cup.me && JSON.stringify(tree?.focus);
  useLayoutEffect(() => {
    if (shown.current?.stage !== stage) return;
    showFocus();
    // After a step, the stage that was stepped to is the one to see.
    if (hasStepped.current) viewport.frame.ref.current!.scrollLeft = 0;
    hasStepped.current = false;
    centredOn.value = stage;
  }, [shown.current?.stage, own]);

  function findMe() {
    // One who is out has their last match in some earlier stage.
    const from = cup.me?.stage ? usual : 0;
    if (first.value > from) first.value = from;
    else showFocus();
  }

  const step = (by: number) =>
    stages[first.value + by]
      ? () => {
          hasStepped.current = true;
          first.value += by;
        }
      : undefined;
  const heading = knockoutOf(cup).find((each) => each.stage === stage)!;
  return { read, tree, viewport, column, heading, earlier: step(-1), later: step(1), findMe };
}

const isAboutToOpen = ({ status, players, opens_at }: TreeView["items"][number]) =>
  status === "pending" &&
  players.every(Boolean) &&
  (!opens_at || Date.parse(opens_at) <= Date.now());

const lacksItsMatch = (cell: Schemas["CrossCell"] | null) =>
  cell?.outcome === "playing" && !cell.match_id;

export function useCrossTables(cup: Tournament) {
  const chosen = lasting<number | undefined>(`table page ${cup.id}`, () => undefined);
  const asked = { tournament_id: cup.id, page: chosen.value, player_id: me.value ?? undefined };
  const load = () => client.get(`${CUP}/crosstable`, asked);
  const read = useRead(`${cup.id} crosstable ${chosen.value}`, load, {
    ...polling(cup),
    isSettling: ({ tables }) =>
      tables.some(({ rows }) => rows.some(({ cells }) => cells.some(lacksItsMatch))),
  });
  const { page = 1, pages = 1 } = read.data ?? {};
  const turn = (to: number) => (to >= 1 && to <= pages ? () => (chosen.value = to) : undefined);
  return { read, previous: turn(page - 1), next: turn(page + 1) };
}
