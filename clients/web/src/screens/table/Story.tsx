/** What has happened in a match, newest first, and when its turn runs out. */
import type { MatchEvent } from "pokerdice-sdk";
import { linkTo } from "../../device/router";
import { me } from "../../state/service";
import { share } from "../../state/share";
import { Sheet } from "../../ui/Sheet";
import { isUpset, sentence } from "../../words/story";
import { t } from "../../words/t";
import { deadlineOf } from "./hint";
import type { TableProps } from "./Table";

export function Story({ table, match, onClose }: TableProps & { onClose: () => void }) {
  return (
    <Sheet title={t("table.story")} onClose={onClose}>
      <p>{deadlineOf(match, me.value)}</p>
      <div class="buttons">
        <button onClick={() => share(linkTo(`m/${match.id}`))}>{t("share")}</button>
        <button class="primary" onClick={onClose}>
          {t("close")}
        </button>
      </div>
      <Lines table={table} match={match} events={table.told.value.toReversed()} />
    </Sheet>
  );
}

export function Lines({ table, match, events }: TableProps & { events: MatchEvent[] }) {
  return (
    <ul class="lines">
      {events.map((event) => (
        <li key={event.seq} class={isUpset(event, match) ? "warning" : event.type}>
          {sentence(event, table.frames.value[event.seq - 1]!, match)}
        </li>
      ))}
    </ul>
  );
}
