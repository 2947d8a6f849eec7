/** The ways to a new match. */
import type { MatchResult, Rules, Schemas } from "pokerdice-sdk";
import { goAfter, replaceWith } from "../../device/router";
import { send } from "../../state/send";

const tableOf = ({ match }: MatchResult) => `m/${match.id}`;

export function createMatch(request: Schemas["NewMatch"]): Promise<void> {
  return goAfter(send("post", "/v1/matches", {}, request).then(tableOf), replaceWith);
}

export function playTheBot(): Promise<void> {
  return goAfter(send("post", "/v1/matches", {}, { bots: 1 }).then(tableOf));
}

export function quickMatch(game: Rules["game"]): Promise<void> {
  return goAfter(send("post", "/v1/quick-match", {}, { game }).then(tableOf));
}

export function rematch(match_id: string): Promise<void> {
  return goAfter(send("post", "/v1/matches/{match_id}/rematch", { match_id }).then(tableOf));
}

export const declineRematch = (match_id: string) =>
  send("post", "/v1/matches/{match_id}/decline", { match_id });
