import { readdirSync, readFileSync } from "node:fs";
import { Refused } from "pokerdice-sdk";
import { beforeEach, expect, test } from "vitest";
import en from "../src/words/en.json";
import { explain } from "../src/words/errors";
import nb from "../src/words/nb.json";
import { numberIn } from "../src/words/numbers";
import { sentence } from "../src/words/story";
import { chosenLanguage, languageFor, loadMessages } from "../src/words/t";
import { timeLeft } from "../src/words/time";

beforeEach(() => {
  chosenLanguage.value = "en";
  return loadMessages();
});

test("both languages have the same messages, with the same values in them", () => {
  const values = (messages) =>
    Object.entries(messages).map(([key, text]) => [
      key,
      [...new Set(text.match(/\{\w+\}/g))].sort(),
    ]);
  expect(values(nb)).toEqual(values(en));
});

test("every refusal that the rules can give a player has words", () => {
  const root = new URL("../../../layers/core/pokerdice/", import.meta.url);
  const files = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".py"));
  const source = files.map((name) => readFileSync(new URL(name, root), "utf8")).join("");
  const codes = [...source.matchAll(/(Refusal|TryLater|TooMany)\(\s*"(\w+)"/g)].map(
    ([, type, word]) => (type === "TooMany" ? `too_many_${word}` : word),
  );
  const onlyFromABug = [
    "cross_site",
    "idempotency_key_reused",
    "illegal_pairing",
    "invalid_json",
    "unknown_rules",
    "unsupported_media_type",
  ];
  expect([...new Set(codes)].filter((code) => !en[`error.${code}`]).sort()).toEqual(onlyFromABug);
});

test.each([
  [["nn-NO", "en"], "nb"],
  [["de", "no"], "nb"],
  [["en-GB", "nb"], "en"],
  [["nl"], "en"],
])("a browser that asks for %o gets %s", (wanted, language) => {
  expect(languageFor(wanted)).toBe(language);
});

test("a refusal is put in the player's language, even one that this release does not know", async () => {
  chosenLanguage.value = "nb";
  await loadMessages();
  expect(explain(new Refused(409, { code: "not_your_turn" }))).toBe("Det er ikke din tur.");
  expect(explain(new Refused(409, { code: "later", detail: "No." }))).toBe("Det går ikke nå.");
});

test.each([
  [172_799, "47 hours left"],
  [7199, "119 minutes left"],
  [-5, "Time is up"],
])("%i seconds read as %s", (seconds, text) => {
  expect(timeLeft(new Date(seconds * 1000).toISOString(), 0)).toBe(text);
});

test("more time is told as the first seat's, or as the match's if it names no seat", () => {
  const event = { type: "clock_extended", seconds: 600, reason: "" };
  const told = (seat) =>
    sentence({ ...event, seat }, { seats: [{ player_id: "a" }] }, { names: { a: "Otter" } }).trim();
  expect([told(0), told(undefined)]).toEqual([
    "Otter gets 10 minutes more.",
    "The match gets 10 minutes more.",
  ]);
});

test("a round that a resignation cuts short does not go to the bank", () => {
  const event = { type: "round_settled", round: 1, winners: [] };
  const told = (hand) =>
    sentence(event, { seats: [{ hand }] }, { names: {}, rules: { game: "high_dice" } });
  expect([told(null), told({})]).toEqual([
    "Round 1 is not played out.",
    "Round 1 goes to the bank.",
  ]);
});

test.each([
  [{ field: "reason", fault: "blank" }, "Begrunnelse: Skriv minst ett synlig tegn."],
  [{ field: "name", fault: "too_long", params: { most: 32 } }, "Navn: Bruk høyst 32 tegn."],
  [
    { field: "roster", fault: "stray_quote", params: { file_row: 7 } },
    "Rad 7: Et anførselstegn blir aldri avsluttet.",
  ],
  [{ field: "later", fault: "later" }, nb["error.invalid_request"]],
])("a field's fault %o is told in Norwegian", async (problem, words) => {
  chosenLanguage.value = "nb";
  await loadMessages();
  expect(
    explain(new Refused(422, { code: "invalid_request", detail: "English", ...problem })),
  ).toBe(words);
});

test("only a player who can come back is said to need bringing back", () => {
  const mentions = (fault) =>
    explain(new Refused(409, { code: "cannot_award", fault })).includes("Bring back");
  expect(["withdrawn", "withdrawn_for_good", "deleted"].map(mentions)).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  [25, "set “Most entrants” to 25"],
  [33, "choose another format"],
])("a roster of %i that has no room is told the way", (needed, way) => {
  const params = { needed, most: 20, largest: 32 };
  expect(
    explain(new Refused(422, { code: "invalid_request", fault: "no_room", params })),
  ).toContain(way);
});

test("every change that a series can list has words", () => {
  const file = new URL("../../../layers/core/pokerdice/series/events.py", import.meta.url);
  const byHand = readFileSync(file, "utf8").matchAll(/\(ByHand\):[^]*?type: Literal\[(.*?)\]/g);
  const types = [...byHand].flatMap(([, names]) => names.match(/\w+/g));
  // That one is told as points given or taken.
  expect(types.filter((type) => !en[`change.${type}`])).toEqual(["points_adjusted"]);
});

test.each([
  ["1.5", 1.5, NaN],
  ["0,5", 0.5, NaN],
  [" 1 000 ", 1000, 1000],
  ["1,000", NaN, NaN],
  ["1.", 1, NaN],
  ["two", NaN, NaN],
  ["", null, null],
])("%o is the amount %s, and the count %s", (typed, amount, count) => {
  expect([numberIn(typed, true), numberIn(typed, false)]).toEqual([amount, count]);
});

test("in Norwegian the game has one name", () => {
  const names = Object.values(nb).flatMap(
    (text) => text.toLowerCase().match(/terningpoker|pokerterning\w*/g) ?? [],
  );
  expect([...new Set(names)]).toEqual(["pokerterninger"]);
});
