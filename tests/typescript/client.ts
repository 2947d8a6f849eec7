// Plays a turn against the bot with a client generated from the OpenAPI document.

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

declare const process: { argv: string[] };

function describe(event: components["schemas"]["MatchEvent"]): string {
  // The tag narrows the union: no other event has both of these fields.
  return event.type === "dice_rolled" ? `${event.nonce} ${event.dice.length}` : event.type;
}

const baseUrl = process.argv[2];
const guest = await createClient<paths>({ baseUrl }).POST("/v1/auth/guest", {
  body: { name: "Otter" },
});
const headers = { Authorization: `Bearer ${guest.data!.access_token}` };
const api = createClient<paths>({ baseUrl, headers });

let match = (await api.POST("/v1/matches", { body: { bots: 1 } })).data!.match;
const path = { match_id: match.id };
while (!match.actions.includes("roll")) {
  match = (await api.GET("/v1/matches/{match_id}", { params: { path } })).data!;
}
const header = { "Idempotency-Key": crypto.randomUUID(), "If-Match": `"${match.version}"` };
const rolled = await api.POST("/v1/matches/{match_id}/roll", {
  params: { path, header },
  body: { nonce: "typed" },
});
console.log(rolled.data!.events.map(describe).join());

// @ts-expect-error A request is as strict as the service is.
await api.POST("/v1/matches", { body: { format: "sudden_death" } });
