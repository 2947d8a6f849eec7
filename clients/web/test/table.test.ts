import { commands, followALink, lost, pass, visit } from "./browser";
import { expect, onTestFinished, test } from "vitest";
import { moveOf, ReplayCtrl } from "../src/screens/replay/ctrl";
import { TableCtrl } from "../src/screens/table/ctrl";
import { statusOf } from "../src/screens/home/status";
import { deadlineOf, hintFor } from "../src/screens/table/hint";
import { client } from "../src/state/service";
import { markOf, shapesAt } from "../src/ui/Mark";
import { payouts, roundName } from "../src/words/rules";
import { isUpset, sentence } from "../src/words/story";

const names = { me: "Otter", b: "Lynx", c: "Heron" };
const turn = { seat: 0, player_id: "me", dice: [1, 2, 3, 4, 5], held: [], rolls_left: 2 };
const MATCH = { id: "m", version: 0, status: "playing", names, seats: [{ player_id: "me" }], turn };
const numbered = (...types) => types.map((type, at) => ({ type, seq: at + 1 }));

function open(id = "m") {
  const table = new TableCtrl(id);
  const close = table.start();
  onTestFinished(close);
  return [table, close];
}

test("after a reload with no network, the saved roll's holds are shown", async () => {
  const roll = { path: "v1/matches/m/roll", body: { hold: [0, 3] }, headers: {} };
  await visit(lost, { "table me m": { match: MATCH, events: [] }, unanswered: [roll] });
  const [table] = open();
  expect([table.held.value, table.isSending.value]).toEqual([[0, 3], true]);
});

test("a roll that hangs is soon said to be saved", async () => {
  await visit(({ method }) => (method === "GET" ? MATCH : new Promise(() => {})));
  const [table] = open();
  await pass();
  table.roll();
  expect(table.isSlow.value).toBe(false);
  await pass(3000);
  expect(table.isSlow.value).toBe(true);
});

test("a refused move is told at its own table only, and not again after that is left", async () => {
  await visit(({ method }) => (method === "GET" ? MATCH : [409, { code: "not_your_turn" }]));
  const [table, close] = open();
  await pass();
  table.settle();
  await pass();
  expect([table.refusal.value.code, open("other")[0].refusal.value]).toEqual([
    "not_your_turn",
    undefined,
  ]);
  close();
  expect(open()[0].refusal.value).toBeUndefined();
});

test.each([
  ["poker_dice", turn, [0, 1, 2, 3, 4], "Every die is held"],
  ["midnight", { ...turn, locked: [0] }, [0, 1, 2, 3, 4], "Every die is held"],
  ["midnight", { ...turn, locked: [0] }, [0], "Hold one more die"],
  ["midnight", { ...turn, locked: [0] }, [0, 3], "is locked when you roll"],
  ["poker_dice", { dice: null, rolls_left: 1, pace_set_by: 0 }, [], "took one roll"],
  ["poker_dice", { dice: null, rolls_left: 3, sets_pace: true }, [], "only as many as you take"],
  ["midnight", { ...turn, dice: [2, 2, 3, 4, 5, 6] }, [], "You still need a 1."],
])("hint %#, in %s", (game, turn, held, hint) => {
  expect(hintFor({ ...MATCH, rules: { game, opener_sets_pace: true }, turn }, held)).toContain(
    hint,
  );
});

test("a round is a tie-break if the service says so", () => {
  expect([roundName(1, [2]), roundName(2, [2])]).toEqual(["Round 1", "Tie-break"]);
});

test("a review's card opens the hold that it is about, and not the roll after it", () => {
  const events = numbered("dice_rolled", "dice_held", "dice_rolled", "turn_settled");
  expect([3, 4].map((seq) => moveOf({ seq }, events))).toEqual([2, 4]);
});

test("a replay that is opened again is where it was", () => {
  const events = numbered("match_started", "round_opened", "dice_rolled");
  new ReplayCtrl("m", events, 0).seek(3);
  expect(new ReplayCtrl("m", events, 0).seq.value).toBe(3);
});

test("a link to a move opens on that move each time that it is followed", () => {
  const events = numbered("match_started", "round_opened", "dice_rolled");
  new ReplayCtrl("m", events, 2).seek(3);
  followALink();
  expect(new ReplayCtrl("m", events, 2).seq.value).toBe(2);
});

test("dice that were tapped are still held after a reload", async () => {
  await visit(() => MATCH);
  const [table, close] = open();
  await pass();
  table.toggle(3);
  close();
  expect(open()[0].held.value).toEqual([3]);
});

test("the reserve is mentioned only if the match stays open for it", () => {
  const deadline = "2030-01-03T12:00:00Z";
  const match = { turn: { ...turn, deadline }, seats: [{ bank_seconds: 172_800 }] };
  const told = (closes_at) =>
    deadlineOf({ ...match, closes_at }, "me").includes("2 days in reserve");
  expect([null, "2030-01-09T12:00:00Z", deadline].map(told)).toEqual([true, true, false]);
});

test("no two seats have the same shape, and the first of a kind keeps theirs", () => {
  const ids = Array.from({ length: 200 }, (_, n) => `player ${n}`);
  const alike = ids.filter((id) => markOf(id).shape === markOf(ids[0]).shape).slice(0, 6);
  const shapes = shapesAt(alike);
  expect([new Set(shapes).size, shapes[0]]).toEqual([6, markOf(ids[0]).shape]);
});

test("a turn that the match's own clock played is nobody's miss", () => {
  const event = { type: "turn_settled", seq: 9, seat: 0, dice: [3, 4], score: 7, timed_out: true };
  const told = (excused_turns) => {
    const match = { ...MATCH, rules: {}, excused_turns };
    return [sentence(event, MATCH, match).includes("ran out of time"), isUpset(event, match)];
  };
  expect([told([]), told([9])]).toEqual([
    [true, true],
    [false, false],
  ]);
});

test("a round of bets says whose won", () => {
  const seats = [
    { player_id: "me", hand: { bet: "under" } },
    { player_id: "b", hand: { bet: "seven" } },
  ];
  expect(sentence({ type: "round_settled", winners: [1] }, { seats }, MATCH)).toBe(
    "Otter bet Under 7, and lost. Lynx bet Exactly 7, and won.",
  );
});

test("an ending is marked as seen once, and again when it has been overturned", async () => {
  let match = { ...MATCH, status: "finished", secret: "s", tournament_id: "t", ruling: null };
  await visit(() => match);
  const [table] = open();
  await pass(70_000);
  expect(commands().map(({ path }) => path)).toEqual(["v1/matches/m/seen"]);

  match = { ...match, ruling: { type: "overturned", winner_id: "b", at: "later" } };
  client.live.messages.tell({ type: "tournament", id: "t", version: 9 });
  await pass(1500);
  expect([table.match.value.ruling.winner_id, commands().length]).toEqual(["b", 2]);
});

test.each([
  [
    { status: "finished", winner_id: "me", ruling: { type: "overturned", winner_id: "b" } },
    "Overturned: you lost",
  ],
  [{ status: "cancelled", ruling: { type: "awarded", winner_id: "me" } }, "Awarded to you"],
  [{ status: "cancelled", cancel_reason: "declined", declined: ["b"] }, "Lynx declined"],
])("the inbox says of %o: %s", (item, words) => {
  expect(statusOf(item, "me", names)).toBe(words);
});

test("the rules give the service's payouts in this table's chips", () => {
  const games = [{ game: "under_over_seven", payouts: [{ bet: "seven", wins: 2, antes: 4 }] }];
  expect(payouts({ game: "under_over_seven", ante: 3 }, games)).toEqual([
    "Exactly 7 pays 12 chips.",
    "A loss costs 3 chips.",
  ]);
});

test("the playback at a large table asks who led at each moment", async () => {
  const seats = ["b", "c", "d", "me"].map((player_id, seat) => ({ player_id, seat }));
  const match = { ...MATCH, seats, version: 4, round: 0, playoff: 0, leaders: [2] };
  const items = numbered("match_started", "turn_settled", "turn_settled", "turn_settled");
  const page = { items, names, leaders: { 2: [0], 4: [2] }, rounds: [] };
  await visit(({ path }) => (path.includes("/events") ? page : match), {
    "table me m": { match, events: items, seen: 2 },
  });
  const [table] = open();
  await pass();
  expect([table.playback.shown.value, table.leaders.value]).toEqual([3, [0]]);
  await pass(1000);
  expect([table.playback.shown.value, table.leaders.value]).toEqual([4, [2]]);
});
