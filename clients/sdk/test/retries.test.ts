/** The Python client's test_python_network.py reads the same cases. */
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cases } from "../../../tests/fixtures/retries.json";
import { isPermanent, Unreachable } from "../src/index.js";
import { open, signedIn } from "./service.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function respond({ fault, takes, status, code, html, retry_after }, signal) {
  if (fault === "lost") throw new Error("The network is gone");
  if (fault === "silent") await new Promise((_, fail) => signal.addEventListener("abort", fail));
  if (takes) await new Promise((go) => setTimeout(go, takes * 1000));
  const headers = new Map([
    ["content-type", html ? "text/html" : "application/json"],
    ["retry-after", retry_after],
  ]);
  return { status, headers, text: async () => (html ? "<p>Hello" : JSON.stringify({ code })) };
}

function endingOf(error) {
  if (error instanceof Unreachable) return ["unreachable", 0];
  return [isPermanent(error) ? "refused" : "put off", error.retryAfter];
}

test.each(cases)("$name", async ({ answers, waits, ends, retry_after = 0, seconds }) => {
  const [keys, waited, began] = [[], [], Date.now()];
  let answeredAt;
  const fetch = (_, { headers, signal }) => {
    if (keys.length) waited.push((Date.now() - answeredAt) / 1000);
    const given = answers.slice(0, keys.push(headers["Idempotency-Key"])).at(-1);
    return respond(given, signal).finally(() => (answeredAt = Date.now()));
  };
  const { client } = await open(null, signedIn(), { fetch });
  const ending = client.send("post", "/v1/matches", {}, {}).then(() => ["answered", 0], endingOf);
  await vi.runAllTimersAsync();

  expect(await ending).toEqual([ends, retry_after]);
  expect(keys).toEqual(Array(waits.length + 1).fill(keys[0]));
  waits.forEach(([least, most], at) => {
    expect(waited[at]).toBeGreaterThanOrEqual(least);
    expect(waited[at]).toBeLessThanOrEqual(most);
  });
  if (seconds) expect((Date.now() - began) / 1000).toBeCloseTo(seconds, 1);
});
