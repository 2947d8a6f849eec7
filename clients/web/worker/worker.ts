/** The service worker. It opens the app from a copy of its files, with no wait for the network. */
export {};

declare const self: ServiceWorkerGlobalScope;
/** The build fills in the hashed files, so that each new build is a new worker. */
declare const BUILT_FILES: string[];

const FILES = ["./", ...BUILT_FILES].map((name) => new URL(name, self.registration.scope).href);
const CACHE = `site ${FILES.join(" ")}`;

self.addEventListener("install", (event) => {
  const copy = caches.open(CACHE).then((cache) => cache.addAll(FILES));
  event.waitUntil(copy.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const dropOldCopies = async () => {
    for (const name of await caches.keys()) {
      const isOurs = name === "site" || name.startsWith(`site ${self.registration.scope} `);
      if (isOurs && name !== CACHE) await caches.delete(name);
    }
  };
  event.waitUntil(dropOldCopies().then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const file = event.request.url.replace(/[?#].*/, "");
  if (!FILES.includes(file)) return;
  const kept = caches.match(file, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
