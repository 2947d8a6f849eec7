/** The tournament as a picture. It is loaded only when it is opened. */
import { useSignal } from "@preact/signals";
import type { Names, Tournament } from "pokerdice-sdk";
import { me } from "../../state/service";
import { Icon } from "../../ui/Icon";
import { Loaded, Outdated, Waiting } from "../../ui/Loaded";
import { Mark } from "../../ui/Mark";
import { Sheet } from "../../ui/Sheet";
import { nameOf } from "../../words/names";
import { decimal } from "../../words/numbers";
import { stageName } from "../../words/rules";
import { t } from "../../words/t";
import { CrossTable, Legend, tieBreakOf, type CrossRow } from "./CrossTable";
import { useCrossTables, useTree } from "./ctrl";
import { hasTables, knockoutOf } from "./parts";
import { Printout } from "./Printout";
import { Tree } from "./Tree";
import "./picture.css";

export function Picture({ cup }: { cup: Tournament }) {
  return (
    <div class="stack picture">
      {knockoutOf(cup).length > 0 && <Knockout cup={cup} />}
      {hasTables(cup) && <Tables cup={cup} />}
      <Printout cup={cup} />
    </div>
  );
}

function Knockout({ cup }: { cup: Tournament }) {
  const { read, tree, viewport, column, heading, earlier, later, findMe } = useTree(cup);
  return (
    <div class="knockout">
      <div class="steps">
        <button
          class="bare"
          aria-label={t("picture.earlier")}
          disabled={!earlier}
          onClick={earlier}
        >
          <Icon name="back" />
        </button>
        <span role="status">{t("picture.from", { stage: stageName(heading) })}</span>
        <button class="bare" aria-label={t("picture.later")} disabled={!later} onClick={later}>
          <Icon name="forward" />
        </button>
        <button class="bare" aria-label={t("picture.smaller")} onClick={() => viewport.zoom(0.75)}>
          −
        </button>
        <button class="bare" aria-label={t("picture.larger")} onClick={() => viewport.zoom(4 / 3)}>
          +
        </button>
      </div>
      {tree && <Outdated read={read} />}
      <div
        class="frame"
        role="group"
        aria-label={t("picture.tree")}
        tabIndex={0}
        {...viewport.frame}
      >
        {tree ? (
          <Tree tree={tree} column={column} viewer={me.value} hasLinks />
        ) : (
          <Waiting read={read} />
        )}
      </div>
      {cup.me && <button onClick={findMe}>{t("picture.find_me")}</button>}
    </div>
  );
}

function Tables({ cup }: { cup: Tournament }) {
  const { read, previous, next } = useCrossTables(cup);
  const explained = useSignal<string | null>(null);
  const explain = (row: CrossRow) => (explained.value = row.player_id);
  return (
    <Loaded read={read}>
      {({ tables, names }) => {
        const row = tables
          .flatMap((each) => each.rows)
          .find((r) => r.player_id === explained.value);
        const across = Math.max(...tables.map((each) => each.rows[0]!.cells.length));
        return (
          <div class="tables" style={{ "--across": across, "--count": tables.length }}>
            {tables.map((table) => (
              <div
                key={table.group}
                class="wide"
                role="group"
                aria-label={table.group ? t("slot.group", { n: table.group }) : t("picture.table")}
                tabIndex={0}
              >
                <CrossTable {...{ table, names, explain }} viewer={me.value} />
              </div>
            ))}
            <Legend tables={tables} />
            {(previous ?? next) && (
              <div class="buttons">
                <button disabled={!previous} onClick={previous}>
                  {t("page.previous")}
                </button>
                <button disabled={!next} onClick={next}>
                  {t("page.next")}
                </button>
              </div>
            )}
            {row && <Working row={row} names={names} onClose={() => (explained.value = null)} />}
          </div>
        );
      }}
    </Loaded>
  );
}

function Working({ row, names, onClose }: { row: CrossRow; names: Names; onClose: () => void }) {
  const title = t("picture.working", { name: nameOf(row.player_id, names) });
  return (
    <Sheet title={title} onClose={onClose}>
      <p>{t(row.buchholz_exact === null ? "picture.sonneborn_berger" : "picture.buchholz")}</p>
      <table>
        <tbody>
          {row.tie_break_terms.map(({ player_id, points }) => (
            <tr key={player_id}>
              <th scope="row">
                {player_id && <Mark id={player_id} />}
                {player_id ? nameOf(player_id, names) : t("picture.unplayed")}
              </th>
              <td>{decimal(points)}</td>
            </tr>
          ))}
          <tr>
            <th scope="row">{t("picture.sum")}</th>
            <td>
              <b>{decimal(tieBreakOf(row))}</b>
            </td>
          </tr>
        </tbody>
      </table>
      <button onClick={onClose}>{t("close")}</button>
    </Sheet>
  );
}
