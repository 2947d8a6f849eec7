/** The lists of matches. */
import type { Rules, Schemas } from "pokerdice-sdk";
import { usePages, useRead } from "../../state/read";
import { client } from "../../state/service";
import { changed, LISTS } from "../../state/stale";

const limit = 25;

export function useOwnMatches(status?: "decided" | "cancelled" | "unseen") {
  const load = (cursor?: string) => client.get("/v1/me/matches", { cursor, limit, status });
  return usePages(status ?? "inbox", load, { topic: LISTS, keep: true });
}

export function useOpenTables(game: Rules["game"] | undefined) {
  const load = (cursor?: string) => client.get("/v1/matches", { cursor, limit, game });
  return usePages(`lobby ${game}`, load, { topic: LISTS });
}

/** The tournaments that have removed the player, until they have looked. */
export function useRemovals() {
  const load = () => client.get("/v1/me/tournaments", { status: "unseen", limit });
  return useRead("removals", load, { topic: LISTS }).data?.items ?? [];
}

export function useInvitations() {
  const load = () => client.get("/v1/me/tournaments", { status: "registering", limit });
  const items = useRead("invitations", load, { topic: LISTS }).data?.items ?? [];
  return items.filter(({ state }) => state === "invited");
}

/** One after the other, and with one read at the end. */
export async function markSeen(items: Schemas["InboxItem"][]): Promise<void> {
  try {
    for (const { match_id } of items)
      await client.send("post", "/v1/matches/{match_id}/seen", { match_id }, {});
  } finally {
    await changed(LISTS);
  }
}
