/** Where the viewer stands in a tournament, as the service says it, in words. */
import type { Schemas, Tournament } from "pokerdice-sdk";
import { nameOf } from "../../words/names";
import { stageName } from "../../words/rules";
import { isKey, list, t } from "../../words/t";
import { dateAndTime } from "../../words/time";

type Own = Schemas["OwnEntry"];
type Sentence = string | false | null | undefined;

export function nextStep(cup: Tournament): [title: string, detail: string] {
  const [title, ...sentences] = wordsFor(cup);
  return [title, sentences.filter(Boolean).join(" ")];
}

type Words = [title: string, ...Sentence[]];

function wordsFor(cup: Tournament): Words {
  const own = cup.me;
  if (own?.state === "removed" && cup.status !== "cancelled") {
    const reason = own.reason && t("own.reason", { reason: own.reason });
    return [t("own.removed"), reason, cup.status === "finished" && `${championOf(cup)}.`];
  }
  switch (cup.status) {
    case "registering":
      return beforeTheStart(cup);
    case "playing":
      return inPlay(cup);
    case "finished":
      if (own?.state === "champion") return [t("own.champion"), rankOf(cup)];
      return [
        championOf(cup),
        rankOf(cup),
        !cup.winner_id && t("cup.no_champion.means"),
        rulingOn(cup),
      ];
    case "cancelled":
      return [t("cup.cancelled"), cup.cancel_reason && t(`cup.cancelled.${cup.cancel_reason}`)];
  }
}

const championOf = ({ winner_id, names }: Tournament) =>
  winner_id ? t("cup.champion", { name: nameOf(winner_id, names) }) : t("cup.no_champion");

function beforeTheStart(cup: Tournament): Words {
  if (cup.me?.state === "entered") return [t("own.entered"), ...startOf(cup)];
  const open = cup.is_invited ? "own.invited" : "cup.registering";
  return [
    t(cup.entrant_count >= cup.capacity ? "cup.full" : open),
    cup.is_former_member && t("own.former_member"),
    ...startOf(cup),
    cup.is_organiser && t("cup.not_entered"),
  ];
}

function inPlay(cup: Tournament): Words {
  const own = cup.me;
  switch (own?.state) {
    case "withdrawn":
      return [t("own.withdrawn"), own.was_absent && t("cup.absent"), rankOf(cup)];
    case "out":
      return [t("own.out"), rulingOn(cup), rankOf(cup)];
    case "placed":
      return [
        t("own.placed"),
        own.has_bye && t("own.bye"),
        rulingOn(cup),
        rankOf(cup),
        t("cup.others_play"),
      ];
    case "to_play":
      return [meeting(own, cup), `${stageName(own)}.`, ...urgencyOf(own)];
    case "waiting":
    case "through": {
      const isKnown = own.opponent_ids.length > 0 && !own.awaited;
      const title = own.slot ? t("cup.next", { stage: stageName(own) }) : t("cup.next_stage");
      return [
        own.state === "through" ? t("own.through") : title,
        own.has_bye && t("own.bye"),
        isKnown && `${meeting(own, cup)}.`,
        own.until &&
          t(own.awaited ? "cup.opens.latest" : "cup.opens", { time: dateAndTime(own.until) }),
        own.awaited > 0 && t("cup.awaits", { n: own.awaited }),
      ];
    }
    case "invited":
    case "entered":
    case "champion":
    case "removed":
    case "cancelled":
      return [t(`own.${own.state}`)];
    case undefined:
      return [t("cup.playing"), !own && t(cup.is_organiser ? "cup.organising" : "cup.watching")];
  }
}

function rulingOn({ me: own }: Tournament): Sentence {
  const ruling = own?.ruling;
  if (!ruling) return false;
  const what = t(ruling.overturned ? "own.overturned" : "own.awarded", { n: ruling.slot ?? 0 });
  return ruling.reason ? `${what} ${t("own.reason", { reason: ruling.reason })}` : what;
}

function meeting(own: Own, { names }: Tournament): string {
  return t("cup.you_meet", { names: list(own.opponent_ids.map((id) => nameOf(id, names))) });
}

function urgencyOf({ your_turn, deadline, until, open_match_ids }: Own): Sentence[] {
  return [
    your_turn && `${t("status.your_turn")}.`,
    your_turn && deadline && t("table.move_by", { time: dateAndTime(deadline) }),
    until && t("cup.closes", { time: dateAndTime(until) }),
    open_match_ids.length > 1 && t("cup.more_open", { n: open_match_ids.length - 1 }),
  ];
}

/** A rank that may still change is no place yet. */
function rankOf({ me: own, entrant_count: n }: Tournament): Sentence {
  return own?.rank_is_final && own.rank !== null && t("cup.your_rank", { rank: own.rank, n });
}

function startOf({ starts_at, start_when_full, capacity }: Tournament): Sentence[] {
  return [
    starts_at && t("cup.starts", { time: dateAndTime(starts_at) }),
    start_when_full && t("cup.starts_when_full", { n: capacity }),
    !starts_at && !start_when_full && t("cup.starts_by_hand"),
  ];
}

/** Why the viewer cannot join. */
export function obstacle({ refusal, invitation }: Schemas["JoiningView"], cup: Tournament): string {
  if (refusal === "tournament_full" && cup.entrant_count < cup.capacity)
    return t("error.tournament_full.kept_for_roster");
  if (refusal === "barred" && invitation === "personal" && !cup.is_former_member)
    return t("error.barred.link");
  const key = `error.${refusal}`;
  return t(isKey(key) ? key : "error.refused");
}

export function awaitedName(
  { slot, player_ids }: Schemas["AwaitedSlot"],
  { names }: Tournament,
): string {
  const players = list(player_ids.map((id) => nameOf(id, names)));
  return [t("slot.number", { n: slot }), players].filter(Boolean).join(": ");
}
