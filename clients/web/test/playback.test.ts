import { commands, pass, visit } from "./browser";
import { expect, onTestFinished, test, vi } from "vitest";
import { TableCtrl } from "../src/screens/table/ctrl";

const rolled = (seat, dice) => ({ type: "dice_rolled", seat, dice });
const EVENTS = [
  { type: "player_joined", player_id: "me" },
  { type: "player_joined", player_id: "b" },
  { type: "round_opened", round: 1, order: [0, 1], pot: 2 },
  rolled(0, [1, 1, 1, 1, 1]),
  { type: "turn_settled", seat: 0, dice: [1, 1, 1, 1, 1] },
  rolled(1, [2, 2, 3, 4, 5]),
  { type: "dice_held", seat: 1, held: [0, 1] },
  rolled(1, [2, 2, 2, 6, 6]),
  { type: "turn_settled", seat: 1, dice: [2, 2, 2, 6, 6] },
  { type: "round_settled", round: 1, winners: [0], chips: [1, -1] },
  { type: "round_opened", round: 2, order: [0, 1], pot: 2 },
].map((event, at) => ({ ...event, seq: at + 1 }));
const seats = ["me", "b"].map((player_id, seat) => ({ player_id, seat }));
const turn = {
  seat: 0,
  player_id: "me",
  dice: null,
  held: [],
  rolls_left: 3,
  deadline: "2999-01-01T00:00:00Z",
};
const names = { me: "Otter", b: "Lynx" };
const MATCH = { id: "m", version: 11, status: "playing", round: 2, names, seats, turn };
const HANGS = new Promise(() => {});

async function open(match = MATCH, stored = {}, page = { items: EVENTS, names }) {
  await visit(
    ({ method, path }) => (method !== "GET" ? HANGS : path.includes("events") ? page : match),
    stored,
  );
  const table = new TableCtrl("m");
  onTestFinished(table.start());
  await pass();
  return table;
}

async function watched(table) {
  const seen = new Set();
  for (; table.lingering.value; await pass(100)) seen.add(table.lingering.value.seq);
  return [...seen];
}

const kept = (version, seen) => ({
  "table me m": { match: { ...MATCH, version }, events: EVENTS.slice(0, version), seen },
});

test.each([
  ["on a new device", {}, [6, 7, 8, 9, 10]],
  ["where the last release kept the table", kept(7), [8, 9, 10]],
  ["where it was kept before it was looked at", kept(11, 5), [6, 7, 8, 9, 10]],
  ["where it has been seen", kept(11, 11), []],
])("what followed my own last move plays out %s", async (_, stored, seqs) => {
  expect(await watched(await open(MATCH, stored))).toEqual(seqs);
});

test.each([
  ["a watcher", { ...MATCH, seats: [seats[1]], turn: null }],
  ["a past match", { ...MATCH, secret: "s", turn: null }],
])("%s opens on how things stand", async (_, match) => {
  expect((await open(match)).lingering.value).toBeUndefined();
});

test("a hidden page plays nothing out until it is looked at", async () => {
  const hidden = vi.spyOn(document, "hidden", "get").mockReturnValue(true);
  vi.useFakeTimers();
  const deadline = new Date(Date.now() + 3_600_000).toISOString();
  const table = await open({ ...MATCH, turn: { ...turn, deadline } });
  await pass(600_000);
  hidden.mockRestore();
  document.dispatchEvent(new Event("visibilitychange"));
  expect(await watched(table)).toEqual([6, 7, 8, 9, 10]);
});

test("Roll waits until the round's result has been shown, and for nothing else", async () => {
  const events = [...EVENTS, { ...rolled(1, [1, 2, 3, 4, 6]), seq: 12 }];
  const table = await open({ ...MATCH, version: 12 }, {}, { items: events, names });
  const live = new Set();
  for (; table.lingering.value?.seq < 11; await pass(100)) live.add(table.canRoll.value);
  expect([...live]).toEqual([false]);
  table.roll();
  await pass();
  expect([table.frame.value.round, table.isRolling.value]).toEqual([2, true]);
  expect(commands().map(({ path }) => path)).toEqual(["v1/matches/m/roll"]);
});

test.each([
  [15, [10]],
  [35, [9, 10]],
  [60, [6, 7, 8, 9, 10]],
])("with %i seconds for my turn, a tenth goes on the events %o", async (seconds, seqs) => {
  vi.useFakeTimers();
  const began = Date.now();
  const deadline = new Date(began + seconds * 1000).toISOString();
  const table = await open({ ...MATCH, turn: { ...turn, deadline } });
  expect(await watched(table)).toEqual(seqs);
  expect(Date.now() - began).toBeLessThanOrEqual(seconds * 100 + 100);
});

test("if the events do not come, the table is soon shown as it is", async () => {
  const table = await open(MATCH, kept(5, 5), HANGS);
  expect(table.frame.value.round).toBe(1);
  await pass(3000);
  expect([table.frame.value.round, table.isMyTurn.value]).toEqual([2, true]);
});
