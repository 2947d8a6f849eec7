/** A tournament with no controls, for a projector or a frame on a club's site. */
import type { Tournament } from "pokerdice-sdk";
import { Icon } from "../../ui/Icon";
import { Mark } from "../../ui/Mark";
import { nameOf, seasonName } from "../../words/names";
import { isKey, t } from "../../words/t";
import { dateAndTime } from "../../words/time";
import { columnsOf, CrossTable, Legend } from "../picture/CrossTable";
import { LeagueTable } from "../picture/LeagueTable";
import { GAP, heightOf, WIDEST, widthOf } from "../picture/measures";
import { Tree } from "../picture/Tree";
import { fault, shown, type Page } from "./ctrl";
import { LEAGUE_ROW, LEAGUE_WIDTH, NAME, ROW, type Room } from "./pages";
import "../picture/picture.css";
import "./show.css";

// The largest font, in ems of the smallest.
const LARGEST = 2;

export function Show() {
  if (!shown.value) {
    const key = `show.${fault.value ?? "loading"}`;
    return (
      <main class="show waiting">
        <h1>{t(isKey(key) ? key : "show.not_found")}</h1>
      </main>
    );
  }
  const { cup, room, page, number, pages } = shown.value;
  const [width, height] = sizeOf(page, room);
  return (
    <main class="show">
      <div class="banner">
        <div>
          <h1>{"league" in page ? page.series.name : cup.name}</h1>
          <p>
            {factsOf(cup, page).map((fact) => fact && <span key={fact}>{fact}</span>)}
            {fault.value && <span>{t("show.outdated")}</span>}
            {pages > 1 && <span>{t("show.page", { number, pages })}</span>}
          </p>
        </div>
        {cup.winner_id && (
          <p class="champion">
            <Icon name="cup" />
            <span>
              <small>
                {"league" in page ? t("show.champion.of", { n: cup.number! }) : t("show.champion")}
              </small>
              {nameOf(cup.winner_id, cup.names)}
            </span>
          </p>
        )}
      </div>
      <div class="stand">
        <div key={number} style={{ "--fit-width": width, "--fit-height": height }}>
          <Contents page={page} room={room} />
        </div>
      </div>
    </main>
  );
}

function factsOf(cup: Tournament, page: Page) {
  if ("league" in page) {
    const { next_starts_at: next, seasons } = page.series;
    const season = seasons.length > 1 && seasonName(seasons.at(-1)!);
    return [t("series.league"), season, next && `${t("series.next")}: ${dateAndTime(next)}`];
  }
  return [
    cup.number && t("series.edition", { n: cup.number }),
    t(`format.${cup.format}`),
    t("cup.entrant_count", { n: cup.entrant_count }),
    !fault.value && statusOf(cup),
  ];
}

function statusOf({ status, paused, starts_at }: Tournament): string {
  if (status === "registering" && starts_at)
    return t("cup.starts", { time: dateAndTime(starts_at) });
  return paused ? t("show.paused") : t(`cup.${status}`);
}

const abreastOf = (names: number, room: Room) =>
  Math.max(Math.round(Math.sqrt((names * ROW * room.width) / (NAME * room.height))), 1);

/** In ems. The page is then as large as the screen allows. */
function sizeOf(page: Page, room: Room): [number, number] {
  // At the font with which this height fills the screen. Spare width goes to the names.
  const widthAt = (height: number) => room.width / Math.min(room.height / height, LARGEST);
  if ("league" in page) {
    const height = (page.part + 1) * LEAGUE_ROW;
    const wanted = Math.min(page.abreast * LEAGUE_WIDTH, room.width);
    return [Math.max(Math.min(widthAt(height), 1.2 * wanted), wanted), height];
  }
  if ("tree" in page) {
    const { columns, rows, top, seats } = page.tree;
    const height = heightOf(top ? page.rows : Math.min(rows, page.rows), seats);
    const wanted = Math.min(widthAt(height), widthOf(columns, WIDEST));
    return [Math.max(wanted, widthOf(columns)), height];
  }
  if ("entrants" in page) {
    const count = page.entrants.items.length;
    const abreast = abreastOf(count, room);
    return [abreast * NAME, Math.max(Math.ceil(count / abreast), 1) * ROW];
  }
  const tables = partsOf(page);
  const { abreast, width } = page.layout;
  const tallest = Math.max(...tables.map((each) => each.rows.length + (each.group ? 2.4 : 1.2)));
  const height = (Math.ceil(tables.length / abreast) * tallest + 1) * ROW;
  return [
    Math.min(
      Math.max(abreast * (width + 5), Math.min(widthAt(height), abreast * (width + NAME))),
      room.width,
    ),
    height,
  ];
}

const partsOf = ({ tables: { tables }, layout: { part } }: Extract<Page, { tables: unknown }>) =>
  tables.flatMap((table) =>
    Array.from({ length: Math.ceil(table.rows.length / part) }, (_, at) => ({
      ...table,
      rows: table.rows.slice(at * part, (at + 1) * part),
    })),
  );

function Contents({ page, room }: { page: Page; room: Room }) {
  if ("league" in page) {
    const { league, abreast, part } = page;
    const parts = [league.items.slice(0, part), league.items.slice(part)];
    return (
      <div class="tables" style={{ "--abreast": abreast }}>
        {parts.map(
          (items, at) =>
            items.length > 0 && <LeagueTable key={at} items={items} names={league.names} />,
        )}
      </div>
    );
  }
  if ("tree" in page) {
    const column = (sizeOf(page, room)[0] + GAP) / page.tree.columns;
    return <Tree tree={page.tree} rows={page.rows} column={column} />;
  }
  if ("entrants" in page) {
    const { items, names } = page.entrants;
    if (!items.length) return <p>{t("show.no_entrants")}</p>;
    return (
      <ul class="entered" style={{ "--abreast": abreastOf(items.length, room) }}>
        {items.map(({ player_id }) => (
          <li key={player_id}>
            <Mark id={player_id} />
            {nameOf(player_id, names)}
          </li>
        ))}
      </ul>
    );
  }
  const [tables, { names }] = [partsOf(page), page.tables];
  return (
    <div class="tables" style={{ "--abreast": page.layout.abreast }}>
      {tables.map((table) => (
        <div key={table.rows[0]!.player_id} class="wide">
          <CrossTable
            table={table}
            names={names}
            columns={page.layout.cells ? columnsOf(table).slice(-page.layout.cells) : []}
          />
        </div>
      ))}
      <Legend tables={tables} />
    </div>
  );
}
