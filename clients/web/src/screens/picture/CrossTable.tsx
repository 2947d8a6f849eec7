/** A row for each player, with a cell for each opponent, or in a Swiss for each stage. */
import type { Names, Schemas } from "pokerdice-sdk";
import { Mark } from "../../ui/Mark";
import { nameOf } from "../../words/names";
import { decimal } from "../../words/numbers";
import { t } from "../../words/t";

export type CrossRow = Schemas["CrossRow"];

interface Props {
  table: Schemas["CrossTable"];
  names: Names;
  viewer?: string | null;
  /** With this, a match opens by a tap, and a tie-break calls it. */
  explain?: (row: CrossRow) => void;
  /** To show only these cells of each row. */
  columns?: number[];
}

export const tieBreakOf = (row: CrossRow) => row.buchholz_exact ?? row.sonneborn_berger ?? 0;
const hasLeft = ({ status, struck_out }: CrossRow) =>
  !struck_out && (status === "withdrawn" || status === "disqualified");
const rankOf = (row: CrossRow) => row.group_rank ?? row.rank;

/** A Swiss leaves the room of the stages that are not drawn yet to the names. */
export function columnsOf({ rows, opponent_ids }: Schemas["CrossTable"]): number[] {
  const all = [...rows[0]!.cells.keys()];
  const drawn = all.findLastIndex((at) => rows.some((row) => row.cells[at]));
  return opponent_ids.length ? all : all.slice(0, drawn + 1);
}

export function CrossTable({ table, names, viewer, explain, ...props }: Props) {
  const { rows, opponent_ids, group } = table;
  const columns = props.columns ?? columnsOf(table);
  return (
    <table class="cross">
      {group && <caption>{t("slot.group", { n: group })}</caption>}
      <thead>
        <tr>
          <th scope="col">{t("player")}</th>
          {[t("picture.wins"), t("standings.tie_break")].map((label) => (
            <th key={label} scope="col" class="figure">
              <span>{label}</span>
            </th>
          ))}
          {columns.map((at) => {
            const id = opponent_ids[at];
            const label = id ? nameOf(id, names) : t("stage.numbered", { n: at + 1 });
            return (
              <th key={at} scope="col" aria-label={label} title={label}>
                {id && <Mark id={id} />}
                {at + 1}
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const name = nameOf(row.player_id, names);
          const tieBreak = decimal(tieBreakOf(row));
          return (
            <tr key={row.player_id} class={row.player_id === viewer ? "mine" : undefined}>
              <th scope="row">
                <span class={row.struck_out ? "struck" : undefined}>
                  <i>{rankOf(row)}</i>
                  <Mark id={row.player_id} />
                  <span>{name}</span>
                  {hasLeft(row) && (
                    <b role="img" aria-label={t("picture.has_left")}>
                      ✕
                    </b>
                  )}
                  {row.goes_through && (
                    <b role="img" aria-label={t(`picture.through.${row.goes_through}`)}>
                      {THROUGH[row.goes_through]}
                    </b>
                  )}
                </span>
              </th>
              <td class="total">{row.wins}</td>
              <td>
                {explain ? (
                  <button
                    aria-label={t("picture.explain", { name, points: tieBreak })}
                    onClick={() => explain(row)}
                  >
                    {tieBreak}
                  </button>
                ) : (
                  tieBreak
                )}
              </td>
              {columns.map((at) => (
                <Cell
                  key={at}
                  cell={row.cells[at]}
                  isSelf={opponent_ids[at] === row.player_id}
                  showsOpponent={!opponent_ids.length}
                  hasLink={Boolean(explain)}
                  names={names}
                />
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

const THROUGH = { yes: "→", for_now: "(→)" };

/** Says what the signs mean. */
export function Legend({ tables }: { tables: Schemas["CrossTable"][] }) {
  const rows = tables.flatMap((table) => table.rows);
  const outcomes = new Set(rows.flatMap((row) => row.cells.map((cell) => cell?.outcome)));
  const signs = [
    tables.some((table) => !table.opponent_ids.length) && t("picture.legend.opponent"),
    ...(["yes", "for_now"] as const)
      .filter((how) => rows.some((row) => row.goes_through === how))
      .map((how) => `${THROUGH[how]} ${t(`picture.through.${how}`)}`),
    rows.some(hasLeft) && `✕ ${t("picture.has_left")}`,
    outcomes.has("playing") && `• ${t("slot.playing")}`,
    rows.some((row) => row.unplayed) && t("picture.legend.unplayed"),
    rows.some((row) => row.struck_out) && t("picture.legend.struck"),
  ];
  return <p class="note legend">{signs.map((sign) => sign && <span key={sign}>{sign}</span>)}</p>;
}

interface CellProps {
  cell: Schemas["CrossCell"] | null | undefined;
  isSelf: boolean;
  showsOpponent: boolean;
  hasLink: boolean;
  names: Names;
}

function Cell({ cell, isSelf, showsOpponent, hasLink, names }: CellProps) {
  if (!cell) return <td class={isSelf ? "self" : undefined} />;
  const { outcome, opponent_id, match_id } = cell;
  const score = cell.score?.join("–");
  const signs = {
    won: "+",
    lost: "−",
    bye: t("slot.bye"),
    playing: "•",
    pending: "",
    cancelled: "",
  };
  const label = [t(`picture.${outcome}`, { name: nameOf(opponent_id, names) }), score].join(" ");
  const spoken = { "aria-label": label.trim(), title: label };
  const text = (
    <>
      {showsOpponent && opponent_id && (
        <small data-rank={cell.opponent_rank}>
          <Mark id={opponent_id} />
        </small>
      )}
      {score ?? signs[outcome]}
    </>
  );
  return (
    <td class={`${outcome}${cell.struck_out ? " struck" : ""}`}>
      {hasLink && match_id ? (
        <a href={`#/m/${match_id}`} {...spoken}>
          {text}
        </a>
      ) : (
        <span role="img" {...spoken}>
          {text}
        </span>
      )}
    </td>
  );
}
