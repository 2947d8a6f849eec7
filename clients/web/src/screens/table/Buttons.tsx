/** What the player can do at a table. There is always something here, so the felt never moves. */
import { RULEBOOK, type Schemas } from "pokerdice-sdk";
import { rememberPlace, takeIntentToJoin } from "../../state/intent";
import { me } from "../../state/service";
import { Act } from "../../ui/Act";
import { t } from "../../words/t";
import { declineRematch, rematch } from "../new-match/ctrl";
import type { TableProps } from "./Table";

type Props = TableProps & { entry: Schemas["OwnEntry"] | null | undefined };

export function Buttons({ table, match, entry }: Props) {
  const own = table.ownSeat.value;
  if (match.status === "waiting") return <InLobby table={table} match={match} />;
  if (match.secret && !table.lingering.value) return <Afterwards {...{ table, match, entry }} />;
  // A mail's link often opens in a browser of the mail app's own.
  if (!me.value)
    return (
      <a class="button" href="#/link" onClick={rememberPlace}>
        {t("table.is_it_you")}
      </a>
    );
  if (!own?.active || own.sits_out) return <p>{t(own ? "table.watching" : "table.full")}</p>;
  return <Moves table={table} match={match} />;
}

function InLobby({ table, match }: TableProps) {
  const join = () => table.play({ action: "join" });
  const isSending = table.isSending.value;
  return (
    <>
      {match.actions.includes("decline") && (
        <button onClick={() => table.play({ action: "decline" })}>{t("table.decline")}</button>
      )}
      {match.actions.includes("join") && (
        <Act class="primary" does={join} isDue={takeIntentToJoin} disabled={isSending}>
          {t("table.join")}
        </Act>
      )}
      {match.actions.includes("resign") && (
        <button disabled={isSending} onClick={() => table.leave(match)}>
          {t(`table.${table.wayToLeave(match)}`)}
        </button>
      )}
    </>
  );
}

/** They use `aria-disabled`, since a button that is `disabled` would lose the keyboard's focus. */
function Moves({ table, match }: TableProps) {
  const canRoll = table.canRoll.value;
  const { payouts, rolls } = RULEBOOK[match.rules.game];
  const bets = payouts.flatMap(({ bet }) => bet ?? []);
  return (
    <>
      {(bets.length ? bets : [undefined]).map((bet) => (
        <button key={bet} class="primary" aria-disabled={!canRoll} onClick={() => table.roll(bet)}>
          {t(bet ? `bet.${bet}` : "table.roll")}
        </button>
      ))}
      {rolls > 1 && (
        <button aria-disabled={!table.canSettle.value} onClick={() => table.settle()}>
          {t("table.settle")}
        </button>
      )}
    </>
  );
}

function Afterwards({ table, match, entry }: Props) {
  const { id, rematch: again, tournament_id } = match;
  const offer = again?.state === "offered" && !again.declined_by?.includes(me.value ?? "") && again;
  const onward = (label: Parameters<typeof t>[0], path: string) => (
    <a class="button primary" href={`#/${path}`}>
      {t(label)}
    </a>
  );
  return (
    <>
      {match.round > 0 && (
        <a class="button" href={`#/m/${id}/replay`}>
          {t("table.replay")}
        </a>
      )}
      {offer && !tournament_id && (
        <Act does={() => declineRematch(offer.match_id!)}>{t("table.decline")}</Act>
      )}
      {entry?.match_id && entry.match_id !== id ? (
        onward("table.next_match", `m/${entry.match_id}`)
      ) : tournament_id ? (
        onward("table.to_tournament", `t/${tournament_id}`)
      ) : again?.match_id && again.state !== "offered" ? (
        onward("rematch.open", `m/${again.match_id}`)
      ) : match.winner_id && table.ownSeat.value && again?.state !== "refused" ? (
        <Act class="primary" does={() => rematch(id)}>
          {t(offer ? "rematch.accept" : "table.rematch")}
        </Act>
      ) : (
        onward("home.new", "new")
      )}
    </>
  );
}
