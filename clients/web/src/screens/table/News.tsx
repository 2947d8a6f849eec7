/** What has happened: since the player last looked, and from the beginning. */
import type { MatchEvent } from "pokerdice-sdk";
import { isNews, isUpset, sentence } from "../../words/story";
import { t } from "../../words/t";
import type { TableProps } from "./Table";

const MOST_ORDINARY = 4;

export function News({ table, match }: TableProps) {
  const all = table.events.value.slice(0, table.shown.value).filter(isNews).reverse();
  const fresh = all.filter((event) => event.seq > table.lastSeen.value);
  const shown = fresh.length ? fresh : all.slice(0, 3);
  // However long the player was away, nothing out of the ordinary drops off, and it comes first.
  const ordinary = shown.filter((event) => !isUpset(event)).slice(0, MOST_ORDINARY);
  if (!shown.length) return null;
  return (
    <section class="news">
      <h2>{t(fresh.length && table.lastSeen.value ? "table.news" : "table.latest")}</h2>
      <Lines table={table} match={match} events={[...shown.filter(isUpset), ...ordinary]} />
    </section>
  );
}

export function History({ table, match }: TableProps) {
  return (
    <details>
      <summary>{t("table.history")}</summary>
      <Lines table={table} match={match} events={table.events.value.slice(0, table.shown.value)} />
    </details>
  );
}

function Lines({ table, match, events }: TableProps & { events: MatchEvent[] }) {
  return (
    <ul class="lines">
      {events.map((event) => (
        <li key={event.seq} class={isUpset(event) ? "warning" : event.type}>
          {sentence(event, table.frames.value[event.seq - 1]!, match.names, match.rules)}
        </li>
      ))}
    </ul>
  );
}
