/** A knockout, with a line from each match to the next. */
import type { Names, Schemas } from "pokerdice-sdk";
import { Mark } from "../../ui/Mark";
import { nameOf } from "../../words/names";
import { stageName } from "../../words/rules";
import { t } from "../../words/t";
import { anchorOf, COLUMN, GAP, HEADING, heightOf, pathOf, pitchOf, widthOf } from "./measures";
import type { Point, TreeView } from "./measures";

interface Props {
  tree: TreeView;
  viewer?: string | null;
  /** Whether a match opens by a tap. */
  hasLinks?: boolean;
  /** To draw only so many rows from its `top`, as a page. */
  rows?: number;
  /** The width of a stage. */
  column?: number;
}

const em = (size: number) => `${size}em`;

export function Tree({ tree, viewer, hasLinks, rows, column = COLUMN }: Props) {
  const { seats, names } = tree;
  const first = rows ? tree.top : 0;
  const shift = first * pitchOf(seats);
  const width = widthOf(tree.columns, column);
  const lowest = Math.max(...tree.items.map((each) => each.row + 1 - first), rows ?? Infinity);
  const height = heightOf(Math.min(lowest, tree.rows - first), seats);
  const topOf = (row: number) => Math.max(row - first, 0) * pitchOf(seats);
  // A heading stays in view as far down as the next in its column.
  const endOf = ({ column, row }: Point) => {
    const below = tree.headings.filter((each) => each.column === column && each.row > row);
    return Math.min(...below.map((each) => topOf(each.row)), height);
  };
  // The viewer's path is drawn last, over the lines that it shares.
  const lines = [...tree.lines].sort((a, b) => Number(!!a.path) - Number(!!b.path));
  const boxAt = (point: Point) => {
    const [left, middle] = anchorOf(point, seats, column);
    return { left: em(left), top: em(middle - shift), width: em(column - GAP) };
  };
  return (
    <div class="tree" style={{ "--width": width, "--height": height }}>
      <svg viewBox={`0 ${shift} ${width} ${height}`} aria-hidden="true">
        {lines.map(({ start, end, takes, path }) => (
          <path
            key={`${start.column} ${start.row} ${takes}`}
            class={`${takes} ${path ?? ""}`}
            d={pathOf(start, end, seats, column)}
          />
        ))}
      </svg>
      {tree.headings.map((heading) => (
        <div
          key={`${heading.column} ${heading.row}`}
          class="stage-name"
          style={{
            left: em(heading.column * column),
            top: em(topOf(heading.row)),
            height: em(endOf(heading) - topOf(heading.row)),
            width: em(column - GAP),
            lineHeight: em(HEADING),
          }}
        >
          <span>{stageName(heading)}</span>
        </div>
      ))}
      {tree.undrawn && (
        <div class="node pending undrawn" style={boxAt(tree.undrawn)}>
          {t("picture.undrawn")}
        </div>
      )}
      {tree.items.map((node) => {
        const Tag = hasLinks && node.match_id ? "a" : "div";
        const isOwn = Boolean(viewer) && node.players.includes(viewer!);
        return (
          <Tag
            key={node.slot}
            class={`node ${node.status}${isOwn ? " own" : ""}`}
            href={Tag === "a" ? `#/m/${node.match_id}` : undefined}
            style={boxAt(node)}
          >
            <small>
              <span>{t("slot.number", { n: node.slot })}</span>
              <b>{remarkOn(node)}</b>
            </small>
            {node.players.map((_, seat) => (
              <Seat key={seat} {...{ node, seat, names, viewer }} />
            ))}
          </Tag>
        );
      })}
    </div>
  );
}

type Node = Schemas["TreeNode"];

function remarkOn({ status, awarded, overturned, by_forfeit }: Node): string {
  switch (status) {
    case "finished":
      if (awarded) return t(overturned ? "picture.overturned" : "picture.awarded");
      return by_forfeit ? t("picture.forfeit") : "";
    case "playing":
    case "cancelled":
      return t(`slot.${status}`);
    case "pending":
    case "bye":
      return "";
  }
}

function Seat(props: { node: Node; seat: number; names: Names; viewer?: string | null }) {
  const { node, seat, names, viewer } = props;
  const [player, feeder] = [node.players[seat], node.feeders[seat]];
  if (!player) {
    const empty = node.players.slice(0, seat).filter((each, at) => !each && !node.feeders[at]);
    const leaver = node.vacated_by[empty.length];
    const vacant = leaver ? t("picture.left", { name: nameOf(leaver, names) }) : t("slot.bye");
    const waits = feeder ? t(`slot.${feeder.takes}_of`, { n: feeder.slot }) : vacant;
    return (
      <span class="seat vacant">
        <span>{waits}</span>
      </span>
    );
  }
  const result = !node.winner_id ? "" : player === node.winner_id ? "won" : "lost";
  const isPlayed = node.status === "finished" && !node.by_forfeit && !node.awarded;
  const score = isPlayed && node.rounds_won?.[node.players.filter(Boolean).indexOf(player)];
  return (
    <span class={`seat ${result}${player === viewer ? " viewer" : ""}`}>
      <i>{node.seeds[seat]}</i>
      <Mark id={player} />
      <span>{nameOf(player, names)}</span>
      {player === viewer && <em>{t("you")}</em>}
      {result === "won" && (
        <b role="img" aria-label={t("slot.winner")}>
          ✓
        </b>
      )}
      <b>{score}</b>
    </span>
  );
}
