// The screen that joins, runs and follows one tournament.

import { all, command, get, me, send } from "./api.js";
import { brackets, stages } from "./bracket.js";
import { h } from "./dom.js";
import { follow, watch } from "./live.js";
import {
  avatar,
  button,
  download,
  field,
  form,
  header,
  invitation,
  row,
  section,
} from "./parts.js";
import { learnNames, nameOf, terms, title } from "./words.js";

const COLUMNS = {
  wins: "Won",
  losses: "Lost",
  sonneborn_berger: "S-B",
  buchholz: "Buchholz",
  round_difference: "Rounds",
};

export async function tournament({ show, signal }, id, code) {
  const path = `v1/tournaments/${id}`;
  let shown = 0;

  const act = (action, body) => command(`${path}/${action}`, body).finally(read);
  const asking = (question, action) => () => confirm(question) && act(action);

  async function read() {
    const cup = await get(path);
    const [entrants, slots, standings] = await Promise.all(
      ["entrants", "matches", "standings"].map((list) => all(`${path}/${list}`)),
    );
    await learnNames(entrants.map((entrant) => entrant.player_id));
    if (cup.version < shown) return;
    shown = cup.version;
    const can = (action) => cup.actions.includes(action);
    const own = slots.filter((slot) => slot.status === "playing" && slot.players.includes(me()));
    const people = entrants.map(({ player_id }) =>
      row({ icon: avatar(player_id), heading: nameOf(player_id) }),
    );
    show(
      header(cup.name, {
        back: "#/tournaments",
        note: `${title(cup.format)} · ${terms(cup.match)}`,
      }),
      banner(cup),
      h(
        "div",
        can("join") && joining(cup),
        cup.status === "registering" &&
          (cup.invite_code || cup.visibility === "public") &&
          invitation(`#/t/${id}/${cup.invite_code ?? ""}`),
        can("start") && button(".primary", "Start now", () => act("start")),
        section("Your matches", own.map(ownRow)),
      ),
      slots.length
        ? [(cup.format.endsWith("elimination") ? brackets : stages)(slots), table(standings)]
        : section("Entrants", people, "Nobody has joined yet."),
      h(
        "div.buttons",
        slots.length > 0 && button(".quiet", "Save as CSV", saveStandings),
        can("withdraw") &&
          button(".quiet.danger", "Withdraw", asking("Leave this tournament?", "withdraw")),
        can("cancel") &&
          button(".quiet.danger", "Cancel it", asking("Cancel it for everyone?", "cancel")),
      ),
    );
  }

  function joining(cup) {
    const needsCode = !code && !cup.invite_code && cup.visibility !== "public";
    return form(
      (fields) => act("join", { invite_code: fields.code ?? code }),
      needsCode && field("Invite code", h("input", { name: "code", required: true })),
      h("button.primary", "Join"),
    );
  }

  async function saveStandings() {
    const response = await send("GET", `${path}/standings`, undefined, { Accept: "text/csv" });
    download(`${id}.csv`, await response.blob());
  }

  watch(id);
  await follow(signal, read);
}

function banner({ status, winner_id, entrant_count, capacity, start_when_full, starts_at }) {
  if (winner_id)
    return h("p.felt.banner", { role: "status" }, h("small", "Champion "), nameOf(winner_id));
  const places =
    start_when_full && status === "registering" ? `${entrant_count} of ${capacity}` : entrant_count;
  const when =
    status === "registering" && starts_at && `Starts ${new Date(starts_at).toLocaleString()}`;
  return h(
    "p.felt.banner",
    { role: "status" },
    h("small", when || title(status), " "),
    `${places} entered`,
  );
}

function ownRow({ players, match_id, stage }) {
  const others = players.filter((id) => id && id !== me());
  return row({
    href: `#/m/${match_id}`,
    icon: avatar(others[0]),
    heading: others.map(nameOf).join(", "),
    note: `Stage ${stage}`,
    aside: h("span.badge.urgent", "Play"),
  });
}

function table(standings) {
  const columns = Object.keys(COLUMNS).filter((name) =>
    standings.some((each) => each[name] !== null),
  );
  const heads = ["Player", ...columns.map((name) => COLUMNS[name])];
  const lines = standings.map((each) => {
    const left =
      ["withdrawn", "disqualified"].includes(each.status) && h("small", ` ${each.status}`);
    const name = h("th", { scope: "row" }, `${each.rank}. ${nameOf(each.player_id)}`, left);
    return h(
      "tr",
      { class: each.player_id === me() && "own" },
      name,
      columns.map((column) => h("td", `${each[column]}`)),
    );
  });
  const head = h(
    "tr",
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("section", h("h2", "Standings"), h("div.card", h("table", head, lines)));
}
