import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { events, match, MATCH, open, signedIn } from "./service.js";

const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const MAINTENANCE = [503, { code: "maintenance" }, 60];

test("a long wait is given at once, and asking early gets what is left of it", async () => {
  const { client, requests } = await open(({ method }) => (method === "GET" ? {} : MAINTENANCE));
  const create = () => client.send("post", "/v1/matches", {}, {});
  await expect(create()).rejects.toMatchObject({ code: "maintenance", retryAfter: 60 });
  await pass(20);
  await expect(create()).rejects.toMatchObject({ code: "maintenance", retryAfter: 40 });
  await client.get("/v1/matches", {});
  expect(requests.map((each) => each.method)).toEqual(["POST", "GET"]);
});

test("a move waits as long as it is told to, even if it is woken", async () => {
  const result = { match: match(6), events: [] };
  const { client, requests } = await open((_, count) => (count === 1 ? MAINTENANCE : result));
  const told = [];
  client.transport.maintained.add((why) => told.push(why));
  const answer = client.moves.play(match(5), { action: "settle" });
  await pass(30);
  client.wake();
  await pass(29);
  expect([requests.length, told]).toEqual([1, ["maintenance"]]);
  await pass(3);
  expect(await answer).toEqual(result);
});

test("a move outlasts a rest of an hour, with a few requests a minute", async () => {
  let answer: unknown = [429, { message: "Too Many Requests" }];
  const { client, requests } = await open(() => answer);
  const told = new Set();
  client.transport.maintained.add((why) => told.add(why));
  const played = client.moves.play(match(5), { action: "settle" });
  await pass(3600);
  expect([...told]).toEqual(["busy"]);
  expect(requests.length).toBeLessThan(250);
  answer = { match: match(6), events: [] };
  await pass(30);
  expect(await played).toEqual(answer);
});

test.each([
  ["follow", MATCH, "match"],
  ["followTournament", "cup", "tournament"],
])("%s waits whatever it hears, and then catches up", async (follow, id, field) => {
  let answer: unknown = match(1);
  const { client, requests } = await open(({ path }) =>
    path.includes("/events") ? { items: events(1, 2) } : answer,
  );
  const followed = await client[follow](id);
  requests.length = 0;
  answer = [429, { code: "too_many_requests" }, 60];
  for (let second = 0; second < 59; second++) {
    client.live.opened.tell();
    await pass(1);
  }
  expect(requests).toHaveLength(1);
  answer = match(2);
  await pass(10);
  expect(followed[field].version).toBe(2);
});

test("the socket asks for its next ticket when it has been told to", async () => {
  const answer = ({ path }) => (path === "v1/config" ? {} : [429, { code: "saving" }, 60]);
  const { requests } = await open(answer, signedIn(), { WebSocket: class {} });
  const tickets = () => requests.filter((each) => each.path === "v1/me/tickets").length;
  await pass(59);
  expect(tickets()).toBe(1);
  await pass(2);
  expect(tickets()).toBe(2);
});
