import { commands, visit } from "./browser";
import { expect, onTestFinished, test } from "vitest";
import { cancel, settingsOf } from "../src/screens/manage/ctrl";
import { playerIn, remove } from "../src/screens/manage/members";
import { inWords } from "../src/screens/tournament/consequences";
import { signOut } from "../src/screens/you/ctrl";
import { withdraw } from "../src/screens/tournament/entry";
import { award } from "../src/screens/tournament/mend";
import { start, unsavedSeeds } from "../src/screens/tournament/start";
import { settingsRequest, USUAL_SETTINGS } from "../src/screens/tournaments/settings";
import { difference, withEdits } from "../src/state/edits";
import { asked, dismiss } from "../src/state/question";
import { explain } from "../src/words/errors";

const CUP = {
  id: "t",
  version: 5,
  status: "registering",
  entrant_count: 4,
  schedule: [{ stage_name: "final" }],
  actions: ["start", "withdraw", "cancel", "award"],
};
const yes = (...chosen) => asked.value.answer({ text: "Why", chosen });
const isTrial = ({ path }) => path.endsWith("/consequences");
const sent = () => commands().filter((each) => !isTrial(each));
const versions = () => sent().map(({ headers }) => headers["If-Match"]);
const NOTHING = {
  status: "playing",
  goes_on: [],
  goes_out: [],
  void_slots: [],
  names: { a: "Otter", b: "Lynx" },
};

test("a change that leaves the question as it was does not ask it again", async () => {
  let version = 5;
  await visit(({ method, headers }) => {
    if (method === "GET") return { ...CUP, version: ++version };
    return headers["If-Match"] === '"7"' ? {} : [412, { code: "stale_version" }];
  });
  start(CUP);
  await yes();
  expect([versions(), asked.value]).toEqual([['"6"', '"7"'], null]);
});

test.each([
  [start, { entrant_count: 5 }, "these 5 entrants"],
  [withdraw, { status: "playing" }, "lose your open matches"],
  [cancel, { status: "playing" }, "Every open match ends"],
])("step %# is asked again when its cost has changed", async (step, change, cost) => {
  await visit(() => ({ ...CUP, ...change, version: 6 }));
  step(CUP);
  await yes();
  expect([versions(), asked.value.moved]).toEqual([[], "again"]);
  expect(asked.value.question.consequence).toContain(cost);
  await yes();
  expect([versions(), asked.value]).toEqual([['"6"'], null]);
});

test("a step that someone else has taken meanwhile is not sent", async () => {
  await visit(() => ({ ...CUP, actions: [] }));
  start(CUP);
  await yes();
  expect([versions(), asked.value.moved]).toEqual([[], "moot"]);
});

test("a removal is asked again once it would take a title and move a league's points", async () => {
  const playing = { ...CUP, status: "playing", actions: ["disqualify"], series_id: "s" };
  let [cup, after] = [playing, NOTHING];
  await visit((request) => (isTrial(request) ? after : cup));
  await remove(playing, "a", "Otter");
  cup = { ...playing, status: "finished", winner_id: "a" };
  after = { ...NOTHING, status: "finished", winner_id: "b" };
  await yes();
  expect([versions(), asked.value.moved]).toEqual([[], "again"]);
  expect(asked.value.question.consequence).toMatch(
    /Lynx becomes the champion. Points in the league/,
  );
});

test.each([
  ["groups", { goes_on: ["a"], goes_out: ["b"] }, "Otter goes through. Lynx does not go through."],
  [
    "final",
    { goes_on: ["a"], goes_out: ["b"], void_slots: [3] },
    "Otter is back in the running. Lynx is out of the running. Match 3 is made anew.",
  ],
  [
    "final",
    { status: "finished", winner_id: "a" },
    "This ends the tournament. Otter becomes the champion.",
  ],
])("in the %s, %o is put into words", (stage_name, after, words) => {
  const cup = { status: "playing", schedule: [{ stage_name }] };
  expect(inWords(cup, { ...NOTHING, ...after })).toBe(words);
});

function edited(changes) {
  const { settings } = settingsOf(CUP, []);
  settings.set({ ...settings.value, ...changes });
  onTestFinished(settings.forget);
  // A screen that is drawn anew, as after a change of tab.
  return settingsOf(CUP, []);
}

test("settings that would start the tournament are saved only after a question", async () => {
  await visit((request) => (isTrial(request) ? NOTHING : CUP));
  await edited({ capacity: 4, start_when_full: true }).save();
  expect([sent(), asked.value.question.action]).toEqual([[], "Save and start"]);
  await yes();
  expect(sent().map(({ body }) => body)).toEqual([{ capacity: 4, start_when_full: true }]);
});

test("settings that come too late for the start are not called saved", async () => {
  await visit(() => ({ ...CUP, status: "playing" }));
  const told = await edited({ name: "Spring", capacity: 9 }).save().catch(explain);
  expect(told).toContain("Your other changes were not saved");
  expect(sent().map(({ body }) => body)).toEqual([{ name: "Spring" }]);
});

test("starting warns of settings that are not saved", async () => {
  await visit(() => CUP);
  edited({ capacity: 9 });
  start(CUP);
  expect(asked.value.question.consequence).toContain("changes to the settings are not saved");
});

test.each([
  [1, {}, null, "never be able to sign in"],
  [2, {}, null, "this player is lost for good"],
  [1, { has_recovery_code: true }, null, "loses its sign-in"],
  [1, {}, "otter@example.com", "loses its sign-in"],
])("a guest with %i devices, %o and the address %s is told: %s", (count, more, address, words) => {
  const sessions = [{ id: "own", current: true }, { id: "other" }].slice(0, count);
  signOut({ profile: { is_guest: true, ...more }, sessions, email: { address } }, sessions[0]);
  expect(asked.value.question.consequence).toContain(words);
});

test("deciding a match that has ended meanwhile overturns nothing", async () => {
  const slot = {
    slot: 1,
    stage: 1,
    players: ["a", "b"],
    winner_id: null,
    actions: ["award"],
    can_win: ["a", "b"],
  };
  const ended = { ...slot, winner_id: "a", actions: ["overturn"], can_win: ["b"] };
  const items = [slot];
  await visit((request) =>
    isTrial(request) ? NOTHING : request.path.includes("/matches") ? { items } : CUP,
  );
  await award(CUP, slot, { a: "Otter", b: "Lynx" });
  items[0] = ended;
  await yes("b");
  expect([versions(), asked.value.question.action]).toEqual([[], "Overturn"]);
  expect(asked.value.question.consequence).toContain("Otter has won");
});

test("a step is not taken if its question is put away before the state has been read", async () => {
  await visit(() => CUP);
  start(CUP);
  const answered = yes();
  dismiss();
  await answered;
  expect(versions()).toEqual([]);
});

test("a step that fails after its question was put away brings the question back", async () => {
  await visit(({ method }) =>
    method === "GET" ? CUP : (dismiss(), [409, { code: "too_few_entrants" }]),
  );
  start(CUP);
  await yes();
  expect(explain(asked.value.failure)).toBe("A tournament needs two entrants.");
});

test("a refusal leaves the question open", async () => {
  await visit(({ method }) => (method === "GET" ? CUP : [409, { code: "too_few_entrants" }]));
  start(CUP);
  expect(await yes().catch(explain)).toBe("A tournament needs two entrants.");
  expect(asked.value.question.action).toBe("Start now");
});

test("starting warns of seeds that are not saved", async () => {
  await visit(() => CUP);
  unsavedSeeds(CUP).value = { from: "", order: ["a"] };
  start(CUP);
  expect(asked.value.question.consequence).toContain("are not saved, and will not be used");
});

test("an edit leaves a co-organiser's other changes, also among the match's options", () => {
  const before = { name: "Cup", capacity: 8, match: { length: 5, ante: 1 } };
  const mine = { ...before, match: { length: 3, ante: 1 } };
  const theirs = { name: "Spring Cup", capacity: 8, match: { length: 5, ante: 9 } };
  expect(difference(theirs, withEdits(theirs, before, mine))).toEqual({
    match: { length: 3, ante: 9 },
  });
});

test("a switch that is out of sight is not sent as on", () => {
  const sent = (capacity) =>
    settingsRequest({ ...USUAL_SETTINGS, capacity, start_when_full: true }, []).start_when_full;
  expect([sent(8), sent(null)]).toEqual([true, false]);
});

test.each(["https://club.example/#/p/ab-12.", " https://club.example/#/p/ab-12/ ", "ab-12"])(
  "%s is a player's link",
  (link) => {
    expect(playerIn(link)).toBe("ab-12");
  },
);

test.each(["https://club.example/#/t/t_abc", "Lynx the Great", "/"])("%s is not", (link) => {
  expect(() => playerIn(link)).toThrow("not_a_player_link");
});
