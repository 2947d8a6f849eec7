// Chooses the screen from the address. A screen gets `show`, and a signal that it has been left.

import { me, sendUnanswered } from "./api.js";
import { h, render, toast } from "./dom.js";
import { newMatch, newTournament } from "./forms.js";
import { home, tournaments } from "./lists.js";
import { stayConnected, watch } from "./live.js";
import { header } from "./parts.js";
import { profile, welcome } from "./profile.js";
import { replay } from "./replay.js";
import { table } from "./table.js";
import { tournament } from "./tournament.js";

const SCREENS = [
  [/^#\/new$/, newMatch],
  [/^#\/m\/(\w+)\/replay$/, replay],
  [/^#\/m\/(\w+)/, table],
  [/^#\/tournaments$/, tournaments],
  [/^#\/tournaments\/new$/, newTournament],
  [/^#\/t\/(\w+)(?:\/(\w+))?/, tournament],
  [/^#\/me$/, profile],
  [/^/, home],
];

const main = document.querySelector("main");
const nav = document.querySelector("nav");
let visit = new AbortController();

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const show = (...children) => signal.aborted || render(main, children);
  watch(null);
  main.replaceChildren(h("p.loading", "Loading…"));
  nav.hidden = !me() || location.hash.startsWith("#/m/");
  for (const link of nav.children) {
    link.ariaCurrent = link.hash === sectionOf(location.hash) ? "page" : null;
  }
  const [pattern, screen] = SCREENS.find(([each]) => each.test(location.hash));
  try {
    if (!me()) return await welcome({ show }, start);
    await screen({ show, signal }, ...location.hash.match(pattern).slice(1));
  } catch (error) {
    show(header("That did not work", { back: "#/" }), h("p", error.message));
  }
  if (!signal.aborted && !main.contains(document.activeElement))
    main.focus({ preventScroll: true });
}

function sectionOf(hash) {
  if (hash.startsWith("#/t")) return "#/tournaments";
  return hash === "#/me" ? hash : "#/";
}

async function start() {
  if (me()) {
    stayConnected();
    await sendUnanswered();
  }
  await navigate();
}

async function install() {
  await navigator.serviceWorker.register("worker.js");
  const files = performance.getEntriesByType("resource").map((each) => each.name);
  const { active } = await navigator.serviceWorker.ready;
  active.postMessage([...new Set([new URL(".", location.href).href, ...files])]);
}

addEventListener("hashchange", navigate);
addEventListener("unhandledrejection", ({ reason }) => toast(reason.message));
start();
// Without a worker, everything but opening offline still works.
if (!navigator.serviceWorker?.controller) install().catch(() => {});
