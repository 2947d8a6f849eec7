import type { Schemas } from "pokerdice-sdk";
import { useLayoutEffect, useRef } from "preact/hooks";
import { lasting } from "../../state/lasting";
import { me } from "../../state/service";
import { Act } from "../../ui/Act";
import { Choice, range } from "../../ui/fields";
import { Mark } from "../../ui/Mark";
import { Paged } from "../../ui/Paged";
import { nameOf } from "../../words/names";
import { decimal } from "../../words/numbers";
import { t } from "../../words/t";
import { PlayerLink } from "../players/Player";
import { LuckTable } from "../replay/LuckTable";
import { downloadList, isOver, useStandings, type Cup } from "./ctrl";
import { explanation, remarksOn, tieBreakOf } from "./ranking";

export function Standings({ cup }: Cup) {
  const isInGroups = cup.groups > 0 && cup.schedule.every((each) => each.stage_name === "groups");
  const chosen = lasting(`group ${cup.id}`, () => (isInGroups ? (cup.me?.group ?? 1) : 0));
  const group = chosen.value || undefined;
  const pages = useStandings(cup, group);
  return (
    <>
      {cup.groups > 0 && (
        <Choice
          label={t("cup.group")}
          value={chosen.value}
          set={(to) => (chosen.value = to)}
          options={range(0, cup.groups)}
          name={(n) => (n ? t("slot.group", { n }) : t("cup.all_groups"))}
        />
      )}
      <Paged pages={pages} empty={t("nothing_yet")}>
        {(page) => <Table cup={cup} page={page} isGroup={Boolean(group)} />}
      </Paged>
      {pages.data && <p class="note">{explanation(pages.data)}</p>}
      {!group &&
        !isInGroups &&
        cup.groups > 0 &&
        pages.data?.items.some((row) => row.struck_out) && (
          <p class="note">{t("standings.record.whole")}</p>
        )}
      {pages.data && <LuckAndSkill {...pages.data} />}
      <Act does={() => downloadList(cup, "standings")}>{t("standings.download")}</Act>
    </>
  );
}

function Table({
  cup,
  page,
  isGroup,
}: Cup & { page: Schemas["StandingViewPage"]; isGroup: boolean }) {
  const tieBreak = tieBreakOf(page);
  const table = useRef<HTMLTableElement>(null);
  // Only the first time, since Back has a place of its own to return to.
  useLayoutEffect(() => {
    const wasShown = lasting(`own row ${cup.id}`, () => false);
    if (!wasShown.value)
      table.current?.querySelector(".mine")?.scrollIntoView({ block: "nearest" });
    wasShown.value = true;
  }, []);
  return (
    <table class="standings" ref={table}>
      <thead>
        <tr>
          <th>{t("standings.rank")}</th>
          <th>{t("player")}</th>
          <th>{t("standings.record")}</th>
          {tieBreak && (
            <>
              <th>{t("standings.tie_break")}</th>
              <th>{t("standings.rounds")}</th>
            </>
          )}
        </tr>
      </thead>
      <tbody>
        {page.items.map((row) => (
          <tr key={row.player_id} class={row.player_id === me.value ? "mine" : undefined}>
            <td>{isGroup ? row.group_rank : row.rank}</td>
            <th scope="row">
              <Mark id={row.player_id} />
              <PlayerLink id={row.player_id} names={page.names} />
              <small>{remarksOn(row, Boolean(tieBreak), isOver(cup))}</small>
            </th>
            <td>
              {row.wins}–{row.losses}
            </td>
            {tieBreak && (
              <>
                <td>{decimal(row[tieBreak] ?? 0)}</td>
                <td>{decimal(row.round_difference)}</td>
              </>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function LuckAndSkill({ items, names }: Schemas["StandingViewPage"]) {
  const rows = items.flatMap(({ player_id, luck, skill }) =>
    typeof luck === "number" ? [{ name: nameOf(player_id, names), luck, skill: skill ?? 0 }] : [],
  );
  if (!rows.length) return null;
  return (
    <section class="card">
      <h2>{t("standings.luck")}</h2>
      <LuckTable rows={rows} />
    </section>
  );
}
