/** What is read of other players, and what can be done about them. */
import { flash } from "../../state/flash";
import { ask } from "../../state/question";
import { ONCE, usePages, useRead } from "../../state/read";
import { send } from "../../state/send";
import { client } from "../../state/service";
import { t } from "../../words/t";

const BLOCK = "/v1/me/blocks/{player_id}";

/** Null for someone who does not exist. */
export function usePlayer(id: string) {
  const load = async () => (await client.get("/v1/players", { ids: [id] })).items[0] ?? null;
  return useRead(`player ${id}`, load, ONCE);
}

export function useDice(player_id: string) {
  return useRead(
    `dice ${player_id}`,
    () => client.get("/v1/players/{player_id}/dice", { player_id }),
    ONCE,
  );
}

export function useLeaderboard() {
  return usePages(
    "leaderboard",
    (cursor) => client.get("/v1/leaderboard", { cursor, limit: 25 }),
    ONCE,
  );
}

export const useOwnRank = () => useRead("rank", () => client.get("/v1/leaderboard/me", {}), ONCE);

export const useBlocks = () => useRead("blocks", () => client.get("/v1/me/blocks", {}), ONCE);

export const useIsBlocked = (id: string) =>
  useBlocks().data?.items.some((each) => each.player_id === id);

export function block(player_id: string): void {
  ask({ action: t("block"), consequence: t("block.means") }, () =>
    send("put", BLOCK, { player_id }),
  );
}

export const unblock = (player_id: string) => send("delete", BLOCK, { player_id });

export function report(subject: { player_id: string } | { tournament_id: string }): void {
  const question = {
    action: t("report"),
    consequence: t("report.means"),
    text: t("report.reason"),
  };
  ask(question, async ({ text }) => {
    await send("post", "/v1/reports", {}, { ...subject, reason: text });
    flash(t("report.sent"));
  });
}
