// The screens that create a match and a tournament. The service checks every value.

import { command } from "./api.js";
import { h } from "./dom.js";
import { choice, field, form, header, tick } from "./parts.js";
import { title } from "./words.js";

const GAMES = ["poker_dice", "midnight", "high_dice", "under_over_seven"];
const FORMATS = ["single_elimination", "double_elimination", "round_robin", "swiss"];
const CLOCKS = [
  [60, "1 minute"],
  [600, "10 minutes"],
  [3600, "1 hour"],
  [86400, "1 day"],
  [604800, "1 week"],
];

const titled = (codes) => codes.map((code) => [code, title(code)]);
const numbers = (...values) => values.map((value) => [value, `${value}`]);
const pair = (...fields) => h("div.pair", fields);
const visibility = (fields) => (fields.public ? "public" : "unlisted");

function matchFields() {
  const pokerOptions = h(
    "div",
    tick("Straights count", "straights", true),
    tick("Other dice break ties", "kickers", true),
    tick("The opener sets the number of rolls", "opener_sets_pace"),
  );
  const onchange = ({ target }) => (pokerOptions.hidden = target.value !== "poker_dice");
  return [
    pair(
      choice("Game", "game", titled(GAMES), "poker_dice", { onchange }),
      choice("Time for a turn", "turn_seconds", CLOCKS, 86400),
    ),
    pair(
      choice("Match", "match_format", titled(["best_of", "first_to"])),
      choice("Rounds", "length", numbers(1, 3, 5, 7, 9), 5),
    ),
    pokerOptions,
  ];
}

function matchOptions(fields) {
  const { game, straights, kickers, opener_sets_pace } = fields;
  return {
    game,
    format: fields.match_format,
    length: Number(fields.length),
    turn_seconds: Number(fields.turn_seconds),
    ...(game === "poker_dice" && {
      straights: Boolean(straights),
      kickers: Boolean(kickers),
      opener_sets_pace: Boolean(opener_sets_pace),
    }),
  };
}

export function newMatch({ show }) {
  const create = async (fields) => {
    const { match } = await command("v1/matches", {
      ...matchOptions(fields),
      seats: Number(fields.seats),
      bots: Number(fields.bots),
      visibility: visibility(fields),
    });
    location.replace(`#/m/${match.id}`);
  };
  show(
    header("New match", { back: "#/" }),
    form(
      create,
      pair(
        choice("Seats", "seats", numbers(2, 3, 4, 5, 6)),
        choice("Bots", "bots", numbers(0, 1, 2, 3, 4, 5)),
      ),
      matchFields(),
      tick("List it for anyone to join", "public"),
      h("button.primary", "Open the table"),
    ),
  );
}

export function newTournament({ show }) {
  const create = async (fields) => {
    const { tournament } = await command("v1/tournaments", {
      name: fields.name,
      format: fields.format,
      capacity: fields.capacity ? Number(fields.capacity) : null,
      start_when_full: Boolean(fields.capacity),
      starts_at: fields.starts_at ? new Date(fields.starts_at).toISOString() : null,
      visibility: visibility(fields),
      match: matchOptions(fields),
    });
    location.replace(`#/t/${tournament.id}`);
  };
  show(
    header("New tournament", { back: "#/tournaments" }),
    form(
      create,
      field("Name", h("input", { name: "name", required: true })),
      choice("Format", "format", titled(FORMATS)),
      field(
        "Start when this many have joined (optional)",
        h("input", { name: "capacity", type: "number", min: 2 }),
      ),
      field("Start at (optional)", h("input", { name: "starts_at", type: "datetime-local" })),
      matchFields(),
      tick("List it for anyone to join", "public"),
      h("button.primary", "Create"),
    ),
  );
}
