import type { Schemas } from "pokerdice-sdk";
import { place } from "../../device/router";
import { refusedMoves } from "../../state/moves";
import { me } from "../../state/service";
import { Marks } from "../../ui/Mark";
import { nameOf } from "../../words/names";
import { clock, headline } from "../../words/rules";
import { list, t } from "../../words/t";
import { dateAndTime, timeLeft } from "../../words/time";
import { statusOf } from "./status";

export function InboxRows({ page }: { page: Schemas["Inbox"] }) {
  return (
    <ul class="rows">
      {page.items.map((item) => {
        const own = item.players.indexOf(me.value ?? "");
        const others = [
          ...item.players,
          ...item.invited,
          ...(item.invited.length || item.players.length > 1 ? [] : (item.declined ?? [])),
        ].filter((id) => id !== me.value);
        const score = `${item.wins[own]}–${Math.max(...item.wins.filter((_, seat) => seat !== own))}`;
        const isTimed = item.deadline && !item.forfeit;
        // The table beside this list may not have come to the result yet.
        const isInView = place.value === `m/${item.match_id}`;
        const isUrgent = !isInView && (item.your_turn || item.is_challenge);
        return (
          <li key={item.match_id} class={isUrgent ? "mine" : undefined}>
            <a href={`#/m/${item.match_id}`} aria-current={isInView}>
              <Marks ids={others.length ? others : item.players} />
              <span class="grow">
                <strong>
                  {list(others.map((id) => nameOf(id, page.names))) ||
                    t(item.status === "waiting" ? "home.your_table" : "home.a_table")}
                </strong>
                <small>
                  {page.tournament_names[item.tournament_id ?? ""] ?? headline(item.rules)}
                </small>
                <small class={isInView ? "withheld" : undefined}>
                  <b>{statusOf(item, me.value, page.names)}</b> ·{" "}
                  {isTimed && item.paused
                    ? t("time.paused")
                    : isTimed
                      ? timeLeft(item.deadline!)
                      : dateAndTime(item.updated_at)}
                </small>
                {Boolean(refusedMoves.value[item.match_id]) && (
                  <small class="warning">{t("status.not_moved")}</small>
                )}
              </span>
              {others.length > 0 &&
                !isInView &&
                ["playing", "finished"].includes(item.status) &&
                !item.ruling && <span class="score">{score}</span>}
            </a>
          </li>
        );
      })}
    </ul>
  );
}

export function LobbyRows({ page }: { page: Schemas["LobbyItemPage"] }) {
  return (
    <ul class="rows">
      {page.items.map(({ id, players, rules }) => (
        <li key={id}>
          <a href={`#/m/${id}`}>
            <Marks ids={players} />
            <span class="grow">
              <strong>{list(players.map((each) => nameOf(each, page.names)))}</strong>
              <small>{headline(rules)}</small>
              <small>{clock(rules)}</small>
            </span>
            <span class="score">
              {players.length}/{rules.seats}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
