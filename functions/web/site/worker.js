// Keeps a copy of the client's own files, so that it opens with no network. It never holds an
// answer of the API.

const API = new URL("v1/", location.href).href;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// The first page loaded before this worker ran, and names the files that it took.
self.addEventListener("message", (event) => {
  event.waitUntil(caches.open("site").then((cache) => cache.addAll(event.data.filter(isOwnFile))));
});

self.addEventListener("fetch", (event) => {
  if (isOwnFile(event.request.url)) event.respondWith(newestOrKept(event.request));
});

function isOwnFile(url) {
  return url.startsWith(self.registration.scope) && !url.startsWith(API);
}

async function newestOrKept(request) {
  const cache = await caches.open("site");
  try {
    const response = await fetch(request);
    if (response.ok) await cache.put(request, response.clone());
    return response;
  } catch {
    return (await cache.match(request)) ?? Response.error();
  }
}
