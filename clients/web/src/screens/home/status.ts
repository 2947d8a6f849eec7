import type { Names, Schemas } from "pokerdice-sdk";
import { nameOf } from "../../words/names";
import { list, t } from "../../words/t";

/** How a match stands for one of its players, in a few words. */
export function statusOf(
  item: Schemas["InboxItem"],
  playerId: string | null,
  names: Names,
): string {
  if (item.ruling)
    return t(`status.${item.ruling.type}.${item.ruling.winner_id === playerId ? "won" : "lost"}`);
  switch (item.status) {
    case "waiting":
      return item.is_challenge
        ? t("status.challenged")
        : t("status.seats", { n: item.rules.seats - item.players.length });
    case "playing":
      if (item.forfeit) return t(`status.${item.forfeit}`);
      if (item.your_turn) return t("status.your_turn");
      if (!item.turn_player_id) return t("status.playing");
      return t("status.their_turn", { name: nameOf(item.turn_player_id, names) });
    case "finished":
      return t(item.winner_id === playerId ? "status.won" : `status.${item.forfeit ?? "lost"}`);
    case "cancelled":
      return item.cancel_reason === "declined" && item.declined?.length
        ? t("status.declined", { names: list(item.declined.map((id) => nameOf(id, names))) })
        : t("status.cancelled");
  }
}
