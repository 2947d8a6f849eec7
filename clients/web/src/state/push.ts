/** Web Push on this device, and the language that its notices come in. */
import { effect, signal } from "@preact/signals";
import { language } from "../words/t";
import { UNITS } from "../words/time";
import { client, me } from "./service";
import { recall, storage } from "../device/storage";

export type PushState = "unsupported" | "needs_home_screen" | "blocked" | "off" | "on";

function stateNow(): PushState {
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
  if (!("PushManager" in window)) return isApple ? "needs_home_screen" : "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && !recall("push is off") ? "on" : "off";
}

export const pushState = signal(stateNow());

/** With shorter turns, everyone is expected to be at the table. */
export const isSlowGame = ({ turn_seconds }: { turn_seconds: number }) =>
  turn_seconds >= UNITS.hour;

function deviceId(): string {
  const id = recall<string>("device") ?? client.random();
  storage.setItem("device", JSON.stringify(id));
  return id;
}

async function subscribe(wording = language.value): Promise<void> {
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = {
    userVisibleOnly: true,
    applicationServerKey: (await client.config()).vapid_public_key,
  };
  const subscription = await pushManager.subscribe(options).catch(async () => {
    // A subscription that was made with another key stands in the way.
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  const device = {
    platform: "web",
    token: JSON.stringify(subscription),
    language: wording,
  } as const;
  await client.send("put", "/v1/me/devices/{device_id}", { device_id: deviceId() }, device);
}

export async function switchPush(on: boolean): Promise<void> {
  if (!on) await client.send("delete", "/v1/me/devices/{device_id}", { device_id: deviceId() });
  else if ((await Notification.requestPermission()) === "granted") await subscribe();
  storage.setItem("push is off", JSON.stringify(!on));
  pushState.value = stateNow();
}

/** A browser may change a subscription at any time, so each start registers it again. */
export function keepNoticesCurrent(): void {
  // A new session of the same player has ended the old one, and its push with it.
  const sessions = signal(0);
  client.session.changed.add(() => void sessions.value++);
  effect(() => {
    void sessions.value;
    if (!me.value || pushState.peek() !== "on") return;
    // The screens then offer to switch it on, and so do not promise notices that will not come.
    subscribe(language.value).catch(() => navigator.onLine && (pushState.value = "off"));
  });
}
