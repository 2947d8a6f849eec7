// The WebSocket. Messages can be lost, so a screen also reads again now and then.

import { get, send } from "./api.js";

const PING_MS = 5 * 60_000;
const POLL_MS = 30_000;
// Lists are written a moment after the log that they follow.
const SECOND_LOOKS_MS = [1000, 4000];

const news = new EventTarget();
let socket, watched;

export async function stayConnected() {
  const { ws_url } = await get("v1/config");
  setInterval(() => tell({ action: "ping" }), PING_MS);
  for (let failures = 0; ; failures++) {
    const opened = await connect(ws_url).catch(() => false);
    if (opened) failures = 0;
    await new Promise((resolve) => setTimeout(resolve, Math.min(1000 * 2 ** failures, 60_000)));
  }
}

/** Resolves when the socket closes, with whether it ever opened. */
async function connect(url) {
  const { ticket } = await (await send("POST", "v1/me/tickets")).json();
  let opened = false;
  socket = new WebSocket(`${url}?ticket=${ticket}`);
  socket.onopen = () => {
    opened = true;
    watch(watched);
    news.dispatchEvent(new Event("open"));
  };
  socket.onmessage = ({ data }) => {
    const detail = JSON.parse(data);
    // A new socket starts with no watches.
    if (["too_many_watches", "not_connected"].includes(detail.code)) socket.close();
    if (detail.id) news.dispatchEvent(new CustomEvent("message", { detail }));
  };
  await new Promise((resolve) => (socket.onclose = resolve));
  return opened;
}

function tell(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** For a tournament, or another player's match. One's own matches need no watch. */
export function watch(id) {
  watched = id;
  if (id) tell({ action: "watch", id });
}

/** Calls `read` now, and whenever something may have been missed, until the screen is left. */
export async function follow(signal, read, onMessage) {
  if (signal.aborted) return;
  let timers = [];
  const again = () => signal.aborted || document.hidden || read();
  const lookLater = () => {
    timers.forEach(clearTimeout);
    timers = [100, ...SECOND_LOOKS_MS].map((delay) => setTimeout(again, delay));
  };
  const poll = setInterval(again, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(poll));
  news.addEventListener("message", ({ detail }) => (onMessage ?? lookLater)(detail), { signal });
  news.addEventListener("open", again, { signal });
  document.addEventListener("visibilitychange", again, { signal });
  await read();
  if (!onMessage) timers.push(setTimeout(again, SECOND_LOOKS_MS[0]));
}
