import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { events, match, MATCH, open, signedIn } from "./service.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function settled(promise) {
  const outcome = promise.catch((error) => error);
  await vi.advanceTimersByTimeAsync(200_000);
  return outcome;
}

function fakeSockets() {
  const sockets = [];
  class WebSocket extends EventTarget {
    sent = [];
    constructor() {
      super();
      sockets.push(this);
    }
    send = (text) => this.sent.push(JSON.parse(text));
    close() {}
    async emit(type, message) {
      this.dispatchEvent(Object.assign(new Event(type), { data: JSON.stringify(message) }));
      await vi.advanceTimersByTimeAsync(2000);
    }
  }
  return { sockets, WebSocket };
}

test("reads that find the token expired share one refresh, made before any is sent", async () => {
  const { client, requests } = await open(
    () => ({ player_id: "me", access_token: "new", expires_in: 3600 }),
    signedIn(0),
  );
  await Promise.all([client.get("/v1/me", {}), client.get("/v1/me", {})]);
  expect(requests.map((each) => [each.path, each.headers?.Authorization])).toEqual([
    ["v1/auth/refresh", undefined],
    ["v1/me", "Bearer new"],
    ["v1/me", "Bearer new"],
  ]);
});

test.each([
  [[503, {}], "me"],
  [[403, {}], "me"],
  [[401, { code: "invalid_refresh_token" }], null],
])("after a refresh that gets %o, the player is %s", async (answer, playerId) => {
  const { client, saved } = await open(() => answer, signedIn(0));
  await settled(client.get("/v1/me", {}));
  expect([client.playerId, saved.has("session")]).toEqual([playerId, Boolean(playerId)]);
});

test("with nobody signed in, a match is read from its public route", async () => {
  const { client, requests } = await open(() => ({}), new Map());
  await client.get("/v1/matches/{match_id}/events", { match_id: "a/b", after: 0 });
  expect(requests[0].path).toBe("v1/public/matches/a%2Fb/events?after=0");
});

test("a list is read to its end", async () => {
  const { client } = await open(({ path }) =>
    path.includes("cursor=2") ? { items: [3], next: null } : { items: [1, 2], next: "2" },
  );
  const all = [];
  for await (const item of client.items("/v1/leaderboard", {})) all.push(item);
  expect(all).toEqual([1, 2, 3]);
});

test("a move that one run could not send is sent unchanged by the next", async () => {
  const first = await open(() => Promise.reject(new Error("offline")));
  void first.client.moves.play(match(5), { action: "roll" });
  await vi.advanceTimersByTimeAsync(0);
  vi.clearAllTimers();

  const second = await open(() => ({ match: match(6), events: [] }), first.saved);
  await vi.advanceTimersByTimeAsync(0);
  expect(second.requests).toEqual([first.requests[0]]);
  expect(second.saved.get("unanswered")).toBe("[]");
});

test.each([
  ["is sent again if the turn and dice are unchanged", {}, ['"5"', '"7"']],
  ["is refused if the dice have changed", { dice: [1, 2, 3, 4, 5], rolls_left: 2 }, ['"5"']],
  ["is refused if the turn has passed", { seat: 1 }, ['"5"']],
])("a move that is overtaken %s", async (_, turn, versions) => {
  const { client, requests } = await open(({ method }, count) =>
    count === 1 ? [412, { code: "stale_version" }] : method === "GET" ? match(7, turn) : {},
  );
  const outcome = await settled(client.moves.play(match(5), { action: "roll" }));
  expect(requests.flatMap((each) => each.headers["If-Match"] ?? [])).toEqual(versions);
  expect(outcome.code).toBe(versions.length === 1 ? "stale_version" : undefined);
});

test("a socket's messages may skip, repeat and come late, and it reopens with its watches", async () => {
  const { sockets, WebSocket } = fakeSockets();
  let version = 2;
  const watched = (at) => match(at, {}, { seats: [] });
  const answer = ({ path }) => {
    const after = /after=(\d+)/.exec(path);
    return after ? { items: events(+after[1] + 1, version) } : watched(version);
  };
  const { client } = await open(answer, signedIn(), { WebSocket });
  const followed = await client.follow(MATCH);
  await sockets[0].emit("open");

  version = 5;
  for (const at of [5, 5, 3]) {
    const message = {
      type: "match",
      id: MATCH,
      version: at,
      match: watched(at),
      events: events(at, at),
    };
    await sockets[0].emit("message", message);
  }
  expect([followed.match.version, followed.events]).toEqual([5, events(1, 5)]);

  version = 8;
  await sockets[0].emit("close");
  await sockets[1].emit("open");
  expect(followed.events).toEqual(events(1, 8));
  followed.close();
  expect(sockets[1].sent.map((each) => each.action)).toEqual(["watch", "unwatch"]);
});

test.each([
  ["signed_out", null],
  ["not_found", "me"],
])("after the socket's error %s, the player is %s", async (code, playerId) => {
  const { sockets, WebSocket } = fakeSockets();
  const { client, saved } = await open(() => ({}), signedIn(), { WebSocket });
  await vi.advanceTimersByTimeAsync(0);
  await sockets[0].emit("open");
  await sockets[0].emit("message", { type: "error", code });
  const isIn = Boolean(playerId);
  expect([client.playerId, saved.has("session"), client.live.isOpen]).toEqual([
    playerId,
    isIn,
    isIn,
  ]);
});

test("a late refusal of an earlier sign-in leaves the new one alone", async () => {
  let refuse;
  const { client } = await open(({ path }) =>
    path === "v1/me" ? new Promise((go) => (refuse = go)) : { player_id: "new", expires_in: 3600 },
  );
  const read = client.get("/v1/me", {});
  await client.account.signInWithCode("a code");
  refuse([401, { code: "signed_out" }]);
  expect([(await settled(read)).code, client.playerId]).toEqual(["signed_out", "new"]);
});

test("a signing out whose answer is lost still succeeds", async () => {
  const answers = [
    { items: [{ id: "own", current: true }] },
    [504, {}],
    [401, { code: "signed_out" }],
  ];
  const { client } = await open(() => answers.shift());
  expect([await settled(client.account.signOut()), client.playerId]).toEqual([undefined, null]);
});

test("a sign-up keeps its key after a fault, and takes a new one once its session has ended", async () => {
  const answers = [[500, { code: "internal_error" }], [401, { code: "account_deleted" }], {}];
  const { client, requests } = await open(() => answers.shift(), new Map());
  while (answers.length) await settled(client.signIn("Otter"));
  const keys = requests.map((each) => each.headers["Idempotency-Key"]);
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2]);
});

test("a recovery code is shown before it is put in force, and every try has one key", async () => {
  const { client, requests } = await open((_, count) => (count % 2 ? [504, {}] : { code: "NEW" }));
  const shown = [];
  await settled(client.account.replaceRecoveryCode((code) => shown.push(code, requests.length)));
  expect(shown).toEqual(["NEW", 2]);
  expect(requests.map((each) => each.body.preview)).toEqual([true, true, undefined, undefined]);
  expect(new Set(requests.map((each) => each.headers["Idempotency-Key"])).size).toBe(1);
});
