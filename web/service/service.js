// Keeps one whole version of the site for use offline. `web/build` puts `VERSION` and `FILES` before this.

/* global VERSION, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share this host and its caches.
const PREFIX = `ruleout ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** One file that is missing, or is of another version, fails them all, and the version in use stays. */
async function install() {
  const cache = await caches.open(CACHE);
  // One at a time, which leaves the line to a module that the page needs now.
  for (const [name, integrity] of Object.entries(FILES)) await cache.add(new Request(name, { integrity, cache: "no-cache" }));
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const kept = await caches.match(origin + pathname.replace(/\/$/, "/index.html"), { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a page may not be opened from a redirected reply.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
