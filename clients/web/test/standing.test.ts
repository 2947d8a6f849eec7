import { expect, test } from "vitest";
import { explanation, remarksOn } from "../src/screens/tournament/ranking";
import { nextStep, obstacle } from "../src/screens/tournament/standing";
import { summaryOf } from "../src/screens/tournaments/summary";
import { placeName } from "../src/words/rules";

const CUP = { status: "playing", entrant_count: 5, capacity: 8, names: { a: "Otter" } };
const OWN = { opponent_ids: [], open_match_ids: [], awaited: 0, rank: null, until: null };
const DATE = "2030-03-04T12:00:00Z";

test.each([
  [{ state: "placed", rank: 1, rank_is_final: true }, {}, /^You have played all.*number 1 of 5/],
  [{ state: "out", rank: 5, rank_is_final: false }, {}, /^You are out: $/],
  [{ state: "through", until: DATE }, {}, /^You are through: It opens .*Mar/],
  [{ state: "waiting", until: DATE, awaited: 2 }, {}, /by .*Mar.*2 matches must finish/],
  [
    { state: "to_play", opponent_ids: ["a"], stage: 2, closes_at: DATE },
    { paused: true },
    /^You play Otter: Stage 2.$/,
  ],
  [
    { state: "to_play", your_turn: true, open_match_ids: ["m", "n", "o"] },
    {},
    /Your turn. You have 2 more/,
  ],
  [
    { state: "removed", reason: "Rude" },
    { status: "finished", winner_id: "a" },
    /removed you: The reason given: “Rude”. Otter is the champion.$/,
  ],
  [
    { state: "out", ruling: { slot: 3, overturned: true, reason: "A slip" } },
    {},
    /overturned the result of match 3. The reason given: “A slip”/,
  ],
  [{ state: "waiting", has_bye: true }, {}, /You have a bye in this stage/],
  [{ state: "placed" }, { status: "finished" }, /^There is no champion: .* left or been removed/],
  [{ state: undefined }, {}, /^In play: $/],
])("an entry of %o is told truly", (own, cup, words) => {
  expect(nextStep({ ...CUP, ...cup, me: { ...OWN, ...own } }).join(": ")).toMatch(words);
});

test("places that are only kept are not called taken", () => {
  const why = (entrant_count) =>
    obstacle({ refusal: "tournament_full" }, { ...CUP, entrant_count });
  expect(why(0)).toContain("kept for members");
  expect(why(8)).toContain("Every place is taken");
});

test.each([
  [{ status: "playing", state: "out" }, "You are out"],
  [{ status: "playing", state: null }, "In play"],
  [{ status: "registering", is_full: true }, "It is full"],
])("a list says of %o: %s", (cup, words) => {
  expect(summaryOf(cup, {})).toBe(words);
});

test("the standings give what is needed to check them", () => {
  const row = { seed: 3, status: "withdrawn", struck_out: true, byes: 1, unplayed: 2, in_hand: 0 };
  expect(remarksOn(row, true)).toBe("Seed 3 · withdrew · struck out · 1 bye · 2 not played");
  expect(explanation({ ranked_by: ["wins", "buchholz_exact", "seed"] })).toMatch(
    /^Wins.*Buchholz.*the seed.*half a win/,
  );
});

test("the place of someone who has left is no bye", () => {
  const slot = { players: [null, null], seeds: [], feeders: [], vacated_by: ["a"] };
  expect([0, 1].map((seat) => placeName(slot, seat, CUP.names))).toEqual(["Otter has left", "Bye"]);
});

test("no match is in play in a tournament that is over", () => {
  const row = { status: "active", in_hand: 3 };
  expect([false, true].map((isOver) => remarksOn(row, true, isOver))).toEqual(["3 in play", ""]);
});
