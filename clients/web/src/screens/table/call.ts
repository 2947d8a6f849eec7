/** The two lines above the dice: what has happened, and what to do about it. */
import type { Frame, Hand, MatchEvent, Schemas } from "pokerdice-sdk";
import { closure } from "../../state/moves";
import { isOnline, me } from "../../state/service";
import { nameOf } from "../../words/names";
import { handName } from "../../words/rules";
import { isUpset, ruled, sentence } from "../../words/story";
import { list, t } from "../../words/t";
import type { TableCtrl } from "./ctrl";
import { hintFor } from "./hint";

type Match = Schemas["NamedMatch"];

export interface Call {
  title: string;
  detail?: string | false;
  isWarning?: boolean;
}

const WAITS = { maintenance: "error.maintenance", busy: "table.saved.busy" } as const;

/** `hands` are those that the service has named. */
export function callAt(event: MatchEvent, frame: Frame, match: Match, hands: Hand[]): Call {
  if (event.type === "playoff_opened") return { title: t("call.tie"), detail: t("call.playoff") };
  if (event.type === "round_settled") return { title: roundWon(frame, match) };
  if (!("dice" in event || "held" in event) || !("seat" in event))
    return { title: "", detail: sentence(event, frame, match) };
  const isMiss = isUpset(event, match);
  const wasPlayedForThem = event.type === "turn_settled" && event.timed_out;
  const hand = handOn(frame, hands);
  return {
    title:
      hand ?? t("call.rolls", { name: nameOf(frame.seats[event.seat]?.player_id, match.names) }),
    detail: wasPlayedForThem
      ? t(isMiss ? "call.missed" : "call.excused")
      : Boolean(hand) && whoseDice(frame, match),
    isWarning: isMiss,
  };
}

export function callOf(table: TableCtrl, match: Match, isChampion: boolean): Call {
  const [event, frame] = [table.lingering.value, table.frame.value];
  if (event) return callAt(event, frame, match, table.hands.value);
  if (!match.secret && (table.isSlow.value || (table.isSending.value && !isOnline.value))) {
    const detail = t(closure.value ? WAITS[closure.value] : "table.saved.means");
    return { title: t("table.saved"), detail };
  }
  if (match.ruling)
    return {
      title: victory(match.ruling.winner_id, match),
      detail: ruled(match.ruling, match.names),
    };
  switch (match.status) {
    case "waiting":
      return inLobby(match, Boolean(table.ownSeat.value));
    case "playing":
      return inPlay(table, match);
    case "finished": {
      const detail = isChampion
        ? t("own.champion")
        : rematchNews(match) || lastToLeave(table, match);
      return { title: victory(match.winner_id, match), detail };
    }
    case "cancelled":
      return {
        title: t(match.cancel_reason === "awarded" ? "status.ended" : "status.cancelled"),
        detail: whyCancelled(table, match),
      };
  }
}

function handOn({ dice, bet }: Frame, hands: Hand[]): string | undefined {
  const known = hands.find((each) => each.dice.join() === dice?.join());
  return known && handName({ ...known, bet });
}

function whoseDice({ seats, roller }: Frame, { names }: Match): string | false {
  const id = seats[roller ?? -1]?.player_id;
  return id !== me.value && t("call.dice_of", { name: nameOf(id, names) });
}

function whyCancelled(table: TableCtrl, match: Match): string {
  const reason = match.cancel_reason!;
  const byWhom = ["declined", "abandoned"].includes(reason) && lastToLeave(table, match);
  return byWhom || t(`cancelled.${reason}`);
}

function roundWon({ seats, winners = [] }: Frame, { names }: Match): string {
  const [first] = winners;
  if (first === undefined)
    return t(seats.some((seat) => seat.hand) ? "call.bank_wins" : "call.unplayed");
  if (winners.length > 1) return t("call.many_win", { n: winners.length });
  const id = seats[first]?.player_id;
  return id === me.value ? t("call.you_win") : t("call.wins", { name: nameOf(id, names) });
}

function victory(id: string | null, { names }: Match): string {
  return id === me.value ? t("table.you_win") : t("table.wins", { name: nameOf(id, names) });
}

function lastToLeave(table: TableCtrl, match: Match): string | false {
  const event = table.events.value.findLast(
    ({ type }) => type === "seat_forfeited" || type === "challenge_declined",
  );
  return !wasPlayedOut(match) && Boolean(event) && sentence(event!, table.frame.value, match);
}

export const wasPlayedOut = ({ seats, status, ruling }: Match) =>
  status === "finished" && !ruling && seats.filter((seat) => seat.active).length > 1;

function rematchNews({ rematch, names }: Match): string | false {
  // A table that an earlier release kept has no `declined_by`.
  const declined = rematch?.declined_by ?? [];
  if (declined.includes(me.value ?? "")) return t("rematch.you_declined");
  switch (rematch?.state) {
    case "offered":
      return t("rematch.offered.means");
    case "asked":
      return t(rematch.offered_by === me.value ? "rematch.asked.means" : "rematch.accepted");
    case "available":
    case "refused":
      return (
        declined.length > 0 &&
        t("rematch.declined", { names: list(declined.map((id) => nameOf(id, names))) })
      );
    case "playing":
    case undefined:
      return false;
  }
}

function inLobby({ seats, invited, rules, names, actions, visibility }: Match, isSeated: boolean) {
  const title = t("status.seats", { n: rules.seats - seats.length });
  if (actions.includes("decline")) {
    const detail = t("table.challenged", { name: nameOf(seats[0]?.player_id, names) });
    return { title: t("status.challenged"), detail };
  }
  if (seats.length + invited.length === rules.seats)
    return { title, detail: t(isSeated ? "table.awaits" : "error.seat_reserved") };
  if (!isSeated) return { title, detail: t("table.starts_when_full") };
  return { title, detail: t(visibility === "public" ? "table.listed" : "table.invite") };
}

function inPlay(table: TableCtrl, match: Match): Call {
  const { turn, names } = match;
  const [own, isMine, frame] = [table.ownSeat.value, table.isMyTurn.value, table.frame.value];
  if (!turn) return { title: frame.winners ? roundWon(frame, match) : t("call.get_ready") };
  const before = isMine
    ? t(turn.bets ? "call.bet" : "call.roll")
    : t("status.their_turn", { name: nameOf(turn.player_id, names) });
  const title = table.isRolling.value
    ? t("call.rolling")
    : frame.tied
      ? t("call.tie")
      : (handOn(frame, table.hands.value) ?? before);
  if (own?.active && own.missed_last_turn && !own.sits_out && !(isMine && turn.dice))
    return { title, detail: t("table.next_miss"), isWarning: true };
  if (frame.tied) return { title, detail: t("call.playoff") };
  if (match.paused && !(isMine && turn.dice)) return { title, detail: t("table.paused") };
  if (isMine) return { title, detail: !table.isRolling.value && hintFor(match, table.held.value) };
  return { title, detail: own?.sits_out ? t("table.out") : !!turn.dice && whoseDice(frame, match) };
}
